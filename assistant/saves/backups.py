"""A save's spare copies. Each run that changes a game keeps one of its own, in step with the save.

They are written from memory and never copied from a file, so a damaged save can't get into one. They are named after
the save, so that one which is gone or unreadable can find them, but the id inside says whose they are.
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
from assistant.files.whole import write_at_once
from assistant.saves import identity
from assistant.saves.contents import STATE, Contents, Name
from assistant.saves.reading import is_marked_as_a_save, read
from assistant.saves.writing import Writer

SUFFIX = ".save"
GENERATIONS = 5
_PLACE, _AHEAD = ".place", ".ahead"


def unique_name(path: Path) -> str:
    """For files about a save that are kept elsewhere."""
    return f"{path.stem}-{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]}"


def place_note(game_id: str) -> Path:
    """It holds the path at which that game was last played."""
    return folders.backups() / f"{game_id}{_PLACE}"


def _place_in(note: Path) -> Path | None:
    with suppress(OSError):
        return Path(os.fsdecode(note.read_bytes()))
    return None


def known_places() -> list[Path]:
    return [place for note in folders.backups().glob(f"*{_PLACE}") if (place := _place_in(note))]


class Backups:
    def __init__(self, save: Path) -> None:
        self._save = save.resolve()
        self._folder, self._name = folders.backups(), unique_name(save)
        # While the save can't be written, this holds the seal of what it was left with.
        self.lead_note = self._folder / f"{self._name}{_AHEAD}"
        self._writer: Writer | None = None
        self._newest_seal: str | None = None

    def files(self) -> list[Path]:
        """All that are named after the save."""
        return [path for path in self._folder.glob(f"{glob.escape(self._name)}.*") if path != self.lead_note]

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
            self._writer = Writer(self._next_generation(), Path.unlink)
        if self._writer:
            self._writer.write(contents, changed, whole)
        for old in self.generations()[GENERATIONS:] if is_first else ():
            old.unlink()
        if behind is None:
            self.lead_note.unlink(missing_ok=True)
        elif not self.is_ahead_of(behind):
            self.lead_note.write_text(behind, encoding="ascii")

    def _next_generation(self) -> Path:
        return self._folder / f"{self._name}.{max(map(self._number, self.generations()), default=0) + 1}{SUFFIX}"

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
            return self.lead_note.read_bytes() == seal.encode()
        return False

    def set_aside(self, path: Path) -> None:
        """A file that is in the way of a good save is never deleted."""
        self._folder.mkdir(parents=True, exist_ok=True)
        names = (self._folder / f"{self._name}.set-aside-{number}" for number in count(1))
        shutil.move(path.resolve(), next(name for name in names if not name.exists()))

    def retire(self, files: list[Path] | None = None) -> Path | None:
        """Another game is taking the save's path, and must not push out the old one's backups. Gives the newest."""
        prefixes = (f"earlier-{number}-" for number in count(1))
        prefix = next(one for one in prefixes if not any(self._folder.glob(glob.escape(one + self._name) + ".*")))
        newest = self.generations()[:1]
        # A folder that can't be written takes no new backups either.
        with fault_log.noting("Retiring an earlier game's backups", OSError):
            for path in self.files() if files is None else files:
                path.rename(path.with_name(prefix + path.name))
            return newest[0].with_name(prefix + newest[0].name) if newest else None
        return None

    def is_a_copy(self, contents: Contents) -> bool:
        """Whether the game with that id still lies where it was last played, which is somewhere else."""
        place = _place_in(place_note(identity.id_in(contents))) if identity.id_in(contents) else None
        if place is None or place == self._save or not place.exists():
            return False
        there = identity.contents_at(place)
        return there is None or identity.id_in(there) == identity.id_in(contents)

    def claim(self, contents: Contents) -> None:
        """Leave any other game's backups out of this save's, and bring its own along if it has been moved."""
        note, generations = place_note(identity.id_in(contents)), self.generations()
        if any(self._is_anothers(path, contents) for path in generations[:1]):
            self.retire([path for path in generations if self._is_anothers(path, contents)])
        place = _place_in(note)
        if place == self._save:
            return
        if place:
            before = Backups(place)
            for path in [*reversed(before.generations()), *(one for one in before.files() if before._number(one) < 0)]:
                if before._holds(path, contents):
                    path.rename(self._next_generation()) if before._number(path) >= 0 else self.set_aside(path)
        write_at_once(note, os.fsencode(self._save))

    def _is_anothers(self, path: Path, game: Contents) -> bool:
        other = identity.contents_at(path)
        return other is not None and not identity.is_of_game(other, game, is_named_for_it=True)

    def _holds(self, path: Path, game: Contents) -> bool:
        is_named_for_it = path.name.startswith(f"{self._name}.")
        if (other := identity.contents_at(path)) is not None:
            return identity.is_of_game(other, game, is_named_for_it)
        # What can't be read as a save may still show the game's id, or that it was one.
        has_id = identity.id_in(game) and game.parts[STATE][identity.ID] in path.read_bytes()
        return bool(has_id) or (is_named_for_it and is_marked_as_a_save(path))

    def of_game(self, game: Contents) -> list[Path]:
        """Every file among the backups that holds any of this game, whatever it is called."""
        files = (path for path in sorted(self._folder.glob("*")) if path.suffix not in (_PLACE, _AHEAD))
        return [path for path in files if path.is_file() and self._holds(path, game)]
