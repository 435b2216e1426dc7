"""What hearing needs of a speech engine."""

from dataclasses import dataclass
from typing import Any, Protocol

from assistant.audio.samples import Samples


@dataclass(frozen=True)
class TimedWord:
    text: str
    start: float = 0.0
    end: float = 0.0


@dataclass(frozen=True)
class Reading:
    """What an engine makes of a clip when it may say anything."""

    text: str
    # The engine's own notes, for weighing another text against the same clip.
    notes: Any = None


class Reader(Protocol):
    name: str

    def read(self, clip: Samples, hint: str) -> Reading: ...

    def cost(self, reading: Reading, line: str) -> float:
        """In nats, how much worse than the reading another text suits the same audio."""
        ...

    def doubt(self, reading: Reading) -> float:
        """In nats a word, how unsure the engine was of its reading."""
        ...
