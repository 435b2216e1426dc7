"""What was said: an armed phrase, if one suits the audio nearly as well as anything does, or else the free reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.hearing.readings import Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.language.matcher import Match, Matcher, matcher_for
from assistant.language.word_graph import armed_graph
from assistant.language.words import plain_words

# What the engine's tolerance is multiplied by.
SENSITIVITY = {"low": 0.6, "normal": 1.0, "high": 1.4}
_UNPROPOSED, _WOKEN, _SECOND_TRY = 0.5, 1.4, 1.5
# In nats. A phrase is likelier than other words of its length, and likelier again if Vosk heard it too.
_PER_LETTER, _PROPOSED = 0.45, 1.25
# Two meanings this close are asked about.
_TOO_CLOSE = 1.0
_DENIALS = frozenset(["not", "never", "if", "should"])
# What Parakeet and Whisper make of a cough or a chair.
_NOISES = frozenset(["yeah", "okay", "mm", "hmm", "uh", "huh", "oh", "you", "thank", "bye", "the"])


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    match: Match
    # In nats, how much worse it suits the audio than the free reading does.
    shortfall: float
    # Vosk heard this command too, or the same with more or less of an ending.
    is_proposed: bool
    is_proposed_whole: bool

    @property
    def letters(self) -> int:
        return len("".join(self.match.said))

    @property
    def rank(self) -> float:
        return _PER_LETTER * self.letters + _PROPOSED * (self.is_proposed + self.is_proposed_whole) - self.shortfall


@dataclass(frozen=True)
class Decision:
    reading: Reading
    match: Match | None = None
    is_doubtful: bool = False
    # Free readings that are as good. If one of them means something else, the conversation asks.
    rivals: tuple[str, ...] = ()
    # A phrase that fell short, and would pass if it were said again.
    near_miss: Match | None = None


def decide(
    readings: Readings,
    tolerance: Tolerance,
    attention: Attention,
    is_whole: bool,
    proposals: Sequence[Match],
    first_try: Match | None = None,
) -> Decision:
    free, matcher = readings.free[0], matcher_for(attention.book, attention.arming)
    matches = {one: _phrase_in(one, matcher, is_whole) for one in (*readings.armed, free)}
    candidates = [
        Candidate(
            one,
            match,
            max(free.fit - one.fit, 0),
            bool(alike),
            any(len(other.slots) == len(match.slots) for other in alike),
        )
        for one, match in matches.items()
        if match and (alike := list(filter(match.agrees_with, proposals))) is not None
    ]
    story = [one for one, match in matches.items() if match is None]

    def passes(one: Candidate, is_second_try: bool) -> bool:
        allowed = tolerance.of(one.letters)
        allowed *= SENSITIVITY[attention.sensitivity] * (1 if one.is_proposed else _UNPROPOSED)
        allowed *= (_WOKEN if one.match.woken else 1) * (_SECOND_TRY if is_second_try else 1)
        is_noise = _is_noise(one.reading) and not one.is_proposed
        return one.shortfall <= allowed and not is_noise and not _bends_the_sense(one, free, story)

    ranked = sorted(candidates, key=lambda one: -one.rank)
    passed = [one for one in ranked if passes(one, first_try is not None and first_try.agrees_with(one.match))]
    if not passed:
        rivals = tuple(one.text for one in readings.free[1:] if free.fit - one.fit < _TOO_CLOSE)
        near_miss = next((one.match for one in ranked if passes(one, True)), None)
        return Decision(replace(free, text="") if _is_noise(free) else free, rivals=rivals, near_miss=near_miss)
    best = passed[0]
    others = (one for one in ranked if not one.match.agrees_with(best.match))
    is_close = any(best.rank - one.rank < _TOO_CLOSE for one in others)
    return Decision(best.reading, best.match, is_close or _trails_off(best, attention))


def _trails_off(candidate: Candidate, attention: Attention) -> bool:
    """More of the phrase was begun, and not made out. Half of it would be the wrong command."""
    match, book = candidate.match, attention.book
    following = plain_words(candidate.reading.text)[match.end :][:1]
    step = armed_graph(book, attention.arming).in_talk.after((*match.said, *following))
    return bool(following and match.slots and step) and not book.phrases[match.intent].endings


def _bends_the_sense(candidate: Candidate, free: Reading, story: Sequence[Reading]) -> bool:
    """It drops a "not" or an "if", or its very words fit better as part of a question or a quotation."""
    words, said = plain_words(candidate.reading.text), f" {' '.join(candidate.match.said)} "
    if (
        candidate.shortfall > _TOO_CLOSE
        and len(words) > 2
        and not candidate.match.woken
        and _DENIALS & set(plain_words(free.text)) - set(words)
    ):
        return True
    better = (one for one in story if one.fit > candidate.reading.fit + _TOO_CLOSE)
    return any(said in f" {' '.join(plain_words(one.text))} " for one in better)


def _phrase_in(reading: Reading, matcher: Matcher, is_whole: bool) -> Match | None:
    """An answer in any words is no phrase: every reading would be one."""
    match = matcher.find(reading.text, whole=is_whole)
    return None if match and match.dictated and match.form == "answer" else match


def _is_noise(reading: Reading) -> bool:
    return _NOISES.issuperset(plain_words(reading.text))
