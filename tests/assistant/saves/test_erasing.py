"""After erasing, the words and their sound are in no file, and all else is as it was."""

import json
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from assistant.audio.samples import to_flac
from assistant.display import chronicle
from assistant.files import folders
from assistant.hearing import mistakes
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.language.text.utterance import Utterance
from assistant.saves import recovery, save_folder
from assistant.saves.backups import Backups
from state_machine.rules import copy_of
from tests.support.program import ROOT, assert_one_sentence, play, run
from tests.support.seats import Seats
from tests.support.table import SAMPLES, Table, of_type

TABLE = ("--table", SAMPLES / "public-access.toml")
CLIP = to_flac(np.random.default_rng(0).normal(0, 0.1, 300).astype(np.float32))
# What gives the words, what then uses them, and what erases them.
KINDS = {
    "note": ("note that the gibbon owes us", "change note one to the gibbon is paid", "erase note one"),
    "removed note": ("note that the gibbon owes us", "remove note one", "erase the note about the gibbon"),
    "line": ("new line, gibbons", "read the lines", "erase the line about gibbons"),
    "veil": ("new veil, gibbons", "remove the veil about gibbons", "erase the veil about gibbons"),
    "secret": ("new secret, a gibbon did it", "change secret three to two gibbons did", "erase secret three"),
    "revealed Clue": ("prepare a Clue, a gibbon's glove", "reveal the secret about the gibbon", "erase secret three"),
    "secret clock": ("new secret clock, the Gibbon", "tick the Gibbon", "erase secret three"),
    "revealed clock": ("new secret clock, the Gibbon", "reveal secret three", "erase secret three"),
    "story": ("keep the story", "what do we know about the van", "erase the story"),
}


def holding(folder, *wanted):
    files = {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return sorted(name for name, data in files.items() if any(one in data or one in data.lower() for one in wanted))


def snapshot(paths):
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize("kind", KINDS)
def test_the_words_are_in_no_file_and_another_games_files_are_untouched(home, kind):
    giving, using, erasing = KINDS[kind]
    other = Table("public-access", path=folders.saves() / "other.save")
    other.type("Narrator, keep the story", "Another table tells another tale", "Narrator, note that the tide is wrong")
    others = snapshot([other.path, *Backups(other.path).files()])
    table = Table("public-access", path=folders.saves() / "ours.save")
    table.clerk.receive(Utterance(f"Narrator, {giving}", clip=CLIP))
    table.type("The gibbon sat in the van" * (kind == "story"), "Narrator, two XP for Ben", "Narrator, end the evening")
    table.restart()
    table.type("Narrator, begin the next evening", f"Narrator, {using}", "Narrator, write the table file")
    table.type("Narrator, one XP for Alice", "Narrator, undo")
    table.path.write_bytes(table.path.read_bytes()[:-100])
    play("--save", table.path, lines=["Yes", "Narrator, note that the moon is full", "Narrator, undo"])
    moved = table.path.rename(table.path.with_name("moved.save"))
    table.path.with_name("ours.save.toml").rename(moved.with_name("moved.save.toml"))
    run("chronicle", moved)
    run("chronicle", moved, "-o", moved.with_name("our tale.md"))
    mistakes.keep(AudioBuffer(), "the gibbon", table.clerk.ledger.save.id, {})
    assert any("set-aside" in name for name in holding(home, b"gibbon")) and len(holding(home, b"gibbon")) > 4

    records = play("--save", moved, lines=[f"Narrator, {erasing}", "Yes"])
    assert "erased" in of_type(records, "said", "text")[-1]
    assert holding(home, b"gibbon", CLIP) == []
    assert snapshot(others) == others
    assert moved.with_suffix(".html").exists() and moved.with_name("moved.save.toml").exists()
    assert len(Backups(moved).generations()) > 2
    for path in (moved, *Backups(moved).generations()):
        ledger = recovery.checked(path)
        assert ledger.state.named("Ben").xp == 2 and "gibbon" not in chronicle.as_markdown(ledger).lower()
        while ledger.save.position:
            ledger.undo()
        assert ledger.state.named("Ben").xp == 0 and ledger.state.secrets[1].text.startswith("The janitor")


@pytest.mark.parametrize("seed", range(8))
def test_every_point_of_the_history_is_as_it_was_but_for_the_note(seed):
    def every_state(ledger):
        while ledger.save.position < ledger.save.length:
            ledger.redo()
        states = [copy_of(ledger.state)]
        while ledger.save.position:
            ledger.undo()
            states.append(copy_of(ledger.state))
        return [([one for one in each.notes if "gibbon" not in one], each.named("Ben").xp) for each in states]

    def without_repeats(states):
        return [one for at, one in enumerate(states) if one not in states[at + 1 : at + 2]]

    chance, tables = random.Random(seed), [Table("custom"), Table("custom")]
    others = ["note that it is {}", "note that it is {}", "remove the last note", "remove note one", "one XP for Ben"]
    lines = [chance.choice([*others, "undo", "remove every note"]).format(number) for number in range(30)]
    lines.insert(chance.randrange(30), "note that the gibbon owes us, and give Ben one XP")
    lines.insert(lines.index("note that the gibbon owes us, and give Ben one XP") + 1, "one XP for Ben")
    lines = [line for at, line in enumerate(lines) if line != "undo" or at > 27 or "gibbon" not in str(lines[: at + 1])]
    for table in tables:
        table.type(*(f"Narrator, {line}" for line in lines))
    assert "erased" in tables[0].reply("Narrator, erase the note about the gibbon", "yes")
    assert b"gibbon" not in b"".join(data for _, _, data in tables[0].clerk.ledger.save.contents.rows())
    assert tables[0].state.notes == [one for one in tables[1].state.notes if "gibbon" not in one]
    erased, untouched = (without_repeats(every_state(table.clerk.ledger)) for table in tables)
    assert erased == untouched


def test_erasing_a_veil_leaves_a_note_that_has_its_words():
    table = Table("custom")
    table.type("Narrator, new veil, spiders", "Narrator, note that the hold is full of spiders")
    table.type("Narrator, erase the veil about spiders", "yes")
    assert (table.state.limits, table.state.notes) == ({}, ["the hold is full of spiders"])
    assert "full of spiders" in table.reply("Narrator, undo")


@pytest.mark.linux
def test_a_kill_while_erasing_loses_nothing_else_and_it_can_be_asked_again(tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "tests.support.erasing_trials", tmp_path], cwd=ROOT, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode()
    trials = json.loads(result.stdout)
    assert len({one["files_with_words"] for one in trials}) > 3, "the kills came at different points"
    for one in trials:
        assert one["notes"] in (["the gibbon owes us", "the tide is wrong"], ["the tide is wrong"])
        assert (one["xp_in_save_and_backups"][0], set(one["xp_in_save_and_backups"])) == (3, {0, 1, 2, 3})
        assert one["files_with_words_at_last"] == 0


def test_the_story_stays_in_the_backups_of_a_game_that_once_had_this_path(tmp_path):
    path, lines = tmp_path / "game.save", ["Narrator, keep the story", "The gibbon sat in the van"]
    play(*TABLE, "--seed", 1, "--save", path, lines=lines)
    path.unlink()
    play(*TABLE, "--seed", 1, "--save", path, lines=[*lines, "Narrator, forget the story"])
    (left,) = holding(tmp_path, b"gibbon")
    assert left.startswith("earlier-")


def test_a_game_that_is_moved_to_anothers_path_takes_none_of_its_backups(tmp_path):
    for name in ("first", "second"):
        play(*TABLE, "--save", tmp_path / f"{name}.save", lines=[f"Narrator, note that this is the {name} game"])
    (tmp_path / "second.save").replace(tmp_path / "first.save")
    play("--save", tmp_path / "first.save")
    assert [recovery.checked(one).state.notes for one in Backups(tmp_path / "first.save").generations()] == [
        ["this is the second game"]
    ]
    assert [name[:8] for name in holding(tmp_path, b"the first game")] == ["earlier-"]


def test_a_copy_is_a_game_of_its_own(tmp_path):
    original, copy = tmp_path / "original.save", tmp_path / "copy.save"
    play(*TABLE, "--save", original, lines=["Narrator, note that the gibbon owes us"])
    before = snapshot([original, *Backups(original).files()])
    assert run("saves", "delete", shutil.copy(original, copy), "--yes").returncode == 0
    records = play("--save", shutil.copy(original, copy), lines=["Narrator, erase note one", "Yes"])
    assert "the original still has what it had" in of_type(records, "said", "text")[-1]
    assert snapshot(before) == before and holding(tmp_path, b"gibbon") == sorted(path.name for path in before)


@pytest.mark.parametrize("version", [1, 2])
def test_the_backups_of_an_earlier_format_are_erased_from_too(tmp_path, version):
    path = tmp_path / "game.save"
    folders.backups().mkdir(parents=True)
    for target in (path, folders.backups() / "under-another-name.save"):
        shutil.copy(SAMPLES / f"secrets-format-{version}.save", target)
    play("--save", path, lines=["Narrator, erase secret two", "Yes"])
    assert holding(tmp_path, b"janitor") == []
    assert (
        recovery.checked(folders.backups() / "under-another-name.save").state.mysteries[0].rewards == "a brass whistle"
    )


def test_deleting_a_save_asks_and_then_takes_all_that_is_its_own(home):
    other = Table("public-access", path=folders.saves() / "other.save")
    other.type("Narrator, note that the tide is wrong")
    others = snapshot(path for path in home.rglob("*") if path.is_file())
    play(*TABLE, "--display", 0, lines=["Narrator, note that the gibbon owes us", "Narrator, write the table file"])
    path = save_folder.last_played()
    play("--save", path, lines=["Narrator, one XP for Ben"])
    run("chronicle", path)
    mistakes.keep(AudioBuffer(), "the gibbon", save_folder.open_game(path, read_only=True).save.id, {})
    assert_one_sentence(run("saves", "delete", path.stem), "nothing is deleted", "--yes")
    assert "Nothing is deleted" in run("saves", "delete", path.stem, lines=["no"]).stdout and path.exists()
    assert "is deleted" in run("saves", "delete", path.stem, lines=["yes"]).stdout
    assert snapshot(one for one in home.rglob("*") if one.is_file() and one != folders.fault_log()) == others


def test_a_chronicle_outside_the_saves_folder_outlasts_its_game(tmp_path):
    path = Table(path=tmp_path / "game.save").path
    run("chronicle", path)
    assert Backups(path).generations()[0].parent == folders.backups()
    assert run("saves", "delete", path, "--yes").returncode == 0
    assert [one.name for one in tmp_path.glob("game*")] == ["game.html"]


def test_removing_leaves_the_words_for_undo(tmp_path):
    table = Table(path=tmp_path / "game.save")
    table.type("Narrator, note that the gibbon owes us", "Narrator, remove note one")
    assert "game.save" in holding(tmp_path, b"gibbon") and not table.state.notes
    table.type("Narrator, undo")
    assert table.state.notes == ["the gibbon owes us"]


def test_the_backups_of_a_save_that_is_gone_can_be_deleted(home):
    play(*TABLE, lines=["Narrator, note that the gibbon owes us"])
    (path := save_folder.last_played()).unlink()
    assert run("saves", "delete", path.stem, "--yes").returncode == 0
    assert holding(home, b"gibbon") == []


def test_only_a_save_that_is_not_in_use_is_deleted(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all")
    assert_one_sentence(run("saves", "delete", tmp_path / "letter.txt", "--yes"), "not a Table Narrator save")
    assert_one_sentence(run("saves", "delete", "nothing", "--yes"), "no save")
    path = Table(path=tmp_path / "game.save").path
    with save_folder.locked(path):
        assert_one_sentence(run("saves", "delete", path, "--yes"), "Another Table Narrator")
    assert path.exists() and (tmp_path / "letter.txt").exists()


def test_a_save_keeps_a_commands_own_words_and_none_of_the_talk(tmp_path):
    table = Table("public-access", path=tmp_path / "game.save")
    table.type(
        "Narrator, two XP for Ben. My landlord is a crook",
        "My landlord is a crook. Narrator, one XP for Alice",
        "Narrator, my landlord is a crook, anyway, give Clara one XP",
        "Narrator, give Clara one XP because her landlord is a crook",
        "My landlord is a crook, and Ben rolls the Day Move with Reason, what a crook",
    )
    assert [one["xp"] for one in table.public["players"].values()] == [1, 2, 2] and table.state.last_roll
    assert holding(tmp_path, b"landlord", b"crook") == []
    assert 'the words "Narrator, two XP for Ben"' in table.reply(*["Narrator, undo"] * 5)


def test_nothing_keeps_whose_line_or_veil_it_was(tmp_path):
    table = Table("custom", path=tmp_path / "game.save")
    seats = Seats(table)
    table.clerk.receive(Utterance("Narrator, new line, drowning", speaker="Alice", clip=CLIP))
    seats.type("Alice", "new veil, spiders")
    seats.type("", "Alice: new veil, teeth")
    seats.type("Alice", "remove the veil about teeth")
    seats.press("Alice", "Note it", kind="Veil", text="needles")
    save = save_folder.open_game(table.path, read_only=True).save
    assert save.length == 5 and not save.clip_texts
    assert "Alice" not in str([[save.entry(number + 1) for number in range(5)], table.records])
