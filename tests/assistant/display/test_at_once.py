"""Taps that were made on the same drawing of the game, and arrive one after another."""

import re
from itertools import permutations

import pytest

from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import IN_HAZARD, TOAST, Table, holds, of_type

NAMES = ("Alice", "Ben", "Clara", "David")


def seats_at(game, *lines):
    seats = Seats(Table(game))
    seats.table.type(*lines)
    return seats


def taken(seats, *taps):
    return [seats.send(tap).is_taken for tap in taps]


def shown(seats, view, region="cards"):
    html = seats.regions(view)[region]
    return " ".join(re.sub("<[^>]*>", " ", html).replace("&#39;", "'").split())


@pytest.mark.parametrize("order", [*permutations(range(4))][::5])
def test_forms_sent_together_all_count_in_any_order(order):
    seats = seats_at("public-access", "Narrator, move to Dawn")
    taps = [
        seats.tap_for("Alice", "Change my name", text="Alicia"),
        seats.tap_for("Ben", "Add a Dawn question", text="Did you look back?"),
        seats.tap_for("Clara", "Save the name", text="June"),
        seats.tap_for(KEEPER, "Give the XP", players=["Alice", "Ben"], number="2"),
    ]
    assert taken(seats, *(taps[at] for at in order)) == [True] * 4
    assert holds(seats.table.public["players"], {"Alicia": {"xp": 2}, "Ben": {"xp": 2}})


def test_everyone_rolls_real_dice_for_a_group_hazard_at_once():
    seats = seats_at("committee", TOAST, "Narrator, group hazard", "Alice's glass is fullest")
    seats.table.type("Narrator, turn physical dice on")
    traits = {"Alice": "Charisma", "Ben": "Daring", "Clara": "Genius", "David": "Daring"}
    assert taken(seats, *[seats.tap_for(name, "Roll", attribute=one) for name, one in traits.items()]) == [True] * 4
    faces = {"Alice": [1], "Ben": [2], "Clara": [3, 3], "David": [4, 5]}
    taps = [
        seats.tap_for(name, "These are the faces", **{f"Die {n}": face for n, face in enumerate(own, 1)})
        for name, own in faces.items()
    ]
    assert taken(seats, *taps) == [True] * 4
    tale = seats.table.state
    assert {name: sorted(tale.hazard.hand(tale.named(name).id).faces()) for name in NAMES} == faces


def test_two_who_fill_in_different_parts_of_one_form_keep_both():
    seats = seats_at("committee")
    taps = [
        seats.tap_for("Alice", "Save the expedition", site="The Salt Cathedral", era="The 1930s"),
        seats.tap_for("Ben", "Save the expedition", nemesis="Madame Ash"),
        seats.tap_for("Clara", "Save the route", Lisbon="Tangier"),
        seats.tap_for("David", "Save the route", **{"The Azores": "Timbuktu"}),
    ]
    assert taken(seats, *taps) == [True] * 4
    plan = seats.table.state.expedition
    assert (plan.site, plan.era, plan.route) == ("The Salt Cathedral", "1930s", ["Tangier", "Timbuktu"])
    assert "Madame Ash" in [one.name for one in seats.table.state.elements]


def test_a_stop_is_reworded_though_the_one_before_it_is_removed():
    seats = seats_at("committee")
    seats.press("Alice", "Save the route", new_1="Aden")
    taps = [seats.tap_for("Ben", "Save the route", **{stop: "Valletta"}) for stop in ("The Azores", "Lisbon")]
    seats.table.type("Narrator, remove stop one")
    assert taken(seats, *taps) == [True, False] and seats.table.state.expedition.route == ["Valletta", "Aden"]


def test_each_player_files_the_clue_that_they_found():
    rolls = (f"{name} rolls the Meddling Move with Reason" for name in ("Alice", "Ben"))
    seats = seats_at("public-access", "Narrator, new mystery, The Mast", "@rolls 5 5 5 5", *rolls)
    taps = [seats.tap_for("Ben", "Mystery 2, The Mast"), seats.tap_for("Alice", "Mystery 1, The Silent Pool")]
    assert taken(seats, *taps) == [True, True]
    seats.table.type("Narrator, make that roll a five")
    assert [one["clues"] for one in seats.table.public["mysteries"]] == [1, 0]


@pytest.mark.parametrize(
    ("label", "answers"),
    [("On to Dusk", {}), ("End the evening", {}), ("Call for the roll", {"player": "Ben", "move": "Day"})],
)
def test_the_keeper_is_asked_before_a_players_move_is_dropped(label, answers):
    seats = seats_at("public-access", "Narrator, next", "Ben rolls the Night Move with Reason")
    receipt = seats.press(KEEPER, label, **answers)
    assert (receipt.asks, receipt.text) == (True, "If you do this: Ben's move is dropped.")
    assert "Go through with it" in seats.labels("Ben")


def test_a_page_is_headed_by_its_own_players_business():
    rolls = ("Alice rolls the Meddling Move with Reason", "Ben rolls the Day Move with Reason with advantage")
    seats = seats_at("public-access", "Narrator, turn physical dice on", *rolls)
    assert ["Alice, roll two" in shown(seats, view, "heading") for view in "123"] == [True, False, False]


def test_the_keepers_page_shows_the_x_card_at_any_step():
    seats = seats_at("public-access", "Narrator, next", "X-card")
    assert (
        seats.labels(KEEPER, leading_only=True) == ["Resume the game"]
        and seats.press(KEEPER, "Resume the game").is_taken
    )


def test_a_name_typed_as_the_table_closes_still_takes_a_seat():
    table = Table("public-access", {})
    seats = Seats(table)
    seats.press("", "Take a seat", name="Ann")
    late = seats.tap_for("", "Take a seat", name="Bo")
    assert taken(seats, seats.tap_for("Ann", "That's everyone"), late) == [True, True]


def test_a_descriptor_goes_to_the_one_whom_its_form_named():
    seats = seats_at("committee")
    seats.press("Alice", "Arrive at the Committee")
    typed = seats.tap_for("Clara", "Give the descriptor", text="never sleeps")
    seats.press("Ben", "Arrive at the Committee")
    seats.send(typed)
    seats.press("David", "Give the descriptor", under="for Alice", text="fears geese")
    given = [[one.text for one in seats.table.state.named(name).unattached] for name in ("Alice", "Ben")]
    assert given == [["never sleeps", "fears geese"], []]


def test_two_who_remove_notes_remove_the_ones_that_they_chose():
    seats = seats_at("committee", *(f"Narrator, note that {text}" for text in ("it rains", "it snows", "it hails")))
    chosen = (("Alice", "Note 1"), ("Ben", "Note 2"), ("Clara", "Note 1"))
    receipts = [*map(seats.send, [seats.tap_for(name, "Remove a note", number=note) for name, note in chosen])]
    assert [one.is_taken for one in receipts] == [True, True, False] and "is gone" in receipts[2].text
    assert seats.table.state.notes == ["it hails"]


def test_a_clue_an_item_and_a_question_are_followed_when_their_numbers_change():
    seats = seats_at("public-access", "Narrator, the Clue is a whistle", "Narrator, the Clue is a towel")
    taps = [
        seats.tap_for(KEEPER, "Reword the Clue", under="a towel", text="a wet towel"),
        seats.tap_for("Alice", "Mark Ticket stub"),
    ]
    seats.table.type("Narrator, strike Clue one", "Narrator, remove Alice's item one")
    assert taken(seats, *taps) == [True, True]
    assert (seats.table.state.mysteries[0].clues, seats.table.state.players[0].corner[0].marked) == (
        ["a wet towel"],
        True,
    )


def test_an_invented_clue_gets_its_words_after_others_have_found_and_filed_theirs():
    seats = seats_at("public-access", "Narrator, new mystery, The Mast", "@rolls 6 6")
    seats.press("Alice", "Share a memory", other="Ben")
    typed = seats.tap_for("Ben", "Note the Clue", text="a kite")
    seats.table.type("Clara rolls the Meddling Move with Presence", "Mystery two", "Mystery one", "Scene for Clara")
    assert seats.send(typed).is_taken
    assert [one.clues for one in seats.table.state.mysteries] == [[""], ["a kite"]]


@pytest.mark.parametrize(
    ("game", "lines", "label", "after"),
    [
        ("public-access", ["Narrator, move to Dawn"], "Next", {"step": "dawn_electives"}),
        ("public-access", ["Narrator, one XP for Ben"] * 2, "Undo", {"players": {"Ben": {"xp": 1}}}),
    ],
)
def test_what_moves_the_game_on_or_back_counts_once_when_two_devices_tap_it(game, lines, label, after):
    seats = seats_at(game, *lines)
    assert taken(seats, *[seats.tap_for(KEEPER, label) for _ in range(2)]) == [True, False]
    assert holds(seats.table.public, after)


def test_a_question_put_to_one_seat_outlasts_others_taps_and_takes_none_of_their_words():
    seats = seats_at("public-access")
    assert "Go ahead" in seats.type("Alice", "take a note").text
    seats.type(KEEPER, "give two XP")
    seats.press("Clara", "Add an item", text="a kite")
    seats.table.type("The van had no driver at all")
    seats.type(KEEPER, "Clara")
    seats.type("Alice", "the van is red")
    assert (seats.table.state.notes, seats.table.public["players"]["Clara"]["xp"]) == (["the van is red"], 2)


def test_the_rooms_question_outlasts_a_tap():
    seats = seats_at("public-access", "Narrator, take a note")
    seats.press("Clara", "Add an item", text="a kite")
    seats.type("Ben", "I take the Condition Shaken")
    seats.table.type("the van is red")
    assert seats.table.state.notes == ["the van is red"]


def test_a_yes_erases_the_note_that_was_asked_about_though_its_number_has_changed():
    seats = seats_at("committee", *(f"Narrator, note that {text}" for text in ("it rains", "it snows", "it hails")))
    assert "it snows" in seats.type("Alice", "erase note two").text
    assert "Yes" not in seats.labels("Ben")
    seats.press("Ben", "Remove a note", number="Note 1")
    seats.press("Alice", "Yes")
    assert seats.table.state.notes == ["it hails"]


def test_a_question_about_a_numbered_thing_is_dropped_when_that_number_is_anothers():
    seats = seats_at("committee", *(f"Narrator, note that {text}" for text in ("it rains", "it snows", "it hails")))
    assert "?" in seats.type("Alice", "get rid of the second note").text
    yes = seats.tap_for("Alice", "Yes")
    seats.press("Ben", "Remove a note", number="Note 1")
    assert not seats.send(yes).is_taken and seats.table.state.notes == ["it snows", "it hails"]


@pytest.mark.parametrize(
    ("lines", "label", "answers", "warning"),
    [
        ([], "Key of the Child", {}, "no roll to lift"),
        (["@rolls 6 6", "Alice rolls the Day Move with Reason"], "Key of the Child", {}, "would lift nothing"),
        (["Narrator, set Alice's Presence to two"], "Save the bonus", {"ability": "Vitality"}, "Presence"),
        (
            ["Alice rolls the Night Move with Reason"],
            "Roll",
            {"move": "Day", "ability": "Reason +2"},
            "takes the place",
        ),
        ([], "Leave the game", {}, "Your character leaves"),
        (["Narrator, note that it rains"], "Erase a note", {"number": "Note 1"}, "for good"),
    ],
)
def test_a_tap_that_costs_something_for_nothing_says_so_first(lines, label, answers, warning):
    seats = seats_at("public-access", *lines)
    before, receipt = seats.table.state, seats.press("Alice", label, **answers)
    assert (receipt.asks, warning in receipt.text, seats.table.state is before) == (True, True, True)
    assert seats.press("Alice", label, heeds=True, **answers).is_taken and seats.table.state is not before


def test_a_key_with_a_roll_to_lift_asks_nothing_and_shows_the_roll_that_it_lifted():
    rolls = ("@rolls 2 3 6 6", "Alice rolls the Meddling Move with Reason", "Ben rolls the Meddling Move with Reason")
    seats = seats_at("public-access", *rolls)
    assert seats.press("Alice", "Key of the Child").is_taken
    assert "Alice, Meddling Move 2 3 2 + 3 + 2 (Reason) = 7 7 to 9, lifted by a Key to 10 to 11" in shown(
        seats, "table"
    )
    assert shown(seats, "table", "figures") == "Roll 7 Result 10 to 11"


def test_an_emptied_field_is_refused_or_cleared():
    seats = seats_at("committee")
    assert "can't be left empty" in seats.press("Alice", "Save my character", desire="", concept="A diver").text
    seats.press("Alice", "Save the route", new_1="Dakar")
    assert seats.table.state.expedition.route == ["Lisbon", "The Azores", "Dakar"]
    seats.press("Alice", "Save the route", Dakar="")
    assert seats.table.state.expedition.route == ["Lisbon", "The Azores"]


@pytest.mark.parametrize(
    "line",
    [
        "note that the ferryman said I back down",
        "add a veil, anyone who turns the Key of the Child",
        "the Clue is she said x-card",
        "the Clue is spiders, scene for Alice",
        "the Clue is we watch a tape",
        "remember that Ben rolls the Day Move with Reason",
        "Ben rolls the Day Move with Reason",
    ],
)
def test_the_box_takes_a_line_as_the_microphone_does_with_the_wake_word(line):
    seats, aloud = seats_at("public-access"), Table("public-access")
    seats.type(KEEPER, line)
    aloud.type(f"Narrator, {line}")
    assert seats.table.state == aloud.state != Table("public-access").state


def test_a_long_answer_comes_whole_to_the_page_that_asked():
    seats = seats_at("committee", *(f"Narrator, note that ferry {number} is late" for number in range(12)))
    answer = seats.type("Alice", "read the notes")
    assert (answer.is_answer, answer.text.count("is late"), "more" in answer.text) == (True, 12, False)


@pytest.mark.parametrize(
    ("game", "lines", "sum_shown"),
    [
        (
            "public-access",
            ["@rolls 1 5 6", "Alice rolls the Day Move with Reason with advantage, minus one"],
            "6 + 5 + 2 (Reason) − 1 (modifier) = 12",
        ),
        (
            "public-access",
            [*["Narrator, add a Clue"] * 3, "@rolls 4 4", "We answer question one with three Clues"],
            "4 + 4 + 3 (Clues) − 4 (Complexity) = 7",
        ),
        (
            "custom",
            ["@rolls 2 2", "Ben rolls Wits", "Narrator, make that roll an eight"],
            "2 + 2 − 1 (Wits) + 5 (modifier) = 8",
        ),
        (
            "committee",
            [*IN_HAZARD, "I put forward a six", "I put forward a four"],
            "8 + 7 = 15 Put forward: 6 + 4 = 10",
        ),
        ("committee", [*IN_HAZARD, "Narrator, set the target to twelve"], "8 + 7 − 3 (corrected) = 12"),
        (
            "committee",
            [TOAST, "Narrator, group hazard", "@rolls 3 9", "Ben's glass is fullest"],
            "3 + 9 + 40 (for the company) = 52",
        ),
    ],
)
def test_every_term_of_a_roll_is_shown(game, lines, sum_shown):
    assert sum_shown in shown(seats_at(game, *lines), "table")


def test_the_television_has_sheets_and_clues_that_wait_or_have_no_words():
    table = Table("public-access", {"players": ["Alice", "Ben"]})
    seats = Seats(table)
    table.type("Narrator, next", "Narrator, the Clue is a whistle", "Narrator, add a Clue", "Narrator, two XP for Ben")
    table.type("Narrator, Ben takes the Condition Shaken", "Ben turns the Key of the Child")
    assert "Ben: 2 XP, 1 Key, Shaken" in shown(seats, "table")
    assert "2 Clues waiting for a mystery 1. a whistle 2. No words yet" in shown(seats, "table")


@pytest.mark.parametrize(
    "lines",
    [
        [*IN_HAZARD, "I put forward a four"],
        [*IN_HAZARD, "I use my Gear", "Narrator, set Alice's Acclaim to zero"],
        [TOAST, "Narrator, skip Alice's scene", *IN_HAZARD[1:4]],
        [TOAST, "Narrator, group hazard", "Ben's glass is fullest", "I use Daring"],
    ],
)
def test_each_hint_on_the_television_is_taken_when_it_is_said(lines):
    cards = seats_at("committee", *lines).regions("table")
    hints = re.findall("<li><q>(.*?)</q>", cards["cards"])
    assert hints
    for hint in hints:
        records = seats_at("committee", *lines).table.type(hint.replace("&#39;", "'"))
        assert (bool(of_type(records, "heard", "text")), of_type(records, "refused", "reason")) == (True, []), hint


def test_after_a_restart_a_button_starts_the_sand_again(tmp_path):
    table = Table(path=tmp_path / "game.save")
    table.type(*IN_HAZARD)
    table.restart()
    seats = Seats(table)
    table.type("@wait 30")
    assert seats.labels("Ben", leading_only=True) == ["Let the sand run"]
    seats.press("Ben", "Let the sand run")
    table.type("@wait 30")
    assert (table.public["hazard"]["seconds_left"], seats.labels("Ben", leading_only=True)) == (150, [])


def test_the_keeper_sees_and_mends_each_mystery_in_its_place():
    seats = seats_at("public-access")
    seats.press(KEEPER, "Prepare a mystery", text="The Mast")
    seats.press(KEEPER, "Prepare a Question", under="The Mast", text="Who climbs it?", complexity="3")
    seats.press(KEEPER, "Prepare a Clue", under="The Mast", text="a cut rope")
    seats.press(KEEPER, "Keep a secret", under="no mystery", text="The mayor knows")
    seats.press(KEEPER, "Reword the Question", under="Who climbs it?", text="Who built it?")
    seats.press(KEEPER, "Reword the secret", under="a cut rope", text="a frayed rope")
    seats.press(KEEPER, "Reveal secret 2", under="janitor")
    desk = {
        (group.title, group.standing): [(one.text, one.standing) for one in group.items if one.text]
        for group in seats.menu(KEEPER)
        if group.is_on_the_desk and group.items
    }
    assert desk == {
        ("Mystery 1, The Silent Pool", "In play"): [
            ("Who drained it?", "Revealed"),
            ("Confront them", "Hidden"),
            ("What sleeps in the filter?", "Hidden"),
            ("The janitor is the lifeguard's twin", "Revealed"),
            ("A season pass", "Hidden"),
        ],
        ("Mystery 2, The Mast", "Prepared"): [("Who built it?", "Prepared"), ("a frayed rope", "Hidden")],
        ("Secrets of no mystery", ""): [("The mayor knows", "Hidden")],
    }
    assert not re.search("Mast|built|rope|mayor", f"{seats.table.records} {shown(seats, '1')}")


def test_the_keeper_of_a_custom_game_calls_for_a_bare_ability():
    seats = seats_at("custom", "@rolls 3 3")
    assert "Choose the ability" in seats.press(KEEPER, "Call for the roll", player="Ben", move="An ability alone").text
    seats.press(KEEPER, "Call for the roll", player="Ben", move="An ability alone", ability="Charm")
    assert holds(seats.table.public["last_roll"], {"move": "Charm", "total": 8})
