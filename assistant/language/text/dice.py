"""Dice expressions as they are said or typed: "two d six plus one", "4d6kh3", "4dF", "5d6cs>=5", "3d6!", "d%"."""

from collections.abc import Sequence
from typing import Any

from assistant.language.text.numbers import read_number, word_at

Dice = dict[str, Any]

_SIGNS = {"plus": 1, "and": 1, "add": 1, "minus": -1, "less": -1, "subtract": -1}
_BEST = ("kh", "k", "keep highest", "keep best", "keep top", "keep", "take highest", "take best")
_WORST = ("kl", "keep lowest", "keep worst", "take lowest", "take worst")
_KEEPING = dict.fromkeys(_BEST, "highest") | dict.fromkeys(_WORST, "lowest")
_DROPPING = dict.fromkeys(("dl", "drop lowest", "drop worst"), "highest") | {"dh": "lowest", "drop highest": "lowest"}
_EDGES = {"advantage": "highest", "adv": "highest", "disadvantage": "lowest"}
_SIDED = ("sided", "sider", "siders")
_PASSED_OVER = ("and", "the", "with", "at", "a")
_VERBS = {"keeping": "keep", "dropping": "drop", "taking": "take"}
_FATE, _PERCENTILE = {"sides": 3, "fate": True}, {"sides": 100}
_BY_NAME = {
    **dict.fromkeys(("df", "d f", "d eff", "dee eff", "d fate", "d fudge"), _FATE),
    **{f"{name} {die}": _FATE for name in ("fate", "fudge") for die in ("die", "dice")},
    **dict.fromkeys(("percentile die", "percentile dice", "percentile", "percentiles", "d percent"), _PERCENTILE),
}
_USUAL_FATE_DICE = 4
_EXPLODING = ("exploding", "explode", "explodes", "exploded", "acing", "x")
_COUNTING = ("cs", "count", "counting", "successes", "hits")
_BEFORE_FACES = ("successes", "hits", "on", "of", "at", "are", "the", "a", "an", "any", "all", "every", "each")
# Each gives the lowest and the highest face, as steps from the one that is named.
_BEFORE_A_FACE = {
    **dict.fromkeys((">=", "least"), (0, None)),
    **dict.fromkeys((">", "over", "above"), (1, None)),
    **dict.fromkeys(("<=", "most"), (None, 0)),
    **dict.fromkeys(("<", "under", "below"), (None, -1)),
    "=": (0, 0),
}
_UPWARDS, _DOWNWARDS = ("more", "higher", "better", "up", "above", "over"), ("less", "lower", "under", "below")
_FATE_FACES = {
    **dict.fromkeys(("minus", "minuses", "negative", "negatives"), 1),
    **dict.fromkeys(("blank", "blanks", "zero", "zeros", "zeroes", "nothing"), 2),
    **dict.fromkeys(("plus", "pluses", "plusses", "positive", "positives"), 3),
}
_MOST_ALIKE = 12


def read_dice(words: Sequence[str], start: int) -> tuple[Dice, int] | None:
    """The first dice, as the fields of a group; then `modifier`, and `more` dice."""
    first = _dice(words, start)
    if first is None:
        return None
    slots, end = first
    latest = slots
    while end < len(words):
        at = end + (words[end] == "and" and word_at(words, end + 1) in _SIGNS)
        sign = _SIGNS.get(words[at], 0)
        if past := _keeping(words, end, latest) or _exploding(words, end, latest) or _counting(words, end, latest):
            end = past
        elif sign and (more := _dice(words, at + 1)):
            latest, end = more[0] | ({"sign": sign} if sign < 0 else {}), more[1]
            slots.setdefault("more", []).append(latest)
        elif sign and words[at] != "and" and (number := read_number(words, at + 1)):
            slots["modifier"], end = slots.get("modifier", 0) + sign * number[0], number[1]
        else:
            break
    return slots, end


def _dice(words: Sequence[str], start: int) -> tuple[Dice, int] | None:
    slots: Dice = {}
    at = start + (word_at(words, start) in ("a", "an"))
    is_a_pair = word_at(words, at) in ("couple", "pair") and word_at(words, at + 1) == "of"
    count = (2, at + 2) if is_a_pair else read_number(words, at)
    if count and word_at(words, count[1]) not in _SIDED:
        slots["count"], at = count
    if word_at(words, at) == "exploding":
        slots["explodes"], at = True, at + 1
    for length in (2, 1):
        if (name := " ".join(words[at : at + length])) in _BY_NAME and at + length <= len(words):
            is_a_set = _BY_NAME[name] is _FATE and name.endswith("dice")
            return ({"count": _USUAL_FATE_DICE} if is_a_set else {}) | slots | _BY_NAME[name], at + length
    if word_at(words, at) in ("d", "dee") and (sides := _face(words, at + 1)):
        return slots | {"sides": sides[0]}, sides[1]
    if (sides := read_number(words, at)) and word_at(words, sides[1]) in _SIDED:
        return slots | {"sides": sides[0]}, sides[1] + 1 + (word_at(words, sides[1] + 1) in ("die", "dice"))
    if word_at(words, at) in ("die", "dice") and at > start:
        return slots | {"sides": 6}, at + 1
    return None


def _face(words: Sequence[str], start: int) -> tuple[int, int] | None:
    """Also in the plural, for "two d sixes" and "count the tens". A typed "10s" is two words."""
    word = word_at(words, start)
    singular = {"sixes": "six", "twenties": "twenty"}.get(word, word.removesuffix("s"))
    found = read_number([singular, *words[start + 1 : start + 4]], 0)
    return found and (found[0], start + found[1] + (word_at(words, start + found[1]) == "s"))


def _keeping(words: Sequence[str], start: int, dice: Dice) -> int:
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


def _past(words: Sequence[str], start: int, passed: Sequence[str]) -> int:
    return next((at for at in range(start, len(words)) if words[at] not in passed), len(words))


def _exploding(words: Sequence[str], start: int, dice: Dice) -> int:
    at = _past(words, start, _PASSED_OVER)
    named_first = _face(words, at)  # "Sixes explode".
    at = named_first[1] if named_first and named_first[0] == dice["sides"] else at
    # "1d6 x 10" multiplies.
    is_another_x = word_at(words, at) == "x" and (read_number(words, at + 1) or word_at(words, at + 1) == "p")
    if word_at(words, at) not in _EXPLODING or is_another_x or "explodes" in dice:
        return 0
    lowest, highest, end = _faces(words, at + 1) or (dice["sides"], None, at + 1)
    if lowest is None or (highest not in (None, dice["sides"])):
        return 0
    dice |= {"explodes": True} | ({} if lowest == dice["sides"] else {"explodes_from": lowest})
    return end


def _counting(words: Sequence[str], start: int, dice: Dice) -> int:
    at = _past(words, start, _PASSED_OVER)
    is_a_symbol = word_at(words, at) in _BEFORE_A_FACE and not words[at].isalpha()
    found = _faces(words, at + (not is_a_symbol)) if is_a_symbol or word_at(words, at) in _COUNTING else None
    if found is None or dice.keys() & {"at_least", "at_most"}:
        return 0
    lowest, highest, end = found
    # "Successes on a five" takes the sixes too.
    is_open = highest == dice["sides"] or ("on" in words[at:end] and lowest == highest)
    highest = None if is_open and lowest is not None else highest
    dice |= {name: face for name, face in (("at_least", lowest), ("at_most", highest)) if face is not None}
    is_named_after = word_at(words, end) == "as" and word_at(words, end + 1) in _COUNTING
    return end + 2 * is_named_after


def _faces(words: Sequence[str], start: int) -> tuple[int | None, int | None, int] | None:
    """The lowest and the highest of "fives and sixes", "eight or more" or ">=5", and where the words end."""
    at = _past(words, start, _BEFORE_FACES)
    steps = _BEFORE_A_FACE.get(word_at(words, at))
    if (found := _face(words, at + bool(steps))) is None:
        return None
    face, end = found
    if steps:
        lowest, highest = (None if step is None else face + step for step in steps)
        return lowest, highest, end
    if word_at(words, end) == "plus" and not (read_number(words, end + 1) or _dice(words, end + 1)):
        return face, None, end + 1
    if word_at(words, end) in ("or", "and") and word_at(words, end + 1) in (*_UPWARDS, *_DOWNWARDS):
        return (face, None, end + 2) if words[end + 1] in _UPWARDS else (None, face, end + 2)
    last = face
    while (more := _face(words, _past(words, end, ("and", "or", "a")))) and more[0] == last + 1:
        last, end = more
    return face, last, end


def read_fate_faces(words: Sequence[str], start: int) -> tuple[dict[str, Any], int] | None:
    """Of real dice: "plus, plus, blank, minus", "two pluses and two blanks" or "plus one, zero, zero, minus one"."""
    faces: list[int] = []
    if word_at(words, start) in _FATE_FACES and read_number(words, start + 1) and not words[start + 2 :]:
        return None  # "Plus one" by itself is a bonus.
    end = at = start
    is_counted = word_at(words, start) not in _FATE_FACES
    while True:
        count, at = (1, at) if word_at(words, at) in _FATE_FACES else read_number(words, at) or (1, at)
        if word_at(words, at) not in _FATE_FACES or count > _MOST_ALIKE:
            return ({"faces": faces, "fate": True}, end) if faces else None
        faces += [_FATE_FACES[words[at]]] * count
        is_last = word_at(words, at + 2) not in _FATE_FACES
        end = at + 1 + (word_at(words, at + 1) == "one" and (is_last or not is_counted))
        at = _past(words, end, ("and", "then", "a", "another"))
