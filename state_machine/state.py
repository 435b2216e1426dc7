"""The part of the state that every game has."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, Self, TypeVar

from state_machine import reasons
from state_machine.dice import Dice, Purpose
from state_machine.messages import Facts, Refusal

Attendance = Literal["present", "absent", "left", "retired"]
Erasable = Literal["note", "limit", "secret"]


@dataclass
class Player:
    id: int
    name: str
    character: str = ""
    sounds_like: list[str] = field(default_factory=list)
    # A spelling that the voice pronounces properly, if the name's own is not.
    said_as: str = ""
    attendance: Attendance = "present"

    @property
    def name_in_story(self) -> str:
        return self.character or self.name


@dataclass
class Clock:
    sand: float | None = None
    running: bool = False
    paused: bool = False
    # Short countdowns by name. Each ends by firing the trigger "<name>_elapsed".
    timers: dict[str, float] = field(default_factory=dict)


@dataclass
class Lull:
    """The table's time out of the game. It is no part of the story, so undo leaves it alone."""

    # Playing on ends a pause. After the X-card only "resume" does.
    kind: Literal["", "pause", "card"] = ""
    # Seconds that have passed with a timer or a break running.
    stopwatch: float = 0.0
    break_ends: float = 0.0


@dataclass
class PendingRoll:
    """A command that waits for the faces of real dice."""

    intent: str
    slots: Facts
    faces: list[int]
    count: int
    sides: int
    author: str = ""
    # The player whose own roll it is, where each may have one waiting. All other rolls share one place.
    roller: str = ""
    # Others have waited beside it, so it is asked for by name.
    is_one_of_several: bool = field(default=False, compare=False)
    is_fate: bool = False
    purpose: Purpose = ""

    @property
    def rollers(self) -> tuple[str, ...]:
        """Who has the dice in hand, if that is known."""
        player = self.roller or self.slots.get("player")
        return (player,) if player else ()


@dataclass
class Settings:
    physical_dice: bool = False
    fewest_players: int = 2
    most_players: int = 8
    coming_and_going: bool = True


@dataclass(frozen=True)
class Hidden:
    """Something that is the Keeper's alone for now."""

    kind: str
    text: str
    # Among the secrets. Whatever comes out by itself at its turn, such as a tape's prompt, has none.
    number: int = 0
    mystery: int = 0
    # Of its Question, or among a tape's prompts.
    place: int = 0
    # A clock's segments, or a Question's Complexity.
    size: int = 0
    marked: int = 0


P = TypeVar("P", bound=Player)


@dataclass
class GameState(Generic[P]):
    step: str = "names"
    players: list[P] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    dice: Dice = field(default_factory=Dice)
    clock: Clock = field(default_factory=Clock)
    # The roll that is being asked for, and those that wait behind it, oldest first.
    pending_roll: PendingRoll | None = None
    waiting_rolls: list[PendingRoll] = field(default_factory=list)
    evening: int = 1
    step_before_break: str = ""
    lull: Lull = field(default_factory=Lull)
    # The stopwatch's reading at which each timer ends.
    timers: dict[str, float] = field(default_factory=dict)
    # The seconds left on those that are paused, and the seconds that each was set for.
    paused_timers: dict[str, float] = field(default_factory=dict)
    timer_lengths: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # "line" or "veil", by its words.
    limits: dict[str, str] = field(default_factory=dict)
    # What each of the table's own sayings means, in words that the assistant knows.
    wordings: dict[str, str] = field(default_factory=dict)
    keeps_story: bool = False

    @property
    def is_paused(self) -> bool:
        return bool(self.lull.kind) or (self.clock.running and self.clock.paused)

    @property
    def is_under_card(self) -> bool:
        return self.lull.kind == "card"

    @property
    def is_setting_up(self) -> bool:
        """Nobody has played yet. A game with more steps of set-up adds them."""
        return self.step == "names"

    @property
    def asks_who(self) -> bool:
        """A player's name would now be an answer."""
        return False

    @property
    def roll_asked_for(self) -> PendingRoll | None:
        return self.pending_roll

    @property
    def others_wait(self) -> bool:
        return bool(self.waiting_rolls)

    def pending_rolls(self) -> list[PendingRoll]:
        return [*self.waiting_rolls, *filter(None, [self.pending_roll])]

    def pending_roll_of(self, name: str) -> PendingRoll | None:
        return next((one for one in self.pending_rolls() if one.roller == name), None)

    def keep_rolls(self, is_due: Callable[[PendingRoll], bool]) -> None:
        """The newest of those that stay is asked for."""
        self.waiting_rolls = [one for one in self.pending_rolls() if is_due(one)]
        self.pending_roll = self.waiting_rolls.pop() if self.waiting_rolls else None

    def in_mid_action(self) -> list[str]:
        """The players who have something of their own to go on with."""
        return [one.roller for one in self.pending_rolls() if one.roller]

    def turned_to(self, name: str) -> Self:
        """The game with only that player's business in hand. It shares parts with this one."""
        own = self.pending_roll_of(name)
        return replace(self, pending_roll=own, waiting_rolls=[one for one in self.pending_rolls() if one is not own])

    def hidden(self) -> list[Hidden]:
        return []

    def for_table(self) -> Self:
        """The game without all that is hidden. It may share parts with this one, so it is only for reading."""
        return self

    def texts_of(self, kind: Erasable) -> list[str]:
        """In order, so that one which is reworded can be followed."""
        return {"note": self.notes, "limit": list(self.limits)}.get(kind, [])

    def erase(self, kind: Erasable, texts: Collection[str]) -> None:
        """Each field is changed without a look at any other, since a save's history is cleaned field by field."""
        if kind == "note":
            self.notes = [one for one in self.notes if one not in texts]
        elif kind == "limit":
            self.limits = {text: what for text, what in self.limits.items() if text not in texts}

    def end_lull(self) -> None:
        self.lull.kind, self.lull.break_ends = "", 0.0

    def player(self, player_id: int) -> P:
        return next(player for player in self.players if player.id == player_id)

    def names(self, player_ids: list[int]) -> list[str]:
        return [self.player(player_id).name for player_id in player_ids]

    def members(self) -> list[P]:
        """Everyone in the game, here tonight or not."""
        return [player for player in self.players if player.attendance != "left"]

    def names_in_use(self) -> list[str]:
        """What the table calls by name, besides its players."""
        return []

    def present(self) -> list[P]:
        return [player for player in self.players if player.attendance == "present"]

    def named(self, name: str) -> P:
        for player in self.members():
            if player.name == name:
                return player
        raise Refusal(reasons.NoSuchPlayer(name))

    def named_present(self, name: str) -> P:
        player = self.named(name)
        if player.attendance != "present":
            raise Refusal(reasons.PlayerAway(player=name, retired=player.attendance == "retired"))
        return player

    def from_left_of(self, player_id: int) -> list[P]:
        """Those present, going left from a seat; the player in that seat comes last."""
        seat = [player.id for player in self.players].index(player_id) + 1
        return [p for p in self.players[seat:] + self.players[:seat] if p.attendance == "present"]
