"""Reading a slot's value from the words at a place."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from assistant.language.grammar.book import Entries
from assistant.language.text import english
from assistant.language.text.dice import read_dice, read_fate_faces
from assistant.language.text.durations import read_duration
from assistant.language.text.numbers import NUMBER_WORDS, ORDINALS, is_inside_a_number, read_number
from assistant.language.text.sounds import name_likeness
from assistant.language.text.words import UNKNOWN, plain_words

DICTATED = ("text", "names")
BUILT_IN = (
    *DICTATED,
    "anything",
    "dice",
    "duration",
    "faces",
    "fate_faces",
    "label",
    "ordinal",
    "player",
    "players",
    "two_or_more",
)
# A value, where its words end, and whether it was only matched by sound, or as "I".
SlotValue = tuple[Any, int, bool]

_LONGEST_GAP, _LONGEST_LABEL, _LONGEST_VALUE, _LONGEST_LIST = 6, 3, 40, 16
_ALIKE_NAME = 0.85
_SHORTEST_NAME_BY_SOUND = 5
_WILD_NUMBER = 20
_SIGNS = {"plus": 1, "minus": -1, "negative": -1}
_ADD_UP = ("modifier",)
_NAMED_ROLLS = {"snake eyes": ("two", "ones"), "boxcars": ("two", "sixes")}
_NO_LABEL = english.NO_LABEL | NUMBER_WORDS | {UNKNOWN}
_READERS = {"duration": read_duration, "dice": read_dice, "fate_faces": read_fate_faces}


class SlotReader:
    def __init__(self, ranges: Mapping[str, range], lists: Mapping[str, Entries], speaker: str = "") -> None:
        self._ranges, self._speaker = ranges, speaker
        self._lists: dict[str, dict[str, list[tuple[tuple[str, ...], Any]]]] = {}
        for name, entries in lists.items():
            by_first_word = self._lists[name] = {}
            for said, value in entries:
                if words := plain_words(said):
                    by_first_word.setdefault(words[0], []).append((words, value))
                    if name == "player":  # "Alices sheet", typed without its apostrophe.
                        owned = (*words[:-1], words[-1] + "s")
                        by_first_word.setdefault(owned[0], []).append((owned, value))
        names = [(plain_words(said), value) for said, value in lists.get("player", ())]
        self._names = [(words, value) for words, value in names if _may_be_misheard(words)]
        self._by_sound: dict[tuple[str, ...], Any] = {}

    def read(
        self, source: str, words: Sequence[str], start: int, by_sound: bool = True, is_called: bool = False
    ) -> Iterator[SlotValue]:
        if start >= len(words) or (words[start] in NUMBER_WORDS and is_inside_a_number(words, start)):
            return
        if source in self._ranges:
            yield from self._number(source, words, start, is_called)
        elif source == "fate_faces" and "fate_face" not in self._lists:
            return
        elif source in _READERS:
            if found := _READERS[source](words[start : start + _LONGEST_VALUE], 0):
                yield tuple(found[0].items()), start + found[1], False
        elif source == "ordinal":
            if words[start] in ORDINALS:
                yield ORDINALS[words[start]], start + 1, False
        elif source == "faces":
            yield from self._several("face", words, start, by_sound)
        elif source in ("players", "two_or_more"):
            fewest = 1 if source == "players" else 2
            yield from (one for one in self._several("player", words, start, by_sound) if len(one[0]) >= fewest)
        elif source == "label":
            label = list(takewhile(lambda word: word not in _NO_LABEL, words[start : start + _LONGEST_LABEL]))
            yield from ((" ".join(label[:end]), start + end, False) for end in range(1, len(label) + 1))
        elif source == "anything":
            yield from ((None, end, True) for end in range(start, min(start + _LONGEST_GAP, len(words)) + 1))
        else:
            yield from self._listed(source, words, start, by_sound)

    def _number(self, source: str, words: Sequence[str], start: int, is_called: bool) -> Iterator[SlotValue]:
        allowed = self._ranges[source]
        sign = _SIGNS.get(words[start]) if allowed[0] < 0 else None
        if source == "signed" and sign is None:
            return
        # A number a little out of range is a slip, and is refused. In talk, one far out is story.
        found = read_number(words, start + bool(sign))
        if found and (is_called or found[0] <= max(_WILD_NUMBER, 10 * allowed[-1])):
            yield found[0] * (sign or 1), found[1], False
            # "Three fifty".
            rest = read_number(words, found[1]) if 0 < 100 * found[0] < allowed[-1] else None
            if rest and 20 <= rest[0] < 100 and "minute" not in words[rest[1] : rest[1] + 1]:
                yield 100 * found[0] + rest[0], rest[1], False

    def _listed(self, source: str, words: Sequence[str], start: int, by_sound: bool) -> Iterator[SlotValue]:
        entries = self._lists.get(source, {}).get(words[start], [])
        if not (entries or source == "player"):
            return
        if source == "player" and words[start] in english.FIRST_PERSON and not entries:
            yield from [(self._speaker, start + 1, True)] if self._speaker else []
            return
        exact = [(said, value) for said, value in entries if tuple(words[start : start + len(said)]) == said]
        yield from ((value, start + len(said), False) for said, value in exact)
        if source == "player" and by_sound and not exact:
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                if words[end - 1] in self._lists.get(source, {}):
                    break  # A name as it is spelt begins there.
                if words[end - 1] not in english.JOINERS and (name := self._name_by_sound(tuple(words[start:end]))):
                    yield name, end, True

    def _name_by_sound(self, heard: tuple[str, ...]) -> Any:
        if heard not in self._by_sound:
            if len(self._by_sound) > 20_000:
                self._by_sound.clear()
            scores = [(name_likeness(words, heard), value) for words, value in self._names if UNKNOWN not in heard]
            score, value = max(scores, default=(0, None))
            self._by_sound[heard] = value if score >= _ALIKE_NAME else None
        return self._by_sound[heard]

    def _several(self, source: str, words: Sequence[str], start: int, by_sound: bool) -> Iterator[SlotValue]:
        values: list[Any] = []
        guessed = False
        while len(values) < _LONGEST_LIST:
            joiners = ("and", "then", "a", "an", "the", "another") if source == "face" else ("and",)
            while values and start < len(words) and words[start] in joiners:
                start += 1
            if source == "face" and (alike := _dice_alike(words[start : start + 3])):
                values, start = values + alike[0], start + alike[1]
                yield values, start, guessed
                continue
            readings = list(self.read(source, words, start, by_sound))
            if not readings:
                break
            value, start, misheard = max(readings, key=lambda reading: (not reading[2], reading[1]))
            if source == "player" and value in values:
                break
            values, guessed = [*values, value], guessed or misheard
            yield values, start, guessed


def _may_be_misheard(name: Sequence[str]) -> bool:
    return len("".join(name)) >= _SHORTEST_NAME_BY_SOUND and NUMBER_WORDS.isdisjoint(name)


def _dice_alike(words: Sequence[str]) -> tuple[list[int], int] | None:
    """The faces of "double six", "three fours" or "snake eyes", and how many words that takes."""
    length = 3 if tuple(words[:2]) == ("pair", "of") else 1 if "boxcars" in words[:1] else 2
    if len(words) < length:
        return None
    how_many, faces = _NAMED_ROLLS.get(" ".join(words[:length]), (words[0], words[length - 1]))
    if how_many in ("double", "pair"):
        how_many, faces = "two", f"{faces.removesuffix('s')}s"
    count = read_number([how_many], 0)
    face = read_number([faces.removesuffix("s").replace("sixe", "six")], 0) if faces.endswith("s") else None
    return ([face[0]] * count[0], length) if count and face and count[0] <= _WILD_NUMBER else None


def combined(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """Modifiers add up; any other slot takes the later value."""
    sums = {name: earlier[name] + later[name] for name in _ADD_UP if name in earlier and name in later}
    return {**earlier, **later, **sums}


def clash(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> list[str]:
    """The slots that are given two values."""
    return [name for name in later if name not in _ADD_UP and earlier.get(name, later[name]) != later[name]]
