"""What goes into understanding, and what comes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from state_machine.messages import Draft, Refusal, Stakes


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
    # The commands that one undo would take back, and whether nothing has been said since.
    mendable: tuple[Draft, ...] = ()
    just_acted: bool = False
    # If others have acted since, `mendable` is the author's own last command, and this its entry in the journal.
    mendable_entry: int = 0
    # What it was last asked, and whether it has only just answered or asked back.
    last_query: Draft | None = None
    just_replied: bool = False
    # The intent that would give words to something that has just been found.
    awaits_words: str = ""
    author: str = ""
    # The Keeper is preparing with nobody there, so whatever is new is hidden.
    is_alone: bool = False


@dataclass(frozen=True)
class Outlook:
    refused: Refusal | None
    changes: bool
    stakes: Stakes
    # The game afterwards, to tell whether two commands come to the same.
    state: object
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
    # It is part of a correction, which takes the place of the line that it corrects.
    is_a_correction: bool = False
    # It was one of the phrase's own wordings, and if `is_verbatim`, with no slip and no other word.
    is_exact: bool = False
    is_verbatim: bool = False
    # What each word did, by where it begins in the text.
    roles: Mapping[int, str] = field(default_factory=dict, compare=False)


class Rival(NamedTuple):
    intent: str
    score: float
    # What counted against it, if anything did.
    flaw: str


@dataclass(frozen=True)
class Why:
    """The rule that decided, each word with what took it, and the commands that were weighed."""

    rule: str
    words: tuple[tuple[str, str], ...] = ()
    rivals: tuple[Rival, ...] = ()


@dataclass(frozen=True)
class Understood:
    """Carry all of these out, or none."""

    requests: tuple[Request, ...]
    why: Why


@dataclass(frozen=True)
class Unsure:
    """Ask whether these were meant. After a no, `otherwise` was."""

    requests: tuple[Request, ...]
    why: Why
    otherwise: tuple[Request, ...] = ()


@dataclass(frozen=True)
class Lacking:
    """Ask for a slot that one of these lacks."""

    requests: tuple[Request, ...]
    why: Why
    slot: str
    index: int = 0


@dataclass(frozen=True)
class Unfollowed:
    """Meant for the assistant, and not understood: this part, or if there is none, the whole."""

    why: Why
    part: str = ""
    # The intent that came nearest.
    nearest: str = ""


@dataclass(frozen=True)
class Aside:
    """It was called, and asked for nothing. A request may follow if its name was all that was said."""

    why: Why
    name_alone: bool = False
    # The speaker also said who they are.
    is_introduced: bool = False


@dataclass(frozen=True)
class Story:
    why: Why


Meaning = Understood | Unsure | Lacking | Unfollowed | Aside | Story
