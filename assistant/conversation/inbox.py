"""What other threads send to the one that owns the game."""

import queue
from concurrent.futures import Future
from dataclasses import dataclass, field

from assistant.hearing.listener import Report
from state_machine.messages import Draft, Facts


@dataclass(frozen=True)
class Heard:
    report: Report


@dataclass(frozen=True)
class Typed:
    line: str
    # Where it came from, for an error. Only the terminal and files have directives.
    place: str = ""
    # Of the page that sent it, if it has no place.
    seat: str = ""


@dataclass(frozen=True)
class Receipt:
    """What came of a tap, for the page that made it."""

    is_taken: bool
    text: str


@dataclass(frozen=True)
class Tap:
    """A button's commands, or with none, a line from a page's box."""

    id: str
    author: str
    text: str
    commands: tuple[Draft, ...] = ()
    # The stamp of the game that it was offered in. With none, it is never stale.
    stamp: str = ""
    receipt: Future[Receipt] = field(default_factory=Future)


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


Message = Heard | Typed | Tap | Notice | TalkButton | InputEnded
Inbox = queue.Queue[Message]
