import random
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from assistant.audio.samples import to_flac
from assistant.errors import Problem
from assistant.files import folders
from assistant.language.text.utterance import Utterance
from assistant.saves import recovery, save_folder
from assistant.saves.backups import GENERATIONS, Backups, unique_name
from tests.support.program import assert_one_sentence, play, run
from tests.support.table import SAMPLES, Table, of_type

TABLE = ("--table", SAMPLES / "public-access.toml")
ONE_XP = "Narrator, one XP for Ben"


@pytest.fixture
def table(tmp_path):
    """Its save has a part of every kind, and an entry to redo."""
    table = Table("public-access", path=tmp_path / "game.save")
    table.type("Narrator, keep the story", "The van had stood by the pool all night", "Narrator, two XP for Alice")
    table.clerk.receive(Utterance("Narrator, the Clue is a wet footprint", clip=to_flac(np.zeros(800, np.float32))))
    table.type("@rolls 5 5", "Ben rolls the Day Move with Reason", "Narrator, next", "Narrator, undo")
    assert all(table.clerk.ledger.save.contents.parts.values())
    return table


def every_state(ledger):
    """By redo to the end, and then undo to the start."""
    while ledger.save.position < ledger.save.length:
        ledger.redo()
    states = [ledger.state]
    while ledger.save.position:
        ledger.undo()
        states.append(ledger.state)
    return states, ledger.save.story(), {text: ledger.save.clip(text) for text in ledger.save.clip_texts}


def damaged(data, chance):
    """A flip is aimed at a byte in use three times in four, since most of a small save is empty."""
    if chance.random() < 0.2:
        return data[: chance.choice([chance.randrange(len(data)), 4096 * chance.randrange(len(data) // 4096)])]
    at = chance.choice(np.flatnonzero(np.frombuffer(data, np.uint8)) if chance.random() < 0.75 else range(len(data)))
    return flipped(data, chance.randrange(128) if chance.random() < 0.05 else int(at), chance.randrange(8))


def flipped(data, at, bit=0):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def flip(path, words):
    data = path.read_bytes()
    path.write_bytes(data := flipped(data, data.index(words) + 1))
    return data


def said(records):
    return " ".join(of_type(records, "said", "text"))


def test_two_thousand_flips_and_cuts_each_open_rightly_or_are_told_with_a_good_backup(table):
    path, chance, outcomes = table.path, random.Random(1), Counter()
    (backup,) = Backups(path).generations()
    good, kept, expected = (
        path.read_bytes(),
        backup.read_bytes(),
        every_state(save_folder.open_game(path, read_only=True)),
    )
    rows = sorted(table.clerk.ledger.save.contents.rows())
    for _ in range(2000):
        path.write_bytes(data := damaged(good, chance))
        try:
            ledger = save_folder.open_game(path, read_only=True)
        except Problem as problem:
            assert str(backup) in str(problem) and path.read_bytes() == data
            outcomes["told"] += 1
        else:
            assert sorted(ledger.save.contents.rows()) == rows and every_state(ledger) == expected
            outcomes["opened"] += 1
    assert min(outcomes["told"], outcomes["opened"]) > 200
    assert Backups(path).generations() == [backup] and backup.read_bytes() == kept
    assert every_state(recovery.checked(backup)) == expected


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[:-10],
        lambda data: data.replace(b'"name"', b'"name_'),
        lambda data: data.replace(b'"name"', b'"nbme"'),
        lambda data: data.replace(b'"intent"', b'"hntent"'),
    ],
    ids=["cut short", "not JSON", "not a game", "not a history"],
)
def test_a_save_of_format_1_that_cannot_be_read_is_refused_and_left_alone(tmp_path, harm):
    path = tmp_path / "game.save"
    path.write_bytes(data := harm((SAMPLES / "public-access-format-1.save").read_bytes()))
    assert_one_sentence(run("play", "--save", path, "--text", "-", "--silent"), "damaged", "untouched")
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    "harm", [lambda data: b"", lambda data: data[:-10], lambda data: data.replace(b'"intent', b'"hntent')]
)
def test_a_damaged_save_is_left_alone_until_its_backup_is_wanted(table, harm):
    path, expected = table.path, table.public
    (backup,) = Backups(path).generations()
    path.write_bytes(data := harm(path.read_bytes()))
    kept = backup.read_bytes()
    for lines in ([], ["No"]):
        result = run("play", *TABLE, "--save", path, "--text", "-", "--silent", lines=lines)
        assert_one_sentence(result, "untouched", str(backup))
        assert "Public Access is damaged. I have its latest backup, last played today" in result.stdout
    assert (path.read_bytes(), backup.read_bytes()) == (data, kept)
    assert str(path) in folders.fault_log().read_text(encoding="utf-8")

    records = play("--save", path, lines=["Yes please"])
    assert records[0] == {"type": "tone", "t": 0, "name": "trouble"}
    assert records[-1]["players"] == expected["players"] and "mended" in said(records)
    assert every_state(save_folder.open_game(path, read_only=True)) == every_state(recovery.checked(backup))
    assert [one.read_bytes() for one in folders.backups().glob("*set-aside*")] == [data] * bool(data)


@pytest.mark.parametrize("question", ["What happened?", "Narrator, what happened", "Narrator, how much did I lose"])
def test_a_question_about_the_damage_is_answered_and_the_offer_made_again(table, question):
    flip(table.path, b'"intent"')
    records = play("--save", table.path, lines=["@wait 60", question, "Fix it"])
    assert (
        "cut short. Shall we play on with what I have?" in said(records)
        and records[-1]["players"] == table.public["players"]
    )


def test_a_new_game_never_takes_a_damaged_saves_place(table):
    data = flip(table.path, b'"intent"')
    assert "save of its own" in said(play("--save", table.path, lines=["Start a new game", "The Committee", "Alice"]))
    assert table.path.read_bytes() == data and save_folder.open_game(save_folder.last_played()).game.name == "committee"


@pytest.mark.parametrize("is_named", [True, False])
def test_a_save_that_went_between_runs_is_offered_from_its_backup(table, is_named):
    save_folder.remember(table.path)
    table.path.unlink()
    assert "is gone" in said(play(*["--save", table.path] * is_named, lines=["Yes"]))
    assert save_folder.open_game(table.path).state == table.state


def test_a_new_game_at_a_deleted_saves_path_leaves_the_old_games_backups_alone(table):
    table.path.unlink()
    records = play(*TABLE, "--save", table.path)
    assert "still among the backups" in said(records) and records[-1]["players"]["Alice"]["xp"] == 0
    (kept,) = folders.backups().glob("earlier-*")
    assert str(kept) in records[0]["text"] and kept not in Backups(table.path).files()
    assert save_folder.open_game(kept, read_only=True).state == table.state


def test_forgetting_in_a_copy_says_that_the_read_only_save_keeps_the_story(table):
    table.path.chmod(0o444)
    assert "the original still has what it had" in said(
        play("--save", table.path, lines=["Narrator, forget the story"])
    )


def test_the_last_game_is_offered_from_its_backup_and_a_no_starts_another(table):
    save_folder.remember(table.path)
    data = flip(table.path, b'"intent"')
    records = play(lines=["No", "The Committee"])
    assert "is damaged" in said(records) and records[-1]["game"] == "committee"
    assert table.path.read_bytes() == data


def test_with_no_backup_the_present_state_is_saved_from_a_damaged_history(table):
    shutil.rmtree(folders.backups())
    flip(table.path, b'"intent"')
    records = play("--save", table.path, lines=["Yes", "Narrator, undo", "Narrator, what do we know about the van"])
    assert "undo history" in said(records) and "nothing to undo" in said(records) and "by the pool" in said(records)
    assert records[-1]["players"] == table.public["players"]
    assert run("chronicle", table.path).returncode == 0


def test_with_no_backup_and_no_good_state_it_is_refused_and_an_empty_file_starts_a_game(table):
    shutil.rmtree(folders.backups())
    flip(table.path, b'"public-access"')
    assert_one_sentence(run("play", "--save", table.path, "--text", "-", "--silent"), "damaged", "no good backup")
    table.path.write_bytes(b"")
    assert play(*TABLE, "--save", table.path)[-1]["players"]["Alice"]["xp"] == 0


def test_each_run_that_changes_the_game_keeps_a_backup_and_a_bad_one_is_passed_over(table):
    for number in range(GENERATIONS + 2):
        table.restart()
        table.restart()
        table.type(f"Narrator, make a note, entry {number}")
    backups = Backups(table.path).generations()
    assert [len(recovery.checked(one).state.notes) for one in backups] == [7, 6, 5, 4, 3]
    table.path.write_bytes(b"")
    flip(backups[0], b'"intent"')
    with pytest.raises(recovery.Recoverable) as damage:
        save_folder.open_game(table.path)
    assert damage.value.spare.backup == backups[1] and damage.value.spare.lacks_play


def test_the_backup_of_the_first_release_is_offered_and_is_never_played_in(tmp_path):
    path = tmp_path / "game.save"
    path.write_bytes(b"")
    folders.backups().mkdir(parents=True)
    backup = Path(shutil.copy(SAMPLES / "committee-format-1.save", folders.backups() / f"{unique_name(path)}.save"))
    assert play("--save", path, lines=["Yes"])[-1]["game"] == "committee"
    assert "in a copy" in said(play("--save", backup, lines=["Narrator, Acclaim for Ben"]))
    assert backup.read_bytes() == (SAMPLES / "committee-format-1.save").read_bytes()


@pytest.mark.parametrize(
    "harm",
    [
        Path.unlink,
        lambda path: path.rename(path.with_name("moved.save")),
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(b""),
        lambda path: flip(path, b'"intent"'),
        lambda path: shutil.copy(SAMPLES / "committee-format-2.save", path),
    ],
    ids=["deleted", "moved", "no folder", "emptied", "flipped", "replaced"],
)
def test_a_save_that_is_lost_in_play_is_written_again_with_its_undo(table, harm):
    before = every_state(save_folder.open_game(table.path, read_only=True))
    harm(table.path)
    left = table.path.read_bytes() if table.path.exists() else b""
    assert table.reply(ONE_XP, "Narrator, undo", "Narrator, undo").count("written it again") == 1
    after = every_state(save_folder.open_game(table.path, read_only=True))
    assert (after[0][1:], after[1:]) == (before[0][1:], before[1:])
    assert [one.read_bytes() for one in folders.backups().glob("*set-aside*")] == [left] * bool(left)


def test_a_save_that_is_only_touched_is_not_taken_for_lost(table):
    table.path.write_bytes(table.path.read_bytes())
    assert table.reply(ONE_XP) == "Ben has one XP."


def test_what_was_played_while_the_saves_drive_was_out_comes_back_from_the_backup(tmp_path):
    drive = tmp_path / "drive"
    table = Table("public-access", path=drive / "game.save")
    drive.rename(tmp_path / "pocket")
    drive.touch()
    assert "can't write the save" in table.reply(ONE_XP)
    drive.unlink()
    (tmp_path / "pocket").rename(drive)
    records = play("--save", table.path)
    assert "put them back" in said(records) and records[-1]["players"]["Ben"]["xp"] == 1
    assert "put them back" not in said(play("--save", table.path))


def test_an_older_copy_that_the_user_puts_back_is_played_as_it_is(table):
    older = table.path.read_bytes()
    table.type(ONE_XP)
    table.path.write_bytes(older)
    assert save_folder.open_game(table.path).state.players[1].xp == 0


def test_a_backup_that_cannot_be_written_costs_only_itself(tmp_path, home):
    home.mkdir()
    folders.backups().touch()
    table = Table("public-access", path=tmp_path / "game.save")
    table.type(ONE_XP, ONE_XP)
    assert said(table.records).count("can't keep a backup") == 1
    assert save_folder.open_game(table.path).state.players[1].xp == 2
    assert "Backing up failed" in folders.fault_log().read_text(encoding="utf-8")


def test_a_save_is_opened_by_its_path_and_not_as_an_address(tmp_path):
    """Two slashes are how a network share begins, and POSIX takes them too."""
    path = Path(f"/{tmp_path}" if tmp_path.drive == "" else tmp_path) / "50% #1.save"
    Table("public-access", path=path).type(ONE_XP)
    assert save_folder.open_game(path).state.players[1].xp == 1
