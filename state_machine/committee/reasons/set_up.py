"""Why an answer of the set-up, or a correction, is refused."""

from state_machine.messages import Reason


class FirstQuestion(Reason, frozen=True): ...


class RouteTooLong(Reason, frozen=True):
    most: int


class RouteFull(Reason, frozen=True):
    most: int
    evenings: str


class RouteTooShort(Reason, frozen=True):
    fewest: int


class NoSuchStop(Reason, frozen=True):
    count: int


class StopIsBehind(Reason, frozen=True):
    at_site: bool


class NoSuchIdea(Reason, frozen=True):
    count: int


class NoNemesis(Reason, frozen=True): ...


class NothingToRemove(Reason, frozen=True):
    topic: str
    player: str


class AlwaysHasOne(Reason, frozen=True):
    topic: str


class ScenesRange(Reason, frozen=True):
    low: int
    high: int
    evenings: str


class FourNumbers(Reason, frozen=True): ...


class AttributeNeedsADie(Reason, frozen=True):
    attribute: str


class TooManyDice(Reason, frozen=True):
    total: int
    extra: int


class TooFewDice(Reason, frozen=True):
    total: int
    missing: int


class NoHighestAttribute(Reason, frozen=True):
    tied: list[str]


class BetweenScenesOnly(Reason, frozen=True): ...
