"""A table file's formula: a dice expression with blanks in braces, such as "{ability}d6kh1"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from assistant.files.table_file import plain_key, suggestion
from assistant.language.text.dice import read_dice
from assistant.language.text.words import split_words
from state_machine.commands import RollDice
from state_machine.formulas.formula import MODIFIER, Blank, DiceGroup, Formula

LONGEST_FORMULA = 100
_BLANK = r"\{[^{}]*\}(?: ?[*×] ?\d{1,2}(?!\d))?"
_AMOUNT = re.compile(rf"\((?:[-+ \d]|{_BLANK})+\)|{_BLANK}")
_TERM = re.compile(r" *([-+]?) *(?:(\d{1,4})|\{([^{}]*)\}(?: ?[*×] ?(\d+))?) *")
_FIELDS = ("count", "sides", "highest", "lowest", "explodes_from", "at_least", "at_most")
# No die has as many sides, so none of these is taken for a highest face.
_STAND_INS = range(111, 199, 2)


class BadFormula(Exception):
    """Its message follows the formula."""


def read(text: str, names: Sequence[str]) -> Formula:
    """Each amount is read as a number and as that number plus one. What changes is where the amount belongs."""
    if len(text) > LONGEST_FORMULA:
        raise BadFormula(f"is longer than {LONGEST_FORMULA} characters; shorten it")
    plain = re.sub("[−–—]", "-", text)
    amounts = [[*_terms(found[0].strip("()"), names)] for found in _AMOUNT.finditer(plain)]
    if re.search(r"[\d\0]\0|\0\d", _AMOUNT.sub("\0", plain)):
        raise BadFormula("has two numbers with nothing between them; put a plus or a minus there")
    formula = base = _with_numbers(plain, _STAND_INS)
    for place, terms in enumerate(amounts):
        raised = _with_numbers(plain, [one + (at == place) for at, one in enumerate(_STAND_INS)])
        for part, group, way in _changes(base, raised):
            constant = sum(times for name, times in terms if not name)
            blanks = [Blank(name, part, group, way * times) for name, times in terms if name]
            formula = _added_to(formula, part, group, way * (constant - _STAND_INS[place]))
            formula = replace(formula, blanks=[*formula.blanks, *blanks])
    return replace(formula, text=text)


def _terms(amount: str, names: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each name with how many times it counts. A plain number has no name."""
    known, terms = {plain_key(one): one for one in names}, list(_TERM.finditer(amount))
    if "".join(one[0] for one in terms) != amount or not all(one[1] for one in terms[1:]):
        raise BadFormula("has brackets that hold no plain sum, such as ({ability}+1)")
    for sign, number, name, times in (one.groups() for one in terms):
        if name is not None and plain_key(name) not in known:
            hint = suggestion(name.strip(), names) or f"; the names that it can use are {', '.join(names)}"
            raise BadFormula(f"names {{{name}}}, which is unknown{hint}")
        yield "" if name is None else known[plain_key(name)], int(f"{sign}{number or times or 1}")


def _with_numbers(text: str, numbers: Sequence[int]) -> Formula:
    given = iter(numbers)
    filled = re.sub(r"- ?(?=[\dd])", " minus ", _AMOUNT.sub(lambda _: str(next(given)), text), flags=re.IGNORECASE)
    words = split_words(filled)
    left = list(filled)
    for word in words:
        left[word.start : word.end] = " " * (word.end - word.start)
    if stray := "".join(left).strip(" ,-"):
        raise BadFormula(f'has the sign "{stray[0]}" where it means nothing')
    # Dice of our own open it, so that it may begin with a number or have no dice at all.
    said = [word.text for word in words]
    said = ["d", "two", *["plus"] * (said[:1] not in (["plus"], ["minus"])), *said]
    slots, end = read_dice(said, 0) or ({}, 0)
    if end < len(said):
        raise BadFormula('is no dice expression that I know; write one like "2d6+{ability}" or "{ability}d6kh1"')
    whole = msgspec.convert(slots, RollDice).formula
    return replace(whole, groups=whole.groups[1:])


def _changes(base: Formula, raised: Formula) -> Iterator[tuple[str, int, int]]:
    if raised.modifier != base.modifier:
        yield MODIFIER, 0, raised.modifier - base.modifier
    for at, (before, after) in enumerate(zip(base.groups, raised.groups, strict=True)):
        for part in _FIELDS:
            if getattr(before, part) != getattr(after, part):
                yield part, at, getattr(after, part) - getattr(before, part)


def _added_to(formula: Formula, part: str, group: int, number: int) -> Formula:
    if part == MODIFIER:
        return replace(formula, modifier=formula.modifier + number)
    groups: list[DiceGroup] = list(formula.groups)
    groups[group] = msgspec.structs.replace(groups[group], **{part: getattr(groups[group], part) + number})
    return replace(formula, groups=groups)
