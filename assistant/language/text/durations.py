"""Lengths of time as people say them: "a minute and a half", "one point five minutes", "half an hour"."""

from collections.abc import Sequence
from fractions import Fraction

from assistant.language.text.numbers import read_number, word_at

_UNITS = {
    **dict.fromkeys(("hour", "hours", "hr", "hrs", "h"), 3600),
    **dict.fromkeys(("minute", "minutes", "min", "mins", "m"), 60),
    **dict.fromkeys(("second", "seconds", "sec", "secs", "s"), 1),
}
_AMOUNTS = {
    **dict.fromkeys((("half", "a"), ("half", "an"), ("a", "half"), ("half",)), Fraction(1, 2)),
    ("quarter", "of", "an"): Fraction(1, 4),
    **dict.fromkeys((("couple", "of"), ("couple",)), Fraction(2)),
}
_ONE = ("a", "an", "another")
_BEFORE_UNIT = ("more", "extra", "full", "whole")
_AND_A_HALF = ("and", "a", "half")


def read_duration(words: Sequence[str], start: int) -> tuple[dict[str, int], int] | None:
    """The slots `minutes` and `seconds`, and where the words end. A minus before it makes it negative."""
    sign = -1 if words[start] in ("minus", "negative") else 1
    total, end, unit, in_minutes = Fraction(0), start + (sign < 0), 0, False
    while part := _part(words, end + (bool(unit) and word_at(words, end) == "and"), unit):
        amount, unit, end = part
        total, in_minutes = total + amount * unit, in_minutes or unit > 1
    if not unit:
        return None
    minutes, seconds = divmod(round(total), 60) if in_minutes else (0, round(total))
    slots = {name: sign * value for name, value in (("minutes", minutes), ("seconds", seconds)) if value}
    return slots or {"seconds": 0}, end


def _part(words: Sequence[str], start: int, larger: int) -> tuple[Fraction, int, int] | None:
    """An amount and its unit, which must be smaller than the part's before it."""
    found = _amount(words, start)
    if found is None or larger == 1:
        return None
    amount, end = found
    at_unit = end + (word_at(words, end) in _BEFORE_UNIT)
    unit = _UNITS.get(word_at(words, at_unit), 0)
    if unit == 1 and words[start] in _ONE:
        return None  # "Give me a second" asks for a pause.
    if unit and (not larger or unit < larger):
        return amount, unit, at_unit + 1
    if larger and not unit and amount == Fraction(1, 2):  # "A minute and a half".
        return amount * 60, larger // 60, end
    if larger and not unit and 5 <= amount < 60:  # "One minute fifteen".
        return amount, larger // 60, end
    return None


def _amount(words: Sequence[str], start: int) -> tuple[Fraction, int] | None:
    for said, amount in _AMOUNTS.items():
        if tuple(words[start : start + len(said)]) == said:
            return amount, start + len(said)
    number = read_number(words, start)
    if number is None:
        return (Fraction(1), start + 1) if word_at(words, start) in _ONE else None
    amount, end = Fraction(number[0]), number[1]
    if tuple(words[end : end + 3]) == _AND_A_HALF:
        return amount + Fraction(1, 2), end + 3
    if word_at(words, end) == "point":
        digits, after = "", end + 1
        while decimals := read_number(words, after):
            digits, after = digits + str(decimals[0]), decimals[1]
        if digits:
            return amount + Fraction(f"0.{digits}"), after
    return amount, end
