"""One game's save: its present state, a journal for undo, dictated clips, and any kept story and voiceprints.

All of it is held in memory, so nothing that happens to the file can stop a game. Changes go out in one transaction.
"""

import sqlite3
from collections.abc import KeysView
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from assistant.errors import Problem, cause_of
from assistant.files import fault_log
from assistant.saves.backups import Backups
from assistant.saves.contents import CLIPS, JOURNAL, STATE, STORY, Contents, Name
from assistant.saves.events import CannotBackUp, SaveWrittenAgain
from assistant.saves.identity import GAME, ID, new_id
from assistant.saves.patches import Patch
from assistant.saves.writing import Writer
from state_machine.messages import Event, Facts, Told

POSITION, IS_A_COPY = "@position", "@is_a_copy"
VOICES, _OFFERED_VOICES = "@voices", "@offered_voices"
WRITE_ERRORS = (OSError, sqlite3.Error, Problem)


@dataclass
class Entry:
    """One command. While it stands, `patch` takes it back; once undone, `patch` puts it back."""

    intent: str
    slots: Facts
    text: str
    events: list[Told]
    patch: Patch = field(default_factory=list)
    # It was asked for in one breath with the entry before it, and is undone with that.
    is_joined: bool = False
    # As in Draft.
    author: str = ""
    # The day on which it was given, by the computer's calendar. Older saves have none.
    day: date | None = None
    # It was the Keeper's alone. Its text then holds none of its words.
    is_private: bool = False
    # If it is a correction, the words of the line whose place it took. They are empty if they may not be kept.
    corrects: str | None = None

    def for_table(self) -> list[Told]:
        return [event for event in self.events if not event.is_private]


class Passage(NamedTuple):
    """Narration as it was heard, after the journal's entry at `position`."""

    position: int
    evening: int
    text: str


class SaveFile:
    def __init__(
        self, path: Path | None, contents: Contents | None = None, seal: str = "", read_only: bool = False
    ) -> None:
        """With no path, the game is kept in memory alone. `seal` is that of what the file holds now, if anything."""
        self.path, self.contents, self.seal_as_read = path, contents or Contents(), seal
        self.state: dict[str, Any] = {key: msgspec.json.decode(data) for _, key, data in self.contents.rows([STATE])}
        self.game: str = self.state.pop(GAME, "")
        # One of an earlier format has none until it is written.
        self.id: str = self.state.pop(ID, "")
        # It began as a copy of another save, from which nothing is erased with it.
        self.is_a_copy: bool = self.state.pop(IS_A_COPY, False)
        # By a player's id, or KEEPER. They are no part of the game's state, so no undo step holds one.
        self.voices = msgspec.convert(self.state.pop(VOICES, {}), dict[str, bytes])
        self.has_offered_voices: bool = self.state.pop(_OFFERED_VOICES, False)
        # Entries up to `position` stand. Those after it, up to `length`, can be redone.
        self.position: int = self.state.pop(POSITION, 0)
        self.length = len(self.contents.parts[JOURNAL])
        # What has befallen its files, and has yet to be told.
        self.news: list[Event] = []
        # Why the last backup failed, if it did.
        self.backup_trouble = ""
        self._backups = Backups(path) if path and not read_only else None
        self._writer = Writer(path, self._backups.set_aside, seal) if path and self._backups else None
        self._backup_fault_told = self._is_claimed = False

    def set_state(self, state: dict[str, Any]) -> None:
        for key, value in state.items():
            if self.state.get(key, ...) != value:
                self.contents.put(STATE, key, msgspec.json.encode(value))
        self.state = state

    def entry(self, number: int) -> Entry:
        return msgspec.json.decode(self.contents.parts[JOURNAL][str(number)], type=Entry)

    def set_entry(self, number: int, entry: Entry) -> None:
        self.contents.put(JOURNAL, str(number), msgspec.json.encode(entry))

    @property
    def clip_texts(self) -> KeysView[str]:
        return self.contents.parts[CLIPS].keys()

    def clip(self, text: str) -> bytes:
        return self.contents.parts[CLIPS][text]

    def set_clip(self, text: str, flac: bytes) -> None:
        self.contents.put(CLIPS, text, flac)

    def set_voices(self, voices: dict[str, bytes]) -> None:
        self.voices = voices
        self.contents.put(STATE, VOICES, msgspec.json.encode(voices)) if voices else self.contents.drop(STATE, VOICES)

    def note_offer_of_voices(self) -> None:
        self.has_offered_voices = True
        self.contents.put(STATE, _OFFERED_VOICES, b"true")

    def add_passage(self, passage: Passage) -> None:
        self.contents.put(STORY, str(len(self.contents.parts[STORY]) + 1), msgspec.json.encode(passage))

    def story(self) -> list[Passage]:
        passages = self.contents.parts[STORY]
        return [msgspec.json.decode(passages[key], type=Passage) for key in sorted(passages, key=int)]

    def erase_story(self) -> None:
        for key in list(self.contents.parts[STORY]):
            self.contents.drop(STORY, key)

    def become_a_copy(self) -> None:
        """From here on it is a game of its own."""
        self.id, self.is_a_copy = new_id(), True

    def gather(self) -> Contents:
        """Its contents, with all that has changed."""
        for number in range(len(self.contents.parts[JOURNAL]), self.length, -1):
            self.contents.drop(JOURNAL, str(number))
        for key, value in ((GAME, self.game), (POSITION, self.position), (ID, self.id), (IS_A_COPY, self.is_a_copy)):
            self.contents.put(STATE, key, msgspec.json.encode(value))
        return self.contents

    def _claim(self, backups: Backups) -> None:
        self._is_claimed, self.id = True, self.id or new_id()
        with fault_log.noting("Finding the game's backups", OSError):
            if backups.is_a_copy(self.gather()):
                self.become_a_copy()
            backups.claim(self.gather())

    def flush(self, whole: bool = False) -> str:
        """Write what is unsaved, or the `whole` file anew. Gives the cause if that fails, else nothing."""
        if self._backups and not self._is_claimed:
            self._claim(self._backups)
        self.gather()
        changed, trouble = self.contents.take_changes(), ""
        if self._writer is None:
            return ""
        try:
            if self._writer.write(self.contents, changed, whole):
                fault_log.note(f"The save {self.path} was gone or changed, and was written again.")
                self.news.append(SaveWrittenAgain())
        except WRITE_ERRORS as error:
            trouble = cause_of(error)
        self._back_up(changed, whole, behind=self._writer.seal if trouble else None)
        return trouble

    def _back_up(self, changed: set[Name], whole: bool, behind: str | None) -> None:
        assert self._backups is not None
        try:
            self._backups.keep(self.contents, changed, whole, behind)
            self.backup_trouble = ""
        except WRITE_ERRORS as error:
            self.backup_trouble = cause_of(error)
            if behind is None and not self._backup_fault_told:
                self._backup_fault_told = True
                fault_log.note_exception("Backing up")
                self.news.append(CannotBackUp(self.backup_trouble))
