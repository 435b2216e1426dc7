"""Keeping the streams open through unplugging and sleep, on a thread of its own."""

import threading
import time
from collections.abc import Callable

from assistant.audio.streams import Stream
from assistant.errors import Problem, cause_of
from assistant.files import fault_log

_LOOK_EVERY_SECONDS = 0.5
_RETRY_EVERY_SECONDS = 2.0


class DeviceWatch:
    def __init__(self, streams: dict[str, Stream], notify: Callable[[str], None]) -> None:
        """`notify` gets "<name>_lost" and "<name>_back", once for each loss."""
        self._streams, self._notify = streams, notify
        self._lost: set[str] = set()
        # The last reason that each gave for not opening, since a lost device is tried every few seconds.
        self._causes: dict[str, str] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="devices", daemon=True)
        self._thread.start()

    def _watch(self) -> None:
        tried_at = 0.0
        while not self._stopping.wait(_LOOK_EVERY_SECONDS):
            if not self._dead() and not self._lost:
                continue
            # After the computer has slept, every stream looks dead until its next block.
            if self._stopping.wait(_LOOK_EVERY_SECONDS):
                return
            if self._dead() and time.monotonic() - tried_at >= _RETRY_EVERY_SECONDS:
                self._report()
                self._reopen()
                tried_at = time.monotonic()
                self._stopping.wait(2 * _LOOK_EVERY_SECONDS)
            self._report()

    def _dead(self) -> set[str]:
        return {name for name, stream in self._streams.items() if not stream.is_alive()}

    def _report(self) -> None:
        dead = self._dead()
        for name in sorted(dead ^ self._lost):
            self._notify(f"{name}_lost" if name in dead else f"{name}_back")
        self._lost = dead

    def _reopen(self) -> None:
        for name in sorted(self._lost):
            self._streams[name].close()
            try:
                # The Keeper's text must never fall back on the table's speaker.
                self._streams[name].open(or_default=name != "earphone")
                self._causes.pop(name, None)
            except (Problem, OSError) as error:
                if self._causes.get(name) != cause_of(error):
                    self._causes[name] = cause_of(error)
                    fault_log.note_exception(f"Opening the {name} again")

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=3)
