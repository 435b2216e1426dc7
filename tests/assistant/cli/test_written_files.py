"""What `table` and `chronicle` write, and what they leave alone."""

import shutil
import tomllib

import pytest

from assistant.conversation.set_up import table_text
from assistant.display import chronicle
from assistant.saves import save_folder
from assistant.saves.reading import FORMAT
from tests.support.program import assert_one_sentence, play, run
from tests.support.table import SAMPLES, Table, sample_table

HIDDEN = ("janitor", "filter", "sluice", "whistle", "Confront")
PREPARED = [
    "prepare a Clue, a wet glove",
    "prepare a side character, Old Meg",
    "new secret clock, Dread, with six segments",
]


@pytest.fixture
def save(tmp_path):
    return Table("public-access", path=tmp_path / "game.save").path


def test_table_leaves_the_secrets_out_and_says_so_unless_they_are_asked_for(save):
    plain, whole = run("table", save).stdout, run("table", save, "--secrets").stdout
    assert plain.startswith("# The Keeper's secrets are left out") and "Who drained it?" in plain
    for words in ("janitor", "filter", "Confront", "season pass"):
        assert words not in plain and words in whole
    assert "left out" not in whole and Table("public-access", tomllib.loads(plain)).public["secrets"] == 0


@pytest.mark.parametrize("game", ["public-access", "custom"])
def test_all_that_is_prepared_is_written_out_and_reads_back(game):
    table, lines = Table(game), [*PREPARED, "new side character, Doctor Hale", "new secret, the mayor knows"]
    lines += ["prompt two reads a door opens", "prepare a mystery, the Red Van"] * (game == "public-access")
    table.type(*(f"Narrator, {line}" for line in lines))
    again = Table(game, tomllib.loads(table_text(table.clerk.ledger, with_secrets=True))).state
    hidden = [sorted((one.kind, one.text, one.size) for one in state.hidden()) for state in (again, table.state)]
    assert hidden[0] == hidden[1] and ("clock", "Dread", 6) in hidden[0] and again.side_characters == ["Doctor Hale"]
    assert "Doctor Hale" in chronicle.as_markdown(table.clerk.ledger).partition("## The side characters")[2]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_the_secrets_of_any_format_are_there_and_still_secret(tmp_path, version):
    path = shutil.copy(SAMPLES / f"secrets-format-{version}.save", tmp_path)
    hidden = (*HIDDEN, "a door opens") if version > 1 else HIDDEN
    assert all(words in run("table", path, "--secrets").stdout for words in hidden)
    records = play(
        "--save",
        path,
        lines=["Narrator, what just happened", "Narrator, read the tape"]
        + ["Narrator, undo", "Narrator, what just happened"] * 6
        + ["Narrator, redo"] * 6,
    )
    shown = str(records) + run("table", path).stdout + run("chronicle", path, "-o", "-").stdout
    assert [words for words in hidden if words in shown] == [] and records[-1]["secrets"] == 2
    save = save_folder.open_game(tmp_path / f"secrets-format-{version}.save", read_only=True).save
    assert [one.author for one in map(save.entry, range(1, save.length + 1)) if one.intent == "add_limit"] == [""] * (
        version > 1
    )


def test_a_chronicle_replaces_only_a_chronicle(save, tmp_path):
    other = Table(path=tmp_path / "other.save").path
    (letter := tmp_path / "letter.md").write_text("Dear all")
    for path in (other, letter):
        before = path.read_bytes()
        assert_one_sentence(run("chronicle", save, "-o", path), "not a chronicle", "untouched")
        assert path.read_bytes() == before
    for name in ("tale.md", "tale.html"):
        assert [run("chronicle", one, "-o", tmp_path / name).returncode for one in (other, save)] == [0, 0]
        assert "Silent Pool" in (tmp_path / name).read_text(encoding="utf-8")
    assert_one_sentence(run("chronicle", save, "-o", tmp_path / "tale.pdf"), "HTML or Markdown")
    assert not (tmp_path / "tale.pdf").exists()


@pytest.mark.linux
def test_a_full_disk_leaves_the_old_chronicle_whole(save, tmp_path):
    path = tmp_path / "tale.html"
    run("chronicle", save, "-o", path)
    before = sorted(tmp_path.iterdir()), path.read_bytes()
    assert_one_sentence(
        run("chronicle", save, "-o", path, before=["prlimit", "--fsize=500"]), "can't write", "as it was"
    )
    assert (sorted(tmp_path.iterdir()), path.read_bytes()) == before


@pytest.mark.linux
def test_quitting_on_a_full_disk_tells_the_truth_with_no_traceback(save):
    lines = ["Narrator, two XP for Ben", "Narrator, quit"]
    result = run("play", "--save", save, "--text", "-", "--silent", lines=lines, before=["prlimit", "--fsize=0"])
    assert_one_sentence(result, "lacks the last actions")
    assert "The last actions are lost" in result.stdout and "is saved" not in result.stdout


def test_a_table_file_replaces_only_a_table_file(save):
    (beside := save.with_name("game.save.toml")).write_text("[tool]\nname = 'mine'")
    assert "no table file" in str(play("--save", save, lines=["Narrator, write the table file"]))
    assert beside.read_text() == "[tool]\nname = 'mine'"


def test_a_title_stays_text_in_markdown():
    table = Table("custom", sample_table("custom") | {"title": "*Salt* [and](x) <b>"})
    assert chronicle.as_markdown(table.clerk.ledger).count(r"\*Salt\* \[and\](x) &lt;b&gt;") == 2
