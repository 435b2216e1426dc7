"""What a speech engine makes of a clip."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from assistant.audio.samples import Samples
from assistant.hearing.reports import Attention
from assistant.language.grammar.matcher import Match
from assistant.language.text.words import plain_words

_SHORT = 20


@dataclass(frozen=True)
class Reading:
    text: str
    # In nats, how well it suits the audio. Only differences within one clip mean anything.
    fit: float = 0.0
    # Places in the text, each with its time in the clip.
    marks: tuple[tuple[int, float], ...] = ((0, 0.0),)

    def holds(self, words: Sequence[str]) -> bool:
        return f" {' '.join(words)} " in f" {' '.join(plain_words(self.text))} "

    def time_at(self, place: int) -> float:
        places, times = zip(*self.marks, strict=True)
        return float(np.interp(place, places, times))


@dataclass(frozen=True)
class Readings:
    # What the clip may say, if it may say anything: the best first.
    free: tuple[Reading, ...] = (Reading(""),)
    # The best ways to hear an armed phrase in it, with whatever talk lies around that.
    armed: tuple[Reading, ...] = ()


@dataclass(frozen=True)
class Proposed:
    """What Vosk's grammars heard in a clip."""

    phrases: tuple[Match, ...] = ()
    call: bool = False


@dataclass(frozen=True)
class Tolerance:
    """In nats, how much worse than the free reading a phrase may suit the audio. Each engine has its own scale."""

    at_least: float
    per_letter: float
    # Past `_SHORT` letters: one wrong word makes a short phrase another sentence, and leaves a long one what it was.
    long_per_letter: float

    def of(self, letters: int) -> float:
        return self.at_least + self.per_letter * min(letters, _SHORT) + self.long_per_letter * max(letters - _SHORT, 0)


class Reader(Protocol):
    # Its free readings are good enough to act on, so it reads talk in which Vosk has found nothing.
    is_fluent: bool

    @property
    def tolerance(self) -> Tolerance: ...

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        """Without care, one free reading will do."""
        ...
