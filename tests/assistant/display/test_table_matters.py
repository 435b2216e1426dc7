"""The X-card, notes, timers and a table's own moves and words, from the pages."""

import pytest

from assistant.display.table_matters import X_CARD
from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import IN_HAZARD, Table


def page(seats, view):
    return " ".join(seats.regions(view).values())


def timers_shown(seats):
    return seats.feed().status["timers"]


def test_the_x_card_and_a_veil_name_nobody(tmp_path):
    table = Table(path=tmp_path / "game.save")
    table.type(*IN_HAZARD)
    seats, before = Seats(table), len(table.records)
    card = seats.tap_on("Clara", X_CARD, {})
    table.type("I put forward a six")
    assert "X-card" in page(seats, "3") and seats.send(card).is_taken and table.public["paused"]
    assert seats.labels("Alice", leading_only=True) == ["Resume the game"] and "Paused" in page(seats, "table")
    assert seats.press("Clara", "Note it", kind="Veil", text="Heights").is_taken and "Veil: Heights" in page(seats, "1")
    assert seats.press("Clara", "Resume the game").is_taken and not table.public["paused"]
    assert "Clara" not in f"{table.records[before:]} {table.clerk.ledger.last()}"


def test_every_page_shows_that_the_story_is_kept_and_the_timers():
    seats = Seats(Table("public-access"))
    assert "Keeping the story" not in page(seats, "table")
    seats.press("Ben", "Keep the story as text")
    seats.press("Ben", "Start a timer", minutes=12, name="Pizza")
    seats.table.type("@wait 200")
    assert all("Keeping the story" in page(seats, view) for view in ("table", "seats", "keeper", "1"))
    assert timers_shown(seats) == ["Pizza: 9 min"] and seats.press("Alice", "Cancel the Pizza timer").is_taken
    assert timers_shown(seats) == []


@pytest.mark.parametrize("how", ["by a tap", "by playing on"])
def test_a_timer_shows_its_last_seconds_and_its_end_stays_until_it_is_seen(how):
    seats = Seats(Table("public-access"))
    seats.table.type("Narrator, set a pizza timer for two minutes", "@wait 75")
    assert timers_shown(seats) == ["Pizza: 45 s"]
    seats.table.type("@wait 50", "Narrator, one XP for Ben", "@wait 900")
    assert timers_shown(seats) == ["Pizza: time is up"]
    seats.press("Ben", "We have seen it") if how == "by a tap" else seats.table.type("Narrator, one XP for Ben")
    assert timers_shown(seats) == [] and "We have seen it" not in seats.labels("Ben")


def test_notes_and_wordings_by_tapping():
    seats = Seats(Table("committee"))
    seats.press("Ben", "Keep a note", text="The ferryman owes us")
    assert "owes us" in seats.press("Alice", "What do we know?", text="ferryman").text and "owes us" in page(seats, "1")
    assert not seats.press("Ben", "Teach it", said="undo", means="redo").is_taken
    assert seats.press("Ben", "Teach it", said="bravo", means="Acclaim for Alice").is_taken
    assert "Alice has four" in seats.type("Clara", "bravo").text


def test_a_custom_game_by_tapping():
    table = Table("custom")
    seats = Seats(table)
    table.type("@rolls 4 4 2 2")
    assert "Ask three questions" in seats.press("Alice", "Roll", table_move="Read the Water").text
    assert "Ask three questions" in page(seats, "table")
    seats.press(KEEPER, "Call for the roll", player="Ben", move="Hold Fast")
    assert "Six" in seats.press("Ben", "Roll", ability="Charm +2").text
    seats.press("Ben", "Mark one Harm")
    seats.press(KEEPER, "Tick Rising Tide")
    assert "Harm: 1 of 4" in page(seats, "2") and "Rising Tide: 1 of 6" in page(seats, "table")
