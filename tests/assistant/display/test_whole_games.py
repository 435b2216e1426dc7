"""Several phones play each game from the first seat to the end, in a real Chromium, by tapping alone."""

import re
from itertools import count

from playwright.sync_api import expect

from tests.support import browser
from tests.support.browser import beside, button, keeper_address, open_page, serving
from tests.support.program import wait_for

NAMES = ("Alice", "Ben", "Clara")


class Room:
    def __init__(self, device):
        self._device, self.phones = device, []

    def open(self, address):
        phone = self._device()
        phone.clock.install()
        self.phones.append(phone)
        return open_page(phone, address)

    def seat(self, address, name):
        phone = self.open(beside(address, "/players"))
        browser.filled_in(phone, "Take a seat", name=name).click()
        expect(phone).to_have_title(re.compile(f"^{name}:"))
        expect(phone.locator("#listening")).to_have_text("Not listening")
        return phone

    def tap(self, phone, label, *choices, **typed):
        """Everyone sees what came of it before anyone taps again."""
        before = phone.evaluate("page.stamp")
        browser.tap(phone, label, *choices, **typed)
        phone.clock.run_for(500)
        wait_for(
            lambda: len(stamps := {one.evaluate("page.stamp") for one in self.phones}) == 1 and before not in stamps
        )


def main_action(phone):
    """What a player in a hurry would tap: the highest die, or the main button with the choice that has most dice."""
    return phone.evaluate(
        """() => {
            const main = document.querySelector("#now .main, #now .dice button");
            const dice = (one) => parseInt(one.lastChild.textContent) || 0;
            const best = (set) => all("span", set).sort((a, b) => dice(b) - dice(a))[0].firstChild.data;
            const unchosen = main ? all("fieldset:not(:has(:checked))", main.form) : [];
            return main && [main.ariaLabel ?? main.firstChild.data, ...unchosen.map(best)];
        }"""
    )


def test_three_phones_play_the_committee_from_the_first_seat_to_the_last_epilogue(device):
    room = Room(device)
    with serving("--display", 0, "--lan", "--seed", 5, "--rolls", "9,9,9,1,1,1,1,1") as (program, address):
        chooser = open_page(device(), beside(address, "/players"))
        button(chooser, "The Committee").click()
        expect(button(chooser, "Take a seat")).to_be_visible()
        alice, ben, clara = (room.seat(address, name) for name in NAMES)
        room.tap(clara, "That's everyone")
        room.tap(alice, "On to the introductions")
        browser.filled_in(alice, "Save the route", stop1="Tangier", stop2="Timbuktu")
        room.tap(alice, "Save the expedition", "Several evenings")
        room.tap(ben, "Undo")
        room.tap(alice, "Save the expedition", "The 1930s", site="The Salt Cathedral", secret="It sings")
        room.tap(alice, "Save the route")
        room.tap(ben, "Save my character", character="Doctor Okoro", genius="Reads anything")
        room.tap(ben, "Save my dice", daring=1, genius=6, instinct=2, charisma=2)
        room.tap(ben, "Arrive at the Committee")
        room.tap(alice, "Give the descriptor", text="never sleeps")
        room.tap(clara, "Raise the toast")
        room.tap(alice, "Call the hazard")
        room.tap(clara, "Difficulty 3")
        room.tap(alice, "Roll", "Daring")
        room.tap(alice, "Admit defeat")
        tapped, scenes = set(), count(2)
        for _ in range(200):
            asked = [(phone, action) for phone in room.phones if (action := main_action(phone))]
            if not asked:
                break
            phone, (label, *choices) = asked[0]
            assert len(asked) == 1 or label.strip() in ("Roll", "Raise the toast") or "glass" in label, asked
            if label.strip() == "Call the hazard" and next(scenes) % 2:
                label = "Skip my scene"
            room.tap(phone, label.strip(), *map(str.strip, choices))
            tapped.add(label.strip())
        expect(alice.locator("h1")).to_have_text("Adjourned")
        assert {
            "And so I prevailed",
            "The expedition goes on",
            "Bring in a resource",
            "Lose Gear",
            "End my epilogue",
        } <= tapped
        alice.get_by_role("link", name="Read the chronicle").click()
        expect(alice.locator("h1")).to_have_text("The Expedition to the Salt Cathedral")
        expect(alice.locator(".chapter h2")).to_have_text(
            ["In the halls of the Committee", "Tangier", "Timbuktu", "The Salt Cathedral", "The last toast"]
        )
        state = program.stop()
        assert (state["step"], state["players"]["Ben"]["genius"]) == ("finished", 6)


def test_two_phones_and_the_keeper_play_public_access_through_a_tape_to_a_mysterys_end(device):
    room = Room(device)
    rolls = "5,5,1,2,2,4,4"
    with serving("public-access", "--display", 0, "--lan", "--rolls", rolls) as (program, address):
        alice, ben = (room.seat(address, name) for name in NAMES[:2])
        keeper, tap = room.open(keeper_address(program, address)), room.tap
        tap(ben, "That's everyone")
        tap(keeper, "Name the Keeper", text="David")
        # From here on the Keeper types nothing.
        tap(keeper, "Begin a mystery")
        tap(keeper, "Add a Question", "2")
        tap(keeper, "Frame the scene", "Alice")
        tap(alice, "Roll", "Meddling", "Reason")
        expect(ben.locator("#figures")).to_contain_text("10 to 11")
        tap(keeper, "Call for the roll", "Ben", "Night", "Disadvantage")
        expect(ben.locator("#now").get_by_label("Disadvantage")).to_be_checked()
        tap(ben, "Roll", "Composure")
        expect(button(alice, "Go through with it")).to_have_count(0)
        tap(ben, "Go through with it")
        tap(ben, "Key of the Child")
        tap(keeper, "Give the Condition", "Ben", "Shaken")
        tap(alice, "Share a memory", "Ben")
        tap(ben, "Note Clue 2", text="a tape in the wall")
        tap(ben, "Clear Shaken")
        tap(keeper, "On to Dusk")
        tap(alice, "We watch a tape")
        tap(ben, "Roll the answer", "2")
        tap(keeper, "Next")
        tap(ben, "My Key prompt is told")
        tap(keeper, "Set the tape's length", "2")
        tap(keeper, "Assign a prompt", "Prompt 1", "Ben")
        tap(keeper, "On to Night")
        expect(button(alice, "My prompt is told")).to_have_count(0)
        tap(ben, "My prompt is told")
        tap(keeper, "Frame the scene", "Alice", "Ben")
        tap(keeper, "They take the Opportunity")
        tap(keeper, "Resolve Mystery 1")
        tap(keeper, "Next")
        tap(ben, "My prompt is told")
        tap(keeper, "Next")
        tap(alice, "Yes to a question")
        for _ in range(2):
            tap(keeper, "Give the XP", "Alice", "3")
        tap(alice, "Raise an ability", "Reason")
        tap(keeper, "Next")
        tap(ben, "Choose these questions", "Question 3", "Question 5")
        tap(keeper, "End the evening")
        expect(alice.locator("#cards")).to_contain_text("Advancements: Reason")
        state = program.stop()
        assert (state["step"], state["mysteries"]) == ("evening_over", [{"name": "", "clues": 2, "active": False}])
        assert state["players"] == {
            "Alice": {"conditions": [], "xp": 1, "keys_owed": 0},
            "Ben": {"conditions": [], "xp": 0, "keys_owed": 0},
        }
