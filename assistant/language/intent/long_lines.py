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
    weights = {one: 2 if one in own else int(one not in english.GLUE and term_of(one) in known) for one in set(texts)}
    stretches = groupby(range(len(texts)), lambda at: bool(weights[texts[at]]) or texts[at] in english.GLUE)

    def promise(run: list[int]) -> tuple[float, int]:
        return sum(weights[word] ** 2 for word in {texts[at] for at in run}) / (len(run) + _AROUND), run[0]

    runs = sorted(([*run] for is_ours, run in stretches if is_ours), key=promise, reverse=True)
    places = [range(run[0], min(run[-1] + 1, run[0] + 2 * _AROUND)) for run in runs[:_MOST_PLACES]]

    def first(idioms: english.Idioms) -> list[int]:
        openings = {idiom[0] for idiom in idioms}
        starts = (at for at, word in enumerate(texts) if word in openings)
        starts = (at for at in starts if not (at and texts[at] == name[0] and texts[at - 1] in ("the", "say")))
        return [at for at in starts if any(tuple(texts[at : at + len(one)]) == one for one in idioms)][:1]

    name = plain_words(arming.wake_word)
    places = [range(at - _AROUND, at + _AFTER_A_CALL) for at in first(frozenset([name]))] or places
    urgent = (book.idioms(one.anywhere) for one in book.phrases.values() if one.anywhere)
    places += [range(at, at + 1) for idioms in urgent for at in first(idioms)]
    kept = {at for one in places for at in range(max(0, one.start - _AROUND), min(one.stop + _AROUND, len(words)))}
    return Line(text, [words[at] if at - 1 in kept else words[at]._replace(gap=2) for at in sorted(kept)])
