"""Taking the assistant's own sound out of the microphone's, with the Speex echo canceller.

It only subtracts. WebRTC's canceller also mutes whatever it is unsure of, and that takes the
consonants out of a player who speaks over the assistant.
"""

import numpy as np

from assistant.audio.samples import RATE, SILENCE, Samples, to_pcm
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.libraries import load_library

_FRAME = RATE // 50
# The room's ringing. The trip through the streams' buffers is measured, and not left to the filter.
_ECHO_SAMPLES = 16 * _FRAME
_LONGEST_TRIP = RATE
# The trip is measured this often, on this much of the microphone's sound.
_MEASURE_EVERY, _MEASURED = 8, RATE // 2
# The filter sees the played sound this far ahead of its loudest echo.
_HEADROOM = RATE // 200
# How far the echo's peak must stand above chance, and above the place where it was.
_PLAIN_PEAK, _CLEARLY_MOVED = 12.0, 2.0
_TAPER = np.hanning(_MEASURED).astype(np.float32) ** 0.5


class EchoCanceller:
    """A busy machine drops blocks of either stream, which moves the echo. Following it keeps what Speex has learnt."""

    def __init__(self) -> None:
        from pyaec import Aec

        # Speex keeps its 8 kHz settings: pyaec ships no speex_echo_ctl, and those for 16 kHz remove no more echo.
        self._speex = Aec(_FRAME, _ECHO_SAMPLES, RATE, enable_preprocess=False)
        self._played = np.zeros(_LONGEST_TRIP + _MEASURED, np.float32)
        self._recent = np.zeros(_MEASURED, np.float32)
        self._waiting = SILENCE
        # How many played samples the microphone has yet to hear.
        self._on_the_way = self._frames = 0

    def played(self, samples: Samples) -> None:
        """Everything that goes to the speaker, silence included, before the microphone gets it."""
        self._played = np.concatenate([self._played, samples])[-len(self._played) :]
        self._on_the_way = min(self._on_the_way + len(samples), _LONGEST_TRIP)

    def cleaned(self, samples: Samples) -> Samples:
        self._waiting, pieces = np.concatenate([self._waiting, samples]), [SILENCE]
        while len(self._waiting) >= _FRAME:
            frame, self._waiting = self._waiting[:_FRAME], self._waiting[_FRAME:]
            pieces.append(self._without_echo(frame))
        return np.concatenate(pieces)

    def _without_echo(self, frame: Samples) -> Samples:
        self._recent = np.concatenate([self._recent[_FRAME:], frame])
        self._on_the_way, self._frames = max(0, self._on_the_way - _FRAME), self._frames + 1
        if self._frames % _MEASURE_EVERY == 0 and self._played.any():
            self._follow_echo()
        due = self._played[: len(self._played) - self._on_the_way]
        if not due[-_ECHO_SAMPLES:].any():
            return frame
        heard, played = (np.frombuffer(to_pcm(one), "<i2").tolist() for one in (frame, due[-_FRAME:]))
        return np.array(self._speex.cancel_echo(heard, played), np.float32) / np.float32(32768)

    def _follow_echo(self) -> None:
        """By whitened cross-correlation, whose peak is sharp even for speech in a room."""
        size = 1 << len(self._played).bit_length()
        cross = np.fft.rfft(self._played, size) * np.fft.rfft(self._recent * _TAPER, size).conj()
        strength = np.abs(cross)
        likeness = np.abs(np.fft.irfft(cross / (strength + 1e-2 * strength.mean() + 1e-12)))
        by_trip = likeness[_LONGEST_TRIP::-1]
        trip, before = int(by_trip.argmax()), self._on_the_way + _HEADROOM
        plain = by_trip[trip] > _PLAIN_PEAK * np.sqrt(np.mean(likeness**2))
        if plain and by_trip[trip] > _CLEARLY_MOVED * by_trip[min(before, _LONGEST_TRIP)]:
            self._on_the_way = max(0, trip - _HEADROOM)


def can_cancel_echo() -> bool:
    """Its library may lack another that it needs."""
    try:
        load_library("pyaec", "I can't cancel my echo")
        EchoCanceller()
    except Problem:
        return False
    except RuntimeError:
        fault_log.note_exception("Starting the echo canceller")
        return False
    return True
