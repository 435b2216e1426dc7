"""Knowing the assistant's own lines when they come back, read out by a screen reader or a speaker."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from assistant.language.text.sounds import likeness
from assistant.language.text.words import plain_words

_SHORTEST = 3
_SAME, _A_TRY = 0.8, 0.7
# One other word in a short request to it by name makes that a new request.
SAME_CALL = 0.9


def repeats(words: Sequence[str], own_lines: Iterable[str], share: float = _SAME) -> bool:
    """Whether the words are, give or take a slip, a stretch of one of the lines."""
    if len(words) < _SHORTEST:
        return False
    for line in map(plain_words, own_lines):
        for start in range(max(1, len(line) - len(words) + 1)):
            if Indel.normalized_similarity(words, line[start : start + len(words)]) >= share:
                return True
    return False


def shares_words(words: Sequence[str], own_lines: Iterable[str]) -> bool:
    """A quick test that any echo passes: it has two words running of one of the lines."""
    return any(not set(pairwise(words)).isdisjoint(pairwise(plain_words(line))) for line in own_lines)


def is_a_quoted_phrase(words: Sequence[str], own_lines: Iterable[str]) -> bool:
    """Whether the words are someone's try at a phrase that one of the lines told them to say."""
    quoted = (plain_words(phrase) for line in own_lines for phrase in line.split('"')[1::2])
    tried = [one for one in quoted if Indel.normalized_similarity(words, one) >= _A_TRY]
    # Whoever has the "say" too is reading out the hint.
    return any(words.count("say") <= one.count("say") for one in tried)


def is_inside_own_line(words: Sequence[str], start: int, end: int, own_lines: Iterable[str]) -> bool:
    """Whether a phrase has the same neighbours here as in one of the lines.

    A player who says only the phrase that a hint quoted has no such neighbours, and is obeyed.
    """
    lines = list(own_lines)
    before = start > 1 and repeats(words[start - 2 : end], lines, share=1)
    after = len(words) - end > 1 and repeats(words[start : end + 2], lines, share=1)
    return (
        before
        or after
        or any(_has_same_lead(words, start, end, plain_words(one)) for one in lines)
        or (len(words) >= 2 * (end - start) + 2 and repeats(words, lines))
    )


def _has_same_lead(words: Sequence[str], start: int, end: int, line: Sequence[str]) -> bool:
    """The words before the phrase sound like those before it in the line, though a recogniser garbled them."""
    lead, phrase = words[max(0, start - 4) : start], words[start:end]
    return len(lead) > 2 and any(
        Indel.normalized_similarity(phrase, line[at : at + len(phrase)]) >= _SAME
        and likeness(lead, line[max(0, at - len(lead)) : at]) >= _SAME
        for at in range(3, len(line))
    )
