"""Spelling a phrase out as sentences, with values in their slots, for a recogniser that wants a list."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise, product

from assistant.language.book import Entries, Form, PhraseBook
from assistant.language.notation import Slot, Wording, expand, leaves
from assistant.language.numbers import in_words
from assistant.language.slots import DICTATED
from assistant.language.words import UNKNOWN, plain_words

_LISTS_OF_PLAYERS = ("players", "two_or_more")
_PAST_A_HUNDRED = (100, 101, 110, 120, 150, 180, 200, 250, 300, 350, 400, 450)


@dataclass(frozen=True)
class Pattern:
    form: Form
    wording: Wording


@lru_cache(maxsize=1000)
def patterns(book: PhraseBook, intent: str) -> list[Pattern]:
    forms = book.trees[intent].items()
    return [Pattern(form, wording) for form, trees in forms for tree in trees for wording in expand(tree) if wording]


def _numbers(allowed: range) -> list[str]:
    if allowed[0] < 0:
        return [f"plus {in_words(n)}" if n > 0 else in_words(n) for n in allowed if n]
    numbers = [n for n in allowed if n < 100 or n in _PAST_A_HUNDRED]
    return [in_words(number).replace("-", " ") for number in numbers]


def _spoken(said: str) -> str:
    """A list's entry as plain words. Apostrophes stay, since a recogniser knows "duke's" as a word."""
    return " ".join(
        word.lower() if re.fullmatch("[A-Za-z']+", word) else " ".join(plain_words(word)) for word in said.split()
    )


def choices(pattern: Pattern, book: PhraseBook, lists: Mapping[str, Entries]) -> list[list[str]]:
    """What may be said at each place in a pattern. Dictation, and names that we lack, are UNKNOWN."""

    def values(source: str) -> list[str]:
        if source in book.ranges:
            return _numbers(book.ranges[source])
        if source in (*DICTATED, "anything"):
            return [UNKNOWN]
        if source == "faces":
            faces = values("face")
            return faces + [f"{a}{joiner}{b}" for a, b in product(faces, faces) for joiner in (" ", " and ")]
        if source in _LISTS_OF_PLAYERS:
            names = values("player")
            own = [_spoken(name) for name in dict.fromkeys(value for _, value in lists.get("player", ()))]
            pairs = [f"{a} and {b}" for a, b in product(own, own) if a != b]
            rest = [f"{a}{joiner}{b}" for a, b in pairwise(names + names[:1]) for joiner in (" and ", " ")]
            return (
                pairs
                + (names if source == "players" else [])
                + rest
                + [f"{a} {b} and {c}" for a, b, c in zip(own, own[1:], own[2:], strict=False)]
            )
        return [_spoken(said) for said, _ in lists.get(source, book.lists.get(source, ()))]

    return [
        [f"{value}'s" if part.possessive else value for value in values(part.source)]
        if isinstance(part, Slot)
        else [part]
        for part in pattern.wording
        if isinstance(part, str | Slot)
    ]


def covering(places: list[list[str]]) -> Iterator[str]:
    """Few sentences, in which every choice appears at least once."""
    if all(places):
        for turn in range(max(map(len, places))):
            yield " ".join(place[turn % len(place)] for place in places)


def every(places: list[list[str]], most: int) -> Iterator[str]:
    return (" ".join(words) for words in islice(product(*places), most))


@lru_cache(maxsize=1000)
def sources(book: PhraseBook, intent: str) -> frozenset[str]:
    """The lists that a phrase draws on."""
    parts = (part for trees in book.trees[intent].values() for tree in trees for part in leaves(tree))
    return frozenset("player" if p.source in _LISTS_OF_PLAYERS else p.source for p in parts if isinstance(p, Slot))
