"""A custom game's meters and tables, in its table file, on its pages and in its chronicle."""

import tomllib

import pytest

from assistant.conversation.set_up import table_text
from assistant.display.chronicle import as_markdown
from assistant.errors import Problem
from assistant.files.table_file import from_text
from assistant.games.custom import GAME as GAME_OF_YOUR_OWN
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
        ({"meters": {"Health": {"least": 1, "most": 6}}}, "least must be a whole number from -9999 to 0"),
        ({"meters": {"Health": {"start": -3, "least": -2, "most": 6}}}, "start must be a whole number from -2 to 6"),
        ({"players": [{"name": "Ben", "health": {"least": -1}}]}, "least is the same for every player"),
        ({"difficulties": {"Hard": 15}}, "no dice use a difficulty"),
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


OWN_DICE = """game = "custom"
meters = { Momentum = { start = 2, least = -6, most = 10 } }
difficulties = { Easy = 10, Hard = 15 }
players = [{ name = "Alice", momentum = -2 }, { name = "Ben", momentum = { start = -1, most = 8 } }]
dice = { roll = "1d20", against = "{difficulty}", results = [{ name = "Low", up_to = -1 }, { name = "High" }] }

[tables.Reaction]
roll = "2d6"
rows = [
    { up_to = 5, text = "Hostile" },
    { up_to = 9, text = "Wary" },
    { text = "Friendly" },
]

[tables.Loot]
roll = "2d4"
"2-4" = "Copper"
"5-8" = "Gold"
"""


def test_a_least_a_tables_dice_and_named_difficulties_are_written_out():
    table = Table("custom", tomllib.loads(OWN_DICE))
    written = tomllib.loads(table_text(table.clerk.ledger))
    assert written["meters"] == {"Momentum": {"start": 2, "least": -6, "most": 10}}
    assert [one["Momentum"] for one in written["players"]] == [-2, {"start": -1, "most": 8}]
    assert written["difficulties"] == {"Easy": 10, "Hard": 15}
    assert written["tables"]["Loot"] == {
        "roll": "2d4",
        "rows": [{"up_to": 4, "text": "Copper"}, {"up_to": 8, "text": "Gold"}],
    }
    assert Table("custom", written).state.tables == table.state.tables


def test_the_pages_and_the_chronicle_show_a_meter_below_zero():
    table = Table("custom", tomllib.loads(OWN_DICE))
    Seats(table).press("Alice", "Lose one Momentum")
    tale = as_markdown(table.clerk.ledger)
    assert "Momentum: -3, from -6 to 10" in tale
    assert "minus three Momentum" in tale


def test_a_name_in_a_heading_keeps_its_capital_in_a_file_that_needs_mending():
    fields = from_text(OWN_DICE.replace('"custom"', "“custom”"), "table file")
    assert [*GAME_OF_YOUR_OWN.read_table(fields).tables] == ["Reaction", "Loot"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("least = -6", "least = 6", 2, "least must be a whole number from -9999 to 0"),
        ("Hard = 15", "Momentum = 15", 3, "clashes with Momentum"),
        ("Hard = 15", '"Level 2" = 15', 3, "no number"),
        ('roll = "2d6"', "", 9, "rows need their dice"),
        ('"2d6"', '"2d6+{ability}"', 8, "no name in braces"),
        ('"2d6"', '"two dice or so"', 8, "no dice expression"),
        ("up_to = 9", "up_to = 4", 11, "can never come up"),
        ("up_to = 9, ", "", 11, "only the last row can leave it out"),
        ('{ text = "Fr', '{ up_to = 11, text = "Fr', 12, "nothing above 11 has a row, and 2d6 gives 2 to 12"),
        ('"2-4"', '"3-4"', 17, "no row has 2; 2d4 gives 2 to 8"),
        ('"5-8"', '"6-8"', 18, "no row has 5"),
        ('"5-8"', '"5-6"', 18, "no row has 7-8"),
        ('roll = "2d4"', "", 17, 'no row has 1.*roll = "2d6"'),
        ('"2-4" = "Copper"\n"5-8" = "Gold"', 'rows = ["Copper", "Gold"]', 17, "2 rows for 7 totals"),
    ],
)
def test_a_fault_is_refused_with_its_line(old, new, line, cause):
    with pytest.raises(Problem, match=f"On line {line} of .*{cause}"):
        GAME_OF_YOUR_OWN.read_table(from_text(OWN_DICE.replace(old, new), "table file"))
