"""What it has lately said aloud, for saying again and for knowing its echo."""

from collections import deque
from typing import NamedTuple

from assistant.conversation.events import NothingSaid
from state_machine.messages import require

_KEPT, _OWN_LINES = 50, 3


class _Line(NamedTuple):
    text: str
    at: float
    # It was said to a Keeper who was alone.
    is_private: bool


class History:
    def __init__(self) -> None:
        self._lines: deque[_Line] = deque(maxlen=_KEPT)
        self._looked_back = 0

    def add(self, text: str, at: float, is_private: bool = False) -> None:
        self._lines.append(_Line(text, at, is_private))
        self._looked_back = 0

    def may_echo(self, heard_until: float) -> tuple[str, ...]:
        """Private ones too, so these are never shown."""
        yet_to_hear = sum(one.at > heard_until for one in self._lines)
        return tuple(one.text for one in self._lines)[-_OWN_LINES - yet_to_hear :]

    def public(self) -> list[str]:
        return [one.text for one in self._lines if not one.is_private]

    def to_repeat(self, further_back: bool) -> str:
        back, lines = self._looked_back + 1 if further_back else 0, self.public()
        require(back < len(lines), NothingSaid())
        self._looked_back = back
        return lines[-1 - back]
