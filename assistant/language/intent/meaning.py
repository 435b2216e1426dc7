"""What goes into understanding, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from state_machine.messages import Draft, Refusal


@dataclass(frozen=True)
class Situation:
    book: PhraseBook
    arming: Arming
    # What a command would lead to. It tells two meanings apart, and arms the second action of a line.
    foresee: Callable[[Draft], "Outlook"]
    # The name of the question that stands, and whether it was asked so lately that a lone yes answers it.
    question: str = ""
    just_asked: bool = False
    # The commands that are about the assistant, and not the game.
    always_legal: frozenset[str] = frozenset()
    present: tuple[str, ...] = ()
    # Who "she" is, and what "again" is.
    last_player: str = ""
    last_command: Draft | None = None
    # The command that one undo would take back, and whether nothing has been said since.
    mendable: Draft | None = None
    just_acted: bool = False
    author: str = ""


@dataclass(frozen=True)
class Outlook:
    refused: Refusal | None
    changes: bool
    situation: Callable[[], Situation]


@dataclass(frozen=True)
class Request:
    command: Draft
    # The words that it came from.
    text: str
    # It is a late ending, and its slots join the last command's.
    is_ending: bool = False
    # It is the likeliest meaning, and not the only one that the words allow.
    is_guess: bool = False
    # The journal entry that it does over, once an ending has been joined to its action.
    amends: int = 0
    # It was one of the phrase's own wordings.
    is_exact: bool = False


@dataclass(frozen=True)
class Understood:
    """Carry all of these out, or none."""

    requests: tuple[Request, ...]


@dataclass(frozen=True)
class Unsure:
    """Ask whether these were meant."""

    requests: tuple[Request, ...]


@dataclass(frozen=True)
class Lacking:
    """Ask for a slot that one of these lacks."""

    requests: tuple[Request, ...]
    slot: str


@dataclass(frozen=True)
class Unfollowed:
    """Meant for the assistant, and not understood: this part, or if there is none, the whole."""

    part: str = ""


@dataclass(frozen=True)
class Aside:
    """It was called, and asked for nothing. A request may follow if its name was all that was said."""

    name_alone: bool = False


# None is story.
Meaning = Understood | Unsure | Lacking | Unfollowed | Aside | None
