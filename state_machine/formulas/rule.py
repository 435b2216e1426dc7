"""How a game, or one of its moves, rolls and reads the dice."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from state_machine.dice import MOST_DICE, MOST_SIDES
from state_machine.formulas.formula import ABILITY, DIFFICULTY, MODIFIER, Blank, DiceGroup, Formula
from state_machine.formulas.throws import Throw

BANDS = ("miss", "7-9", "10-11", "12+")
_USUAL_ABILITIES = range(-9, 10)


@dataclass(frozen=True)
class Result:
    name: str
    up_to: int | None = None
    # So many of the dice must show their highest face.
    top_faces: int = 0

    def fits(self, number: int, top_faces: int) -> bool:
        return top_faces >= self.top_faces and (self.up_to is None or number <= self.up_to)


@dataclass(frozen=True)
class DiceRule:
    roll: Formula
    # The first that fits.
    results: list[Result]
    # Rolled instead, when the sheet gives no dice.
    no_dice: Formula | None = None
    # The results then go by the total less this, or by how many of these dice the total is above.
    against: Formula | None = None
    against_each: Formula | None = None

    @property
    def is_usual(self) -> bool:
        return self == TWO_D6

    @property
    def has_usual_bands(self) -> bool:
        return self.names == list(BANDS)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(one.name for one in self.results))

    @property
    def formulas(self) -> list[Formula]:
        return [one for one in (self.roll, self.no_dice, self.against, self.against_each) if one]

    @property
    def blanks(self) -> list[Blank]:
        return [blank for one in self.formulas for blank in one.blanks]

    def uses(self, name: str) -> bool:
        return any(one.name == name for one in self.blanks)

    @property
    def bonus_blank(self) -> Blank | None:
        """What a bonus adds to. With none, it adds to the total, since no die has one side more than the usual."""
        own = [one for one in self.blanks if one.name != DIFFICULTY and one.part != "sides"]
        return next((one for one in own if one.name == ABILITY or not self.uses(ABILITY)), None)

    @property
    def bonus_adds_to_total(self) -> bool:
        if (blank := self.bonus_blank) is None:
            return True
        added = Blank(blank.name)
        return added in self.roll.blanks and [one for one in self.blanks if one.name == blank.name] == [added]

    @property
    def is_pool(self) -> bool:
        """A bonus is more dice."""
        return self.bonus_blank is not None and self.bonus_blank.part == "count"

    @property
    def low_is_good(self) -> bool:
        """A better ability lowers the number that is read, as when rolling under it."""
        if (blank := self.bonus_blank) is None or blank.part != MODIFIER:
            return False
        return (blank.times > 0) != (blank in self.roll.blanks)

    @property
    def takes_advantage(self) -> bool:
        """One more die, and the worst dropped, means something only where a set number of dice are added up."""
        first = self.roll.groups[0]
        is_a_sum = not (first.fate or first.is_counted or first.highest or first.lowest)
        return is_a_sum and first.sign > 0 and not self.roll.blanks_in("count")

    def spans(self) -> Iterator[tuple[Result, int | None]]:
        """Each result, with the lowest number that it takes if there is one."""
        lowest = None
        for result in self.results:
            yield result, lowest
            if result.up_to is not None and not result.top_faces:
                lowest = result.up_to + 1

    def is_miss(self, name: str) -> bool:
        """The worst result, and any that falls short of what the roll is against."""
        ranked = [one for one in self.results if not one.top_faces]
        if self.low_is_good:
            short = [one for one, lowest in self.spans() if one.top_faces or (self.against and (lowest or 0) > 0)]
        else:
            short = [one for one in ranked if self.against and one.up_to is not None and one.up_to < 0]
        worst = ranked[-1 if self.low_is_good else 0]
        return any(one.name == name for one in (*short, *[worst] * bool(ranked[1:])))

    def prepared(self, numbers: Mapping[str, int], bonus: int = 0, edge: int = 0) -> "Prepared":
        """`edge` is 1 for advantage, and -1 for disadvantage."""
        blank = self.bonus_blank
        numbers = {**numbers, blank.name: numbers[blank.name] + bonus} if blank else numbers
        roll = self.roll.filled(numbers)
        is_empty = any(not roll.groups[one.group].count for one in self.roll.blanks if one.part in ("count", "sides"))
        if is_empty and self.no_dice:
            roll = self.no_dice.filled(numbers)
        if edge:
            first, keeping = roll.groups[0], "highest" if (edge > 0) != self.low_is_good else "lowest"
            more = msgspec.structs.replace(first, count=first.count + bool(first.count), **{keeping: first.count})
            roll = replace(roll, groups=[more, *roll.groups[1:]])
        against = self.against or self.against_each or Formula("")
        return Prepared(
            self,
            replace(roll, modifier=roll.modifier + (0 if blank else bonus)),
            against.filled(numbers),
            has_no_dice=is_empty and self.no_dice is not None,
            has_edge=bool(edge),
        )


TWO_D6 = DiceRule(
    Formula("2d6+{ability}", [DiceGroup(6, 2)], blanks=[Blank(ABILITY)]), [*map(Result, BANDS, (6, 9, 11, None))]
)


@dataclass(frozen=True)
class Prepared:
    """A rule with its blanks filled: the very dice to pick up."""

    rule: DiceRule
    roll: Formula
    against: Formula
    has_no_dice: bool
    # The die that it drops was never part of the roll, so its face is no top face.
    has_edge: bool

    def result(self, number: int, top_faces: int) -> Result:
        """A total that was set by hand may lie past the last."""
        results, top_faces = self.rule.results, 0 if self.has_no_dice else top_faces
        ranked = [one for one in results if not one.top_faces]
        return next((one for one in results if one.fits(number, top_faces)), ranked[-1])


@dataclass(frozen=True)
class Fall:
    """Prepared dice, rolled."""

    prepared: Prepared
    throws: list[Throw]
    against: list[Throw]
    # It takes the place of what the dice came to.
    set_total: int | None = None

    @property
    def total(self) -> int:
        rolled = sum(one.total for one in self.throws) + self.prepared.roll.modifier
        return rolled if self.set_total is None else self.set_total

    @property
    def targets(self) -> list[int]:
        if self.prepared.rule.against_each:
            return [sum(die) for one in self.against for die in one.dice]
        target = sum(one.total for one in self.against) + self.prepared.against.modifier
        return [target] if self.prepared.rule.against else []

    @property
    def number(self) -> int:
        """What the results go by."""
        if self.prepared.rule.against_each:
            return sum(self.total > one for one in self.targets)
        return self.total - sum(self.targets)

    @property
    def top_faces(self) -> int:
        tops = (one.top_faces(self.prepared.has_edge and not at) for at, one in enumerate(self.throws))
        return sum(tops) if self.set_total is None else 0

    @property
    def result(self) -> Result:
        return self.prepared.result(self.number, self.top_faces)


def ability_range(rules: Iterable[DiceRule]) -> range:
    """As large as any of the dice have a use for."""
    parts = {blank.part for rule in rules if not rule.is_usual for blank in rule.blanks if blank.name != DIFFICULTY}
    if MODIFIER in parts:
        return range(1 - MOST_SIDES, 2 * MOST_SIDES + 1)
    highest = MOST_SIDES if parts - {"count", "highest", "lowest"} else MOST_DICE // 2 if parts else 0
    return range(_USUAL_ABILITIES.start, max(_USUAL_ABILITIES.stop, highest + 1))
