"""Four pages play each game through an evening, in a real Chromium, by tapping alone and together wherever they can."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.browser import beside, button, displayed, keeper_address, open_page, serving
from tests.support.browser import filled_in as form
from tests.support.room import Room, main_action

NAMES = ("Alice", "Ben", "Clara", "David")
HALF_TYPED = "note that the ferry"


def begin_lines(room):
    """Each stays in its box, unsent, for the whole evening."""
    for phone in room.phones:
        phone.get_by_label("Type anything").fill(HALF_TYPED)


def finish_lines(room):
    for number, phone in enumerate(room.phones):
        expect(phone.locator("#unsent .card")).to_have_count(0)
        phone.get_by_label("Type anything").press("End")
        phone.keyboard.type(f" is number {number}")
    room.together(*(button(phone, "Send") for phone in room.phones))
    for number, phone in enumerate(room.phones):
        expect(phone.locator("#cards")).to_contain_text(f"the ferry is number {number}")


@pytest.mark.thorough
def test_four_phones_play_the_committee_from_the_first_seat_to_the_last_epilogue(device):
    room = Room(device)
    with serving("--display", 0, "--lan", "--seed", 5, "--rolls", "9,9,9,1,1,1,1,1") as (program, address):
        chooser = open_page(device(), beside(address, "/players"))
        button(chooser, "The Committee").click()
        expect(button(chooser, "Take a seat")).to_be_visible()
        chooser.close()
        alice, ben, clara, david = room.seat_all(address, NAMES)
        begin_lines(room)
        room.tap(clara, "That's everyone")
        room.together(form(alice, "On to the introductions"), form(ben, "Save my character", character="Doctor Okoro"))
        form(alice, "Save the route", new_1="Tangier")
        room.tap(alice, "Save the expedition", "Several evenings")
        room.tap(ben, "Undo")
        room.together(
            form(alice, "Save the expedition", "The 1930s", site="The Salt Cathedral"),
            form(ben, "Save my dice", daring=1, genius=6, instinct=2, charisma=2),
            form(clara, "Save the expedition", secret="It sings"),
            form(david, "Save my character", desire="To go home"),
        )
        room.together(form(alice, "Save the route", new_2="Timbuktu"), form(ben, "Arrive at the Committee"))
        room.together(
            form(clara, "Arrive at the Committee"),
            form(alice, "Give the descriptor", text="never sleeps"),
            form(david, "Give the descriptor", text="fears geese"),
        )
        expect(ben.locator("#cards")).to_contain_text("descriptor 2: fears geese")
        room.tap(clara, "Raise the toast")
        room.together(form(alice, "Call the hazard"), form(ben, "Add an element", text="the brass key"))
        room.together(form(clara, "Acclaim for Ben"), form(ben, "Acclaim for Clara"), form(david, "Difficulty 3"))
        room.tap(alice, "Roll", "Daring")
        room.tap(alice, "Admit defeat")
        tapped, scenes, rolled_together = set(), count(2), 0
        for _ in range(200):
            asked = [(phone, action) for phone in room.phones if (action := main_action(phone))]
            if not asked:
                break
            phone, (label, *choices) = asked[0]
            assert len(asked) == 1 or label in ("Roll", "Raise the toast") or "glass" in label, asked
            if label == "Roll":
                room.together(*(form(one, *action) for one, action in asked))
                rolled_together = max(rolled_together, len(asked))
            else:
                label = "Skip my scene" if label == "Call the hazard" and next(scenes) % 4 else label
                room.tap(phone, label, *choices)
            tapped.add(label)
        expect(alice.locator("h1")).to_have_text("Adjourned")
        assert {
            "And so I prevailed",
            "The expedition goes on",
            "Bring in a resource",
            "Lose Gear",
            "End my epilogue",
        } <= tapped
        assert rolled_together == 4
        finish_lines(room)
        alice.get_by_role("link", name="Read the chronicle").click()
        expect(alice.locator("h1")).to_have_text("The Expedition to the Salt Cathedral")
        expect(alice.locator(".chapter h2")).to_have_text(
            ["In the halls of the Committee", "Tangier", "Timbuktu", "The Salt Cathedral", "The last toast"]
        )
        state = program.stop()
        assert (state["step"], state["players"]["Ben"]["genius"]) == ("finished", 6)


@pytest.mark.thorough
def test_three_phones_and_the_keeper_play_public_access_through_a_tape_to_a_mysterys_end(device):
    room, rolls = Room(device), "5,5,3,4,1,2,2,4,4"
    with serving("public-access", "--display", 0, "--lan", "--rolls", rolls) as (program, address):
        alice, ben, clara = room.seat_all(address, NAMES[:3])
        keeper, tap, together = room.open(keeper_address(program, address)), room.tap, room.together
        begin_lines(room)
        together(form(ben, "That's everyone"), form(clara, "Save the name", text="June"))
        together(
            form(keeper, "Name the Keeper", text="David"),
            *(form(one, "Add a Dawn question", text="Did you look back?") for one in (alice, ben, clara)),
        )
        # From here on the Keeper types nothing.
        tap(keeper, "Begin a mystery")
        together(form(keeper, "Add a Question", "2"), form(clara, "Add an item", text="a kite"))
        together(
            form(keeper, "Call for the roll", "Ben", "Night", "Disadvantage"),
            form(alice, "Roll", "Meddling", "Reason"),
            form(clara, "Roll", "Day", "Presence"),
        )
        expect(ben.locator("#now").get_by_label("Disadvantage")).to_be_checked()
        together(form(keeper, "Frame the scene", "Alice"), form(ben, "Roll", "Composure"), form(clara, "Back down"))
        expect(button(alice, "Go through with it")).to_have_count(0)
        together(form(alice, "Share a memory", "Clara"), form(ben, "Go through with it"))
        together(
            form(keeper, "Give the Condition", "Ben", "Shaken"),
            form(ben, "Key of the Child"),
            form(clara, "Note Clue 2", text="a tape in the wall"),
        )
        together(form(keeper, "On to Dusk"), form(ben, "Clear Shaken"))
        tap(alice, "We watch a tape")
        together(form(ben, "Roll the answer", "2"), form(keeper, "Set the tape's length", "2"))
        tap(keeper, "Next")
        together(form(ben, "My Key prompt is told"), form(keeper, "Assign a prompt", "Prompt 1", "Ben"))
        tap(keeper, "On to Night")
        expect(button(alice, "My prompt is told")).to_have_count(0)
        tap(ben, "My prompt is told")
        tap(keeper, "Frame the scene", "Alice", "Ben", "Clara")
        tap(keeper, "They take the Opportunity")
        tap(keeper, "Resolve mystery 1")
        tap(keeper, "Next")
        tap(ben, "My prompt is told")
        tap(keeper, "Next")
        together(
            *(form(one, "Yes to question 1") for one in (alice, ben, clara)), form(keeper, "Give the XP", "Alice", "3")
        )
        tap(keeper, "Give the XP", "Alice", "3")
        together(form(keeper, "Next"), form(alice, "Raise an ability", "Reason"))
        together(*(form(one, "Choose these questions", "Question 3", "Question 5") for one in (alice, ben, clara)))
        tap(keeper, "End the evening")
        finish_lines(room)
        expect(alice.locator("#cards")).to_contain_text("Advancements: Reason")
        state = program.stop()
        assert (state["step"], state["mysteries"]) == ("evening_over", [{"name": "", "clues": 2, "active": False}])
        assert state["players"] == {name: {"conditions": [], "xp": 1, "keys_owed": 0} for name in NAMES[:3]}


@pytest.mark.thorough
def test_three_phones_and_the_keeper_play_an_evening_of_a_custom_game_with_real_dice(device):
    room = Room(device)
    with displayed("custom") as (program, address):
        alice, ben = (room.open(f"{address}players/{seat}") for seat in (1, 2))
        keeper, together = room.open(keeper_address(program, address)), room.together
        (clara,) = room.seat_all(address, ["Clara"])
        begin_lines(room)
        together(
            form(alice, "Roll real dice"),
            form(clara, "Save the name", text="The Pilot"),
            form(keeper, "Keep a secret", text="The lamp is a lure"),
        )
        together(
            form(alice, "Roll", "Read the Water"),
            form(ben, "Roll", "Hold Fast"),
            form(clara, "Roll the ability", "Nerve", "Advantage"),
            form(keeper, "Frame the scene", "Alice", "Ben"),
        )
        together(
            form(alice, "These are the faces", **{"Die 1": 4, "Die 2": 4}),
            form(ben, "Roll", "Charm"),
            form(keeper, "Tick Rising Tide"),
        )
        expect(alice.locator("#dice")).to_contain_text("4 + 4 + 2 (Wits) = 10")
        together(
            form(clara, "These are the faces", **{"Die 1": 1, "Die 2": 2, "Die 3": 3}),
            form(ben, "These are the faces", **{"Die 1": 2, "Die 2": 3}),
            form(alice, "Tick Rising Tide"),
            form(keeper, "Reveal secret 1"),
        )
        together(
            form(alice, "Take one XP"),
            form(ben, "Mark one Harm"),
            form(clara, "Take a Condition", text="Soaked"),
            form(keeper, "Mark a box", "Ben", "Harm"),
        )
        together(form(keeper, "End the evening"), form(clara, "Take one XP"))
        finish_lines(room)
        state = program.stop()
        assert (state["step"], state["clocks"], state["last_roll"]["total"]) == ("evening_over", {"Rising Tide": 2}, 7)
        unused = {"meters": {}, "hold": 0, "forward": 0, "ongoing": 0}
        assert state["players"] == {
            "Alice": {"conditions": [], "xp": 1, "tracks": {"Harm": 0, "Luck": 0}} | unused,
            "Ben": {"conditions": [], "xp": 0, "tracks": {"Harm": 2, "Luck": 0}} | unused,
            "Clara": {"conditions": ["Soaked"], "xp": 1, "tracks": {"Harm": 0, "Luck": 0}} | unused,
        }
