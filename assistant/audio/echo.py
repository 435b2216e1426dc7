"""Taking the assistant's own sound out of the microphone's, with WebRTC's echo canceller."""

from collections.abc import Callable

import numpy as np

from assistant.audio.samples import RATE, SILENCE, Samples, to_pcm

_FRAME = RATE // 100
# The canceller colours speech a little, so its output is used only while there may be an echo.
_ECHO_FRAMES = 70


class EchoCanceller:
    def __init__(self) -> None:
        from livekit import rtc

        self._frame_type = rtc.AudioFrame
        self._module = rtc.AudioProcessingModule(echo_cancellation=True)
        self._unplayed = self._unheard = SILENCE
        self._frames_since_sound = _ECHO_FRAMES

    def played(self, samples: Samples) -> None:
        """Everything that goes to the speaker, silence included, before the microphone gets it."""
        frames, self._unplayed = _framed(self._unplayed, samples)
        for frame in frames:
            self._process(self._module.process_reverse_stream, frame)
            if np.abs(frame).max() > 1e-4:
                self._frames_since_sound = 0

    def cleaned(self, samples: Samples) -> Samples:
        frames, self._unheard = _framed(self._unheard, samples)
        pieces = [SILENCE]
        for frame in frames:
            processed = self._process(self._module.process_stream, frame)
            pieces.append(processed if self._frames_since_sound < _ECHO_FRAMES else frame)
            self._frames_since_sound += 1
        return np.concatenate(pieces)

    def _process(self, step: Callable[..., None], samples: Samples) -> Samples:
        frame = self._frame_type(bytearray(to_pcm(samples)), RATE, 1, _FRAME)
        step(frame)
        return np.frombuffer(frame.data, np.int16).astype(np.float32) / np.float32(32768)


def _framed(left_over: Samples, samples: Samples) -> tuple[Samples, Samples]:
    joined = np.concatenate([left_over, samples])
    whole = len(joined) - len(joined) % _FRAME
    return joined[:whole].reshape(-1, _FRAME), joined[whole:]
