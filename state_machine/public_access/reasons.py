"""Why Public Access refuses a command."""

from state_machine.messages import Reason


class KeeperComesLater(Reason, frozen=True): ...


class AlreadyInPhase(Reason, frozen=True):
    phase: str


class FocusOwed(Reason, frozen=True):
    players: list[str]


class NoKeyLeft(Reason, frozen=True):
    player: str


class KeyFull(Reason, frozen=True):
    player: str
    key: str


class WhichKey(Reason, frozen=True):
    asks_for = "key"


class BoxNotFree(Reason, frozen=True):
    boxes: list[int]


class NoPromptOwed(Reason, frozen=True):
    player: str


class NothingOwed(Reason, frozen=True): ...


class PromptsFirst(Reason, frozen=True):
    player: str


class NoAdvancement(Reason, frozen=True):
    player: str


class AbilityAtItsHighest(Reason, frozen=True):
    player: str
    ability: str
    highest: int


class AlreadySaidYes(Reason, frozen=True):
    player: str
    number: int


class ElectiveCount(Reason, frozen=True):
    count: int


class NoSuchItem(Reason, frozen=True):
    player: str
    marked: bool


class WhichItem(Reason, frozen=True):
    asks_for = "number"
    player: str


class AdvantageHeld(Reason, frozen=True):
    player: str


class NoSuchEntry(Reason, frozen=True):
    player: str
    kind: str
    count: int


class WhichEntry(NoSuchEntry, frozen=True):
    asks_for = "number"
