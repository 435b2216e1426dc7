"""What the conversation may be waiting for. Each kind lapses, by the time spent listening."""

from dataclasses import dataclass
from typing import ClassVar

from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import Lacking, Request
from state_machine.messages import Draft, may_be_keeper

SECONDS_TO_AMEND = 10.0
SECONDS_TO_SAY_YES = 15.0
SECONDS_TO_GIVE_WORDS = 30.0
# A page shows its question, and typing is slow.
SECONDS_ON_A_PAGE = 120.0


@dataclass(frozen=True)
class Action:
    """A command that was carried out, and that later words may add to."""

    command: Draft
    text: str
    at: float
    # Its place in the save's journal.
    entry: int
    # The seat whose line it was, if that is known.
    seat: str = ""

    def is_open_to(self, seat: str) -> bool:
        """Its author's and its player's. The Keeper, who rules on every roll, may add to anyone's."""
        owners = {self.seat, self.command.slots.get("player")} - {"", None}
        return may_be_keeper(seat) or not owners or seat in owners


@dataclass(frozen=True)
class Moment:
    """The time after a reply, until somebody speaks: a lone yes may answer it. `action` is open to a late ending."""

    since: float = 0.0
    is_unbroken: bool = False
    action: Action | None = None
    # Only others have spoken since, so this speaker may still correct the action.
    is_still_theirs: bool = False


@dataclass(frozen=True)
class Guess:
    """It has asked whether these were meant, or are wanted."""

    since: float
    requests: tuple[Request, ...]
    clip: bytes = b""
    is_unbroken: bool = True
    # After a no, these were meant. With none, this sentence is said.
    otherwise: tuple[Request, ...] = ()
    if_declined: str = "guess_dropped"
    # Only the Keeper may see the question, or answer it.
    is_private: bool = False
    # As it was put, for the pages.
    text: str = ""
    seconds: ClassVar[float] = SECONDS_TO_SAY_YES

    @property
    def author(self) -> str:
        return self.requests[0].command.author


@dataclass(frozen=True)
class Offer:
    """It has asked a question of its own, which these intents answer."""

    since: float
    answers: tuple[str, ...]
    text: str = ""
    is_unbroken: bool = True
    seconds: ClassVar[float] = SECONDS_TO_GIVE_WORDS


@dataclass(frozen=True)
class Missing:
    """It has asked for a value or for words, without which nothing is done."""

    since: float
    lacking: Lacking
    seconds: ClassVar[float] = SECONDS_TO_GIVE_WORDS


@dataclass(frozen=True)
class WordsMayFollow:
    """An action has counted already, and the next utterance may name what it made."""

    since: float
    action: Action
    slot: str
    seconds: ClassVar[float] = SECONDS_TO_GIVE_WORDS


@dataclass(frozen=True)
class Called:
    """Its name was all that was said, so the next utterance is for it."""

    since: float
    seconds: ClassVar[float] = SECONDS_TO_AMEND


@dataclass(frozen=True)
class Introduced(Called):
    """With it came the speaker's own name, which holds for that voice's next request."""

    seconds: ClassVar[float] = SECONDS_TO_GIVE_WORDS


Question = Guess | Offer | Missing | WordsMayFollow | Called
Pending = Moment | Question


def takes_any_words(pending: Pending) -> bool:
    return isinstance(pending, WordsMayFollow) or (isinstance(pending, Missing) and pending.lacking.slot in DICTATED)


def commands_in(pending: Pending) -> list[Draft]:
    """Those that it was asked about."""
    if isinstance(pending, WordsMayFollow):
        return [pending.action.command]
    requests = pending.lacking.requests if isinstance(pending, Missing) else ()
    return [one.command for one in (pending.requests if isinstance(pending, Guess) else requests)]
