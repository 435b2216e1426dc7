"""Why a move in a hazard is refused."""

from state_machine.messages import Reason


class NoHazard(Reason, frozen=True): ...


class DifficultyNotHere(Reason, frozen=True):
    levels: list[int]


class DifficultyUsed(Reason, frozen=True):
    player: str
    level: int
    levels: list[int]


class DesireCalled(Reason, frozen=True): ...


class AidClosed(Reason, frozen=True):
    player: str


class DescriptorSpent(Reason, frozen=True):
    player: str
    attribute: str


class ResourceUsed(Reason, frozen=True):
    resource: str
    is_descriptor: bool


class ResourceGone(Reason, frozen=True):
    player: str
    resource: str


class OwnDescriptor(Reason, frozen=True):
    attribute: str


class NoUnattached(Reason, frozen=True):
    player: str
    number: int | None


class DiceAreRolling(Reason, frozen=True): ...


class HandEmpty(Reason, frozen=True): ...


class NoSuchDie(Reason, frozen=True):
    face: int
    faces: list[int]


class NoDescriptorDie(Reason, frozen=True):
    faces: list[int]


class OneDescriptorDie(Reason, frozen=True): ...


class TargetNotReached(Reason, frozen=True):
    short: int


class TargetAlreadyReached(Reason, frozen=True): ...


class MayNotRaise(Reason, frozen=True):
    dice: int


class NoAcclaim(Reason, frozen=True):
    player: str


class InsightTakesTwo(Reason, frozen=True): ...


class NoComplicationYet(Reason, frozen=True): ...


class AttributeUsed(Reason, frozen=True):
    attribute: str


class OneHelper(Reason, frozen=True):
    helper: str


class NobodyToAsk(Reason, frozen=True): ...


class NotAsked(Reason, frozen=True):
    player: str
    asked: str


class DiceWouldDo(Reason, frozen=True):
    player: str
    rolled_total: int
    target: int


class NoRollingForIt(Reason, frozen=True): ...


class NoLossOwed(Reason, frozen=True):
    player: str
    expected: str


class LossesOwed(Reason, frozen=True):
    players: list[str]


class GroupAlreadyCalled(Reason, frozen=True):
    kind: str


class ClosingIsLast(Reason, frozen=True): ...
