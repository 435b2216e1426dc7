"""What happens only in a custom game, and the answers to its questions."""

from typing import TypedDict

from state_machine.messages import Event
from state_machine.move_games.events import ClockFacts
from state_machine.move_games.state import Track


class Burdens(TypedDict):
    player: str
    conditions: list[str]
    tracks: dict[str, Track]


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


class StorySoFar(Event, frozen=True):
    tag = "recap"
    title: str
    players: list[Burdens]
    clocks: list[ClockFacts]
    notes: list[str]
    met: list[str]


class Choices(Event, frozen=True):
    """With no player, what anyone may do."""

    player: str
    moves: list[str]
    abilities: list[str]
    tracks: list[str]
    conditions: list[str]


class EveningIsOver(Event, frozen=True):
    tag = "evening_over"
