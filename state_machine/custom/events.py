"""What happens only in a custom game, and the answers to its questions."""

from typing import NotRequired, TypedDict

from msgspec import field

from state_machine.custom.state import Row
from state_machine.events import RolledGroup
from state_machine.formulas.formula import Formula
from state_machine.messages import Event
from state_machine.move_games.events import ClockFacts
from state_machine.move_games.state import Track
from state_machine.mysteries.facts import MysteryFacts


class Burdens(TypedDict):
    player: str
    conditions: list[str]
    tracks: dict[str, Track]
    meters: NotRequired[dict[str, int]]
    meter_mosts: NotRequired[dict[str, int]]
    hold: NotRequired[int]
    forward: NotRequired[int]
    ongoing: NotRequired[int]


class TrackMarked(Event, frozen=True):
    tag = "track"
    player: str
    name: str
    marked: int
    size: int
    before: int
    # Boxes that there was no room for.
    over: int = 0


class BoxesLeft(Event, frozen=True):
    count: int


class Whereabouts(Event, frozen=True):
    evening: int
    focus: list[str]
    clocks: list[ClockFacts]
    mysteries: list[MysteryFacts]


class StorySoFar(Event, frozen=True):
    tag = "recap"
    title: str
    players: list[Burdens]
    clocks: list[ClockFacts]
    notes: list[str]
    met: list[str]
    mysteries: list[MysteryFacts]
    resolved: int


class Choices(Event, frozen=True):
    """With no player, what anyone may do."""

    player: str
    moves: list[str]
    abilities: list[str]
    tracks: list[str]
    conditions: list[str]
    meters: list[str]
    tables: list[str]
    hold: int


class MysteryChoices(Event, frozen=True):
    # The moves that find a Clue.
    moves: list[str]
    ready: list[tuple[int, int]]
    opportunities: int


class EveningIsOver(Event, frozen=True):
    tag = "evening_over"


class MeterRead(Event, frozen=True):
    player: str
    name: str
    value: int
    most: int


class MeterMostSet(MeterRead, frozen=True): ...


class MeterChanged(MeterRead, frozen=True):
    before: int
    # What there was no room for, or was not there to lose.
    over: int
    least: int = 0


class HoldChanged(Event, frozen=True):
    player: str
    hold: int
    before: int


class BonusTaken(Event, frozen=True):
    player: str
    bonus: str
    number: int
    total: int


class BonusEnded(BonusTaken, frozen=True): ...


class BonusesRead(Event, frozen=True):
    player: str
    bonuses: dict[str, int]


class TableRolled(Event, frozen=True):
    table: str
    # What its dice came to, and the highest that has a row.
    face: int
    sides: int
    text: str
    modifier: int
    # If it has dice of its own, how they fell and what their formula adds.
    groups: list[RolledGroup] = field(default_factory=list)
    bonus: int = 0


class TableRead(Event, frozen=True):
    table: str
    rows: list[Row]
    dice: Formula | None


class TablesListed(Event, frozen=True):
    tables: list[str]
