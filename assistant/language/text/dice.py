"""Dice expressions as they are said or typed: "two d six plus one", "1d20+1d4", "4d6kh3", "a d20 with advantage"."""

from collections.abc import Sequence
from typing import Any

from assistant.language.text.numbers import read_number, word_at

_SIGNS = {"plus": 1, "and": 1, "add": 1, "minus": -1, "less": -1, "subtract": -1}
_BEST = ("kh", "k", "keep highest", "keep best", "keep top", "keep", "take highest", "take best")
_WORST = ("kl", "keep lowest", "keep worst", "take lowest", "take worst")
_KEEPING = dict.fromkeys(_BEST, "highest") | dict.fromkeys(_WORST, "lowest")
_DROPPING = dict.fromkeys(("dl", "drop lowest", "drop worst"), "highest") | {"dh": "lowest", "drop highest": "lowest"}
_EDGES = {"advantage": "highest", "adv": "highest", "disadvantage": "lowest"}
_SIDED = ("sided", "sider", "siders")
_PASSED_OVER = ("and", "the", "with", "at", "a")
_VERBS = {"keeping": "keep", "dropping": "drop", "taking": "take"}


def read_dice(words: Sequence[str], start: int) -> tuple[dict[str, Any], int] | None:
    """The first dice as `count`, `sides` and `highest` or `lowest` to keep; then `modifier`, and `more` dice."""
    first = _dice(words, start)
    if first is None:
        return None
    slots, end = first
    latest = slots
    while end < len(words):
        at = end + (words[end] == "and" and word_at(words, end + 1) in _SIGNS)
        sign = _SIGNS.get(words[at], 0)
        if kept := _keeping(words, end, latest):
            end = kept
        elif sign and (more := _dice(words, at + 1)):
            latest, end = more[0] | ({"sign": sign} if sign < 0 else {}), more[1]
            slots.setdefault("more", []).append(latest)
        elif sign and words[at] != "and" and (number := read_number(words, at + 1)):
            slots["modifier"], end = slots.get("modifier", 0) + sign * number[0], number[1]
        else:
            break
    return slots, end


def _dice(words: Sequence[str], start: int) -> tuple[dict[str, Any], int] | None:
    slots: dict[str, Any] = {}
    at = start + (word_at(words, start) in ("a", "an"))
    is_a_pair = word_at(words, at) in ("couple", "pair") and word_at(words, at + 1) == "of"
    count = (2, at + 2) if is_a_pair else read_number(words, at)
    if count and word_at(words, count[1]) not in _SIDED:
        slots["count"], at = count
    if word_at(words, at) in ("d", "dee") and (sides := read_number(_singular(words, at + 1), 0)):
        return slots | {"sides": sides[0]}, at + 1 + sides[1]
    if (sides := read_number(words, at)) and word_at(words, sides[1]) in _SIDED:
        return slots | {"sides": sides[0]}, sides[1] + 1 + (word_at(words, sides[1] + 1) in ("die", "dice"))
    if word_at(words, at) in ("die", "dice") and at > start:
        return slots | {"sides": 6}, at + 1
    return None


def _singular(words: Sequence[str], start: int) -> list[str]:
    """For "two d sixes" and "three d tens"."""
    word = word_at(words, start)
    return [{"sixes": "six", "twenties": "twenty"}.get(word, word.removesuffix("s")), *words[start + 1 : start + 4]]


def _keeping(words: Sequence[str], start: int, dice: dict[str, Any]) -> int:
    """Note which of the dice count, if the words say so. Gives where they end, or 0."""
    count = dice.get("count", 1)
    places = [at for at in range(start, min(start + 6, len(words))) if words[at] not in _PASSED_OVER]
    said = [_VERBS.get(words[at], words[at]) for at in places]
    if not said or dice.keys() & {"highest", "lowest"}:
        return 0
    if said[0] in _EDGES:
        dice |= {"count": count + 1, _EDGES[said[0]]: count}
        return places[0] + 1
    for length in (2, 1):
        name = " ".join(said[:length])
        if len(said) >= length and (name in _KEEPING or name in _DROPPING):
            number, end = read_number(words, places[length - 1] + 1) or (1, places[length - 1] + 1)
            if name in _DROPPING:
                dice[_DROPPING[name]] = count - number
            elif name == "keep" and f"keep {word_at(words, end)}" in _KEEPING:  # "Keep the three lowest".
                dice[_KEEPING[f"keep {words[end]}"]], end = number, end + 1
            else:
                dice[_KEEPING[name]] = number
            return end
    return 0
