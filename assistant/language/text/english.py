"""The lists of lexicon.toml, which says what each is for. Each of its lists of words is here, in capitals."""

import tomllib
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.language.text.numbers import NUMBER_WORDS

Idioms = frozenset[tuple[str, ...]]
_LEXICON: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))


def _entries(table: str, name: str, between: str | None) -> frozenset[str]:
    listed = [" ".join(entry.split()) for entry in _LEXICON[table][name].split(between)]
    return frozenset().union(*(_entries(table, one[1:], between) if one[0] == "@" else [one] for one in listed))


def _idioms(name: str) -> Idioms:
    return frozenset(tuple(idiom.split()) for idiom in _entries("idioms", name, ","))


_WORDS = {name.upper(): _entries("words", name, None) for name in _LEXICON["words"]}
globals().update(_WORDS)
if TYPE_CHECKING:
    # A test holds every name that is used against the lexicon.
    def __getattr__(name: str) -> frozenset[str]: ...


COURTESIES = _idioms("courtesies")
SMALL_TALK = _idioms("small_talk")
ANOTHER_TIME = _idioms("another_time")
POLITE_ORDERS = _idioms("polite_orders")
RETRACTIONS = _idioms("retractions")
CHANGES_OF_MIND = _idioms("changes_of_mind")
CORRECTIONS = _idioms("corrections")
NO_WORDS = _idioms("no_words")
EXCEPTIONS = _idioms("exceptions")
PURPOSES = _idioms("purposes")
EVERYONE = _idioms("everyone")
INTRODUCTIONS = _idioms("introductions")
HAILS = _idioms("hails")
CURIOSITY = _idioms("curiosity")
FOLLOW_UPS = _idioms("follow_ups")
SET_PHRASES = _idioms("set_phrases")
REJECTIONS = _idioms("rejections")
IDLE_WORDS = _idioms("idle_words")
WRITING = _idioms("writing")
AS_IS = _idioms("as_is")
BEFORE_A_NAME = _idioms("before_a_name")
AFTER_A_NAME = _idioms("after_a_name")
BEFORE_LOOSE_WORDS = _idioms("before_loose_words")
AFTER_LOOSE_WORDS = _idioms("after_loose_words")
BEFORE_OTHER_WORDS = _idioms("before_other_words")

SAME_SOUND = {word: tuple(others.split()) for word, others in _LEXICON["same_sound"].items()}
NUMBER_SOUNDS, THIRD_PERSON_VERBS, SPELT_OUT = (
    _LEXICON["number_sounds"],
    _LEXICON["third_person"],
    _LEXICON["spelt_out"],
)
PLURALS = _LEXICON["plurals"]
MULTIPLES = frozenset(f"{word}es" if word == "six" else f"{word}s" for word in NUMBER_WORDS - {"one"})
# "…, wouldn't it", "…, would you".
_TAG_WORDS = product(_WORDS["HELPERS"], _WORDS["SUBJECTS"] | {"it"})
TAGS = frozenset(tag for verb, one in _TAG_WORDS for tag in ((verb, "not", one), (verb, "you")))
