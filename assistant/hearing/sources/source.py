"""One microphone: its listener, its levels, and how its clock stands to the others'."""

import math

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.listener import Listener
from assistant.hearing.sources.levels import TICKS_A_FRAME, TICKS_A_SECOND, LevelMeter, Levels, exact_lateness, lateness
from assistant.hearing.sources.sound import Sound
from assistant.hearing.sources.turns import Turn

# In seconds. Sound that was matched this far from its arrival was matched with something else, or its clock jumped.
_FURTHEST_FROM_ARRIVAL = 0.7
# How early a first block may have begun, how much is matched to the sample, and how long a press is taken on trust.
_ON_THE_WAY, _MATCHED, _A_PRESS = 0.3, 2.0, 5.0


class Source:
    def __init__(self, listener: Listener, seat: str, is_held: bool = False) -> None:
        self.listener, self.seat, self.is_held = listener, seat, is_held
        self.meter = LevelMeter()
        self._samples = 0
        # On the shared clock.
        self.first_heard = self.heard_at = self.checked_at = -math.inf
        self.is_aligned = False
        # The shared clock minus its own: by when sound comes in, and in ticks by when the others heard the same.
        self.offset, self._shift = 0.0, 0
        # On the shared clock, the turns that are its to read.
        self.turns: list[Turn] = []

    def note(self, sound: Sound) -> None:
        is_first = not self._samples
        self._samples += len(sound.samples)
        self.heard_at, self.offset = sound.at, sound.at - self._samples / RATE
        self.meter.add(sound.samples if sound.with_echo is None else sound.with_echo)
        if is_first or abs(self.shift - self.offset) > _FURTHEST_FROM_ARRIVAL:
            self._shift, self.is_aligned = round(self.offset * TICKS_A_SECOND), False
        self.first_heard = self.offset - _ON_THE_WAY if is_first else self.first_heard

    @property
    def shift(self) -> float:
        return self._shift / TICKS_A_SECOND

    @property
    def is_just_pressed(self) -> bool:
        """It has heard too little of the room to be compared, and its owner has said who speaks."""
        return self.is_held and self.heard_at - self.first_heard < _A_PRESS

    @property
    def last_tick(self) -> int:
        return self.meter.ticks + self._shift

    def levels_until(self, tick: int) -> Levels:
        return self.meter.until(tick - self._shift)

    def cut(self, start: float, end: float) -> Samples:
        """On the shared clock, to the sample."""
        first = max(0, math.floor((start - self.shift) * 100)) / 100
        samples, extra = self.listener.buffer.cut(first, end - self.shift), round((start - self.shift - first) * RATE)
        return np.pad(samples[max(extra, 0) :], (max(-extra, 0), 0))

    def align_with(self, reference: "Source") -> None:
        arrival = round((self.offset - reference.offset + reference.shift) * TICKS_A_SECOND)
        late = lateness(self.meter, reference.last_tick - arrival, reference.levels_until(reference.last_tick))
        self.checked_at = self.heard_at
        if late is None:
            return
        before, self._shift = self._shift, arrival - late
        end = min(one.listener.buffer.now + one.shift for one in (self, reference))
        exact = exact_lateness(*(one.cut(end - _MATCHED, end) for one in (self, reference)))
        if exact is not None:
            self._shift -= exact
        elif self.is_aligned and abs(before - self._shift) <= TICKS_A_FRAME / 2:
            self._shift = before
        self.is_aligned = True

    def give(self, turns: list[Turn] | None) -> None:
        """None is all that it hears."""
        self.turns = turns or []
        own = None if turns is None else [(start - self.shift, end - self.shift) for start, end in turns]
        self.listener.keep_to(own)
