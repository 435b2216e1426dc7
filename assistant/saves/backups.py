"""A save's spare copies. Each run that changes a game keeps one of its own, in step with the save.

They are written from memory and never copied from a file, so a damaged save can't get into one.
"""

import glob
import hashlib
import os
import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from assistant.errors import Problem
from assistant.files import fault_log, folders
from assistant.saves.contents import Contents, Name
from assistant.saves.reading import read
from assistant.saves.writing import Writer

SUFFIX = ".save"
GENERATIONS = 5


def unique_name(path: Path) -> str:
    """For files about a save that are kept elsewhere."""
    return f"{path.stem}-{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]}"


class Backups:
    def __init__(self, save: Path) -> None:
        self._folder, self._name = folders.backups(), unique_name(save)
        # While the save can't be written, this holds the seal of what it was left with.
        self._lead_note = self._folder / f"{self._name}.ahead"
        self._writer: Writer | None = None
        self._newest_seal: str | None = None

    @property
    def in_step(self) -> Path | None:
        return self._writer.path if self._writer else None

    def files(self) -> list[Path]:
        """All that may hold any of this game."""
        return [path for path in self._folder.glob(f"{glob.escape(self._name)}.*") if path != self._lead_note]

    def _number(self, path: Path) -> int:
        """The one backup of format 1 has no number, and is the oldest."""
        found = re.fullmatch(rf"(?:\.([0-9]+))?{re.escape(SUFFIX)}", path.name.removeprefix(self._name))
        return int(found[1] or 0) if found else -1

    def generations(self) -> list[Path]:
        """The newest first."""
        return sorted((path for path in self.files() if self._number(path) >= 0), key=self._number, reverse=True)

    def keep(self, contents: Contents, changed: set[Name], whole: bool, behind: str | None) -> None:
        """`behind` is the save's seal, if the save could not be written."""
        if self._writer:
            is_first = not self._writer.seal
        elif is_first := contents.seal != self._seal_of_newest():
            number = max(map(self._number, self.generations()), default=0) + 1
            self._writer = Writer(self._folder / f"{self._name}.{number}{SUFFIX}", Path.unlink)
        if self._writer:
            self._writer.write(contents, changed, whole)
        for old in self.generations()[GENERATIONS:] if is_first else ():
            old.unlink()
        if behind is None:
            self._lead_note.unlink(missing_ok=True)
        elif not self.is_ahead_of(behind):
            self._lead_note.write_text(behind, encoding="ascii")

    def _seal_of_newest(self) -> str:
        if self._newest_seal is None:
            self._newest_seal = ""
            with suppress(IndexError, OSError, Problem):
                contents, is_sealed = read(self.generations()[0])
                self._newest_seal = contents.seal if is_sealed else ""
        return self._newest_seal

    def is_ahead_of(self, seal: str) -> bool:
        """Whether the newest has actions that a save with this seal could not be given."""
        with suppress(OSError):
            return self._lead_note.read_bytes() == seal.encode()
        return False

    def set_aside(self, path: Path) -> None:
        """A file that is in the way of a good save is never deleted."""
        self._folder.mkdir(parents=True, exist_ok=True)
        names = (self._folder / f"{self._name}.set-aside-{number}" for number in count(1))
        shutil.move(path.resolve(), next(name for name in names if not name.exists()))

    def retire(self) -> Path | None:
        """A new game is taking the save's path, and must not push out the old one's backups. Gives the newest."""
        prefixes = (f"earlier-{number}-" for number in count(1))
        prefix = next(one for one in prefixes if not any(self._folder.glob(glob.escape(one + self._name) + ".*")))
        retired = []
        # A folder that can't be written takes no new backups either.
        with fault_log.noting("Retiring an earlier game's backups", OSError):
            retired = [path.rename(path.with_name(prefix + path.name)) for path in self.generations()]
        return retired[0] if retired else None
