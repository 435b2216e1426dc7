"""A rough spelling by sound, for telling how alike two runs of words are to the ear."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz

# In order. Capitals are finished sounds, which later rules leave alone.
_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("^one$", "wun"), ("^t(wo|oo?)$", "tu"), ("^eye$|^i$", "AY"), ("^(kn|gn)", "n"), ("^wr", "r"), ("^who", "hu"),
        ("wh", "w"), ("mb$", "m"), ("eigh|ai|ay|ey$", "EY"), ("igh", "AY"), ("ough|augh", "O"), ("gh", "g"),
        ("t?ch", "C"), ("sh|[ts]i(?=on)|c(?=ia)", "X"), ("ph", "f"), ("th", "0"), ("ck|q", "k"), ("x", "ks"),
        ("c(?=[eiy])", "s"), ("c", "k"), ("dg|g(?=[ei])", "j"), ("z", "s"), (r"([a-z])\1(?<![eo])", r"\1"),
        ("a(?=[^aeiou]e[sd]?$)", "EY"), ("i(?=[^aeiou]e[sd]?$)", "AY"), ("(?<=..[^aeiou])e(?=[sd]?$)", ""),
        ("ee|ea|ie|(?<=.)y$", "I"), ("oo|ew|ue", "U"), ("our|oa|ow|aw|au|ou", lambda m: "Or" if m[0] == "our" else "O"),
        ("[eiu]r", "Er"), ("(?<=[aeiouAEIOU])h", ""), ("y(?![aeiou])", "i"),
    )
]  # fmt: skip

# How other languages' spellings are often said. Each may apply to a name, or not.
_NAME_READINGS = (
    ("^si(?=[aeou])", "sh"), ("^se(?=a)", "sh"), ("bh|mh", "v"), ("^xi?", "sh"), ("^x", "s"), ("^x", "h"),
    ("^j", "h"), ("^j", "y"), ("seu", "shayu"), ("aoi", "ee"), ("^q", "ch"), ("^zh", "j"), ("^ng", "n"),
    ("io|oi", "i"), ("han$", "awn"), ("van$", "vawn"), ("(?<=..)ice$", "iss"), ("e$", "ay"),
)  # fmt: skip


@lru_cache(maxsize=50_000)
def _word_sound(word: str) -> str:
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return word


def sound_of(words: Iterable[str]) -> str:
    return re.sub(r"(.)\1", r"\1", "".join(map(_word_sound, words)).upper())


def sound_key(word: str) -> str:
    """The same for words that a recogniser can't tell apart: "role" and "roll", "metal" and "meddle"."""
    sound = re.sub("[aeiou]l$", "l", _word_sound(word)) if len(word) > 4 else _word_sound(word)
    is_long = bool(re.search("(oa|o[^aeiou]e|oll|ow$)", word))
    return re.sub("(?i)(?<=[aeiou])t(?=[aeioul])", "d", sound).replace("O", "o") + ":" * is_long


def likeness(one: Iterable[str], other: Iterable[str]) -> float:
    """From 0 to 1."""
    return fuzz.ratio(sound_of(one), sound_of(other)) / 100


@lru_cache(maxsize=1000)
def readings_of_name(name: str) -> tuple[str, ...]:
    """Spellings for the ways that a name might be said, its own first."""
    readings = [name]
    for pattern, said in _NAME_READINGS:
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
