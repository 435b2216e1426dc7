"""A simulated room whose sound is made as it is heard, so that players can answer what they get."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE, SILENCE, Samples
from benchmarks.hearing import acoustics

_BABBLE_SECONDS = 20
# In decibels: people don't say every line as loudly.
_LOUDNESS_SPREAD = 2.0


class LiveRoom:
    def __init__(self, room: str, data: Path, chance: random.Random) -> None:
        self._room, self._data, self._chance = room, data, chance
        self._ahead, self.samples_played = SILENCE, 0

    def say(self, speech: Samples, seat: int) -> Iterator[Samples]:
        heard = acoustics.as_heard(speech, acoustics.responses(self._room)[seat])
        self._fill(len(heard))
        self._ahead[: len(heard)] += heard * 10 ** (self._chance.gauss(0, _LOUDNESS_SPREAD) / 20)
        yield from self.wait(len(speech) / RATE)

    def wait(self, seconds: float) -> Iterator[Samples]:
        self._fill(length := int(seconds * RATE))
        sound, self._ahead = self._ahead[:length], self._ahead[length:]
        self.samples_played += length
        yield sound

    def _fill(self, length: int) -> None:
        while len(self._ahead) < length:
            more = acoustics.babble(self._room, _BABBLE_SECONDS * RATE, self._data, "report", self._chance)
            self._ahead = np.concatenate([self._ahead, more])
