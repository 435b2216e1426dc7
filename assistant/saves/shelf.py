"""Finding, opening and guarding the user's saves."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import Problem, cause_of
from assistant.files import folders
from assistant.games import GAMES, game_named
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import DamagedSave, SaveFile

SUFFIX = ".save"


def holds_a_game(path: Path) -> bool:
    if path.is_dir():
        raise Problem(f"{path} is a folder; give the save a file name inside it.")
    return path.exists() and path.stat().st_size > 0


def new_path(name: str) -> Path:
    """Claims a name by making an empty file, so that two programs never pick the same one."""
    stem = f"{name}-{datetime.now():%Y-%m-%d}"
    folders.saves().mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folders.saves() / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path


def find(name: Path) -> Path:
    """A path, or else the name of a save in the user's own folder."""
    shelved = folders.saves() / f"{name.name.removesuffix(SUFFIX)}{SUFFIX}"
    return shelved if len(name.parts) == 1 and not name.exists() and shelved.exists() else name


def open_game(path: Path, read_only: bool = False) -> Ledger:
    if not holds_a_game(path):
        raise Problem(f"There is no save at {path}; table-narrator saves lists your games.")
    try:
        save = SaveFile(path, read_only)
        if save.game not in GAMES:
            raise Problem(f"The save {path} is of a game that I don't know, {save.game}; upgrade to open it.")
        return Ledger(game_named(save.game), save)
    except DamagedSave as damage:
        spare = backup_path(path)
        remedy = f"copy its backup, {spare}, and play from that" if spare.exists() else "name another file"
        raise Problem(f"{damage}, so I have left it untouched; {remedy}.") from damage


def is_read_only(path: Path) -> bool:
    # The mode bits count even for an administrator, who could write all the same.
    marked = not path.stat().st_mode & 0o222
    return marked or not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK)


def unique_name(path: Path) -> str:
    """For files about a save that are kept elsewhere."""
    return f"{path.stem}-{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]}"


def backup_path(path: Path) -> Path:
    return folders.backups() / f"{unique_name(path)}{SUFFIX}"


def back_up(save: SaveFile) -> None:
    if save.path:
        with suppress(OSError, sqlite3.Error):  # A missing spare copy is no reason to stop a game.
            save.copy_to(backup_path(save.path))


def erase_story(save: SaveFile) -> None:
    """From the save, its backup, and any backup that it left under an earlier name. Raises OSError or sqlite3.Error."""
    opening = save.story()[:1]
    for path in folders.backups().glob(f"*{SUFFIX}*") if save.path else ():
        is_own = save.path is not None and path.name.startswith(unique_name(save.path))
        try:
            with closing(SaveFile(path)) as backup:
                if is_own or (opening and backup.story()[:1] == opening):
                    backup.erase_story()
        except Problem:
            if is_own:
                path.unlink()  # It can't be opened, and so is of no use, but it may still hold the words.
    save.erase_story()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs off a save. The system lets go of the lock if this one is killed."""
    lock = FileLock(f"{path.resolve()}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout as error:
        raise Problem(f"Another Table Narrator is using the save {path}; close that one first.") from error
    except OSError as error:
        raise Problem(
            f"I can't keep a save at {path} ({cause_of(error)}); choose another place with --save."
        ) from error
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def remember(path: Path) -> None:
    with suppress(OSError):
        folders.last_save_note().parent.mkdir(parents=True, exist_ok=True)
        folders.last_save_note().write_bytes(os.fsencode(path.resolve()))


def last_played() -> Path | None:
    with suppress(OSError):
        path = Path(os.fsdecode(folders.last_save_note().read_bytes()))
        if path.is_file():
            return path
    return None


def all_saves() -> list[Path]:
    """The newest first."""
    paths = {path.resolve() for path in folders.saves().glob(f"*{SUFFIX}")} | {last_played()}
    return sorted((path for path in paths if path and holds_a_game(path)), key=lambda path: -path.stat().st_mtime)
