"""What other threads send to the one that owns the game."""

import queue
from dataclasses import dataclass, field

from assistant.hearing.listener import Report
from state_machine.messages import Facts


@dataclass(frozen=True)
class Heard:
    report: Report


@dataclass(frozen=True)
class Typed:
    line: str
    # Where it came from, for an error. Only the terminal and files have directives; a page sends none.
    place: str = ""


@dataclass(frozen=True)
class Notice:
    """A fault of the machine, or its end, by the name of its sentence."""

    name: str
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class TalkButton:
    pass


@dataclass(frozen=True)
class InputEnded:
    pass


Message = Heard | Typed | Notice | TalkButton | InputEnded
Inbox = queue.Queue[Message]
