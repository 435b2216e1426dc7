"""Keeping one file in step with a save's contents."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from assistant.saves.contents import Contents, Name
from assistant.saves.reading import APPLICATION_ID, FORMAT, DamagedSave, NewerSave, connect, read

_WAIT_SECONDS = 0.2
_NO_LEFTOVERS = "PRAGMA secure_delete = ON"
_SCHEMA = (
    "CREATE TABLE parts (kind TEXT, key TEXT, data BLOB NOT NULL, PRIMARY KEY (kind, key))",
    "CREATE TABLE seal (checksums TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


def write_whole(path: Path, contents: Contents) -> None:
    """Into a new file, which takes the old one's place only once it is complete."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    unfinished = path.with_name(f"{path.name}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished.unlink(missing_ok=True)
    try:
        with closing(connect(unfinished, _WAIT_SECONDS)) as db:
            db.executescript(";".join(("PRAGMA journal_mode = OFF", _NO_LEFTOVERS, "BEGIN", *_SCHEMA)))
            db.executemany("INSERT INTO parts VALUES (?, ?, ?)", contents.rows())
            db.execute("INSERT INTO seal VALUES (?)", (contents.seal,))
            db.execute("COMMIT")
        with suppress(OSError):
            shutil.copymode(path, unfinished)
        # SQLite would roll the old file's journal back into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


class Writer:
    """The first write is whole, which migrates an older format. No file is held open, so the user can move it."""

    def __init__(self, path: Path, set_aside: Callable[[Path], None], seal: str = "") -> None:
        """`set_aside` takes away a file that something else has put at the path."""
        self.path, self._set_aside = path, set_aside
        # Of what was last read from the file or written to it.
        self.seal = seal
        self._is_whole_due = True
        self._signature = self._present_signature()
        self._was_lost = False

    def write(self, contents: Contents, changed: set[Name], whole: bool = False) -> bool:
        """Whether the file had been lost, and is now back. What fails stays due, and goes out with the next."""
        self._is_whole_due |= whole
        if self.seal and self._present_signature() != self._signature and not self._holds(self.seal):
            if self.path.is_file() and self.path.stat().st_size:
                self._set_aside(self.path)
            self._is_whole_due = self._was_lost = True
        is_whole, self._is_whole_due = self._is_whole_due, True  # Nothing is built on a write that failed.
        write_whole(self.path, contents) if is_whole else self._write_changes(contents, changed)
        self.seal, self._signature = contents.seal, self._present_signature()
        was_lost, self._was_lost, self._is_whole_due = self._was_lost, False, False
        return was_lost

    def _present_signature(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _holds(self, seal: str) -> bool:
        try:
            return read(self.path)[0].seal == seal
        except (DamagedSave, NewerSave):
            return False

    def _write_changes(self, contents: Contents, changed: set[Name]) -> None:
        with closing(connect(self.path, _WAIT_SECONDS)) as db:
            db.executescript(f"{_NO_LEFTOVERS}; BEGIN IMMEDIATE")
            for kind, key in changed:
                if (data := contents.parts[kind].get(key)) is None:
                    db.execute("DELETE FROM parts WHERE kind = ? AND key = ?", (kind, key))
                else:
                    db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (kind, key, data))
            db.execute("UPDATE seal SET checksums = ?", (contents.seal,))
            db.execute("COMMIT")
