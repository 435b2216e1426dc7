"""What hearing needs of a speech engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from assistant.audio.samples import Samples

VOSK, WHISPER = "Vosk", "Whisper"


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
    def read(self, clip: Samples, hint: str) -> Reading: ...


class Referee(Reader, Protocol):
    """It can score any words by their sound alone, however unlikely a sentence they make."""

    def lacks(self, name: str) -> bool: ...

    def fit(self, reading: Reading, lines: Sequence[str]) -> float:
        """In nats, how well the best of these lines suits the audio that was read."""
        ...


class Scorer(Reader, Protocol):
    """It scores a text by its sound and its sense together."""

    def cost(self, reading: Reading, line: str) -> float:
        """In nats, how much worse than the reading another text suits the same audio."""
        ...

    def cost_by_sense(self, reading: Reading, line: str) -> float:
        """The same with nothing to hear: how much odder a sentence it is."""
        ...

    def doubt(self, reading: Reading) -> float:
        """In nats a word, how unsure the engine was of its reading."""
        ...
