"""What hearing needs of a speech engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from assistant.audio.samples import Samples


@dataclass(frozen=True)
class TimedWord:
    text: str
    start: float = 0.0
    end: float = 0.0
    confidence: float = 1.0


@dataclass(frozen=True)
class Reading:
    """What an engine makes of a clip when it may say anything."""

    text: str
    # The engine's own notes, for weighing another text against the same clip.
    notes: Any = None


class Reader(Protocol):
    name: str

    def read(self, clip: Samples, hint: str) -> Reading: ...

    def doubts(self, reading: Reading, line: str) -> dict[str, Any]:
        """How badly `line`, the reading with a phrase written into it, suits the audio: fields of Evidence."""
        ...


class Referee(Protocol):
    def lacks(self, name: str) -> bool: ...

    def choose(self, clip: Samples, texts: Sequence[Sequence[str]]) -> list[str]:
        """The clip's words, when only these texts are on offer."""
        ...
