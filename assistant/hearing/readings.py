"""What a speech engine makes of a clip."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol

import numpy as np

from assistant.audio.samples import Samples
from assistant.hearing.reports import Attention
from assistant.hearing.voiceprints import VoiceReader
from assistant.language.grammar.matcher import Match
from assistant.language.text.sounds import name_likeness
from assistant.language.text.words import plain_words

_SHORT = 20
_AN_EVEN_CHANCE = 0.5
_LIKE_A_NAME = 0.6


@dataclass(frozen=True)
class Reading:
    text: str
    # In nats, how well it suits the audio. Only differences within one clip mean anything.
    fit: float = 0.0
    # Places in the text, each with its time in the clip.
    marks: tuple[tuple[int, float], ...] = ((0, 0.0),)
    # Its words, each with the chance that it was heard right. An engine that can't tell gives none.
    sureness: tuple[tuple[str, float], ...] = ()

    @property
    def ends_surely(self) -> bool:
        """A faint last word is often the engine's guess at how the sentence would go on."""
        return all(chance > _AN_EVEN_CHANCE for _, chance in self.sureness[-1:])

    @property
    def chances(self) -> list[float]:
        """One for each of its plain words."""
        return [chance for word, chance in self.sureness for _ in plain_words(word)]

    def sureness_of(self, words: slice = slice(None)) -> float:
        """The share of its words that the engine expects to have right."""
        return fmean(self.chances[words] or [1.0])

    def holds(self, words: Sequence[str]) -> bool:
        return f" {' '.join(words)} " in f" {' '.join(plain_words(self.text))} "

    def sounds_like(self, name: tuple[str, ...]) -> bool:
        """A word or two of it sound like the name."""
        words = plain_words(self.text)
        runs = (words[at : at + length] for at in range(len(words)) for length in (len(name), len(name) + 1))
        return any(name_likeness(name, run) >= _LIKE_A_NAME for run in runs)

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

    @property
    def voices(self) -> VoiceReader | None:
        """None if it can't tell voices apart."""
        ...

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        """Without care, one free reading will do."""
        ...
