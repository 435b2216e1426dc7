"""What goes into the rules and what comes out."""

from dataclasses import dataclass, field
from typing import Any

Facts = dict[str, Any]
# The author of a command from the game's master. No player can have this name.
KEEPER = "@"


@dataclass(frozen=True)
class Command:
    intent: str
    slots: Facts = field(default_factory=dict)
    # A player's name, KEEPER, or nothing for the microphone, which can't tell.
    author: str = field(default="", compare=False)


@dataclass(frozen=True)
class Event:
    """Something that happened or was asked for. The game's words hold a sentence for each name."""

    name: str
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Prompt:
    """What the table should do next. `answers` are the intents that a bare answer may mean."""

    name: str
    facts: Facts = field(default_factory=dict)
    answers: tuple[str, ...] = ()
    # The intents that show that the table has learnt this step, though they don't leave it.
    practice: tuple[str, ...] = ()


class Refusal(Exception):
    """The rules forbid the command, and the state is as it was."""

    def __init__(self, reason: str, /, **facts: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


def require(allowed: object, reason: str, /, **facts: Any) -> None:
    if not allowed:
        raise Refusal(reason, **facts)


def require_range(value: int, low: int, high: int) -> int:
    require(low <= value <= high, "out_of_range", low=low, high=high)
    return value
