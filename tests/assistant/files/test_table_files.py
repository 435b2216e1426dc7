import re
import tomllib
import unicodedata

import pytest

from assistant.conversation.set_up import table_text
from assistant.errors import Problem
from assistant.files import table_file
from assistant.games import GAMES, game_named
from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import SAMPLES, Table, of_type


def read(tmp_path, data, game="committee"):
    (tmp_path / "table.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return game_named(game).read_table(table_file.load(tmp_path / "table.toml"))


FORMS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("'", "’").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "capital keys": lambda text: re.sub(r"\w+(?= =|\]\])|true", lambda key: key[0].upper(), text),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’"),
    "numbers in quotes": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, game, form):
    text = (SAMPLES / f"{game}.toml").read_text(encoding="utf-8")
    clean = read(tmp_path, text, game)
    assert clean.players[0].character in ("Lady Thérèse Vane", "Renée", "Skipper Vane")
    if (game, form) == ("custom", "capital keys"):
        clean = read(
            tmp_path, re.sub(r"(Harm|Luck) =", lambda name: name[0].upper(), text), game
        )  # These keys are names.
    assert read(tmp_path, FORMS[form](text), game) == clean


TWO = 'players = ["Alice", "Ben"]\n'


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (
            "committee",
            'players = [{name = "Al", darring = 5}, "Ben"]',
            r'player 1 \(Al\).*"darring".*mean "daring"',
        ),
        (
            "committee",
            'players = ["Al", {name = "Ben", daring = 6, genius = 2, instinct = 2, charisma = 2}]',
            r"\(Ben\).*12 dice.*take 1",
        ),
        (
            "committee",
            'players = ["Al", {name = "Ben", daring = 4, genius = 4, instinct = 2, charisma = 1}]',
            "tied",
        ),
        ("committee", 'players = ["Al", {name = "Ben", daring = 5}]', "genius is missing"),
        ("committee", 'players = ["Zoë", "zoe"]', "player 2.*two players are called zoe"),
        ("committee", 'players = ["Al"]', "2 to 8 players"),
        ("committee", TWO + 'era = "Victorain"', 'mean "Victorian"'),
        ("committee", TWO + 'route = ["Lisbon"]', "2 to 3 locations"),
        ("committee", TWO + 'evenings = "one"\nscenes = 3', "from 1 to 2"),
        ("committee", TWO + "[settings]\nhourglass = -1", "under settings, hourglass must be"),
        ("committee", "[settings]\n" + TWO, "move that line above the first heading"),
        ("committee", TWO + "site = Atlantis", "put quotes round text"),
        ("committee", 'players = ["Al" "Ben"]', "put commas"),
        ("committee", TWO + "site = ", "not valid TOML.*end of document"),
        ("committee", "a = " + "[" * 5000, "nests more than 16"),
        ("committee", f"hazards = ['''it's''', {'[' * 2000}{']' * 2000}, '''it's''']", "nests more than 16"),
        ("committee", "a = {" + "a." * 100_000 + "a = 1}", "nests more than 16"),
        ("committee", "site = 0x" + "f" * 5000, "number that is far too long"),
        ("committee", "evenings = [" + "9" * 5000 + "]", "number that is far too long"),
        ("committee", 'site = "' + '\\"' * 100_000, "not valid TOML"),
        ("committee", "site = " + "‘" * 80_000, "not valid TOML"),
        ("committee", "site = " + "„" * 80_000, "not valid TOML"),
        ("committee", 'site = "The Sunken Library”\n' + TWO, "straight and curly quotes"),
        ("committee", TWO + 'site = “The Sunken Library"', "straight and curly quotes"),
        ("committee", "#" * 300_000, "larger than the limit"),
        ("committee", f'site = "{"x" * 3000}"', "longer than 2000"),
        (
            "public-access",
            'players = [{name = "Al", reason = 4}]',
            "reason must be a whole number from -3 to 3",
        ),
        ("public-access", TWO + 'keeper = "ben"', "Ben is the Keeper"),
        ("public-access", TWO + 'mysteries = ["a", "b", "c", "d"]', "mystery 4.*waiting = true"),
        ("public-access", TWO + 'mysteries = [{questions = ["Who?"]}]', "question 1, complexity is missing"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(tmp_path, game, text, message):
    with pytest.raises(Problem, match=message):
        read(tmp_path, text, game)


@pytest.mark.parametrize("rest", ["", "era = “1930s”"], ids=["valid", "mended"])
@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("'''The King's Tomb'''", "The King's Tomb"),
        ("'''\nThe Hall\nOf “Kings” – TRUE'''", "The Hall Of “Kings” – TRUE"),
        ('"""The "Old" Mine\\""""', 'The "Old" Mine"'),
        ('"علی\\u200cرضا"', "علی\u200cرضا"),
        ('"Al\\u001b\\u009b\\u202eice"', "Alice"),
    ],
)
def test_a_text_is_kept_as_it_was_written(tmp_path, written, text, rest):
    assert read(tmp_path, f"site = {written}\n{rest}").expedition.site == text


@pytest.mark.parametrize(
    "text",
    [
        'players = "Alice, Ben, Clara"',
        'players = "Alice, Ben, and Clara"',
        'players = ["Alice, Ben, Clara"]',
        '[[players]]\nname = "Alice"\n[[Players]]\nname = "Ben"\n[[players]]\nname = "Clara"',
    ],
)
def test_three_players_as_people_list_them(tmp_path, text):
    assert [one.name for one in read(tmp_path, text).players] == ["Alice", "Ben", "Clara"]


FULL_SHEET = {
    "name": "Al",
    "reason": 3,
    "xp": 5,
    "conditions": ["Cold", "Wet"],
    "takes_you_back": ["Chalk", "Rain"],
    "electives": [1, 2],
}


@pytest.mark.parametrize(
    "lines",
    [
        ["set the highest ability to one"],
        ["set the Condition slots to one"],
        ["set the XP per advancement to two"],
        ["set the highest ability to five", "set Al's Reason to five", "set the highest ability to three"],
    ],
)
def test_sheets_above_a_lowered_limit_are_read_back(tmp_path, lines):
    table = Table("public-access", {"players": [FULL_SHEET, "Ben"]})
    assert not of_type(table.type(*(f"Narrator, {line}" for line in lines)), "refused", "reason")
    assert table.clerk.ledger.save.position == len(lines)
    again = read(tmp_path, table_text(table.clerk.ledger), "public-access")
    assert (again.players, again.settings) == (table.state.players, table.state.settings)


def test_a_wording_that_has_become_a_name_is_left_out_and_named():
    wordings = {"bravo": "Narrator, one XP for Ben", "rewind": "Narrator, undo"}
    table = Table("public-access", {"players": ["Al", "Ben", "Clara"], "wordings": wordings})
    table.type("Narrator, rename Clara to Bravo")
    text = table_text(table.clerk.ledger)
    assert text.startswith('# The wording "bravo" is left out')
    assert list(Table("public-access", tomllib.loads(text)).state.wordings) == ["rewind"]


@pytest.mark.parametrize("line", ["new player, David", "rename Ben to David"])
def test_no_player_takes_the_keepers_name(line):
    table = Table("public-access", {"players": ["Al", "Ben"], "keeper": "David"})
    assert "belongs to the Keeper" in table.reply(f"Narrator, {line}")


@pytest.mark.parametrize("game", GAMES)
def test_a_set_up_written_out_reads_back_the_same(tmp_path, game):
    table = Table(game, path=tmp_path / "game.save")
    table.type("Narrator, new player, Erin", "Narrator, turn physical dice on")
    Seats(table).type(KEEPER, "write the table file")
    written = (tmp_path / "game.save.toml").read_text(encoding="utf-8")
    assert written == table_text(table.clerk.ledger, with_secrets=True)
    assert Table(game, tomllib.loads(written)).state == table.state
