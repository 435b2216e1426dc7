"""Finding the texts that speak of something, though a recogniser may have spelt it otherwise."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from assistant.language.text import english
from assistant.language.text.line import stem
from assistant.language.text.words import plain_words, set_of

_SAME_WORD, _SHORTEST_MISSPELT = 84, 6
_SAYS_NOTHING = english.GLUE | english.GLUE_WHEN_CALLED | english.ASKING | set_of("far again yet exactly guy thing")


def _terms(text: str) -> list[str]:
    return [stem(word) for word in plain_words(text) if word not in _SAYS_NOTHING]


def _has(term: str, terms: set[str]) -> bool:
    if term in terms or len(term) < _SHORTEST_MISSPELT:
        return term in terms
    return any(one[0] == term[0] and fuzz.ratio(term, one) >= _SAME_WORD for one in terms)


def search(subject: str, texts: Sequence[str]) -> tuple[list[int], bool]:
    """The places of the texts that hold most of the subject's words, and whether those hold them all."""
    wanted = _terms(subject) or [*plain_words(subject)]
    run_together, counts = stem("".join(word for word in plain_words(subject) if word not in english.DETERMINERS)), []
    for text in texts:
        words = plain_words(text)
        # "Ferry man" is the ferryman.
        terms = {*map(stem, words), *(stem(one + other) for one, other in pairwise(words))}
        counts.append(len(wanted) if run_together in terms else sum(_has(term, terms) for term in wanted))
    most = max(counts, default=0)
    return [at for at, count in enumerate(counts) if count == most > 0], most == len(wanted) > 0
