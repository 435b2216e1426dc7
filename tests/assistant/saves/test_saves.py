import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.display import chronicle
from assistant.games import GAMES
from assistant.saves import patches, save_folder
from assistant.saves.contents import KINDS
from assistant.saves.reading import FORMAT, read
from tests.support.program import ROOT, Running, assert_one_sentence, play, run
from tests.support.table import IN_HAZARD, SAMPLES, Table, holds, of_type, sample_table

TABLE = ("--table", SAMPLES / "committee.toml")
PLAIN = st.recursive(st.integers(0, 2), lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("ab"), inner))


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "game.save"
    play(*TABLE, "--save", path, lines=IN_HAZARD)
    return path


@given(PLAIN, PLAIN)
def test_a_patch_turns_one_state_into_the_other(present, wanted):
    state = {"key": present}
    patches.apply(state, patches.between(state, {"key": wanted}))
    assert state == {"key": wanted}


@pytest.mark.linux
@pytest.mark.parametrize("kills", [70, pytest.param(200, marks=pytest.mark.thorough)])
def test_kills_lose_nothing_that_was_announced(tmp_path, kills):
    result = subprocess.run(
        [sys.executable, "-m", "tests.support.kill_trials", tmp_path, str(kills)], cwd=ROOT, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode()
    report = json.loads(result.stdout)
    assert len({trial["saved"] for trial in report["trials"]}) > 25
    for trial in report["trials"]:
        assert trial["saved"] - trial["announced"] in (0, 1)
        assert trial["backed_up"] in ([trial["saved"]], [trial["announced"]])
        state, expected = trial["state"], json.loads(json.dumps(report["states"][trial["saved"]]))
        sand = [(one["hazard"] or {}).pop("seconds_left", 0) or 0 for one in (state, expected)]
        assert state == expected
        assert abs(sand[0] - sand[1]) <= 5


@pytest.mark.linux
@pytest.mark.parametrize("how", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_ctrl_c_and_a_closed_terminal_stop_cleanly(save, how):
    with Running("--save", save, "--text", "-", "--silent") as program:
        program.type("I put forward a six")
        program.expect("Need nine more")
        assert program.stop(getattr(signal, how))["hazard"]["total"] == 6
        assert (program.process.returncode, program.process.stderr.read()) == (0, "")


@pytest.mark.linux
def test_a_full_disk_is_told_once_and_nothing_is_lost(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    own_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none "$0" && exec "$@"', str(disk)]
    with Running(*TABLE, "--save", disk / "game.save", "--text", "-", "--silent", before=own_disk) as program:
        program.expect("Introductions")
        inside = Path(f"/proc/{program.process.pid}/root{disk}")
        with pytest.raises(OSError, match="No space"):
            (inside / "filler").write_bytes(bytes(2 << 20))
        program.type(*IN_HAZARD, "Narrator, undo", "Narrator, redo", "I put forward a six")
        program.expect("Need nine more")
        (inside / "filler").unlink()
        program.type("@wait 3")
        program.expect("Saving works again")
        shutil.copy(inside / "game.save", tmp_path / "copy.save")
    assert sum("disk is full" in text for text in of_type(program.records, "said", "text")) == 1
    assert play("--save", tmp_path / "copy.save")[-1]["hazard"]["total"] == 6
    assert play("--save", tmp_path / "copy.save", lines=["Narrator, undo"] * 4)[-1]["step"] == "scene"


def test_a_read_only_save_is_left_alone_and_play_goes_on_in_a_copy(save):
    save.chmod(0o444)
    before = save.read_bytes()
    records = play("--save", save, lines=["I put forward a six"])
    assert "read-only" in records[0]["text"]
    assert save.read_bytes() == before
    assert play("--save", save_folder.last_played())[-1]["hazard"]["total"] == 6


def test_a_newer_save_is_never_overwritten(save):
    with closing(sqlite3.connect(save)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = save.read_bytes()
    assert_one_sentence(run("play", "--save", save, "--text", "-"), "newer", "upgrade")
    assert save.read_bytes() == before


def test_a_second_program_is_kept_off_a_save(save):
    with Running("--save", save, "--text", "-", "--silent") as first:
        first.expect("Resuming")
        assert_one_sentence(run("play", "--save", save, "--text", "-"), "Another Table Narrator")
        first.type("I put forward a six")
        first.expect("Need nine more")
    assert play("--save", save)[-1]["hazard"]["total"] == 6


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_save_of_any_format_opens_whole(tmp_path, game, version):
    path = Path(shutil.copy(SAMPLES / f"{game}-format-{version}.save", tmp_path))
    expected = json.loads((SAMPLES / f"{game}-format-1.json").read_text(encoding="utf-8"))
    before = save_folder.open_game(path, read_only=True)
    assert holds(play("--save", path)[-1], expected)
    ledger = save_folder.open_game(path)
    assert read(path)[1], "it has been sealed"
    assert list(ledger.save.contents.rows(KINDS[1:])) == list(before.save.contents.rows(KINDS[1:]))
    assert "<html" in chronicle.as_html(ledger)
    assert ledger.save.position > 5
    while ledger.save.position:
        ledger.undo()
    assert holds(ledger.game.public_state(ledger.state), {"players": Table(game).public["players"]})


def test_a_save_with_its_own_dice_meters_and_mystery_opens_whole(tmp_path):
    table = Table("custom", {})
    table.open(save_folder.open_game(Path(shutil.copy(SAMPLES / "pool-format-3.save", tmp_path))))
    players = {"Alice": {"hold": 3, "ongoing": 1}, "Ben": {"meters": {"Health": 2}}}
    assert holds(table.public, {"players": players, "mysteries": [{"clues": 1}], "last_roll": {"dice": [2, 5]}})
    table.type("Narrator, that was Prowl")
    assert holds(table.public["last_roll"], {"dice": [2, 5, 6, 6], "band": "Critical"})
    while table.clerk.ledger.save.position:
        table.clerk.ledger.undo()
    assert table.public == Table("custom", sample_table("pool")).public


@pytest.mark.thorough
def test_the_file_grows_in_proportion(tmp_path):
    table, sizes = Table("public-access", path=tmp_path / "game.save"), []
    for _ in range(4):
        table.type(*["Narrator, the Clue is a footprint", "Narrator, next"] * 100)
        sizes.append(table.path.stat().st_size)
    assert sizes[3] - sizes[2] < 1.5 * (sizes[1] - sizes[0])
