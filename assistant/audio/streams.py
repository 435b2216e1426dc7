"""The microphone's and the speaker's streams. Their callbacks only hand samples over."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from assistant.audio import devices
from assistant.audio.samples import Samples
from assistant.errors import Problem, cause_of, quiet_errors

_BLOCK_SECONDS = 0.02
_LATENCY_SECONDS = 0.06
_DEAD_AFTER_SECONDS = 2.0


class Stream:
    """Opened at the device's own rate, which every device takes, and with one channel or else two."""

    def __init__(self, kind: devices.Kind, on_frames: Callable[[Samples, int], None], name: str = "") -> None:
        self.kind, self.name, self._on_frames = kind, name, on_frames
        self.rate = 0
        self.device_name = ""
        self._stream: Any = None
        self._last_callback = -math.inf
        self._called_back = threading.Event()

    def open(self, or_default: bool = False) -> None:
        sounddevice = devices.portaudio()
        wanted = any(self.name.casefold() in name.casefold() for name in devices.names(self.kind))
        device = devices.find(self.kind, self.name if wanted or not or_default else "")
        self.rate, self.device_name = int(device["default_samplerate"]), device["name"]
        # Both sides of a stereo microphone, since its voice may be on either.
        most = min(2, device[f"max_{self.kind}_channels"])
        for channels in dict.fromkeys((most, 1)):
            try:
                with quiet_errors():
                    self._stream = (sounddevice.InputStream if self.kind == "input" else sounddevice.OutputStream)(
                        device=device["index"],
                        samplerate=self.rate,
                        channels=channels,
                        dtype="float32",
                        blocksize=int(_BLOCK_SECONDS * self.rate),
                        latency=_LATENCY_SECONDS,
                        callback=self._callback,
                    )
                    self._stream.start()
                # A device that is going away may open, and then never call back.
                self._called_back.wait(_DEAD_AFTER_SECONDS)
                return
            except sounddevice.PortAudioError as error:
                self.close()
                cause = cause_of(error).split(" [")[0]
        what = "microphone" if self.kind == "input" else "speaker"
        raise Problem(
            f"I can't open the {what} {device['name']} ({cause}); close other programs that use it, or choose another."
        )

    def _callback(self, frames: Samples, count: int, times: Any, status: Any) -> None:
        self._last_callback = time.monotonic()
        self._called_back.set()
        self._on_frames(frames, self.rate)

    def is_alive(self) -> bool:
        return self._stream is not None and time.monotonic() - self._last_callback < _DEAD_AFTER_SECONDS

    def close(self) -> None:
        stream, self._stream = self._stream, None
        self._last_callback = -math.inf
        self._called_back.clear()
        if stream is not None:
            with suppress(devices.portaudio().PortAudioError), quiet_errors():
                stream.close()
