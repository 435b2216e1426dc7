"""The lists that the phrases need for a game's dice."""

from collections.abc import Iterable, Sequence
from functools import cache

from assistant.language.grammar.book import Entries
from assistant.language.text.numbers import in_words
from state_machine.formulas.formula import Formula
from state_machine.formulas.rule import BANDS, DiceRule

_LOWEST_DIFFICULTY, _USUAL_DIFFICULTIES = -4, 20
# The phrases' own ranges reach this far.
_USUAL_FACES = 10


def lists(rules: Sequence[DiceRule]) -> dict[str, Entries]:
    own = [rule for rule in rules if not rule.is_usual]
    if not own:
        return {"fewer": _taken_off(_USUAL_FACES)}
    formulas = [formula for rule in own for formula in rule.formulas]
    groups = [group for formula in formulas for group in formula.groups]
    is_sized_by_a_sheet = any(blank.part == "sides" for formula in formulas for blank in formula.blanks)
    largest = max(20 * is_sized_by_a_sheet, *(group.sides for group in groups))
    reach = max(sum(group.count * group.sides for group in formula.groups) for formula in formulas)
    difficulties = range(_LOWEST_DIFFICULTY, min(max(reach, largest), 100) + _USUAL_DIFFICULTIES + 1)
    found: dict[str, Entries] = {
        "difficulty": (*_in_words(difficulties), *_signed(range(1, 9))),
        "fewer": _taken_off(max(_USUAL_FACES, largest // 2)),
        "result": tuple({name: name for rule in own for name in rule.names if name not in BANDS}.items()),
    }
    if largest > _USUAL_FACES:
        found["face"] = _in_words(range(largest + 1))
        found["signed"] = _signed(range(-largest // 2, largest // 2 + 1))
    return found | fate_faces(formulas)


def fate_faces(formulas: Iterable[Formula]) -> dict[str, Entries]:
    has_any = any(group.fate for formula in formulas for group in formula.groups)
    return {"fate_face": (("minus", 1), ("blank", 2), ("plus", 3))} if has_any else {}


@cache
def _in_words(numbers: range) -> Entries:
    return tuple((in_words(one), one) for one in numbers)


@cache
def _signed(numbers: range) -> Entries:
    return tuple((f"{'plus ' * (one >= 0)}{in_words(one)}", one) for one in numbers)


@cache
def _taken_off(most: int) -> Entries:
    """For "take five off", where the verb gives the sign."""
    return tuple((in_words(one), -one) for one in range(1, most + 1))
