"""What goes into the rules and what comes out. A class's name, in snake case, is its name in JSON, saves and words."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, ClassVar, TypeVar

import msgspec

Facts = dict[str, Any]
# The author of a command from the game's master. No player can have this name.
KEEPER = "@"
# The author of a line from a page that anyone at the table may open, and that has no seat.
UNSEATED = "?"


class Stakes(Enum):
    READS = "it only reads"
    CHANGES = "it changes the game, and undo mends that"
    # Never done on a guess.
    GRAVE = "it removes, reveals, records or erases"


class Audience(Enum):
    TABLE = "table"
    KEEPER = "keeper"
    # Whoever asked, if they have an earphone. It is no secret, so the table hears it otherwise.
    PLAYER = "player"


def may_be_keeper(author: str) -> bool:
    """A voice or a typed line that is nobody's in particular is trusted."""
    return author in ("", KEEPER)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


@dataclass(frozen=True)
class Draft:
    """A command as words, a form, JSON or a save gives it. It may still lack a value."""

    intent: str
    slots: Facts = field(default_factory=dict)
    # A player's name, KEEPER, UNSEATED, or nothing if nobody knows who spoke.
    author: str = field(default="", compare=False)


class Command(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Each is a Query, a Change or a GraveChange."""

    intent: ClassVar[str]
    # Who may know its words. Only the Keeper may give one that is the Keeper's, and its events are the Keeper's too.
    audience: ClassVar[Audience] = Audience.TABLE
    # Who is to hear the reply.
    reply_audience: ClassVar[Audience] = Audience.TABLE
    # Anyone in the room may give it aloud, though no player's page may.
    is_the_rooms: ClassVar[bool] = False
    # Nothing may keep or show whose it was.
    is_anonymous: ClassVar[bool] = False
    # The sound of its dictated words is kept, to be played back. Not if they only point to something.
    keeps_sound: ClassVar[bool] = True
    # It goes on with a move or a roll of its player's, which may be waiting behind another's.
    carries_on: ClassVar[bool] = False
    # As in Draft.
    author: str = ""

    def __init_subclass__(cls) -> None:
        cls.intent = cls.__dict__.get("intent") or _snake_case(cls.__name__)

    @property
    def stakes(self) -> Stakes:
        raise NotImplementedError

    def as_draft(self) -> Draft:
        slots = msgspec.to_builtins(self)
        slots.pop("author", None)
        return Draft(self.intent, slots, self.author)


class Query(Command, frozen=True):
    reply_audience = Audience.PLAYER

    @property
    def stakes(self) -> Stakes:
        return Stakes.READS


class Change(Command, frozen=True):
    @property
    def stakes(self) -> Stakes:
        return Stakes.CHANGES


class GraveChange(Command, frozen=True):
    keeps_sound = False

    @property
    def stakes(self) -> Stakes:
        return Stakes.GRAVE


class Event(msgspec.Struct, frozen=True):
    """Something that happened or was asked for. The game's words hold a sentence for each tag."""

    tag: ClassVar[str]
    audience: ClassVar[Audience] = Audience.TABLE
    # Somebody loses something that the command was not about. A page asks first, and no hint suggests it.
    is_a_loss: ClassVar[bool] = False
    # It answers "explain" by itself, since the table's rule is not the usual one.
    stands_for_the_rule: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.tag = cls.__dict__.get("tag") or _snake_case(cls.__name__)

    def as_told(self) -> "Told":
        return Told(
            self.tag, msgspec.structs.asdict(self) | ({"private": True} if self.audience != Audience.TABLE else {})
        )


class Confided(Event, frozen=True):
    """An event of a kind that the table usually hears, which this time is for the Keeper alone."""

    audience = Audience.KEEPER
    event: Event

    def as_told(self) -> "Told":
        told = self.event.as_told()
        return Told(told.name, told.facts | {"private": True})


E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Told:
    """An event as a sentence takes it and a save keeps it."""

    name: str
    facts: Facts = field(default_factory=dict)

    @property
    def is_private(self) -> bool:
        return bool(self.facts.get("private"))

    def read_as(self, kind: type[E]) -> E | None:
        """A field that was added after a release needs a default, since that release's saves lack it."""
        return msgspec.convert(msgspec.to_builtins(self.facts), kind, str_keys=True) if self.name == kind.tag else None


class Reason(Event, frozen=True):
    """Why a command is refused."""

    # The slot that would settle it. The table is then asked for that value, and not refused.
    asks_for: ClassVar[str] = ""


@dataclass(frozen=True)
class Prompt:
    """What the table should do next. `answers` are the intents that a bare answer may mean."""

    name: str
    facts: Facts = field(default_factory=dict)
    answers: tuple[str, ...] = ()
    # The intents that show that the table has learnt this step, though they don't leave it.
    practice: tuple[str, ...] = ()
    # Whose bare answer counts, the one who is addressed first. With none, anybody's does.
    asked: tuple[str, ...] = ()

    def is_for(self, seat: str) -> bool:
        return not (seat and self.asked) or seat in self.asked


class Refusal(Exception):
    """The rules forbid the command, and the state is as it was."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.tag)
        self.reason, self.asks_for = reason, reason.asks_for


class OutOfRange(Reason, frozen=True):
    low: int
    high: int


class DoesNotFit(Reason, frozen=True):
    """A draft has a value that its command has no place for, or lacks one."""


class NotNow(Reason, frozen=True): ...


class KeepersAlone(Reason, frozen=True): ...


class Whose(Reason, frozen=True):
    asks_for = "player"


class ListFull(Reason, frozen=True):
    most: int


C = TypeVar("C", bound=Command)


def typed(draft: Draft, kind: type[C]) -> C:
    try:
        return msgspec.convert(draft.slots | {"author": draft.author}, kind)
    except msgspec.ValidationError as error:
        raise Refusal(DoesNotFit()) from error


def require(allowed: object, reason: Reason) -> None:
    if not allowed:
        raise Refusal(reason)


def require_keeper(author: str) -> None:
    require(may_be_keeper(author), KeepersAlone())


def require_range(value: int, low: int, high: int) -> int:
    require(low <= value <= high, OutOfRange(low, high))
    return value
