"""A table's own dice on the pages and in the chronicle."""

import random

import pytest

from assistant.display import chronicle
from assistant.games import game_named
from assistant.games.move_games.dice_file import written_dice
from state_machine.formulas.styles import STYLES
from state_machine.messages import KEEPER
from tests.assistant.display.test_random_taps import tap_at_random
from tests.support.seats import Seats
from tests.support.table import Table, holds, sample_table


def seats_with(style, *lines):
    table = Table("custom", sample_table("pool") | {"dice": written_dice(STYLES[style]), "moves": []})
    table.type(*lines)
    return Seats(table)


def roll_panel(seats):
    return game_named("custom").board(seats.table.state).panels[0]


def test_a_pool_takes_more_dice_from_the_page_and_offers_no_advantage():
    seats = seats_with("pool", "@rolls 2 5")
    assert [one.slot for one in seats.button("Alice", "Roll the ability").fields] == ["ability", "modifier"]
    seats.press("Alice", "Roll the ability", ability="Sway 1", modifier="+1")
    assert [(one.face, one.note) for one in roll_panel(seats).dice] == [(2, "dropped"), (5, "")]
    assert roll_panel(seats).lines == ["Dice: 1 (Sway) + 1 (modifier) = 2", "Mixed"]


def test_the_keeper_gives_the_difficulty_and_the_player_their_real_fate_dice():
    seats = seats_with("fate", "Narrator, turn physical dice on", "Narrator, Alice takes plus one forward")
    seats.press("Alice", "Roll the ability", ability="Prowl +3")
    seats.press(KEEPER, "Give Alice the difficulty", difficulty=2)
    seats.press(
        "Alice", "These are the faces", **{"Die 1": "Plus", "Die 2": "Blank", "Die 3": "Minus", "Die 4": "Minus"}
    )
    assert roll_panel(seats).lines == ["1 − 1 − 1 + 3 (Prowl) + 1 (forward) = 3", "3 against 2", "Success"]
    seats.press(KEEPER, "Correct the difficulty", difficulty=3)
    assert holds(seats.table.public["last_roll"], {"dice": [1, 0, -1, -1], "band": "Tie"})


def test_a_roll_under_is_adjusted_on_its_target_or_its_die():
    seats = seats_with("under", "@rolls 5", "Alice rolls Prowl")
    seats.press(KEEPER, "Adjust the target", modifier="+1")
    seats.press(KEEPER, "Adjust the die", modifier="-1")
    assert roll_panel(seats).lines == ["5 − 1 = 4", "Ability: 3 (Prowl) + 1 (modifier) = 4", "4 against 4", "Success"]


def test_the_chronicle_tells_a_tables_results_by_their_names():
    seats = seats_with("challenge", "@rolls 1 9 9 6 2 3", "Alice rolls Prowl", "Alice rolls Prowl")
    text = chronicle.as_markdown(seats.table.clerk.ledger)
    assert "Alice relied on Prowl twice, and the dice said Miss, then Strong hit." in text
    assert "making 4 against 9, 9: Miss." in text


@pytest.mark.thorough
@pytest.mark.parametrize("style", STYLES)
def test_random_taps_with_any_dice(style):
    table = seats_with(style).table
    tap_at_random(table, random.Random(1), 80)
    assert "None" not in chronicle.as_markdown(table.clerk.ledger)
