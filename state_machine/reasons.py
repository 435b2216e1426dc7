"""The refusals that every game has."""

from state_machine.events import TimerName
from state_machine.messages import Reason


class NotYourTurn(Reason, frozen=True):
    player: str
    expected: str


class NoSuchPlayer(Reason, frozen=True):
    player: str


class PlayerAway(Reason, frozen=True):
    player: str
    retired: bool


class NotAbsent(Reason, frozen=True):
    player: str


class TwoPlayersNeeded(Reason, frozen=True): ...


class BadName(Reason, frozen=True):
    longest: int


class NotAName(Reason, frozen=True): ...


class NameTaken(Reason, frozen=True):
    player: str


class NameInUse(Reason, frozen=True):
    text: str


class TableIsFixed(Reason, frozen=True): ...


class TableFull(Reason, frozen=True):
    most: int


class TooFewPlayers(Reason, frozen=True):
    fewest: int


class NoSuchSetting(Reason, frozen=True): ...


class SettingRange(Reason, frozen=True):
    setting: str
    low: int
    high: int


class SettingChoice(Reason, frozen=True):
    setting: str
    choices: list[str | bool]


class PlayerLimits(Reason, frozen=True): ...


class DiceLimit(Reason, frozen=True):
    most_dice: int
    most_sides: int


class CannotKeep(Reason, frozen=True):
    count: int


class EndlessExplosion(Reason, frozen=True): ...


class NoSuchFaces(Reason, frozen=True): ...


class TooManyToWeigh(Reason, frozen=True): ...


class SignsNeeded(Reason, frozen=True): ...


class NumbersNeeded(Reason, frozen=True): ...


class NoRollWaiting(Reason, frozen=True): ...


class WrongFaceCount(Reason, frozen=True):
    heard: int
    count: int


class WrongFace(Reason, frozen=True):
    face: int
    sides: int


class GameIsPaused(Reason, frozen=True): ...


class NotPaused(Reason, frozen=True):
    has_paused_timer: bool


class NoSand(Reason, frozen=True): ...


class NegativeTime(Reason, frozen=True): ...


class TimeTooLong(Reason, frozen=True):
    seconds: int


class TooLittleTime(Reason, frozen=True):
    seconds: int


class TimerTooLong(Reason, frozen=True):
    hours: int


class TimerTooShort(Reason, frozen=True):
    name: TimerName
    seconds: int


class WhichTimer(Reason, frozen=True):
    names: list[TimerName]


class TimerNotPaused(Reason, frozen=True):
    name: TimerName


class BreakRunsOn(Reason, frozen=True): ...


class NoSuchNote(Reason, frozen=True):
    count: int


class NoteNotGiven(Reason, frozen=True):
    asks_for = "number"
    count: int


class NoteWordsUnknown(Reason, frozen=True): ...


class WhichNote(Reason, frozen=True):
    asks_for = "number"
    numbers: list[int]


class NoSuchLimit(Reason, frozen=True): ...


class NoLimits(Reason, frozen=True):
    kind: str


class NoSuchWording(Reason, frozen=True): ...
