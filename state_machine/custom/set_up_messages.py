"""The commands, events and refusals of making a game by voice."""

from state_machine.messages import Change, Event, GraveChange, Query, Reason


class ChooseDice(Change, frozen=True):
    style: str


class DescribeDice(Query, frozen=True):
    style: str = ""


class OtherDice(Query, frozen=True): ...


class NewAbility(Change, frozen=True):
    text: str


class SplitAbility(Change, frozen=True): ...


class AbilitiesDone(Change, frozen=True): ...


class ReadAbilities(Query, frozen=True): ...


class GiveNumber(Change, frozen=True):
    """For the ability that was asked about."""

    number: int


class GiveAbility(Change, frozen=True):
    stat: str
    number: int
    player: str = ""


class StartPlaying(Change, frozen=True): ...


class NewTrack(Change, frozen=True):
    text: str
    boxes: int | None = None


class NewMeter(Change, frozen=True):
    text: str
    most: int | None = None
    start: int | None = None


class RenameStat(Change, frozen=True):
    stat: str
    text: str


class RemoveStat(GraveChange, frozen=True):
    stat: str


class NameGame(Change, frozen=True):
    text: str


class DiceChosen(Event, frozen=True):
    style: str


class DiceDescribed(Event, frozen=True):
    styles: list[str]


class OtherDiceNeedAFile(Event, frozen=True): ...


class AbilityAdded(Event, frozen=True):
    name: str
    number: int
    is_in_play: bool


class AbilitiesRead(Event, frozen=True):
    abilities: list[str]


class TrackAdded(Event, frozen=True):
    name: str
    size: int


class MeterAdded(Event, frozen=True):
    name: str
    start: int
    most: int


class StatRenamed(Event, frozen=True):
    old: str
    name: str


class StatRemoved(Event, frozen=True):
    name: str
    # Those that used it, and will now ask for an ability.
    moves: list[str]


class GameNamed(Event, frozen=True):
    title: str


class GameIsReady(Event, frozen=True):
    # Numbers that were left at zero unasked.
    skipped: int
    has_meters: bool


class DiceAreSettled(Reason, frozen=True): ...


class AbilityUnfit(Reason, frozen=True):
    player: str
    name: str
    value: int


class NameTooLong(Reason, frozen=True):
    words: int


class HowManyBoxes(Reason, frozen=True):
    asks_for = "boxes"


class UpToWhat(Reason, frozen=True):
    asks_for = "most"


class NothingToSplit(Reason, frozen=True): ...


class RollComesFirst(Reason, frozen=True): ...


class DiceNeedIt(Reason, frozen=True):
    name: str
