"""Finding, opening and guarding the user's saves."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import Problem, cause_of
from assistant.files import fault_log, folders
from assistant.saves import recovery
from assistant.saves.backups import SUFFIX, Backups
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import WRITE_ERRORS, Passage, SaveFile
from assistant.saves.writing import write_whole


def holds_a_game(path: Path) -> bool:
    """An empty file did once, if it has a backup."""
    if path.is_dir():
        raise Problem(f"{path} is a folder; give the save a file name inside it.")
    return path.exists() and bool(path.stat().st_size or has_backup(path))


def has_backup(path: Path) -> bool:
    return bool(Backups(path).generations())


def can_be_opened(path: Path) -> bool:
    """From its file, or else from a backup."""
    return holds_a_game(path) or has_backup(path)


def new_path(name: str) -> Path:
    """Claims a name by making an empty file, so that two programs never pick the same one."""
    stem = f"{name}-{datetime.now():%Y-%m-%d}"
    folders.saves().mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folders.saves() / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}"
        with suppress(FileExistsError):
            if not has_backup(path):  # Those of a game that was deleted or moved are not this one's.
                path.touch(exist_ok=False)
                break
    return path


def find(name: Path) -> Path:
    """A path, or else the name of a save in the user's own folder."""
    shelved = folders.saves() / f"{name.name.removesuffix(SUFFIX)}{SUFFIX}"
    return shelved if len(name.parts) == 1 and not name.exists() and shelved.exists() else name


def open_game(path: Path, read_only: bool = False) -> Ledger:
    """Raises Recoverable if it is damaged and there is a good state to go on from."""
    if not can_be_opened(path):
        raise Problem(f"There is no save at {path}; table-narrator saves lists your games.")
    return recovery.opened(path, read_only)


def is_backup(path: Path) -> bool:
    return path.resolve().parent == folders.backups().resolve()


def is_read_only(path: Path) -> bool:
    # The mode bits count even for an administrator, who could write all the same.
    marked = not path.stat().st_mode & 0o222
    return marked or not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK)


def erase_story(save: SaveFile) -> str:
    """From the save, its backups, and any that it left under an earlier name. Gives the cause if that fails."""
    opening, own = save.story()[:1], Backups(save.path).files() if save.path else []
    try:
        for path in sorted(folders.backups().glob("*")) if save.path else ():
            if save.backup_path != path:
                _erase_from_backup(path, opening, is_own=path in own)
    except WRITE_ERRORS as error:
        return cause_of(error)
    save.erase_story()
    return save.flush(whole=True) or save.backup_trouble


def _erase_from_backup(path: Path, opening: list[Passage], is_own: bool) -> None:
    try:
        backup = recovery.checked(path).save
    except Problem:
        if is_own:
            path.unlink(missing_ok=True)  # It can't be opened, and so is of no use, but it may still hold the words.
        return
    if backup.story() and (is_own or backup.story()[:1] == opening):
        backup.erase_story()
        write_whole(path, backup.contents)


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
    with fault_log.noting("Remembering the last save", OSError):
        folders.last_save_note().parent.mkdir(parents=True, exist_ok=True)
        folders.last_save_note().write_bytes(os.fsencode(path.resolve()))


def last_played() -> Path | None:
    with suppress(OSError):
        path = Path(os.fsdecode(folders.last_save_note().read_bytes()))
        if path.is_file() or has_backup(path):
            return path
    return None


def all_saves() -> list[Path]:
    """The newest first."""
    paths = {path.resolve() for path in folders.saves().glob(f"*{SUFFIX}")} | {last_played()}
    return sorted((path for path in paths if path and holds_a_game(path)), key=lambda path: -path.stat().st_mtime)
