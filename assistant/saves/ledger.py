"""A game in play: its rules, its state and its save, with undo and redo."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from assistant.games.game import Game
from assistant.saves import patches
from assistant.saves.save_file import DamagedSave, Entry, SaveFile
from state_machine.messages import Command, Event, require
from state_machine.rules import SAND_RAN_OUT
from state_machine.state import GameState

SECONDS_GIVEN_BACK = 15.0
# Undo passes over these, to the last thing that happened in the story.
_NOT_UNDONE = ("pause", "resume")


class Ledger:
    def __init__(self, game: Game[Any], save: SaveFile, state: GameState[Any] | None = None) -> None:
        """A new game is given its first state; a saved one brings its own."""
        self.game, self.save = game, save
        self.is_resumed = state is None
        # Why the last write failed, if it did.
        self.trouble = ""
        if state is None:
            try:
                state = self._restored(save.state)
            except msgspec.ValidationError as error:
                raise DamagedSave(f"The save {save.path} is damaged ({error})") from error
        else:
            state = game.rules.settle(state).state
        self.state: GameState[Any] = state
        save.game = game.name

    def _restored(self, plain: dict[str, Any]) -> GameState[Any]:
        state: GameState[Any] = msgspec.convert(plain, self.game.state_type, str_keys=True)
        return state

    def write(self) -> None:
        self.save.set_state(_plain(self.state))
        self.trouble = self.save.flush()

    def ask(self, command: Command) -> list[Event]:
        """What a command would say, changing nothing."""
        return self.game.rules.apply(self.state, command).events

    def do(self, command: Command, text: str) -> list[Event]:
        outcome = self.game.rules.apply(self.state, command)
        if outcome.state != self.state:
            patch = self._patch_back(outcome.state, self.state)
            if command.intent not in _NOT_UNDONE:
                self._append(Entry(command.intent, command.slots, text, outcome.events, patch))
            self.state = outcome.state
            self.write()
        return outcome.events

    def lapse(self, trigger: str) -> list[Event]:
        """A short timer's end. It is no action of its own, so it is undone along with the last one."""
        outcome = self.game.rules.apply(self.state, Command(trigger))
        patch = self._patch_back(outcome.state, self.state)[:-1]
        if patch and (last := self.last()):
            self.save.set_entry(self.save.position, replace(last, patch=patch + last.patch))
            self.save.length = self.save.position
        self.state = outcome.state
        self.write()
        return outcome.events

    def amend(self, command: Command, text: str) -> list[Event]:
        """Do the last command over with other slots. The dice come out the same, and the sand runs on."""
        last = self.last()
        assert last is not None
        before = self._patched(last.patch)
        outcome = self.game.rules.apply(before, command)
        if outcome.state.clock.running and self.state.clock.running:
            outcome.state.clock.sand = self.state.clock.sand
        self.save.position -= 1
        self._append(
            Entry(command.intent, command.slots, text, outcome.events, self._patch_back(outcome.state, before))
        )
        self.state = outcome.state
        self.write()
        return outcome.events

    def undo(self) -> Entry:
        require(self.save.position, "nothing_to_undo")
        entry = self._flip(self.save.position)
        self.save.position -= 1
        clock = self.state.clock
        if clock.running and (entry.intent == SAND_RAN_OUT or not clock.sand):
            clock.sand, clock.paused = max(clock.sand or 0, SECONDS_GIVEN_BACK), True
        self.write()
        return entry

    def redo(self) -> Entry:
        require(self.save.position < self.save.length, "nothing_to_redo")
        self.save.position += 1
        entry = self._flip(self.save.position)
        self.write()
        return entry

    def last(self) -> Entry | None:
        return self.save.entry(self.save.position) if self.save.position else None

    def history(self) -> Iterator[Entry]:
        return map(self.save.entry, range(1, self.save.position + 1))

    def _append(self, entry: Entry) -> None:
        self.save.length = self.save.position = self.save.position + 1
        self.save.set_entry(self.save.position, entry)

    def _flip(self, number: int) -> Entry:
        entry = self.save.entry(number)
        other = self._patched(entry.patch)
        self.save.set_entry(number, replace(entry, patch=self._patch_back(other, self.state)))
        other.clock.paused |= self.state.clock.paused and other.clock.running
        self.state = other
        return entry

    def _patched(self, patch: patches.Patch) -> GameState[Any]:
        plain = _plain(self.state)
        patches.apply(plain, _plain(patch))
        return self._restored(plain)

    @staticmethod
    def _patch_back(after: GameState[Any], before: GameState[Any]) -> patches.Patch:
        now, then = _plain(after), _plain(before)
        # The clock moves between commands too, so it is always put back whole, as the last edit.
        del now["clock"]
        clock = then.pop("clock")
        return [*patches.between(now, then), [["clock"], "set", clock]]


def _plain(value: object) -> Any:
    """A copy that is the same before and after a trip through JSON."""
    return msgspec.to_builtins(value, str_keys=True)
