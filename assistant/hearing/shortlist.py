"""The few phrases that a clip is worth weighing for."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.audio.samples import Samples
from assistant.hearing import candidates
from assistant.hearing.candidates import best_span, known, meaning
from assistant.hearing.comparing import value_likeness
from assistant.hearing.reports import Attention
from assistant.language.matcher import Match, matcher_for
from assistant.language.sounds import likeness, sound_of
from assistant.language.words import plain_words

_LEAST_ALIKE, _LEAST_ALIKE_ANSWER = 66, 40
_MOST_WEIGHED = 3
# A command is less alike without its wake word than a story phrase is whole.
_WOKEN_ALLOWANCE = 0.05


@dataclass(frozen=True)
class Clip:
    samples: Samples
    # How far the speech stands above the noise, in decibels.
    clarity: float
    # What the grammar made of it; None if there is no grammar.
    guess: str | None = None
    # It is one whole utterance, to be taken as a bare answer or not at all.
    whole: bool = False
    # It was cut out of talk that had begun earlier.
    mid_talk: bool = False


def _nearly_exact(line: str, whole: bool, attention: Attention) -> Match | None:
    match = matcher_for(attention.book, attention.arming, lenient=True).find(line, whole=whole)
    return match if match and (not whole or (match.form == "answer" and not match.dictated)) else None


def _key(match: Match) -> tuple[object, bool]:
    return meaning(match), match.woken


def shortlist(clip: Clip, texts: Sequence[str], attention: Attention) -> list[Match]:
    lines = [line for line in texts if line]
    found = [match for line in lines if (match := _nearly_exact(line, clip.whole, attention))]
    guessed = _nearly_exact(clip.guess or "", clip.whole, attention)
    exact_count, least = len(found), _LEAST_ALIKE_ANSWER if clip.whole else _LEAST_ALIKE
    for line in lines:
        found += candidates.alike(attention, plain_words(line), least, _MOST_WEIGHED, clip.whole)

    def promise(match: Match) -> float:
        said = known(match.said)
        each = [
            likeness(said, plain_words(one)) if clip.whole else best_span(said, plain_words(one))[0] for one in lines
        ]
        if match.woken:
            apart = (value_likeness(match, plain_words(one), attention) for one in lines)
            each = [(whole + part) / 2 + _WOKEN_ALLOWANCE for whole, part in zip(each, apart, strict=True)]
        bonus = 0.05 * any(match is exact for exact in found[:exact_count])
        # The grammar's guess, which is first, counts as much as the free readings together.
        mean = (each[0] + sum(each[1:] or each) / len(each[1:] or each)) / 2
        return (mean + bonus - 0.55) * (1 if clip.whole else float(len(sound_of(said)) ** 0.5))

    ranked = sorted(found, key=promise, reverse=True)
    kept = [match for match in ranked if promise(match) > max(0, promise(ranked[0]) / 2)]
    # The same command with and without the wake word is two things to weigh.
    meanings = [_key(match) for match in kept]
    unique = [match for at, match in enumerate(kept) if _key(match) not in meanings[:at]][:_MOST_WEIGHED]
    # What the grammar has heard is always weighed, however little the readings make of it.
    return [*unique, guessed] if guessed and _key(guessed) not in map(_key, unique) else unique
