"""A seat's earphone: what waits to be sent to it."""

import base64
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from assistant.audio.samples import Samples, to_pcm
from assistant.speaking.phone_earphones import SAMPLE_RATE, Outlet

_MOST_WAITING = 100

Message = dict[str, Any]


class PhoneEar:
    def __init__(self, is_worn: Callable[[], bool], wake: Callable[[], None]) -> None:
        self._is_worn, self._wake = is_worn, wake
        self.words_a_minute = 0
        self._lock = threading.Lock()
        self._sounds = deque[Message](maxlen=_MOST_WAITING)
        self._hushes = self._hushes_sent = 0

    def is_worn(self) -> bool:
        return self._is_worn()

    def outlet(self) -> Outlet:
        # In this order, since an ear is first taken off and then hushed.
        hushes, is_worn = self._hushes, self._is_worn()

        def play(samples: Samples) -> None:
            message = {"type": "sound", "rate": SAMPLE_RATE, "pcm": base64.b64encode(to_pcm(samples)).decode()}
            with self._lock:
                if is_worn and hushes == self._hushes:
                    self._sounds.append(message)
            self._wake()

        return play

    def hush(self) -> None:
        with self._lock:
            self._hushes += 1
            self._sounds.clear()
        self._wake()

    def take(self) -> list[Message]:
        with self._lock:
            messages = [*[{"type": "hush"}] * (self._hushes != self._hushes_sent), *self._sounds]
            self._hushes_sent = self._hushes
            self._sounds.clear()
        return messages
