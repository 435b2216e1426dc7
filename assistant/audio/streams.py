"""The microphone's and the speaker's streams, each served by a process that can be killed: see stream_process.py."""

import json
import math
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from assistant.audio import devices
from assistant.audio.samples import Samples
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.helpers import start_helper

_DEAD_AFTER_SECONDS = 2.0
_OPEN_SECONDS = 15.0
# A block for the speaker waits for the interpreter several times. At the usual 5 ms each, one busy thread starves it.
_SWITCH_SECONDS = 0.001


class Stream:
    """`on_frames` is called on a thread of its own, with each block that was heard or is to be filled."""

    def __init__(self, kind: devices.Kind, on_frames: Callable[[Samples, int], None], name: str = "") -> None:
        self.kind, self.name, self._on_frames = kind, name, on_frames
        self.rate = 0
        self.device_name = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._last_block = -math.inf

    def open(self, or_default: bool = False) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        fallback = "default" if or_default else "none"
        process = self._process = start_helper("assistant.audio.stream_process", self.kind, self.name, fallback)
        assert process.stdout is not None
        deadline = threading.Timer(_OPEN_SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        greeting = json.loads(process.stdout.readline() or "{}")
        deadline.cancel()
        if "rate" not in greeting:
            self.close()
            _close_pipes(process)
            no_answer = f"The {devices.NOUNS[self.kind]} doesn't answer; plug it in again, or choose another."
            raise Problem(greeting.get("problem", no_answer))
        self.rate, self.device_name = greeting["rate"], greeting["name"]
        flowing = threading.Event()
        threading.Thread(
            target=self._relay, args=(process, greeting["shape"], flowing), name=self.kind, daemon=True
        ).start()
        # A device that is going away may open, and then never give or take a block.
        flowing.wait(_DEAD_AFTER_SECONDS)

    def _relay(self, process: "subprocess.Popen[bytes]", shape: list[int], flowing: threading.Event) -> None:
        assert process.stdin is not None and process.stdout is not None
        frames, rate = np.zeros(shape, np.float32), self.rate
        size = frames.nbytes if self.kind == "input" else 1
        try:
            while len(data := process.stdout.read(size)) == size and self._process is process:
                self._last_block = time.monotonic()
                flowing.set()
                if self.kind == "input":
                    self._on_frames(np.frombuffer(data, np.float32).reshape(shape), rate)
                else:
                    self._on_frames(frames, rate)
                    process.stdin.write(frames.tobytes())
                    process.stdin.flush()
        except OSError:
            if self._process is process:  # Otherwise we closed it ourselves.
                fault_log.note_exception(f"The {devices.NOUNS[self.kind]}'s stream")
        _close_pipes(process)

    def is_alive(self) -> bool:
        return self._process is not None and time.monotonic() - self._last_block < _DEAD_AFTER_SECONDS

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.wait()
        self._last_block = -math.inf


def _close_pipes(process: "subprocess.Popen[bytes]") -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
