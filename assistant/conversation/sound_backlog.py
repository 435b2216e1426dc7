"""What the microphones heard and the speaker played, waiting in order for the listener."""

import threading
from collections import defaultdict, deque
from dataclasses import dataclass

from assistant.audio.samples import Samples
from assistant.hearing.sources.sound import LAPTOP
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
class FromPhone:
    frames: Samples
    rate: int
    at: float
    seat: str
    is_held: bool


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


Entry = Captured | FromPhone | SentToSpeaker | Speaking | Gap


class SoundBacklog:
    def __init__(self) -> None:
        self._entries: deque[Entry] = deque()
        self._changed = threading.Condition()
        # Of each microphone's sound.
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self.seconds = 0.0
        self.gaps = 0

    def put(self, entry: Entry) -> None:
        with self._changed:
            self._entries.append(entry)
            self._count(entry, 1)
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
        self._count(entry, -1)
        return entry

    def _count(self, entry: Entry, sign: int) -> None:
        if isinstance(entry, Captured | FromPhone):
            self._seconds[entry.seat if isinstance(entry, FromPhone) else LAPTOP] += (
                sign * len(entry.frames) / entry.rate
            )
            self.seconds = max(0.0, *self._seconds.values())
