"""One game in one SQLite file: its present state, a journal for undo, dictated clips and any kept story.

Changes gather in memory and go out in one transaction. If that fails they stay, and go out with the next.
"""

import sqlite3
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from assistant.errors import Problem, cause_of
from assistant.saves.patches import Patch
from state_machine.messages import Event, Facts

FORMAT = 1
_APPLICATION_ID = 0x544E4152
_SCHEMA = (
    "CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, entry BLOB NOT NULL)",
    "CREATE TABLE clips (text TEXT PRIMARY KEY, flac BLOB NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# Only a save whose table has asked for it has this.
_STORY = "CREATE TABLE IF NOT EXISTS story (position INTEGER NOT NULL, evening INTEGER NOT NULL, text TEXT NOT NULL)"
_GAME, _POSITION = "@game", "@position"


@dataclass
class Entry:
    """One command. While it stands, `patch` takes it back; once undone, `patch` puts it back."""

    intent: str
    slots: Facts
    text: str
    events: list[Event]
    patch: Patch = field(default_factory=list)
    # It was asked for in one breath with the entry before it, and is undone with that.
    is_joined: bool = False
    # As in Command.
    author: str = ""
    # The day on which it was given, by the computer's calendar. Older saves have none.
    day: date | None = None


class Passage(NamedTuple):
    """Narration as it was heard, after the journal's entry at `position`."""

    position: int
    evening: int
    text: str


class DamagedSave(Problem):
    pass


class SaveFile:
    def __init__(self, path: Path | None, read_only: bool = False) -> None:
        """With no path, the game is kept in memory alone."""
        self.path = path
        self.game = ""
        self.state: dict[str, Any] = {}
        # Entries up to `position` stand. Those after it, up to `length`, can be redone.
        self.position = self.length = 0
        self.clip_texts: set[str] = set()
        self._read_only = read_only
        self._db: sqlite3.Connection | None = None
        self._unsaved_state: dict[str, Any] = {}
        self._unsaved_entries: dict[int, Entry] = {}
        self._unsaved_clips: dict[str, bytes] = {}
        self._unsaved_story: list[Passage] = []
        self._is_new = path is None or not path.exists() or path.stat().st_size == 0
        if not self._is_new:
            self._load()

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            # Even a reader opens for writing where it may, to roll back what a killed writer left.
            mode = "rwc" if self._is_new else "rw"
            address = f"{self.path.absolute().as_uri()}?mode={mode}" if self.path else ":memory:"
            self._db = sqlite3.connect(address, uri=True, isolation_level=None, timeout=2 if self._read_only else 0.2)
        return self._db

    def _load(self) -> None:
        try:
            db = self._connection()
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise DamagedSave(f"{self.path} is not a Table Narrator save")
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise Problem(f"The save {self.path} is from a newer Table Narrator; upgrade to open it.")
            db.execute("BEGIN")
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok" or self._is_cut_short(db):
                raise DamagedSave(f"The save {self.path} is damaged")
            self.state = {key: msgspec.json.decode(value) for key, value in db.execute("SELECT * FROM state")}
            self.game, self.position = self.state.pop(_GAME), self.state.pop(_POSITION)
            self.length = db.execute("SELECT coalesce(max(number), 0) FROM journal").fetchone()[0]
            self.clip_texts = {text for (text,) in db.execute("SELECT text FROM clips")}
            db.execute("COMMIT")
        except (sqlite3.Error, msgspec.DecodeError, KeyError) as error:
            self.close()
            raise DamagedSave(f"The save {self.path} is damaged or is no save ({cause_of(error)})") from error
        except Problem:
            self.close()
            raise

    def _is_cut_short(self, db: sqlite3.Connection) -> bool:
        # SQLite reads the missing end of a last page as zeros, and says nothing.
        return self.path is not None and self.path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0] != 0

    def set_state(self, state: dict[str, Any]) -> None:
        self._unsaved_state |= {key: value for key, value in state.items() if self.state.get(key, ...) != value}
        self.state = state

    def entry(self, number: int) -> Entry:
        if number in self._unsaved_entries:
            return self._unsaved_entries[number]
        (data,) = self._connection().execute("SELECT entry FROM journal WHERE number = ?", (number,)).fetchone()
        return msgspec.json.decode(data, type=Entry)

    def set_entry(self, number: int, entry: Entry) -> None:
        self._unsaved_entries[number] = entry

    def clip(self, text: str) -> bytes:
        if text in self._unsaved_clips:
            return self._unsaved_clips[text]
        return bytes(self._connection().execute("SELECT flac FROM clips WHERE text = ?", (text,)).fetchone()[0])

    def set_clip(self, text: str, flac: bytes) -> None:
        self._unsaved_clips[text] = flac
        self.clip_texts.add(text)

    def add_passage(self, passage: Passage) -> None:
        self._unsaved_story.append(passage)

    def story(self) -> list[Passage]:
        has_any = not self._is_new and self._connection().execute("PRAGMA table_info(story)").fetchone()
        rows = self._connection().execute("SELECT * FROM story ORDER BY rowid") if has_any else ()
        return [*map(Passage._make, rows), *self._unsaved_story]

    def erase_story(self) -> None:
        """The file is written anew, since SQLite would leave the words in its free pages. Raises sqlite3.Error."""
        self._unsaved_story = []
        self._connection().executescript("PRAGMA secure_delete = ON; DROP TABLE IF EXISTS story; VACUUM")

    def flush(self) -> str:
        """Write all that is unsaved. Gives the cause if that fails, else nothing."""
        if self._read_only:
            return ""
        try:
            self._write(self._connection())
        except sqlite3.Error as error:
            self.close()  # Closing rolls back, and the next try starts clean.
            return cause_of(error)
        self._is_new = False
        self._unsaved_state, self._unsaved_entries, self._unsaved_clips = {}, {}, {}
        self._unsaved_story = []
        return ""

    def _write(self, db: sqlite3.Connection) -> None:
        encode = msgspec.json.encode
        state = self._unsaved_state | {_GAME: self.game, _POSITION: self.position}
        db.execute("BEGIN IMMEDIATE")
        for statement in _SCHEMA if self._is_new else ():
            db.execute(statement)
        db.executemany("REPLACE INTO state VALUES (?, ?)", [(key, encode(value)) for key, value in state.items()])
        db.executemany("REPLACE INTO journal VALUES (?, ?)", [(n, encode(e)) for n, e in self._unsaved_entries.items()])
        db.execute("DELETE FROM journal WHERE number > ?", (self.length,))
        db.executemany("REPLACE INTO clips VALUES (?, ?)", self._unsaved_clips.items())
        if self._unsaved_story:
            db.execute(_STORY)
            db.executemany("INSERT INTO story VALUES (?, ?, ?)", self._unsaved_story)
        db.execute("COMMIT")

    def copy_to(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(path.name + ".part")
        unfinished.unlink(missing_ok=True)
        copy = sqlite3.connect(unfinished)
        try:
            self._connection().backup(copy)
        finally:
            copy.close()
        unfinished.replace(path)

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None
