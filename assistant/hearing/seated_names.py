"""Hearing the players' names as they are seated: "Priya's", where a recogniser that never met her wrote "prayers"."""

import re
from dataclasses import replace

from assistant.hearing.common_words import COMMON_WORDS
from assistant.hearing.readings import Reading
from assistant.hearing.reports import Attention
from assistant.hearing.terms import terms_of
from assistant.hearing.word_graph import books_words
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import name_likeness
from assistant.language.text.words import plain_words, split_words

_LIKE_A_NAME, _LIKE_A_TERM, _CLEAR_LEAD = 0.7, 0.82, 0.08
# The game's own terms are heard so too, after the wake word, but for those of so few letters.
_SHORT_TERM = 5
# A word that the engine is surer of than this, and wrote as no name, is what it says.
_SURE = 0.9
# In nats: what writing a name in costs, and how that grows as its likeness falls.
_COST, _COST_OF_UNLIKENESS = 0.2, 6.0


def with_seated_names(reading: Reading, attention: Attention) -> Reading | None:
    """None if no word of it may be a name misspelt."""
    names = {plain_words(said): said for said, _ in dict(attention.arming.lists).get("player", ())}
    known = terms_of(attention.book, attention.arming) | NUMBER_WORDS
    words, text, cost = split_words(reading.text), reading.text, 0.0
    unsure = {one for word, chance in reading.sureness if chance < _SURE for one in plain_words(word)}
    terms = {plain_words(term): term for term in known - NUMBER_WORDS if len(term) > _SHORT_TERM}
    is_called, found = reading.holds(plain_words(attention.arming.wake_word)), []
    for at, word in enumerate(words):
        if word.text in known or word.text in COMMON_WORDS or word.text in books_words(attention.book):
            continue
        if is_called and (term := _nearest((word.text,), terms, _LIKE_A_TERM)):
            found.append((*term, word.start, word.end))
        if reading.sureness and word.text not in unsure and not reading.text[word.start].isupper():
            continue
        # A name may come out as two words, with the word before or after.
        for run in (words[at : at + 1], words[at : at + 2], words[max(at - 1, 0) : at + 1]):
            heard = tuple(one.text + "s" * reading.text.endswith("'s", 0, one.end) for one in run)
            if (
                known.isdisjoint(heard)
                and not any(one.gap for one in run[1:])
                and (best := _nearest(heard, names, _LIKE_A_NAME))
            ):
                found.append((*best, run[0].start, run[-1].end))
    taken: list[tuple[int, int, str]] = []
    for likeness, name, start, end in sorted(found, key=lambda one: (-one[0], one[3] - one[2])):
        if all(end <= other[0] or other[1] <= start for other in taken):
            taken.append((start, end, name))
            cost += _COST + _COST_OF_UNLIKENESS * (1 - likeness)
    for start, end, name in sorted(taken, reverse=True):
        text = text[:start] + name + text[end:]
    return replace(reading, text=text, fit=reading.fit - cost) if taken else None


def _nearest(heard: tuple[str, ...], names: dict[tuple[str, ...], str], least: float) -> tuple[float, str] | None:
    """With its likeness. None if none is near, or two are."""
    # Many speakers sound no "r" at a word's end.
    ways = {heard, (*heard[:-1], re.sub("(?<=..)[eo]r(?=s?$)", "a", heard[-1]))}
    likenesses = [
        max(
            (name_likeness(form, way), written)
            for form, written in ((words, said), ((*words[:-1], f"{words[-1]}s"), f"{said}'s"))
            for way in ways
        )
        for words, said in names.items()
        if words
    ]
    best, second = [*sorted(likenesses, reverse=True), (0.0, ""), (0.0, "")][:2]
    return best if best[0] >= max(least, second[0] + _CLEAR_LEAD) else None
