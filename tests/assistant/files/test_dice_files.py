"""The [dice] of a table file."""

import pytest

from assistant.conversation.set_up import set_table, table_text
from assistant.errors import Problem
from assistant.files import table_file
from assistant.games import game_named
from assistant.games.move_games.dice_file import written_dice
from state_machine.formulas.styles import STYLES
from tests.support.table import Table, sample_table

SHEET = 'abilities = ["Grit", "Wits"]\nmeters = { Sanity = 60 }\n'
RESULTS = 'results = [{ name = "Low", up_to = 3 }, { name = "High" }]\n'


def read(text, game="custom"):
    return set_table(game_named(game), table_file.from_text(text, "table file"))


def with_roll(roll):
    return f'[dice]\nroll = "{roll}"\n{RESULTS}'


def with_results(*results):
    return '[dice]\nroll = "{ability}d6kh1"\nresults = [\n' + "".join(f"  {{ {one} }},\n" for one in results) + "]"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (with_roll("1000d6"), 4, "from 1 to 100 dice"),
        (with_roll("60d6+60d8"), 4, "from 1 to 100 dice"),
        (with_roll("{ability}d1000"), 4, "2 to 100 sides"),
        (with_roll("1d1!"), 4, "2 to 100 sides"),
        (with_roll("{ability}d6!>=1"), 4, "would never stop"),
        (with_roll("2d6x>0"), 4, "would never stop"),
        (with_roll("2d6kh3"), 4, "keep from 1 to 2"),
        (with_roll("{ability}d6cs>=7"), 4, "faces that its dice don't have"),
        (with_roll("2d6+{Grot}"), 4, r'names \{Grot\}, which is unknown; did you mean "Grit"'),
        (with_roll("2d6+ability"), 4, "no dice expression"),
        (with_roll("2d6/2"), 4, 'the sign "/"'),
        (with_roll("2d6+{ability"), 4, 'the sign "{"'),
        (with_roll("2d6*2"), 4, "no dice expression"),
        (with_roll("2d6+1{ability}"), 4, "two numbers"),
        (with_roll("{ability}"), 4, "has no dice"),
        (with_roll(""), 4, "no dice expression"),
        (with_roll("1d6+" * 30 + "1"), 4, "longer than 100"),
        (with_roll("2d6") + 'against = "3"\nagainst_each = "2d10"', 7, "keep one of them"),
        (with_roll("2d6") + 'against_each = "2d10+1"', 6, "plain dice"),
        (with_roll("2d6") + 'aginst = "3"', 6, 'did you mean "against"'),
        ('[dice]\nroll = "1d20"\nagainst = "{ability}"', 5, "results are needed"),
        ('[dice]\nroll = "{ability}d6kh1"', 4, "every roll would be miss"),
        ('[dice]\nroll = "2d6"\nresults = []', 5, "from 1 to 12 results"),
        (with_results('name = "Bad", up_to = 3', 'name = "Mixed", up_to = 5'), 7, "a gap: nothing above 5"),
        (with_results('name = "Crit", top_faces = 2'), 5, "a gap"),
        (with_results('name = "A", up_to = 5', 'name = "B", up_to = 3', 'name = "C"'), 7, "B can never come up"),
        (with_results('name = "Good"', 'name = "Crit", top_faces = 2'), 7, "Crit can never come up"),
        (with_results('name = "Bad", up_to = 3', 'name = "Player"'), 7, "a word of the file's own"),
        (with_results('name = "Bad", up_to = "low"', 'name = "Good"'), 6, "up_to must be a whole number"),
        (with_roll("2d6") + '[[moves]]\nname = "Run"\nmiss = "No"', 8, '"miss" is unknown.*Low, High'),
        (with_roll("2d6") + '[[moves]]\nname = "Run"\nability = "Grot"', 8, "ability must be Grit or Wits"),
        ('[[moves]]\nname = "A"\n[[moves]]\nname = "B"\n[moves.dice]\nroll = "0d6"', 8, r"move 2 \(B\).*1 to 100"),
        (with_roll("{ability}d6") + '[[players]]\nname = "Al"\ngrit = 1000', 8, "grit must be .* to 50"),
        ('[[players]]\nname = "Al"\ngrit = 10', 5, "from -9 to 9"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_dice_that_cannot_work_are_refused_with_their_line_and_cause(text, line, cause):
    with pytest.raises(Problem, match=f"^On line {line} of the table file, .*{cause}"):
        read(SHEET + text)


def test_public_access_keeps_its_own_dice():
    for text in (with_roll("1d20"), '[[moves]]\nname = "Run"\ndice = "1d20"'):
        with pytest.raises(Problem, match='"dice" is unknown'):
            read(text, "public-access")


@pytest.mark.parametrize(
    ("roll", "faces", "total"),
    [
        ("2D6 + {Ability}", "3 4", 9),
        ("2d6−{ability}", "3 4", 5),
        ("{ability}+1d8-1", "5", 6),
        ("two d six plus {ability}", "3 4", 9),
        ("1d6+{ability}+{wits}", "3", 8),
        ("({ability}+1)d6kh1", "2 3 5", 5),
        ("{wits}d6dl1", "1 4 5", 9),
        ("1d20+{ability}*2", "10", 14),
        ("{wits}d10cs>7", "7 8 10", 2),
        ("{wits}d6!cs>=5", "6 5 1 6 2", 3),
        ("3d6cs<={ability}", "1 2 3", 2),
        ("4dF-{ability}", "1 1 2 3", -3),
        ("1d100-{Sanity}", "70", 10),
    ],
)
def test_a_formula_as_people_write_it(roll, faces, total):
    sheet = {"abilities": ["Grit", "Wits"], "meters": {"Sanity": 60}, "players": [{"name": "Al", "grit": 2, "wits": 3}]}
    table = Table("custom", sheet | {"dice": {"roll": roll, "results": [{"name": "Any"}]}})
    table.type(f"@rolls {faces}", "Al rolls Grit")
    assert table.public["last_roll"]["total"] == total
    assert table.state.dice.drawn == 0 and table.state.dice.taken == len(faces.split())


def test_the_last_result_may_end_at_the_highest_roll():
    assert (
        read(SHEET + with_results('name = "Bad", up_to = 3', 'name = "Good", up_to = 6')).roll_rule.names[1] == "Good"
    )


def test_an_ability_may_be_as_large_as_one_moves_dice_need():
    move = '[[moves]]\nname = "Search"\n[moves.dice]\nroll = "d100"\nagainst = "{ability}"\n' + RESULTS
    assert read(SHEET + move + '[[players]]\nname = "Al"\ngrit = 85').players[0].abilities["Grit"] == 85


@pytest.mark.parametrize("rule", STYLES.values(), ids=STYLES)
def test_each_style_is_what_its_formulas_say(rule):
    assert Table("custom", {"dice": written_dice(rule)}).state.roll_rule == rule


def test_a_game_with_its_own_dice_is_written_out_whole():
    sample = sample_table("pool")
    sample["moves"].append({"name": "Stab", "dice": {"roll": "1d8!", "results": [{"name": "Hit"}]}, "hit": "Ouch"})
    table = Table("custom", sample)
    assert read(table_text(table.clerk.ledger)) == table.state
