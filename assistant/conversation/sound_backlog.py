"""What the microphone heard and the speaker played, waiting in order for the listener."""

import threading
from collections import deque
from dataclasses import dataclass

from assistant.audio.samples import Samples
from assistant.speaking.playlist import Sentence

# Past the first, the oldest sound is dropped until only the second is left.
LONGEST_SECONDS, KEPT_SECONDS = 30.0, 2.0


@dataclass(frozen=True)
class Captured:
    frames: Samples
    rate: int
    # On the game's clock.
    at: float
    is_muted: bool


@dataclass(frozen=True)
class SentToSpeaker:
    frames: Samples
    rate: int


@dataclass(frozen=True)
class Speaking:
    sentence: Sentence


@dataclass(frozen=True)
class Gap:
    """Sound was dropped here."""


Entry = Captured | SentToSpeaker | Speaking | Gap


class SoundBacklog:
    def __init__(self) -> None:
        self._entries: deque[Entry] = deque()
        self._changed = threading.Condition()
        # Of the microphone's sound.
        self.seconds = 0.0
        self.gaps = 0

    def put(self, entry: Entry) -> None:
        with self._changed:
            self._entries.append(entry)
            self.seconds += _seconds_of(entry)
            if self.seconds > LONGEST_SECONDS:
                while self.seconds > KEPT_SECONDS:
                    self._oldest()
                self._entries.appendleft(Gap())
                self.gaps += 1
            self._changed.notify()

    def take(self, timeout: float) -> Entry | None:
        with self._changed:
            return self._oldest() if self._changed.wait_for(lambda: self._entries, timeout) else None

    def _oldest(self) -> Entry:
        entry = self._entries.popleft()
        self.seconds = max(0.0, self.seconds - _seconds_of(entry))
        return entry


def _seconds_of(entry: Entry) -> float:
    return len(entry.frames) / entry.rate if isinstance(entry, Captured) else 0.0
