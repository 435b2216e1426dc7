"""A rough spelling by sound, for telling how alike two runs of words are to the ear."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from rapidfuzz import fuzz

_TABLES = tomllib.loads(Path(__file__).with_name("sounds.toml").read_text("utf-8"))
_RULES = [(re.compile(pattern), sound) for pattern, sound in _TABLES["rules"]]


@lru_cache(maxsize=3000)
def _word_sound(word: str) -> str:
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return word


def sound_of(words: Iterable[str]) -> str:
    return re.sub(r"(.)\1", r"\1", "".join(map(_word_sound, words)).upper())


def sound_key(word: str) -> str:
    """The same for words that a recogniser can't tell apart: "role" and "roll", "metal" and "meddle"."""
    sound = re.sub("[aeiou]l$", "l", _word_sound(word)) if len(word) > 4 else _word_sound(word)
    is_long = bool(re.search("(oa(?!r)|o[^aeiour]e|oll|ow$)", word))
    return re.sub("(?i)(?<=[aeiou])t(?=[aeioul])", "d", sound).replace("O", "o") + ":" * is_long


def likeness(one: Iterable[str], other: Iterable[str]) -> float:
    """From 0 to 1."""
    return fuzz.ratio(sound_of(one), sound_of(other)) / 100


@lru_cache(maxsize=1000)
def readings_of_name(name: str) -> tuple[str, ...]:
    """Spellings for the ways that a name might be said, its own first."""
    readings = [name]
    for pattern, said in _TABLES["name_readings"]:
        readings += [re.sub(pattern, said, reading) for reading in readings[:8]]
        readings = list(dict.fromkeys(readings))
    return tuple(readings)


def _blurred(sound: str) -> str:
    return re.sub("[AEIOUY]+", "A", sound)


@lru_cache(maxsize=1000)
def _heard_sounds(words: tuple[str, ...]) -> tuple[str, str]:
    sound = sound_of(words)
    return sound, _blurred(sound)


@lru_cache(maxsize=1000)
def _name_sounds(name: tuple[str, ...]) -> frozenset[tuple[str, str]]:
    return frozenset(map(_heard_sounds, (name, *((reading,) for reading in readings_of_name("".join(name))))))


def blurred_likeness(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    """Like `likeness`, with vowels, which vary most, counting half."""
    return sum(map(fuzz.ratio, _heard_sounds(one), _heard_sounds(other))) / 200


def name_likeness(name: tuple[str, ...], heard: Iterable[str]) -> float:
    """Like `blurred_likeness`, allowing for a name's other readings."""
    sound, blurred = _heard_sounds(tuple(heard))
    return max(fuzz.ratio(one, sound) + fuzz.ratio(other, blurred) for one, other in _name_sounds(name)) / 200
