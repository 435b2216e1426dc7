"""Finding the texts that speak of something, though a recogniser may have spelt it otherwise."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from assistant.language.text import english
from assistant.language.text.line import Line, stem
from assistant.language.text.words import plain_words

_SAME_WORD, _SHORTEST_MISSPELT = 84, 6


def _root(word: str) -> str:
    return stem(
        english.PLURALS.get(word)
        or re.sub("(?<=..)men$", "man", re.sub("(?:(?<=[eoa]l)|(?<=[eo]a)|(?<=ar))ves$", "f", word))
    )


def _terms(text: str) -> set[str]:
    """A small word counts only as a name, which its capital shows: "Will", and not "we will"."""
    line = Line(text)

    def is_a_name(at: int) -> bool:
        return line.quote(at, at + 1).istitle() and line.word(at + 1) not in english.SUBJECTS

    return {
        word.title() if word in english.SAYS_NOTHING else _root(word)
        for at, word in enumerate(line.as_said)
        if word not in english.SAYS_NOTHING or is_a_name(at)
    }


def _has(term: str, terms: set[str]) -> bool:
    if term in terms or len(term) < _SHORTEST_MISSPELT:
        return term in terms
    return any(one[0] == term[0] and fuzz.ratio(term, one) >= _SAME_WORD for one in terms)


def search(subject: str, texts: Sequence[str]) -> tuple[list[int], bool]:
    """The places of the texts that hold most of the subject's words, and whether those hold them all."""
    said = [word for word in plain_words(subject) if word not in english.DETERMINERS]
    wanted = [_root(word) for word in said if word not in english.SAYS_NOTHING] or [word.title() for word in said]
    counts = []
    for text in texts:
        # "Ferry man" is the ferryman.
        terms = _terms(text) | {_root(one + other) for one, other in pairwise(plain_words(text))}
        counts.append(len(wanted) if _root("".join(said)) in terms else sum(_has(term, terms) for term in wanted))
    most = max(counts, default=0)
    return [at for at, count in enumerate(counts) if count == most > 0], most == len(wanted) > 0
