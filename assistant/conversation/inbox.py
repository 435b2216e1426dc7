"""What other threads send to the one that owns the game."""

import queue
from collections.abc import Callable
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
    # Nothing was done yet: the text is a caution, which the page puts as a question.
    asks: bool = False
    # The text answers a question, and is worth keeping on the page.
    is_answer: bool = False


@dataclass(frozen=True)
class Press:
    """A button's commands, and its words for the captions."""

    commands: tuple[Draft, ...]
    text: str
    # It is the yes or no to a question of the assistant's own.
    settles_guess: bool = False


@dataclass(frozen=True)
class Tap:
    """A line from a page's box, or a button."""

    id: str
    author: str
    text: str = ""
    # Called on the game's thread, so that a button means what it does at the moment when it is taken.
    button: Callable[[], Press | Receipt] | None = None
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
