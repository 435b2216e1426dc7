"""A table file's own moves, wordings and whole games."""

import tomllib

import pytest

from assistant.conversation.set_up import set_table, table_text
from assistant.errors import Problem
from assistant.files import table_file
from assistant.games import game_named
from tests.support.program import run
from tests.support.table import Table, sample_table

SHEET = 'abilities = ["Nerve", "Wits"]\nplayers = ["Alice", "Ben"]\n'
LATCHKEYS = 'players = ["Alice", "Ben"]\n'


def read(tmp_path, game, text):
    (tmp_path / "table.toml").write_text(text, encoding="utf-8")
    return set_table(game_named(game), table_file.load(tmp_path / "table.toml"))


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("custom", SHEET + 'moves = [{name = "Run", ability = "Nerv"}]', r'move 1 \(Run\).*mean "Nerve"'),
        ("custom", SHEET + 'moves = ["Run", "the run move"]', "move 2.*clashes with Run"),
        ("custom", SHEET + 'moves = [{name = "Run", "7-8" = "x"}]', '"7-8" is unknown.* 7-9,'),
        ("custom", SHEET + 'moves = [{name = "Run", "10+" = "x", "10-11" = "y"}]', "another key has given words"),
        ("custom", SHEET + 'moves = [{name = "Run", player = "Alise"}]', 'no player is called Alise.*"Alice"'),
        ("custom", SHEET + 'moves = [{miss = "x"}]', "a name in words is needed"),
        ("custom", SHEET + 'moves = ["Alice"]', "clashes with Alice"),
        ("custom", SHEET + "tracks = {Wits = 3}", "Wits clashes with Wits"),
        ("custom", SHEET + "tracks = {Harm = 0}", "harm must be a whole number from 1 to 40"),
        ("custom", SHEET + "tracks = {Doom = 3}\nclocks = {doom = 4}", "clashes with Doom"),
        ("custom", 'abilities = ["Character"]', "no ability or track can be called Character"),
        ("custom", 'abilities = ["Nerve"]\nplayers = [{name = "Al", nerv = 1}]', r'player 1 \(Al\).*mean "Nerve"'),
        ("public-access", LATCHKEYS + 'moves = ["The Night Move"]', "clashes with Night"),
        ("public-access", LATCHKEYS + 'wordings = {undo = "Narrator, redo"}', 'something else when you say "undo"'),
        ("public-access", LATCHKEYS + 'wordings = {"x card" = "Narrator, next"}', "already means something else"),
        ("public-access", LATCHKEYS + 'wordings = {zap = "Narrator, bake a cake"}', 'when you say "bake a cake"'),
        ("public-access", LATCHKEYS + 'wordings = {zap = "Narrator, two XP for Zelda and Ben twice"}', "Zelda"),
        ("public-access", LATCHKEYS + 'wordings = {zap = "zip", zip = "zap"}', "don't know what to do"),
        ("public-access", LATCHKEYS + 'wordings = {"zap!" = "undo", zap = "redo"}', "already means something else"),
        ("committee", LATCHKEYS + 'wordings = {"" = "undo"}', "from one to twelve words"),
        ("committee", LATCHKEYS + 'moves = ["Run"]', '"moves" is unknown'),
    ],
)
def test_a_clash_or_a_mistake_is_refused_with_its_cause(tmp_path, game, text, message):
    with pytest.raises(Problem, match=message):
        read(tmp_path, game, text)


def test_bands_as_people_type_them(tmp_path):
    text = SHEET + '[[moves]]\nName = "Run"\n"6-" = "a"\n"7–9" = "b"\n"10+" = "c"\n"12+" = "d"'
    assert read(tmp_path, "custom", text).table_moves[0].results == {"miss": "a", "7-9": "b", "10-11": "c", "12+": "d"}


def test_a_files_text_is_never_run_as_a_template():
    text = "{{ 7*7 }} {% for %} ¶ {0} %s <b>"
    move = {"name": "Run {{ x }}", "ability": "none", "miss": text}
    table = Table(
        "custom", {"title": text, "players": ["Alice"], "moves": [move], "wordings": {"(zig|zag) [": "where are we"}}
    )
    assert text in table.reply("@rolls 1 1", "Alice rolls Run x")
    assert text in table.reply("Narrator, teach us the game")
    assert "Evening one" in table.reply("zig zag") and not table.reply("zig")


def test_what_was_added_by_voice_is_written_out_and_reads_back():
    table = Table("public-access", sample_table("public-access") | {"veils": ["Teeth"]})
    table.type(
        "Narrator, new move for Ben called Talk Fast with Presence", "Narrator, on ten or more, they believe you"
    )
    table.type("Narrator, when I say rewind, I mean undo", "Narrator, new line, spiders")
    again = Table("public-access", tomllib.loads(table_text(table.clerk.ledger, with_secrets=True))).state
    assert again == table.state and again.table_moves[0].results and again.wordings == {"rewind": "undo"}


def test_a_custom_game_with_no_table_file_asks_for_its_dice():
    assert "Which dice does your game use?" in run("play", "custom", "--text", "-", "--silent", lines=[]).stdout
