"""One command at work on a copy of the state."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Generic, TypeVar

import msgspec

from state_machine.dice import FacesNeeded, Purpose
from state_machine.events import QueuedFaceSkipped
from state_machine.formulas.formula import DiceGroup
from state_machine.messages import KEEPER, UNSEATED, Command, Confided, Event
from state_machine.state import GameState

S = TypeVar("S", bound=GameState[Any])
T = TypeVar("T", bound=msgspec.Struct)


class Play(Generic[S]):
    def __init__(self, state: S, command: Command | None = None, real_faces: Sequence[int] = ()) -> None:
        self.state = state
        # None while a state that was built by hand settles.
        self.command = command
        self.events: list[Event] = []
        # What it tells is for the Keeper alone, until a rule says otherwise.
        self.is_private = False
        # As in PendingRoll. A rule sets it before it rolls.
        self.roller = ""
        self._real_faces = list(real_faces)
        self.real_faces_used: list[int] = []

    @property
    def seat(self) -> str:
        """The seat that the command came from, if it is known."""
        return self.command.author if self.command and self.command.author not in (KEEPER, UNSEATED) else ""

    @property
    def actor(self) -> str:
        """The player whom the command names, or else the one whose seat it came from. Empty if nobody knows."""
        return str(getattr(self.command, "player", "") or self.seat)

    def values(self, kind: type[T]) -> T:
        """The command's values, for a helper that several games' commands share."""
        return msgspec.convert(self.command, kind, from_attributes=True)

    def tell(self, event: Event) -> None:
        self.events.append(Confided(event) if self.is_private else event)

    def go_public(self) -> None:
        """What it tells from now on, the table may hear."""
        self.is_private = False

    def roll(self, count: int, sides: int, is_fate: bool = False, purpose: Purpose = "") -> list[int]:
        """A roll of the players' own, which they may make with real dice."""
        if not self.state.settings.physical_dice:
            return self.draw(count, sides)
        # A command that is done over may need other dice than were reported for it.
        faces = list(takewhile(lambda face: face <= sides, self._real_faces[:count]))
        self.real_faces_used += faces
        if len(faces) < count:
            raise FacesNeeded(count - len(faces), sides, is_fate, purpose)
        del self._real_faces[:count]
        return faces

    def roll_some(self, group: DiceGroup, count: int, purpose: Purpose) -> list[int]:
        return [group.faces[face - 1] for face in self.roll(count, group.sides, group.fate, purpose)]

    def draw_some(self, group: DiceGroup, count: int, _: Purpose) -> list[int]:
        return [group.faces[face - 1] for face in self.draw(count, group.sides)]

    def draw(self, count: int, sides: int) -> list[int]:
        """A roll that the assistant always makes itself."""
        return [self._draw_one(sides) for _ in range(count)]

    def _draw_one(self, sides: int) -> int:
        dice = self.state.dice
        while (face := dice.take_queued()) is not None:
            if face <= sides:
                return face
            self.tell(QueuedFaceSkipped(face=face, sides=sides))
        return dice.draw(sides)
