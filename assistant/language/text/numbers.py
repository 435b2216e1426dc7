"""Numbers as words, both ways."""

from collections.abc import Sequence
from functools import partial

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_FROM_TWENTY = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL, _TENS = _BELOW_TWENTY.split(), dict(zip(range(20, 100, 10), _FROM_TWENTY.split(), strict=True))
_VALUES = {word: value for value, word in (*enumerate(_SMALL), *_TENS.items())}
NUMBER_WORDS = frozenset((*_VALUES, "hundred", "thousand"))
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = {word: place for place, word in enumerate(_ORDINALS.split(), 1)}


def in_words(number: int) -> str:
    if number < 0:
        return f"minus {in_words(-number)}"
    if number < 20:
        return _SMALL[number]
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            many, rest = divmod(number, size)
            return f"{in_words(many)} {name}" + (f" {in_words(rest)}" if rest else "")
    tens, units = divmod(number, 10)
    return _TENS[10 * tens] + (f"-{_SMALL[units]}" if units else "")


def word_at(words: Sequence[str], index: int) -> str:
    return words[index] if index < len(words) else ""


def read_number(words: Sequence[str], start: int) -> tuple[int, int] | None:
    """The longest number that begins at `start`, and where it ends."""

    at = partial(word_at, words)

    if at(start) == "a" and at(start + 1) == "hundred":
        value, end = 1, start + 1
    elif at(start) in _VALUES:
        value, end = _VALUES[at(start)], start + 1
        if value >= 20 and 0 < _VALUES.get(at(end), 0) < 10:
            value, end = value + _VALUES[at(end)], end + 1
    else:
        return None
    if at(end) in ("hundred", "thousand"):
        size = 100 if at(end) == "hundred" else 1000
        value, end = value * size, end + 1
        after = end + (at(end) == "and")
        rest = read_number(words[after : after + 5], 0) if at(end + 2) != "thousand" else None
        if rest and 0 < rest[0] < size:
            value, end = value + rest[0], after + rest[1]
    return value, end


def is_inside_a_number(words: Sequence[str], at: int) -> bool:
    """As "one" is in "a thousand and one"."""
    earlier = (read_number(words, start) for start in range(max(0, at - 3), at))
    return any(found and found[1] > at for found in earlier)
