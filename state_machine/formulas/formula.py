"""Dice to roll and a number to add, with blanks for a sheet's numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from state_machine.dice import FATE_SIDES, MOST_DICE, MOST_SIDES
from state_machine.messages import require
from state_machine.reasons import CannotKeep, DiceLimit, EndlessExplosion, NoSuchFaces

ABILITY, DIFFICULTY = "ability", "difficulty"
MODIFIER = "modifier"


class DiceGroup(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    sides: int
    count: int = 1
    # How many of them to keep.
    highest: int | None = None
    lowest: int | None = None
    sign: int = 1
    # Its three faces are worth minus one, nothing and one.
    fate: bool = False
    # A die is rolled again on its highest face, or on any from `explodes_from` up.
    explodes: bool = False
    explodes_from: int | None = None
    # With either, the faces in that range are counted, and not added up.
    at_least: int | None = None
    at_most: int | None = None

    @property
    def faces(self) -> range:
        return range(-1, FATE_SIDES - 1) if self.fate else range(1, self.sides + 1)

    @property
    def keep(self) -> int:
        return next(one for one in (self.highest, self.lowest, self.count) if one is not None)

    @property
    def is_counted(self) -> bool:
        return (self.at_least, self.at_most) != (None, None)

    @property
    def is_plain(self) -> bool:
        return self == DiceGroup(self.sides, self.count)

    def rolls_again_on(self, face: int) -> bool:
        return self.explodes and face >= (self.faces[-1] if self.explodes_from is None else self.explodes_from)

    def worth(self, face: int) -> int:
        if not self.is_counted:
            return face
        return (self.at_least is None or face >= self.at_least) and (self.at_most is None or face <= self.at_most)


@dataclass(frozen=True)
class Blank:
    """A number from the sheet, which is added to one of a formula's own."""

    name: str
    # A field of the group, or MODIFIER.
    part: str = MODIFIER
    group: int = 0
    times: int = 1


@dataclass(frozen=True)
class Formula:
    # As a table file has it.
    text: str = field(compare=False)
    groups: list[DiceGroup] = field(default_factory=list)
    modifier: int = 0
    blanks: list[Blank] = field(default_factory=list)

    def blanks_in(self, part: str, group: int = 0) -> list[Blank]:
        return [one for one in self.blanks if (one.part, one.group) == (part, group)]

    def filled(self, numbers: Mapping[str, int]) -> "Formula":
        """A pool that would have fewer dice than none has none, and keeps no more than it has."""
        formula = self.with_numbers(numbers)
        return Formula(self.text, [*map(_within_its_count, formula.groups)], formula.modifier)

    def with_numbers(self, numbers: Mapping[str, int]) -> "Formula":
        groups, modifier = list(self.groups), self.modifier
        for blank in self.blanks:
            added = blank.times * numbers[blank.name]
            if blank.part == MODIFIER:
                modifier += added
            else:
                group = groups[blank.group]
                groups[blank.group] = replace(group, **{blank.part: getattr(group, blank.part) + added})
        return Formula(self.text, groups, modifier)

    def check(self) -> None:
        """Refuses dice that make no sense as they are written."""
        check_size(self.groups)
        for group in self.groups:
            require(1 <= group.keep <= group.count, CannotKeep(group.count))
            require(not group.rolls_again_on(group.faces[0]), EndlessExplosion())
            require(not group.explodes or group.rolls_again_on(group.faces[-1]), NoSuchFaces())
            require(any(map(group.worth, group.faces)), NoSuchFaces())


def check_size(groups: Sequence[DiceGroup]) -> None:
    fits = all(one.count >= 1 and 2 <= one.sides <= MOST_SIDES for one in groups)
    require(fits and sum(one.count for one in groups) <= MOST_DICE, DiceLimit(MOST_DICE, MOST_SIDES))


def _within_its_count(group: DiceGroup) -> DiceGroup:
    count = max(0, group.count) if group.sides > 0 else 0
    highest, lowest = (one and max(0, min(one, count)) for one in (group.highest, group.lowest))
    return replace(group, count=count, highest=highest, lowest=lowest)
