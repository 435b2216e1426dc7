"""The events that answer the table's questions in Public Access."""

from state_machine.messages import Event
from state_machine.move_games.events import Sheet
from state_machine.mysteries.facts import MysteryFacts
from state_machine.public_access.facts import OwedPrompt, RewardsDue, Troubles


class Whereabouts(Event, frozen=True):
    phase: str
    day: int
    focus: list[str]


class Choices(Event, frozen=True):
    """With no player, what anyone may do."""

    player: str
    step: str
    phase: str
    # Who must go through with a move or back down, if anyone must.
    chooser: str
    own_moves: list[str]
    ready: list[tuple[int, int]]
    opportunities: int
    may_lift: bool
    items: int
    advancements: int
    owed: int


class KeysOwed(Event, frozen=True):
    keys: list[OwedPrompt]


class SheetCorner(Sheet, frozen=True): ...


class SheetMemories(Sheet, frozen=True): ...


class DawnQuestionsRead(Sheet, frozen=True): ...


class SheetKeys(Event, frozen=True):
    player: str
    left: dict[str, int]


class TapePlan(Event, frozen=True):
    prompt: int
    text: str
    tellers: list[str]
    waiting: list[str]


class StorySoFar(Event, frozen=True):
    tag = "recap"
    day: int
    phase: str
    mysteries: list[MysteryFacts]
    resolved: int
    big_man: bool
    watched: int
    keys: list[OwedPrompt]
    rewards: list[RewardsDue]
    notes: list[str]
    met: list[str]
    troubled: list[Troubles]


class CasePhase(Event, frozen=True):
    phase: str


class CaseKey(Event, frozen=True):
    player: str
    band: str


class CaseConditions(Event, frozen=True):
    player: str
    conditions: list[str]
    slots: int


class CaseXp(Event, frozen=True):
    player: str
    xp: int
    needed: int


class CaseCorner(Event, frozen=True):
    player: str
    unmarked: int
