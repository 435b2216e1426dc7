"""Bringing soft speakers up to the level that the recogniser was trained on."""

import numpy as np

from assistant.audio.samples import Samples

_WANTED_PEAK = -20.0
_MOST_GAIN = 36.0
_RISE_PER_SECOND = 2.0
_SPEECH_ABOVE_FLOOR = 12.0


class Leveller:
    """The gain falls at once for a loud voice, and rises only while someone speaks, never on the room's noise."""

    def __init__(self) -> None:
        self._voice_peak: float | None = None

    def follow(self, peak: float, floor: float, seconds: float) -> None:
        if peak - floor < _SPEECH_ABOVE_FLOOR:
            return
        fallen = peak if self._voice_peak is None else self._voice_peak - _RISE_PER_SECOND * seconds
        self._voice_peak = max(peak, fallen)

    def levelled(self, samples: Samples) -> Samples:
        gain = 0 if self._voice_peak is None else min(max(_WANTED_PEAK - self._voice_peak, 0), _MOST_GAIN)
        return samples * np.float32(10 ** (gain / 20))
