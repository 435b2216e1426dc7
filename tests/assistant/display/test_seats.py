"""What each seat is offered, and what comes of its taps and lines."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import pytest

from assistant.display.feed import Feed
from assistant.display.guard import Access
from assistant.display.regions import regions_of
from assistant.display.tokens import Tokens
from assistant.language.text.utterance import Utterance
from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import CHALLENGE, IN_HAZARD, TOAST, Table, holds, of_type

EXPLORERS = ("Alice", "Ben", "Clara", "David")
WON = (*IN_HAZARD, "I put forward a six", "I put forward a four", "I put forward a three", "I put forward a two")


def seats_at(game, *lines):
    table = Table(game)
    table.type(*lines)
    return Seats(table)


@pytest.mark.parametrize(
    ("lines", "label", "who"),
    [
        ([TOAST], "Call the hazard", ["Alice"]),
        ([TOAST], "Skip my scene", ["Alice"]),
        ([TOAST, CHALLENGE], "Difficulty 2", ["David"]),
        ([TOAST, CHALLENGE], "Difficulty 4", []),
        (IN_HAZARD, "Put forward", ["Alice"]),
        (IN_HAZARD, "Admit defeat", []),
        ([*IN_HAZARD, "Narrator, set the target to forty"], "Admit defeat", ["Alice"]),
        ([*IN_HAZARD, "Finding myself in dire need, I turned to my companions for aid"], "I will help", ["Ben"]),
        ([*WON, "@wait 200"], "Yes", ["Alice"]),
        ([*IN_HAZARD, "@wait 200"], "It was of no consequence", ["Ben"]),
        ([*WON, "And so I prevailed"], "End my scene", ["Alice"]),
        ([*WON, "And so I prevailed"], "Call the hazard", []),
        ([*IN_HAZARD, "Narrator, turn physical dice on", "Alice uses her Gear"], "These are the faces", ["Alice"]),
    ],
)
def test_a_button_is_offered_to_those_whose_move_it_is(lines, label, who):
    seats = seats_at("committee", *lines)
    assert [name for name in EXPLORERS if label in seats.labels(name)] == who


def test_only_the_keeper_moves_public_access_on():
    seats = seats_at("public-access", "Narrator, move to Dawn")
    assert "Next" in seats.labels(KEEPER)
    assert {"Next", "Move to Day", "Reveal secret 1"}.isdisjoint(seats.labels("Alice"))
    keepers = seats.button(KEEPER, "Reveal secret 1")
    assert not seats.send(seats.tap_on("Alice", keepers, {})).is_taken


def test_one_seat_cannot_both_veto_and_concur():
    seats = seats_at("committee", *IN_HAZARD, "I put forward a six")
    seats.press("Ben", "I daresay not!")
    assert [name for name in EXPLORERS if "I concur" in seats.labels(name)] == ["Alice", "Clara", "David"]
    assert seats.type("Ben", "I concur").text == "The veto is Ben's own, so somebody else must second it."
    assert seats.type("Ben", "Clara concurs").is_taken
    assert seats.table.public["hazard"]["total"] == 0


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ([TOAST], CHALLENGE),
        ([TOAST], "skip my scene"),
        (IN_HAZARD, "I put forward a four"),
        (
            [*IN_HAZARD, "Narrator, set the target to forty"],
            "I'm embarrassed to say that for a time we were uncertain how to proceed",
        ),
        (WON, "And so I prevailed"),
        (WON, "That ends my scene"),
    ],
)
def test_i_is_the_seats_own_player_and_another_must_be_named(lines, line):
    seats = seats_at("committee", *lines)
    before = seats.table.state
    assert seats.type("Ben", line).text == "It is Alice's turn, not Ben's."
    assert seats.table.state is before
    assert seats.type("Ben", f"alice: {line}").is_taken
    assert seats.table.state != before


@pytest.mark.parametrize(
    ("game", "lines", "line", "intent", "slots"),
    [
        ("public-access", [], "I share the Nostalgic Move with Alice", "nostalgia", {"players": ["Ben", "Alice"]}),
        ("public-access", [], "scene for Alice and me", "scene", {"players": ["Alice", "Ben"]}),
        ("public-access", [], "I take the Condition Shaken", "take_condition", {"player": "Ben", "text": "Shaken"}),
        ("public-access", [], "I'm away tonight", "absent", {"player": "Ben"}),
        ("public-access", [], "my character is June", "name_latchkey", {"player": "Ben", "text": "June"}),
        ("public-access", [], "new item for me, my radio", "add_item", {"player": "Ben", "text": "my radio"}),
        ("public-access", [], "the Clue is my lost cap", "word_clue", {"text": "my lost cap"}),
        ("public-access", [], "read me Alice's sheet", "read_sheet", {"player": "Alice"}),
        ("committee", [], "I also answer to Benny", "nickname", {"player": "Ben", "text": "Benny"}),
        ("committee", [], "no hourglass for me", "set_hourglass", {"player": "Ben", "seconds": 0}),
        ("committee", IN_HAZARD, "give me thirty more seconds", "add_time", {"seconds": 30}),
        ("committee", [TOAST, "Narrator, group hazard"], "my glass is fullest", "fullest", {"player": "Ben"}),
        ("committee", [TOAST, "Narrator, group hazard"], "Alice and I are tied", "tied", {"players": ["Alice", "Ben"]}),
    ],
)
def test_i_me_and_my_are_the_seats_player_except_in_dictated_words(game, lines, line, intent, slots):
    seats = seats_at(game, *lines)
    assert seats.type("Ben", line).is_taken
    heard = [record for record in seats.table.records if record["type"] == "heard"][-1]
    assert (heard["intent"], heard["slots"], heard["text"]) == (intent, slots, line)


def test_a_repeated_tap_does_nothing_and_anothers_counts():
    seats = seats_at("public-access")
    first, rival = (seats.tap_for(name, "Key of the Child", heeds=True) for name in ("Alice", "Ben"))
    receipt = seats.send(first)
    assert seats.send(replace(first, receipt=Future())) == receipt
    assert "moved on" in seats.send(replace(first, id="another", receipt=Future())).text
    assert seats.send(rival).is_taken
    assert [one["keys_owed"] for one in seats.table.public["players"].values()] == [1, 1, 0]


def test_a_changed_hand_or_a_time_out_makes_a_tap_stale_and_running_sand_does_not():
    seats = seats_at("committee", *IN_HAZARD)
    in_time, late = (seats.tap_for("Alice", "Put forward", face=face) for face in "64")
    stop = seats.tap_for("Ben", "Stop talking")
    seats.table.type("@wait 30")
    assert seats.send(in_time).is_taken
    assert (seats.send(late).is_taken, seats.send(stop).is_taken) == (False, True)
    too_late = seats.tap_for("Alice", "Put forward", face="4")
    seats.table.type("@wait 200")
    assert not seats.send(too_late).is_taken


def test_a_tap_whose_page_has_given_up_does_nothing():
    seats = seats_at("public-access")
    tap = seats.tap_for("Alice", "Key of the Child", heeds=True)
    tap.receipt.cancel()
    seats.table.clerk.receive_tap(tap)
    assert seats.table.public["players"]["Alice"]["keys_owed"] == 0


def test_the_die_that_is_tapped_is_the_one_that_goes():
    seats = seats_at(
        "committee", *IN_HAZARD, "@rolls 5 2", "I use my Genius descriptor", "I use my Instinct descriptor"
    )
    seats.press("Alice", "Put forward", face="descriptor 2")
    seats.press("Alice", "Put forward", face="2", along="With descriptor die 5")
    assert holds(seats.table.public["hazard"], {"total": 9, "unused": [6, 4, 3, 1]})
    assert of_type(seats.table.records, "heard", "text")[-2] == "Alice: Put forward, descriptor 2"


def test_a_form_is_taken_whole_or_not_at_all_and_one_undo_takes_it_back():
    seats = seats_at("committee")
    before = seats.table.state
    refused = seats.press("Ben", "Save the expedition", site="The Salt Cathedral", number="4")
    assert (refused.is_taken, "none of that" in refused.text, seats.table.state) == (False, True, before)
    assert seats.press("Ben", "Save my dice", daring=3).text == "That is thirteen dice; take two away."
    assert "from 1 to 8" in seats.press("Ben", "Save my dice", daring="²").text
    assert "300 letters" in seats.press("Ben", "Save my character", desire="x" * 301).text
    assert seats.press("Ben", "Save my character").text == "Nothing there has changed."
    seats.press("Ben", "Save my character", character="Narrator, undo", desire=" to\x1b go\nhome ")
    assert holds(vars(seats.table.state.named("Ben")), {"character": "Narrator, undo", "desire": "to go home"})
    seats.press("Clara", "Undo")
    assert seats.table.state == before


def test_the_spoken_set_up_can_be_answered_by_tapping():
    table = Table("committee", {})
    seats = Seats(table)
    for name in ("Ann and Bo", "Cy"):
        seats.press("", "Take a seat", name=name)
    seats.press("Cy", "That's everyone")
    seats.press("Cy", "Ask us, a question at a time")
    seats.press("Cy", "Answer", era="The 1930s")
    while table.state.interview.topic != "character":
        seats.press("Cy", "That is right" if "That is right" in seats.labels("Cy") else "Next question")
    assert seats.labels("Cy", leading_only=True) == []
    seats.press("Ann and Bo", "Answer", text="Lady Vane")
    assert (table.state.expedition.era, table.state.players[0].character) == ("1930s", "Lady Vane")


def test_a_guess_is_put_to_the_seat_that_typed_the_line():
    seats = seats_at("public-access")
    seats.table.clerk.receive(Utterance("move to Night", called=True, doubtful=True, speaker="Ben"))
    assert [name for name in ("Alice", "Ben", KEEPER) if "Yes" in seats.labels(name)] == ["Ben"]
    seats.press("Ben", "Yes")
    assert seats.table.public["phase"] == "night"


def test_real_dice_are_given_on_the_rollers_page_even_after_a_new_name():
    seats = seats_at("public-access", "Narrator, turn physical dice on")
    seats.press("Ben", "Roll", move="Day", ability="Reason +1", edge="Advantage")
    seats.press("Ben", "Change my name", text="Benedict")
    seats.press("Benedict", "These are the faces", **{"Die 1": 6, "Die 2": 1, "Die 3": 4})
    assert holds(seats.table.public["last_roll"], {"dice": [6, 1, 4], "total": 11})


def test_real_dice_for_a_target_are_the_oppositions():
    seats = seats_at("committee", TOAST, CHALLENGE, "Narrator, turn physical dice on")
    seats.press("David", "Difficulty 2")
    assert [name for name in EXPLORERS if "These are the faces" in seats.labels(name)] == ["David"]


def test_taps_that_all_make_at_once_do_not_spoil_each_other_and_still_count_once():
    seats = seats_at("public-access", "Narrator, move to Dawn")
    taps = [seats.tap_for(name, "Yes to a question") for name in ("Ben", "Clara", "Ben")]
    assert [seats.send(tap).is_taken for tap in taps] == [True, True, False]


def test_words_go_to_the_clue_that_they_were_typed_for():
    seats = seats_at("public-access", "@rolls 6 6 6 6", "Alice rolls the Meddling Move with Reason")
    offered = seats.button(KEEPER, "Note Clue 1")
    seats.table.type("Ben rolls the Meddling Move with Reason")
    seats.send(seats.tap_on(KEEPER, offered, {"text": ["a whistle"]}))
    assert seats.table.state.mysteries[0].clues == ["a whistle", ""]


def test_a_player_may_cancel_the_keepers_disadvantage_and_no_more():
    seats = seats_at("public-access")
    assert "Ben" in seats.press(KEEPER, "Call for the roll", player="Ben", move="Day", edge="Disadvantage").text
    assert not seats.press("Ben", "Roll", ability="Reason +1", edge="Advantage").is_taken
    seats.press("Ben", "Roll", ability="Reason +1", edge="Advantage too")
    assert len(seats.table.public["last_roll"]["dice"]) == 2


def test_the_nostalgic_move_leads_with_what_each_is_told_to_do():
    seats = seats_at("public-access", "Narrator, Alice takes the Condition Shaken")
    seats.press("Alice", "Share a memory", other="Ben")
    firsts = [seats.labels(name, leading_only=True)[0] for name in ("Alice", "Ben", "Clara")]
    assert firsts == ["Clear Shaken", "Note Clue 1", "Roll"]


def test_a_listener_is_told_what_a_tap_added_and_for_whom():
    seats = seats_at("public-access", "Narrator, next")
    assert seats.press("Ben", "Add an item", text="a kite").text == "Ben's item one: a kite."


@pytest.mark.parametrize("how", ["@wait 11", "Scene for Ben", "Narrator, move to Dawn", "Ben rolls the Night Move"])
def test_the_television_drops_a_stale_roll(how):
    seats, access = seats_at("public-access"), Access(frozenset(), Tokens(), "")
    feed = Feed(seats.publisher.snapshot(), access, lambda: False, lambda: None)

    def shows_a_roll_after(line):
        seats.table.type(line)
        seats.publisher.publish(feed, listening=False)
        regions = regions_of(feed.snapshot, "table", access)
        return ["Result" in regions["figures"], "Alice, Meddling Move" in regions["cards"]]

    for line in ("Alice rolls the Meddling Move with Reason", "@wait 170", "Narrator, two XP for Ben"):
        assert shows_a_roll_after(line) == [True, True]
    assert shows_a_roll_after(how) == [False, False]


def test_a_page_that_cannot_be_drawn_is_logged_and_told_once(home):
    snapshot, told = seats_at("committee").publisher.snapshot(), []
    broken = replace(snapshot, game=replace(snapshot.game, board=lambda tale: 1 / 0))
    feed = Feed(broken, Access(frozenset(), Tokens(), ""), lambda: False, lambda: told.append("failed"))
    with ThreadPoolExecutor() as elsewhere:  # A browser test's event loop may be running on this thread.
        drawn = [elsewhere.submit(asyncio.run, feed.drawn(view)).result()[1] for view in ("table", "1")]
    assert (drawn, told) == ([{"regions": {}}] * 2, ["failed"])
    assert "ZeroDivisionError" in (home / "faults.log").read_text()
