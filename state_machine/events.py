"""The events that every game has."""

import msgspec

from state_machine.messages import Event


class SettingChanged(Event, frozen=True):
    setting: str
    value: bool | int | str


class EveningEnded(Event, frozen=True):
    evening: int


class EveningBegun(Event, frozen=True):
    evening: int


class PlayerJoined(Event, frozen=True):
    player: str
    seat: int
    character: str


class PlayerLeft(Event, frozen=True):
    player: str


class PlayerAbsent(Event, frozen=True):
    player: str


class PlayerBack(Event, frozen=True):
    player: str


class SeatRemoved(Event, frozen=True):
    removed: str
    seated: list[str]


class Renamed(Event, frozen=True):
    old: str
    new: str


class NicknameAdded(Event, frozen=True):
    player: str
    text: str


class SeatMoved(Event, frozen=True):
    mover: str
    neighbour: str
    side: str


class Seat(msgspec.Struct, frozen=True):
    name: str
    character: str
    attendance: str


class SeatsRead(Event, frozen=True):
    tag = "seats"
    seats: list[Seat]


class RolledGroup(msgspec.Struct, frozen=True):
    faces: list[int]
    sides: int
    kept: list[int]
    sign: int
    # The faces of those that exploded, rolled again.
    again: list[int] = msgspec.field(default_factory=list)
    is_fate: bool = False
    keeps_lowest: bool = False
    successes: int | None = None


class FreeRoll(Event, frozen=True):
    total: int
    groups: list[RolledGroup] = msgspec.field(default_factory=list)
    modifier: int = 0


class QueuedFaceSkipped(Event, frozen=True):
    face: int
    sides: int


class RollDropped(Event, frozen=True): ...


class RollReplaced(Event, frozen=True): ...


class GamePaused(Event, frozen=True): ...


class PlayResumed(Event, frozen=True): ...


class SandPaused(Event, frozen=True):
    seconds: int


class SandResumed(Event, frozen=True):
    seconds: int


class SandWarning(Event, frozen=True):
    seconds: int


class SandLeft(Event, frozen=True):
    tag = "time_left"
    seconds: int
    paused: bool


class BreakBegun(Event, frozen=True):
    seconds: int
    under_card: bool = False


class Unnamed(msgspec.Struct, frozen=True):
    """One of several timers: it goes by its length, or by its number if another is as long."""

    length: int = 0
    number: int = 0


# An only timer with no name is "".
TimerName = str | Unnamed


class TimerStarted(Event, frozen=True):
    name: TimerName
    seconds: int
    anew: bool
    under_card: bool = False


class TimerWarning(Event, frozen=True):
    name: TimerName
    seconds: int


class TimerEnded(Event, frozen=True):
    name: TimerName
    under_card: bool = False


class TimerCancelled(Event, frozen=True):
    name: TimerName


class TimerPaused(Event, frozen=True):
    name: TimerName
    seconds: int


class TimerResumed(Event, frozen=True):
    name: TimerName
    seconds: int
    under_card: bool = False


class NoTimerFits(Event, frozen=True): ...


class TimersRead(Event, frozen=True):
    tag = "timers"
    timers: list[tuple[TimerName, int]]
    paused: list[TimerName] = msgspec.field(default_factory=list)


class NoteKept(Event, frozen=True):
    number: int
    text: str


class NoteRemoved(Event, frozen=True):
    text: str


class NoteReworded(Event, frozen=True):
    number: int
    text: str


class NotesCleared(Event, frozen=True):
    count: int


class NotesRead(Event, frozen=True):
    tag = "notes"
    notes: list[tuple[int, str]]


class LimitNoted(Event, frozen=True):
    kind: str
    text: str


class LimitRemoved(Event, frozen=True):
    kind: str
    text: str


class LimitsCleared(Event, frozen=True):
    lines: int
    veils: int


class LimitsRead(Event, frozen=True):
    tag = "limits"
    lines: list[str]
    veils: list[str]


class WordingLearnt(Event, frozen=True):
    said: str
    means: str


class WordingForgotten(Event, frozen=True):
    said: str


class WordingsRead(Event, frozen=True):
    tag = "wordings"
    wordings: list[tuple[str, str]]


class StoryIsKept(Event, frozen=True): ...


class StoryIsNotKept(Event, frozen=True): ...
