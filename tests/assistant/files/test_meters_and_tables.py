"""A custom game's meters and tables, in its table file, on its pages and in its chronicle."""

import tomllib

import pytest

from assistant.conversation.set_up import table_text
from assistant.display.chronicle import as_markdown
from assistant.errors import Problem
from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import Table

GAME = {
    "meters": {"Health": 6, "Coin": {"start": 2, "most": 10}},
    "tables": {"Weather": ["Fog", "Rain"], "Patrol": {"1-3": "Nobody", "4": "The watch"}},
    "players": [{"name": "Alice", "health": {"start": 7, "most": 9}, "hold": 2}, {"name": "Ben", "health": 0}],
}


def test_what_is_written_opens_to_the_same_game():
    table = Table("custom", GAME)
    table.type("Narrator, Ben takes minus one ongoing", "Narrator, Alice spends two Coin")
    written = tomllib.loads(table_text(table.clerk.ledger))
    assert (written["meters"], written["tables"]) == (GAME["meters"], GAME["tables"])
    assert written["players"] == [
        {"name": "Alice", "Health": {"start": 7, "most": 9}, "Coin": 0, "hold": 2},
        {"name": "Ben", "Health": 0, "ongoing": -1},
    ]
    assert Table("custom", written).state.players == table.state.players


def test_the_pages_change_them_and_the_chronicle_tells_of_it():
    table = Table("custom", GAME)
    seats = Seats(table)
    table.type("@rolls 4")
    seats.press("Alice", "Lose one Health")
    seats.press("Alice", "Spend one hold")
    seats.press("Alice", "Take the bonus", number="+2", bonus="Ongoing")
    seats.press(KEEPER, "Gain that much", player="Ben", meter="Coin", number=3)
    seats.press(KEEPER, "Roll on Patrol")
    assert "End Alice's +2 ongoing" in seats.labels(KEEPER)
    tale = as_markdown(table.clerk.ledger)
    assert "Alice parted with one Health and one hold, and took plus two ongoing." in tale
    assert "Ben gained three Coin." in tale
    assert "Patrol: “The watch.”" in tale
    assert "Health: 6 of 9" in tale


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"meters": {"Health": 0}}, "from 1 to 9999"),
        ({"meters": {"Health": {"start": 7, "most": 6}}}, "start must be a whole number from 0 to 6"),
        ({"meters": {"Health": {"start": 7}}}, "most is needed"),
        ({"tracks": {"Health": 4}}, "clashes with Health"),
        ({"players": [{"name": "Ben", "health": 7}]}, "health must be a whole number from 0 to 6"),
        ({"tables": {"Loot": []}}, "Loot has no rows"),
        ({"tables": {"Loot": "Gold"}}, "Loot must be a list"),
        ({"tables": {"Loot": ["Gold", ""]}}, "row 2 of Loot is empty"),
        ({"tables": {"Loot": ["Gold"] * 101}}, "the most is 100"),
        ({"tables": {"Loot": {"1-2": "Gold", "5-6": "Tin"}}}, "no row has 3-4"),
        ({"tables": {"Loot": {"1-3": "Gold", "3-6": "Tin"}}}, "two rows have 3"),
        ({"tables": {"Loot": {"1": "Gold", "6-2": "Tin"}}}, "runs backwards"),
        ({"tables": {"Loot": {"1": "Gold", "2-1000": "Tin"}}}, "from 1 to 100"),
        ({"tables": {"Loot": {"1": "Gold", "rest": "Tin"}}}, "is not a number or a range"),
        ({"tables": {"Loot": ["Gold", "Tin"], "The Loot": ["Gold", "Tin"]}}, "in the same words"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(change, cause):
    with pytest.raises(Problem, match=cause):
        Table("custom", GAME | change)
