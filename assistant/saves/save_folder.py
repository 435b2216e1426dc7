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
from assistant.files.whole import write_at_once
from assistant.saves import recovery
from assistant.saves.backups import SUFFIX, Backups, known_places
from assistant.saves.ledger import Ledger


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
    is_there = shelved.exists() or (has_backup(shelved) and not has_backup(name))
    return shelved if len(name.parts) == 1 and not name.exists() and is_there else name


def open_game(path: Path, read_only: bool = False) -> Ledger:
    """Raises Recoverable if it is damaged and there is a good state to go on from."""
    if not can_be_opened(path):
        raise Problem(f"There is no save at {path}; table-narrator saves lists your games.")
    return recovery.opened(path, read_only)


def is_shelved(path: Path) -> bool:
    return path.resolve().parent == folders.saves().resolve()


def is_backup(path: Path) -> bool:
    return path.resolve().parent == folders.backups().resolve()


def is_read_only(path: Path) -> bool:
    # The mode bits count even for an administrator, who could write all the same.
    marked = not path.stat().st_mode & 0o222
    return marked or not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK)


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
        write_at_once(folders.last_save_note(), os.fsencode(path.resolve()))


def last_played() -> Path | None:
    with suppress(OSError):
        path = Path(os.fsdecode(folders.last_save_note().read_bytes()))
        if path.is_file() or has_backup(path):
            return path
    return None


def all_saves() -> list[Path]:
    """The newest first."""
    paths = {path.resolve() for path in folders.saves().glob(f"*{SUFFIX}")} | {last_played(), *known_places()}
    kept = (path for path in paths if path and path.is_file() and holds_a_game(path))
    return sorted(kept, key=lambda path: -path.stat().st_mtime)
