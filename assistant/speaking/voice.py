"""What the table needs of a voice. This one is silent; speaker_voice.py has the real one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Priority(Enum):
    NEWS = auto()  # Waits its turn, and is always said.
    PASSING = auto()  # Waits its turn, and is dropped when something newer comes.
    URGENT = auto()  # Cuts in, and the cut sentence is then said again.
    PRIVATE = auto()  # Goes to the earphone.


@dataclass(frozen=True)
class Speech:
    text: str
    priority: Priority = Priority.NEWS
    # Dictated words in the text, each with its recording as FLAC.
    clips: Mapping[str, bytes] = field(default_factory=dict)


class Voice:
    @property
    def has_earphone(self) -> bool:
        return False

    def say(self, speech: Speech) -> None:
        pass

    def tone(self, name: str, in_turn: bool = False) -> None:
        """Play it at once, over any speech, unless it is to wait `in_turn`."""

    def stop(self) -> None:
        pass

    def drop_stale(self) -> None:
        pass

    def is_busy(self) -> bool:
        return False

    def names(self) -> list[str]:
        """The voices to choose from."""
        return []

    def finish(self) -> None:
        """Wait until all has been said."""

    def close(self) -> None:
        pass
