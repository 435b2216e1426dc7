"""Cutting a long line down to where a command could be, so that no line costs much more than a long sentence."""

from itertools import groupby

from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Situation
from assistant.language.intent.respelling import vocabulary_of
from assistant.language.text import english
from assistant.language.text.line import Line, term_of
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words, split_words

_LONGEST_WHOLE, _MOST_PLACES = 100, 3
# In words: what the judge of story needs on either side of a place, and what is kept after a call.
_AROUND, _AFTER_A_CALL = 12, 70


def within_reach(text: str, situation: Situation) -> Line:
    """The words around its name, around the X-card, and around the longest runs of the game's own words."""
    words, book, arming = split_words(text), situation.book, situation.arming
    if len(words) <= _LONGEST_WHOLE:
        return Line(text, words)
    texts = [word.text for word in words]
    own, known = vocabulary_of(book, arming.lists).words | NUMBER_WORDS, examples_of(book).known
    weights = {
        word: 2 if word in own else int(word not in english.GLUE and term_of(word) in known) for word in set(texts)
    }
    runs = [
        [*run]
        for is_ours, run in groupby(range(len(texts)), lambda at: bool(weights[texts[at]]) or texts[at] in english.GLUE)
        if is_ours
    ]
    runs.sort(
        key=lambda run: (sum(weights[word] ** 2 for word in {texts[at] for at in run}) / (len(run) + _AROUND), run[0]),
        reverse=True,
    )
    places = [range(run[0], min(run[-1] + 1, run[0] + 2 * _AROUND)) for run in runs[:_MOST_PLACES]]

    def first(idioms: english.Idioms) -> list[int]:
        openings = {idiom[0] for idiom in idioms}
        starts = (
            at
            for at, word in enumerate(texts)
            if word in openings and texts[at - 1] not in ("the", "say") * (at > 0 and word == name[0])
        )
        return [at for at in starts if any(tuple(texts[at : at + len(one)]) == one for one in idioms)][:1]

    name = plain_words(arming.wake_word)
    places = [range(at - _AROUND, at + _AFTER_A_CALL) for at in first(frozenset([name]))] or places
    places += [
        range(at, at + 1) for one in book.phrases.values() if one.anywhere for at in first(book.idioms(one.anywhere))
    ]
    kept = {
        at for place in places for at in range(max(0, place.start - _AROUND), min(place.stop + _AROUND, len(words)))
    }
    return Line(text, [words[at] if at - 1 in kept else words[at]._replace(gap=2) for at in sorted(kept)])
