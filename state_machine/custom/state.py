"""Everything that such a game keeps track of."""

from dataclasses import dataclass, field

from state_machine.move_games.state import Character, GameOfMoves, Track
from state_machine.play import Play
from state_machine.state import Settings

MOST_CONDITIONS = 30
MOST_XP = 999


@dataclass
class HouseRules(Settings):
    fewest_players: int = 1


@dataclass
class Hero(Character):
    tracks: dict[str, Track] = field(default_factory=dict)


@dataclass
class Story(GameOfMoves[Hero]):
    settings: HouseRules = field(default_factory=HouseRules)
    title: str = ""
    abilities: list[str] = field(default_factory=list)
    # How many boxes each has, on every sheet.
    tracks: dict[str, int] = field(default_factory=dict)

    def names_in_use(self) -> list[str]:
        return [self.keeper, *self.terms(), *(one.name for one in self.members())]

    def terms(self) -> list[str]:
        return [*super().terms(), *self.abilities, *self.tracks]


Turn = Play[Story]
