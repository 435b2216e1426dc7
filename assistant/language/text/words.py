"""Splitting a line into plain words, so that case, punctuation, accents and digits never matter."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from assistant.language.text.numbers import in_words

UNKNOWN = "[unk]"
_APOSTROPHES = "'’‘ʼ`´"
_DASHES = "-−–—‐‑‒"
_AFTER_DICE = "|".join(rf"(?<=[dD]\d{{{digits}}}{space})" for digits in (1, 2, 3) for space in ("", " "))
_WORD = re.compile(
    r"\[unk\]|\+(?=\s?d?\d)|(?<=\d)\+|\d{1,2}:\d\d(?![\d:])|\d\.\d{1,2}(?![\d.])|\d+"
    # A dash is a minus before a number, unless it joins that to a word or a number. After dice it always is.
    rf"|(?<![\w-])[{_DASHES}](?=\d)|(?<=[^\W\d])[–−](?=\d)|(?:{_AFTER_DICE})[{_DASHES}](?=\s?d?\d)"
    rf"|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|[{_APOSTROPHES}](?=[^\W\d_]))*"
)
_SPELT_OUT = {
    "im": "i am", "ill": "i will", "ive": "i have", "id": "i would", "we'll": "we will", "we're": "we are",
    "cant": "can not", "cannot": "can not", "wont": "will not", "dont": "do not", "doesnt": "does not",
    "didnt": "did not", "isnt": "is not", "wasnt": "was not", "couldnt": "could not", "wouldnt": "would not",
    "shouldnt": "should not", "shant": "shall not", "havent": "have not", "hadnt": "had not", "arent": "are not",
    "whats": "what is", "thats": "that is", "whos": "who is", "wheres": "where is", "hows": "how is",
    "it's": "it is", "lets": "let us", "daresay": "dare say", "xp": "x p", "ok": "okay", "dr": "doctor",
    "mr": "mister", "latchkey": "latch key", "latchkeys": "latch keys", "hourglass": "hour glass",
    "cliffhanger": "cliff hanger", "setup": "set up", "halffull": "half full", "everybody": "everyone",
    "gonna": "going to", "wanna": "want to", "gotta": "got to", "gimme": "give me", "lemme": "let me",
    "youre": "you are", "theyre": "they are", "weve": "we have", "youve": "you have", "theyve": "they have",
    "youll": "you will", "she'll": "she will", "he'll": "he will", "theyll": "they will", "itll": "it will",
    "thatll": "that will", "we'd": "we would", "she'd": "she would", "hed": "he would", "youd": "you would",
    "shouldve": "should have", "hasnt": "has not", "werent": "were not", "aint": "is not", "theres": "there is",
    "thatd": "that would", "itd": "it would", "whod": "who would", "theyd": "they would", "whatd": "what did",
    "whered": "where did", "howd": "how did", "whatre": "what are", "whatve": "what have", "whatll": "what will",
    "neednt": "need not", "mustnt": "must not", "couldve": "could have", "wouldve": "would have",
    "anybody": "anyone", "somebody": "someone", "em": "them", "ya": "you", "yall": "you all",
    "+": "plus", **dict.fromkeys(_DASHES, "minus"),
}  # fmt: skip
_LONGEST_NUMBER = 6
# Persian and the Indic scripts spell with these.
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    # Where it stands in the line, so that dictated text keeps its own spelling.
    start: int = 0
    end: int = 0
    # The break before it: 0 for none, 1 for a comma, 2 for a full stop or a pause.
    gap: int = 0
    # It ended in "'s", which may stand for "is".
    contracted: bool = False


@lru_cache(maxsize=20_000)
def _plain(raw: str) -> tuple[str, ...]:
    if raw.isdecimal():
        spoken = in_words(int(raw)) if len(raw) <= _LONGEST_NUMBER else raw
        return tuple(spoken.replace("-", " ").split())
    if raw[0].isdecimal() and ":" in raw:
        minutes, seconds = raw.split(":")
        return (*_plain(minutes), "minutes", *_plain(seconds), "seconds")
    if raw[0].isdecimal():
        return (*_plain(raw[0]), "point", *(word for digit in raw[2:] for word in _plain(digit)))
    word = "".join(c for c in unicodedata.normalize("NFKD", raw).casefold() if not unicodedata.combining(c))
    word = re.sub(f"[{_APOSTROPHES}]", "'", word)
    spelt = _SPELT_OUT.get(word) or _SPELT_OUT.get(word.replace("'", "")) or _SPELT_OUT.get(word.removesuffix("'s"))
    return tuple((spelt or word.removesuffix("'s").replace("'", "")).split())


def split_words(line: str) -> list[Word]:
    words: list[Word] = []
    previous_end = 0
    for found in _WORD.finditer(line):
        between = line[previous_end : found.start()]
        gap = 2 if re.search(r"[.!?;…\n]", between) else 1 if re.search(r"[,:—–]", between) else 0
        contracted = found.group()[-1] in "sS" and not set(found.group()[-2:]).isdisjoint(_APOSTROPHES)
        for text in _plain(found.group()):
            words.append(Word(text, found.start(), found.end(), gap, contracted))
            gap = 0
        previous_end = found.end()
    return words


@lru_cache(maxsize=20_000)
def plain_words(line: str) -> tuple[str, ...]:
    return tuple(word.text for word in split_words(line))


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def written_words(line: str) -> list[str]:
    """In small letters and with their apostrophes, as a recogniser knows them."""
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", re.sub(f"[{_APOSTROPHES}]", "'", line.lower()))


def printable(text: str) -> str:
    """Without control characters, and with every kind of space as a plain one."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " * c.isspace() for c in text)
