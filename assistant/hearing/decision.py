"""What was said: an armed phrase, if one suits the audio nearly as well as anything does, or else the free reading."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.hearing.candidates import (
    SPEAKS_FOR_ITSELF,
    Candidate,
    calls_in,
    candidates_in,
    is_noise,
    sound_alikes_in,
)
from assistant.hearing.readings import Proposed, Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.hearing.seated_names import with_seated_names
from assistant.language.grammar.matcher import Match
from assistant.language.grammar.slots import DICTATED
from assistant.language.text.utterance import OtherReading
from assistant.language.text.words import plain_words

# What the engine's tolerance is multiplied by.
_SENSITIVITY = {"low": 0.6, "normal": 1.0, "high": 1.4}
_UNPROPOSED, _WOKEN, _PROPOSED_ANSWER, _SECOND_TRY = 0.55, 1.4, 2.0, 1.5
# In nats. A phrase is likelier than other words of its length, and likelier again if Vosk heard it too.
_PER_LETTER, _PER_VOTE = 0.45, 1.25
# A longer answer is no likelier than a plain one.
_ANSWER_LETTERS = 3
# How like a phrase the free reading must sound, by the phrase's letters. A short one is always near some other words.
_LEAST_LIKENESS = ((17, 0.8), (12, 0.93), (0, math.inf))
# "I dares not": with its words cut elsewhere, a shorter phrase will do.
_FEWEST_RECUT = 10
_THE_SAME = 0.9
# In nats: what a sound-alike is taken to fall short by, and how far behind a rival may be.
_UNSCORED, _FURTHEST_RIVAL = 1.0, 4.0
_MOST_RIVALS = 5
# Two meanings this close are asked about.
_TOO_CLOSE = 1.0


@dataclass(frozen=True)
class Decision:
    reading: Reading
    match: Match | None = None
    is_doubtful: bool = False
    # The other readings that understanding should weigh.
    rivals: tuple[OtherReading, ...] = ()
    # A phrase that fell short, and would pass if it were said again.
    near_miss: Match | None = None


def decide(
    readings: Readings,
    tolerance: Tolerance,
    attention: Attention,
    is_whole: bool,
    proposed: Proposed,
    first_try: Match | None = None,
) -> Decision:
    def passes(one: Candidate, is_second_try: bool) -> bool:
        allowed = tolerance.of(one.letters) * _SENSITIVITY[attention.sensitivity]
        allowed *= _UNPROPOSED if not one.votes and one.letters < SPEAKS_FOR_ITSELF else 1
        allowed *= _PROPOSED_ANSWER if one.votes and one.is_bare_answer else 1
        allowed *= (_WOKEN if one.match is None or one.match.woken else 1) * (_SECOND_TRY if is_second_try else 1)
        # A free reading that the engine itself doubts says less against a phrase that Vosk heard.
        allowed *= 1 + bool(one.votes) * (1 - readings.free[0].sureness_of()) / 2
        return one.shortfall <= allowed

    free = readings.free[0]
    plain = [*readings.free, *filter(None, (with_seated_names(one, attention) for one in readings.free[:2]))]
    ranked = sorted(candidates_in(readings, attention, is_whole, proposed), key=_rank, reverse=True)
    passed = [one for one in ranked if passes(one, one.agrees_with(first_try))]
    if not (passed and passed[0].match):
        for one in sound_alikes_in(free, attention, is_whole, proposed):
            least = next(likeness for letters, likeness in _LEAST_LIKENESS if one.letters >= letters)
            least = min(least, _THE_SAME) if one.is_recut and one.letters >= _FEWEST_RECUT else least
            if 1 - one.likeness <= (1 - least) * _SENSITIVITY[attention.sensitivity]:
                unscored = replace(one.reading, fit=free.fit - _UNSCORED)
                return Decision(unscored, one.match, one.trails_off, _rivals(unscored, plain))
    if not passed:
        near_miss = next((one.match for one in ranked if passes(one, True)), None)
        if is_noise(free):
            return Decision(replace(free, text=""), near_miss=near_miss)
        return Decision(free, None, False, _rivals(free, [*plain, *calls_in(readings, attention)]), near_miss)
    best = passed[0]
    if best.match is None:
        return Decision(
            best.reading,
            rivals=_rivals(best.reading, [*plain, *(one.reading for one in passed if not one.is_bare_answer)]),
        )
    others = [one for one in ranked if one.match and not one.agrees_with(best.match)]
    # A word or two is settled here, where Vosk has its say, and not by the free readings alone.
    rivals = () if best.is_bare_answer else _rivals(best.reading, plain)
    return Decision(best.reading, best.match, _is_doubtful(best, others), rivals)


def _is_doubtful(best: Candidate, others: Sequence[Candidate]) -> bool:
    if best.trails_off or any(_rank(best) - _rank(one) < _TOO_CLOSE for one in others):
        return True
    # Where any word may be the answer, the nearest on a list may still be far from it.
    if best.is_bare_answer and best.match and best.match.slots.keys() & DICTATED and best.shortfall > _FURTHEST_RIVAL:
        return True
    # A word or two can be bent into almost any answer, so one engine's guess is not enough against the other's.
    is_contested = best.shortfall > _TOO_CLOSE and any(not one.shortfall for one in others)
    return best.is_bare_answer and (is_contested or (best.shortfall > _TOO_CLOSE / 2 and not best.votes))


def _rank(one: Candidate) -> float:
    letters = min(one.letters, _ANSWER_LETTERS) if one.is_bare_answer else one.letters
    return _PER_LETTER * letters + _PER_VOTE * one.votes - one.shortfall


def _rivals(chosen: Reading, readings: Sequence[Reading]) -> tuple[OtherReading, ...]:
    by_words = {plain_words(one.text): one for one in sorted(readings, key=lambda one: one.fit)}
    by_words.pop(plain_words(chosen.text), None)
    rivals = sorted((chosen.fit - one.fit, one.text) for one in by_words.values())[:_MOST_RIVALS]
    return tuple(OtherReading(text, shortfall) for shortfall, text in rivals if shortfall < _FURTHEST_RIVAL)
