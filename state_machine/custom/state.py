"""Everything that such a game keeps track of."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from state_machine.formulas.formula import Formula
from state_machine.move_games.state import Character, Track
from state_machine.mysteries.state import GameOfMysteries
from state_machine.play import Play
from state_machine.state import Settings

MOST_CONDITIONS = 30
MOST_XP = 999
MOST_ON_A_SHEET = 12
METER_SIZES = range(1, 10_000)
# In place of a meter's name.
HOLD = "hold"
MOST_HOLD = 99
MOST_BONUS = 9
BonusKind = Literal["forward", "ongoing"]
BONUS_KINDS: tuple[BonusKind, ...] = get_args(BonusKind)
# Only a game that is made by voice has any but "names".
SET_UP_STEPS = ("names", "dice_style", "abilities", "numbers")


@dataclass
class HouseRules(Settings):
    fewest_players: int = 1


@dataclass
class Meter:
    """As a new sheet has it."""

    start: int
    most: int
    # Zero, or below it. It is the same on every sheet.
    least: int = 0

    @property
    def is_a_store(self) -> bool:
        """It starts nearer full than empty, so more of it is better."""
        return 2 * self.start > self.most + self.least


@dataclass
class Row:
    """Of a table to roll on, with the totals that give it."""

    first: int
    last: int
    text: str


@dataclass
class Hero(Character):
    tracks: dict[str, Track] = field(default_factory=dict)
    meters: dict[str, int] = field(default_factory=dict)
    meter_mosts: dict[str, int] = field(default_factory=dict)
    hold: int = 0
    forward: int = 0
    ongoing: int = 0
    # Those whose numbers set-up has yet to ask for.
    abilities_to_ask: list[str] = field(default_factory=list)

    def numbers(self) -> dict[str, int]:
        return super().numbers() | {name: one.marked for name, one in self.tracks.items()} | self.meters

    def bonuses(self) -> dict[str, int]:
        return {kind: value for kind in BONUS_KINDS if (value := getattr(self, kind))}

    def spend_bonuses(self) -> None:
        self.forward = 0

    def add_meter(self, name: str, meter: Meter) -> None:
        self.meters[name], self.meter_mosts[name] = meter.start, meter.most


@dataclass
class Story(GameOfMysteries[Hero]):
    settings: HouseRules = field(default_factory=HouseRules)
    title: str = ""
    abilities: list[str] = field(default_factory=list)
    # How many boxes each has, on every sheet.
    tracks: dict[str, int] = field(default_factory=dict)
    meters: dict[str, Meter] = field(default_factory=dict)
    tables: dict[str, list[Row]] = field(default_factory=dict)
    # A table that has none takes one die, with as many sides as its last row's number.
    table_dice: dict[str, Formula] = field(default_factory=dict)
    # The numbers that a difficulty's name stands for.
    difficulties: dict[str, int] = field(default_factory=dict)
    is_made_by_voice: bool = False

    @property
    def is_setting_up(self) -> bool:
        return self.step in SET_UP_STEPS

    def names_in_use(self) -> list[str]:
        return [self.keeper, *self.terms(), *(one.name for one in self.members())]

    def on_every_sheet(self) -> list[str]:
        return [*self.abilities, *self.tracks, *self.meters]

    def terms(self) -> list[str]:
        return [*super().terms(), *self.on_every_sheet()]


Turn = Play[Story]
