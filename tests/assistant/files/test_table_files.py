import re
import tomllib
import unicodedata

import pytest

from assistant.conversation.controls import table_text
from assistant.errors import Problem
from assistant.files import table_file
from assistant.games import GAMES, game_named
from tests.support.table import SAMPLES, Table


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
        ("committee", TWO + "site = ", "not valid TOML.*end of document"),
        ("committee", "a = " + "[" * 5000, "nests more than 16"),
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


@pytest.mark.parametrize("game", GAMES)
def test_a_set_up_written_out_reads_back_the_same(tmp_path, game):
    table = Table(game, path=tmp_path / "game.save")
    table.type("Narrator, new player, Erin", "Narrator, turn physical dice on", "Narrator, write the table file")
    written = (tmp_path / "game.save.toml").read_text(encoding="utf-8")
    assert written == table_text(table.sitting.ledger)
    assert Table(game, tomllib.loads(written)).state == table.state
