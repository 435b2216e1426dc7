"""A game in play: its rules, its state and its save, with undo and redo."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import islice, takewhile
from typing import Any

import msgspec

from assistant.games.chronicle import Step, StoryHeard
from assistant.games.game import Game
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.slots import DICTATED
from assistant.saves import patches
from assistant.saves.events import NothingToRedo, NothingToUndo
from assistant.saves.save_file import Entry, SaveFile
from state_machine.memory_commands import KeepStory
from state_machine.messages import Audience, Command, Draft, Event, Told, require
from state_machine.state import GameState
from state_machine.time_commands import Pause, Resume, SandRanOut, TakeBreak

SECONDS_GIVEN_BACK = 15.0
# Undo passes over these, to the last thing that happened in the story.
_NOT_UNDONE = (Pause.intent, Resume.intent, TakeBreak.intent)
# No undo starts the story being stored again.
STOP_KEEPING_STORY = KeepStory(False).as_draft()


class Ledger:
    def __init__(self, game: Game[Any], save: SaveFile, state: GameState[Any] | None = None) -> None:
        """A new game is given its first state; a saved one brings its own."""
        self.game, self.save = game, save
        self.is_resumed = state is None
        # Why the last write failed, if it did.
        self.trouble = ""
        self._corrects: str | None = None
        state = self.restored(save.state) if state is None else game.rules.settle(state).state
        self.state: GameState[Any] = state
        self.game, save.game = game.as_played(state), game.name
        self._dormant = frozenset(game.dormant(state))
        if self.is_resumed and not save.id:
            self._hide_what_earlier_formats_showed()

    def _hide_what_earlier_formats_showed(self) -> None:
        """Their journals have the Keeper's words as anyone's, and the author of a line or a veil."""
        for number in range(1, self.save.length + 1):
            entry = self.save.entry(number)
            kind = self.game.rules.commands.get(entry.intent, Command)
            if kind.is_anonymous and entry.author:
                self.save.set_entry(number, replace(entry, author=""))
            elif kind.audience is Audience.KEEPER and not entry.is_private:
                # A reveal's events were meant for the table. Those of a command that gave words repeat them.
                events = [] if "text" in entry.slots else entry.events
                text = entry.intent.replace("_", " ")
                self.save.set_entry(number, replace(entry, text=text, events=events, is_private=True))

    @property
    def book(self) -> PhraseBook:
        """The phrases to listen for. An undo puts none back to sleep, since a question may still be about one."""
        self._dormant = self._dormant.intersection(self.game.dormant(self.state))
        return self.game.book_without(self._dormant)

    @property
    def is_empty(self) -> bool:
        return not (self.save.length or self.state.players)

    def restored(self, plain: dict[str, Any]) -> GameState[Any]:
        state: GameState[Any] = msgspec.convert(plain, self.game.state_type, str_keys=True)
        return state

    def write(self, whole: bool = False) -> None:
        self.save.set_state(patches.plain(self.state))
        self.trouble = self.save.flush(whole)

    def ask(self, command: Draft) -> list[Event]:
        """What a command would say, changing nothing."""
        return self.game.rules.apply(self.state, command).events

    @contextmanager
    def correcting(self, number: int) -> Iterator[None]:
        """What is done meanwhile takes the place of that entry, or with no number, of the last line."""
        entries = [self.save.entry(number)] if number else self.to_undo()
        # Dictated words that outlived their entry would be out of the reach of erasing.
        is_kept = not any(one.is_private or one.slots.keys() & DICTATED for one in entries)
        earlier = corrected_by(entries)
        self._corrects = earlier if earlier is not None else _words_of(entries) if is_kept else ""
        try:
            yield
        finally:
            self._corrects = None

    def do(self, command: Draft, text: str, is_joined: bool = False) -> list[Event]:
        outcome = self.game.rules.apply(self.state, command)
        if outcome.state != self.state:
            patch = self._patch_back(outcome.state, self.state)
            if command.intent not in _NOT_UNDONE and command != STOP_KEEPING_STORY:
                entry = Entry("", {}, text, _as_saved(outcome.events), patch, is_joined, day=date.today())
                self._append(self._of_command(entry, command, self.state))
            self.state = outcome.state
            self.write()
        return outcome.events

    def _of_command(self, entry: Entry, command: Draft, before: GameState[Any]) -> Entry:
        rules = self.game.rules
        author = "" if rules.commands.get(command.intent, Command).is_anonymous else command.author
        is_private = rules.is_private(before, command)
        entry = entry if self._corrects is None else replace(entry, corrects=self._corrects)
        return replace(entry, intent=command.intent, slots=command.slots, author=author, is_private=is_private)

    def lapse(self, trigger: str) -> list[Event]:
        """A short timer's end. It is no action of its own, so it is undone along with the last one."""
        outcome = self.game.rules.apply(self.state, Draft(trigger))
        patch = self._patch_back(outcome.state, self.state)[:-1]
        if patch and (last := self.last()):
            self.save.set_entry(self.save.position, replace(last, patch=patch + last.patch))
            self.save.length = self.save.position
        self.state = outcome.state
        self.write()
        return outcome.events

    def amend(self, number: int, command: Draft, text: str) -> list[Event]:
        """Do an entry over with other slots. The dice come out the same, the sand runs on, and what followed stands."""
        entries = [self.save.entry(one) for one in range(number, self.save.position + 1)]
        state = self.state
        for entry in reversed(entries):
            state = self._patched(entry.patch, state)
        command = replace(command, author=entries[0].author)
        redone = [self._of_command(replace(entries[0], text=text), command, state), *entries[1:]]
        news: list[list[Event]] = []
        for index, entry in enumerate(redone):
            outcome = self.game.rules.apply(state, Draft(entry.intent, entry.slots, entry.author))
            clock = (
                self._patched(entries[index + 1].patch[-1:], state).clock if entries[index + 1 :] else self.state.clock
            )
            if outcome.state.clock.running and clock.running:
                outcome.state.clock.sand = clock.sand
            redone[index] = replace(
                entry, events=_as_saved(outcome.events), patch=self._patch_back(outcome.state, state)
            )
            news.append(outcome.events)
            state = outcome.state
        self.save.position = number - 1
        for entry in redone:
            self._append(entry)
        self.state = state
        self.write()
        return news[0]

    def undo(self) -> str:
        """Take back the last line, and give its words."""
        require(entries := self.to_undo(), NothingToUndo())
        for _ in entries:
            self._flip(self.save.position)
            self.save.position -= 1
        clock = self.state.clock
        if clock.running and (entries[0].intent == SandRanOut.intent or not clock.sand):
            clock.sand, clock.paused = max(clock.sand or 0, SECONDS_GIVEN_BACK), True
        self.write()
        return _words_of(entries)

    def redo(self) -> str:
        require(entries := self.to_redo(), NothingToRedo())
        for _ in entries:
            self.save.position += 1
            self._flip(self.save.position)
        self.write()
        return _words_of(entries)

    def to_undo(self) -> list[Entry]:
        """The entries of the last line that stands."""
        entries: list[Entry] = []
        while len(entries) < self.save.position and (not entries or entries[0].is_joined):
            entries.insert(0, self.save.entry(self.save.position - len(entries)))
        return entries

    def to_redo(self) -> list[Entry]:
        later = map(self.save.entry, range(self.save.position + 1, self.save.length + 1))
        return [*islice(later, 1), *takewhile(lambda entry: entry.is_joined, later)]

    def before_last(self) -> GameState[Any]:
        """The state that an undo would bring back."""
        state = self.state
        for entry in reversed(self.to_undo()):
            state = self._patched(entry.patch, state)
        return state

    def last(self) -> Entry | None:
        return self.save.entry(self.save.position) if self.save.position else None

    def history(self) -> list[Step[Any]]:
        """Each command that stands, and the game before and after it, as the table knows them. States share parts."""
        steps, after, plain = [], self.state, patches.plain(self.state)
        known = after.for_table()
        # Whoever was seated by mistake, and taken off again, is no part of it.
        unseated: set[int] = set()
        for entry in map(self.save.entry, range(self.save.position, 0, -1)):
            patches.apply(plain, patches.plain(entry.patch))
            changed = {path[0] for path, _, _ in entry.patch}
            part = self.restored({key: plain[key] for key in changed})
            before = replace(after, **{key: getattr(part, key) for key in changed})
            names = [one.name for one in after.players if one.id in unseated]
            events = [event for event in entry.for_table() if event.facts.get("player") not in names]
            unseated |= {one.id for one in before.players} - {one.id for one in after.players}
            steps.append(Step(entry.intent, events, entry.day, before.for_table(), known))
            after, known = before, steps[-1].before
        return self._with_story(steps[::-1])

    def _with_story(self, steps: list[Step[Any]]) -> list[Step[Any]]:
        states, place = [*(step.before for step in steps), self.state.for_table()], len(steps)
        for passage in reversed(self.save.story()):
            # What was heard after a command that has been undone stays ahead of all that was heard later.
            place = min(place, passage.position)
            day = steps[max(place - 1, 0)].day if steps else None
            steps.insert(place, Step("", [StoryHeard(passage.text).as_told()], day, states[place], states[place]))
        return steps

    def _append(self, entry: Entry) -> None:
        self.save.length = self.save.position = self.save.position + 1
        self.save.set_entry(self.save.position, entry)

    def _flip(self, number: int) -> None:
        entry = self.save.entry(number)
        other = self._patched(entry.patch, self.state)
        self.save.set_entry(number, replace(entry, patch=self._patch_back(other, self.state)))
        other.clock.paused |= self.state.is_paused and other.clock.running
        self.state = other

    def _patched(self, patch: patches.Patch, state: GameState[Any]) -> GameState[Any]:
        plain = patches.plain(state)
        patches.apply(plain, patches.plain(patch))
        return self.restored(plain)

    @staticmethod
    def _patch_back(after: GameState[Any], before: GameState[Any]) -> patches.Patch:
        now, then = patches.plain(after), patches.plain(before)
        # The clock moves between commands too, so it is always put back whole, as the last edit.
        del now["clock"], now["lull"], then["lull"]
        clock = then.pop("clock")
        return [*patches.between(now, then), [["clock"], "set", clock]]


def _as_saved(events: list[Event]) -> list[Told]:
    return [event.as_told() for event in events]


def _words_of(entries: list[Entry]) -> str:
    return " ".join(dict.fromkeys(entry.text for entry in entries))


def corrected_by(entries: list[Entry]) -> str | None:
    """As `Entry.corrects`, for the entries of one line."""
    return next((one.corrects for one in entries if one.corrects is not None), None)
