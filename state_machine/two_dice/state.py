"""The part of the state that these games have."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from state_machine.state import GameState, Player

BANDS = ("miss", "7-9", "10-11", "12+")
# In place of an ability, for a move that adds none.
NO_ABILITY = "none"
ANY_HIT = "hit"


@dataclass
class Character(Player):
    abilities: dict[str, int] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)
    xp: int = 0
    advantage_held: bool = False


@dataclass
class TableMove:
    """A move that the table has added."""

    name: str
    # If it has none, the roller is asked.
    ability: str = ""
    # The only player who may roll it, if there is one.
    player: int | None = None
    # The table's words for each band.
    results: dict[str, str] = field(default_factory=dict)

    def result(self, band: str) -> str:
        """A band with no words of its own takes those of ten or more, or of any hit."""
        sources = {"miss": ["miss"], "12+": ["12+", "10-11", ANY_HIT]}.get(band, [band, ANY_HIT])
        return next((self.results[one] for one in sources if one in self.results), "")


@dataclass
class Move:
    """A move that has been called, with as much as is known of it."""

    name: str
    player: int | None = None
    ability: str = ""
    advantage: bool = False
    disadvantage: bool = False
    modifier: int = 0

    @property
    def is_personal(self) -> bool:
        """One player rolls it, with an ability."""
        return True

    @property
    def dice_count(self) -> int:
        return 2 if self.advantage == self.disadvantage else 3

    def kept_of(self, dice: list[int]) -> list[int]:
        return list(dice) if len(dice) == 2 else sorted(dice, reverse=self.advantage)[:2]


@dataclass
class Roll:
    move: Move
    dice: list[int]
    kept: list[int]
    bonus: int
    # By how many bands it has been raised since.
    lifts: int = 0
    # Play has moved on from it, and any choice that it opened is closed.
    chosen: bool = False

    @property
    def total(self) -> int:
        return sum(self.kept) + self.bonus + self.move.modifier

    @property
    def band(self) -> str:
        rolled = sum(self.total >= lowest for lowest in (7, 10, 12))
        return BANDS[min(rolled + self.lifts, len(BANDS) - 1)]


C = TypeVar("C", bound=Character)


@dataclass
class GameOfMoves(GameState[C]):
    # A game that keeps more about its moves and rolls names its own classes.
    move_type: ClassVar[type[Move]] = Move
    roll_type: ClassVar[type[Roll]] = Roll

    keeper: str = ""
    # No roll has been made and no scene framed since the Keeper was named.
    keeper_is_new: bool = False
    table_moves: list[TableMove] = field(default_factory=list)
    move_step: str = "no_move"
    move: Move | None = None
    last_roll: Roll | None = None
    focus: list[int] = field(default_factory=list)

    @property
    def called(self) -> Move:
        assert self.move is not None
        return self.move

    @property
    def latest_move(self) -> Move | None:
        """The one under way, or else the last to be rolled."""
        return self.move or (self.last_roll.move if self.last_roll else None)

    def rolls(self) -> Sequence[Roll]:
        """Those that it remembers, oldest first."""
        return [self.last_roll] if self.last_roll else []

    def table_move(self, name: str) -> TableMove | None:
        return next((one for one in self.table_moves if one.name == name), None)

    def names_in_use(self) -> list[str]:
        return [self.keeper, *(one.name for one in self.table_moves)]

    def terms(self) -> list[str]:
        """The game's own names for things, which no new move may take."""
        return [one.name for one in self.table_moves]
