"""Dice as they fell."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from state_machine.dice import MOST_EXPLOSIONS, Purpose
from state_machine.events import RolledGroup
from state_machine.formulas.formula import DiceGroup

# One die's faces. It has more than one if it exploded.
Die = list[int]
# Gives the faces of so many more of a group's dice.
Source = Callable[[DiceGroup, int, Purpose], list[int]]


@dataclass(frozen=True)
class Throw:
    group: DiceGroup
    dice: list[Die]

    @property
    def faces(self) -> list[int]:
        """In the order of their rolling: all the dice, and then those that exploded."""
        return [face for turn in zip_longest(*self.dice) for face in turn if face is not None]

    @property
    def kept(self) -> list[Die]:
        if self.group.keep >= len(self.dice):
            return self.dice
        ranked = sorted(self.dice, key=lambda die: (sum(die), self._worth(die)), reverse=self.group.lowest is None)
        return ranked[: self.group.keep]

    @property
    def total(self) -> int:
        return self.group.sign * sum(map(self._worth, self.kept))

    def _worth(self, die: Die) -> int:
        return sum(map(self.group.worth, die))

    def top_faces(self, among_kept: bool) -> int:
        return sum(die[0] == self.group.faces[-1] for die in (self.kept if among_kept else self.dice))

    def as_told(self) -> RolledGroup:
        group, count = self.group, len(self.dice)
        return RolledGroup(
            faces=self.faces[:count],
            sides=group.sides,
            kept=[*map(sum, self.kept)],
            sign=group.sign,
            again=self.faces[count:],
            is_fate=group.fate,
            keeps_lowest=group.lowest is not None,
            successes=abs(self.total) if group.is_counted else None,
        )


def throw(group: DiceGroup, source: Source, held: Sequence[Die] = (), purpose: Purpose = "") -> Throw:
    """The `held` dice are on the table already, and only the rest are rolled."""
    kept = list(held[: group.count])
    rolling = fresh = [[face] for face in source(group, group.count - len(kept), purpose)]
    while rolling := [die for die in rolling if group.rolls_again_on(die[-1]) and len(die) <= MOST_EXPLOSIONS]:
        for die, face in zip(rolling, source(group, len(rolling), "exploded"), strict=True):
            die.append(face)
    return Throw(group, kept + fresh)


def recalled(groups: Iterable[DiceGroup], faces: Iterable[int]) -> list[Throw]:
    """The throws that gave these faces."""
    left = iter(faces)
    return [throw(group, lambda _, count, __: list(islice(left, count))) for group in groups]


def faces_of(throws: Iterable[Throw]) -> list[int]:
    return [face for one in throws for face in one.faces]
