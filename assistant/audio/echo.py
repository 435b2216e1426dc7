"""Taking the assistant's own sound out of the microphone's, with the Speex echo canceller.

It only subtracts. WebRTC's canceller also mutes whatever it is unsure of, and that takes the
consonants out of a player who speaks over the assistant.
"""

import numpy as np

from assistant.audio.samples import RATE, SILENCE, Samples, to_pcm

_FRAME = RATE // 50
# The trip through both streams' buffers, and the room's ringing.
_ECHO_SAMPLES = 30 * _FRAME
# Played sound may wait this long for the microphone's. More, and the echo would come before its cause.
_LONGEST_LEAD = 5 * _FRAME


class EchoCanceller:
    def __init__(self) -> None:
        from pyaec import Aec

        self._speex = Aec(_FRAME, _ECHO_SAMPLES, RATE, enable_preprocess=False)
        self._played = self._heard = SILENCE
        self._silent_for = _ECHO_SAMPLES

    def played(self, samples: Samples) -> None:
        """Everything that goes to the speaker, silence included, before the microphone gets it."""
        self._played = np.concatenate([self._played, samples])[-RATE:]

    def cleaned(self, samples: Samples) -> Samples:
        self._heard, pieces = np.concatenate([self._heard, samples]), [SILENCE]
        while len(self._heard) >= _FRAME:
            frame, self._heard = self._heard[:_FRAME], self._heard[_FRAME:]
            pieces.append(self._without_echo(frame))
        return np.concatenate(pieces)

    def _without_echo(self, frame: Samples) -> Samples:
        if len(self._played) > _LONGEST_LEAD and not self._played[:_FRAME].any():
            self._played = self._played[_FRAME:]
        cause = SILENCE
        if len(self._played) >= _FRAME:
            cause, self._played = self._played[:_FRAME], self._played[_FRAME:]
        self._silent_for = 0 if cause.any() else self._silent_for + _FRAME
        if self._silent_for > _ECHO_SAMPLES:
            return frame
        heard, played = (np.frombuffer(to_pcm(one), "<i2").tolist() for one in (frame, np.resize(cause, _FRAME)))
        return np.array(self._speex.cancel_echo(heard, played), np.float32) / np.float32(32768)


def new_canceller() -> EchoCanceller | None:
    """None on a machine for which the library isn't built."""
    try:
        return EchoCanceller()
    except (ImportError, OSError):
        return None
