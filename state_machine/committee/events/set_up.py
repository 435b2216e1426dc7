"""What happens in the set-up, and when a number is set by hand."""

from state_machine.messages import Event


class PlanSet(Event, frozen=True):
    topic: str
    text: str


class LengthSet(Event, frozen=True):
    evenings: str


class ScenesSet(Event, frozen=True):
    scenes: int


class RouteSet(Event, frozen=True):
    route: list[str]


class StopAdded(Event, frozen=True):
    number: int
    text: str


class StopRenamed(Event, frozen=True):
    number: int
    old: str
    text: str


class StopRemoved(Event, frozen=True):
    number: int
    text: str


class IdeaAdded(Event, frozen=True):
    number: int
    text: str


class IdeaRenamed(Event, frozen=True):
    number: int
    old: str
    text: str


class IdeaRemoved(Event, frozen=True):
    number: int
    text: str


class NemesisRemoved(Event, frozen=True):
    text: str


class AnswerRemoved(Event, frozen=True):
    topic: str
    text: str
    player: str


class OppositionSet(Event, frozen=True):
    player: str
    opposition: str


class Described(Event, frozen=True):
    player: str
    topic: str
    text: str


class DiceGiven(Event, frozen=True):
    dice: dict[str, int]


class DiceSplit(Event, frozen=True):
    ratings: dict[str, int]
    player: str = ""


class ChangeSeats(Event, frozen=True):
    player: str


class ChangeOpposition(ChangeSeats, frozen=True): ...


class SetUpDone(Event, frozen=True): ...


class StatSet(Event, frozen=True):
    player: str
    stat: str
    value: int


class SplitIsOff(Event, frozen=True):
    player: str
    total: int


class TurnSet(Event, frozen=True):
    player: str


class HourglassSet(Event, frozen=True):
    player: str | None
    seconds: int


class ResourceTableSet(Event, frozen=True):
    attribute: str
    ratings: list[int]


class AcclaimTableSet(Event, frozen=True):
    dice: int
    points: int
