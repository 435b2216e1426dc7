"""`new`, and `play custom` with no file."""

import io
import tomllib

import pytest

from assistant.cli.main import main
from tests.support.program import play
from tests.support.table import Table


@pytest.fixture
def new(tmp_path, monkeypatch, capsys):
    def run(*options, typed="", is_a_terminal=False, name="game.toml"):
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode()))
        stdin.isatty = lambda: is_a_terminal
        monkeypatch.setattr("sys.stdin", stdin)
        return main(["new", str(tmp_path / name), *options]), *capsys.readouterr()

    return run


def written(folder):
    return tomllib.loads((folder / "game.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("style", "faces", "against", "total", "band"),
    [
        ("2d6", "3 4", "", 9, "7-9"),
        ("pool", "2 5 1", "", 5, "Mixed"),
        ("successes", "5 6 1 2 6", "", 3, "Great success"),
        ("under", "15", "", 15, "Failure"),
        ("percentile", "65", "", 65, "Success"),
        ("d20", "8", " against twelve", 12, "Success"),
        ("fate", "1 2 2 2", " against two", 2, "Tie"),
        ("challenge", "4 3 9", "", 7, "Weak hit"),
    ],
)
def test_each_style_gives_a_file_that_plays(new, tmp_path, style, faces, against, total, band):
    assert new("--dice", style)[0] == 0
    table = Table("custom", written(tmp_path))
    table.type(f"@rolls {faces}", f"Alice rolls Face the Unknown{against}")
    assert (table.public["last_roll"]["total"], table.public["last_roll"]["band"]) == (total, band)


@pytest.mark.parametrize(
    ("typed", "roll"), [("7\n", "4dF+{ability}"), ("Roll under\r\n", "1d20"), ("\n", "2d6+{ability}")]
)
def test_it_reads_the_style_from_a_pipe(new, tmp_path, typed, roll):
    assert new(typed=typed)[0] == 0
    assert written(tmp_path)["dice"]["roll"] == roll


def test_a_terminal_is_asked_again(new, tmp_path):
    assert new(typed="marbles\npercentile\n", is_a_terminal=True)[0] == 0
    assert written(tmp_path)["dice"]["roll"] == "1d100"


def test_with_no_input_it_writes_the_usual_dice_and_says_how_to_choose(new, tmp_path):
    status, said, _ = new()
    assert (status, written(tmp_path)["dice"]["roll"]) == (0, "2d6+{ability}")
    assert "--dice pool" in said


@pytest.mark.parametrize(
    ("name", "style", "cause"),
    [
        ("mine.toml", "pool", "is there already"),
        ("no/game.toml", "pool", "no folder"),
        ("game.toml", "marbles", "pool"),
    ],
)
def test_a_mistake_is_one_sentence_and_writes_nothing(new, tmp_path, name, style, cause):
    (mine := tmp_path / "mine.toml").write_text("mine")
    status, _, error = new("--dice", style, name=name)
    assert (status, len(error.splitlines()), cause in error) == (2, 1, True)
    assert ([*tmp_path.glob("**/*.toml")], mine.read_text()) == ([mine], "mine")


@pytest.mark.thorough
def test_the_lobby_leads_to_a_game_of_your_own():
    lines = ["A game of our own", "Fate dice", "Grit", "That's all", "Alice", "That's everyone", "Two"]
    assert (state := play(lines=lines)[-1])["game"] == "custom"
    assert (state["step"], [*state["players"]]) == ("playing", ["Alice"])
