"""Splitting a line into plain words, so that case, punctuation, accents and digits never matter."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.language.text import english
from assistant.language.text.numbers import in_words

UNKNOWN = "[unk]"
APOSTROPHES = "'’‘ʼ`´"
_DASHES = "-−–—‐‑‒"
_AFTER_DICE = "|".join(
    f"(?<={end}{space})"
    for end in (*(rf"[dDkKhHlL<>=]\d{{{digits}}}" for digits in (1, 2, 3)), r"[\d ][dD][fF%]", r"\d!", r"\d[kK][hHlL]")
    for space in ("", " ")
)
_WORD = re.compile(
    r"\[unk\]|\+(?=\s?[dD]?\d)|(?<=\d)\+|[*×](?=\s?d?\d)|\d{1,2}:\d\d(?![\d:])|\d\.\d{1,2}(?![\d.])"
    r"|(?<![\d,])\d{1,3},\d{3}(?![\d,]*\d)|\d+"
    # A dash is a minus before a number, unless it joins that to a word or a number. After dice it always is.
    rf"|(?<![\w-])[{_DASHES}](?=\d)|(?<=[^\W\d])[–−](?=\d)|(?=[{_DASHES}])(?:{_AFTER_DICE}).(?=\s?d?\d)"
    # These signs are words only in a dice expression.
    r"|(?=!)(?:(?<=[dD]\d)|(?<=[dD]\d\d)|(?<=[dD]1\d\d))!!?|(?<=[dD])%|(?:[<>]=?|[≤≥]|(?<=cs)=)(?= ?\d)"
    rf"|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|[{APOSTROPHES}](?=[^\W\d_]))*"
)
_SIGNS = {"+": "plus", "*": "times", "×": "times", "!": "exploding", "!!": "exploding", "%": "percent"}
_SPELT_OUT = english.SPELT_OUT | _SIGNS | {"≤": "<=", "≥": ">="} | dict.fromkeys(_DASHES, "minus")
_FULL_STOPS, _COMMAS = frozenset(".!?;…\n"), frozenset(",:—–")
_LONGEST_NUMBER = 6
# Persian and the Indic scripts spell with these.
_JOINERS = "\u200c\u200d"


class Word(NamedTuple):
    text: str
    # Where it stands in the line, so that dictated text keeps its own spelling.
    start: int = 0
    end: int = 0
    # The break before it: 0 for none, 1 for a comma, 2 for a full stop or a pause.
    gap: int = 0
    # It ended in "'s", which may stand for "is".
    contracted: bool = False
    # It was written as another word that sounds the same.
    by_sound: bool = False


@lru_cache(maxsize=3000)
def _plain(raw: str) -> tuple[str, ...]:
    raw = raw.replace(",", "")
    if raw.isdecimal():
        spoken = in_words(int(raw)) if len(raw) <= _LONGEST_NUMBER else raw
        return tuple(spoken.replace("-", " ").split())
    if raw[0].isdecimal() and ":" in raw:
        minutes, seconds = raw.split(":")
        return (*_plain(minutes), "minutes", *_plain(seconds), "seconds")
    if raw[0].isdecimal():
        return (*_plain(raw[0]), "point", *(word for digit in raw[2:] for word in _plain(digit)))
    word = "".join(c for c in unicodedata.normalize("NFKD", raw).casefold() if not unicodedata.combining(c))
    word = re.sub(f"[{APOSTROPHES}]", "'", word)
    spelt = _SPELT_OUT.get(word) or _SPELT_OUT.get(word.replace("'", "")) or _SPELT_OUT.get(word.removesuffix("'s"))
    return tuple((spelt or word.removesuffix("'s").replace("'", "")).split())


@lru_cache(maxsize=4)
def split_words(line: str) -> Sequence[Word]:
    words: list[Word] = []
    previous_end = 0
    for found in _WORD.finditer(line):
        raw, (start, end) = found.group(), found.span()
        between, previous_end = line[previous_end:start], end
        gap = 2 if _FULL_STOPS.intersection(between) else 1 if _COMMAS.intersection(between) else 0
        contracted = raw[-1] in "sS" and len(raw) > 1 and raw[-2] in APOSTROPHES
        for text in _plain(raw):
            words.append(Word(text, start, end, gap, contracted))
            gap = 0
    return words


@lru_cache(maxsize=4000)
def plain_words(line: str) -> tuple[str, ...]:
    return tuple(word.text for word in split_words(line))


def without_possessive(text: str) -> str:
    return re.sub(r"['’]s$", "", text)


def printable(text: str) -> str:
    """Without control characters, and with every kind of space as a plain one."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _JOINERS else " " * c.isspace() for c in text)
