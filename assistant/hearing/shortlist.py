"""The few phrases that a clip is worth weighing for."""

from dataclasses import dataclass

from assistant.audio.samples import Samples
from assistant.hearing import candidates
from assistant.hearing.candidates import best_span, known, meaning
from assistant.hearing.reports import Attention
from assistant.phrases.matcher import Match, matcher_for
from assistant.phrases.sounds import likeness, sound_of
from assistant.phrases.words import plain_words

_LEAST_ALIKE, _LEAST_ALIKE_ANSWER = 66, 40


_MOST_WEIGHED = 3


@dataclass(frozen=True)
class Clip:
    samples: Samples
    # How far the speech stands above the noise, in decibels.
    clarity: float
    # What the grammar made of it; None if there is no grammar.
    guess: str | None = None
    # It is one whole utterance, to be taken as a bare answer or not at all.
    whole: bool = False


def shortlist(clip: Clip, reading: str, attention: Attention) -> list[Match]:
    lines = [line for line in (clip.guess, reading) if line]
    found: list[Match] = []
    for line in lines:
        exact = matcher_for(attention.book, attention.arming, line is clip.guess).find(line, whole=clip.whole)
        if exact and (not clip.whole or (exact.form == "answer" and not exact.dictated)):
            found.append(exact)
    exact_count, least = len(found), _LEAST_ALIKE_ANSWER if clip.whole else _LEAST_ALIKE
    for line in lines:
        found += candidates.alike(attention, plain_words(line), least, _MOST_WEIGHED, clip.whole)

    def promise(match: Match) -> float:
        said = known(match.said)
        each = [
            likeness(said, plain_words(one)) if clip.whole else best_span(said, plain_words(one))[0] for one in lines
        ]
        bonus = 0.05 * any(match is exact for exact in found[:exact_count])
        return (sum(each) / len(each) + bonus - 0.55) * (1 if clip.whole else float(len(sound_of(said)) ** 0.5))

    ranked = sorted(found, key=promise, reverse=True)
    meanings = [meaning(match) for match in ranked]
    unique = [match for at, match in enumerate(ranked) if meaning(match) not in meanings[:at]][:_MOST_WEIGHED]
    return [match for match in unique if promise(match) > max(0, promise(unique[0]) / 2)]
