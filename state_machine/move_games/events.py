"""What happens in any game of moves, and the answers to its questions."""

from collections.abc import Sequence
from typing import TypedDict

from msgspec import Struct, field

from state_machine.events import RolledGroup
from state_machine.formulas.rule import DiceRule
from state_machine.messages import Audience, Event
from state_machine.move_games.state import Character
from state_machine.state import Hidden, Settings


class FallTold(Struct, frozen=True):
    groups: list[RolledGroup] = field(default_factory=list)
    # What the sheet gave by itself, and the move's modifier if it went into the dice and not onto the total.
    boosts: dict[str, int] = field(default_factory=dict)
    modifier: int = 0
    boosts_are_added: bool = True
    # What the total was held against, and the dice that gave it.
    targets: list[int] = field(default_factory=list)
    against: list[RolledGroup] = field(default_factory=list)
    is_against_each: bool = False
    # So many dice made the result by their highest face.
    top_faces: int = 0
    has_no_dice: bool = False
    is_set_by_hand: bool = False
    # The modifier and the boosts went onto the number to roll under.
    is_under: bool = False


class RollEvent(Event, frozen=True):
    """A roll as it stands. The answer to a Question is no one player's."""

    move: str
    player: str | None
    ability: str
    dice: list[int]
    kept: list[int]
    bonus: int
    total: int
    band: str
    advantage: bool = False
    lifts: int = 0
    fall: FallTold = field(default_factory=FallTold)


class Rolled(RollEvent, frozen=True): ...


class RollCorrected(RollEvent, frozen=True): ...


class LastRoll(RollEvent, frozen=True): ...


class CaseRoll(RollEvent, frozen=True): ...


class TableMoveResult(RollEvent, frozen=True):
    text: str = ""


class NoRollKept(Event, frozen=True):
    player: str


class AbilityNoted(Event, frozen=True):
    ability: str


class EdgeNoted(Event, frozen=True):
    advantage: bool
    disadvantage: bool


class ModifierNoted(Event, frozen=True):
    modifier: int
    # As in AdjustRoll, when rolling under.
    side: str = ""


class DifficultyNoted(Event, frozen=True):
    difficulty: int


class DiceExplained(Event, frozen=True):
    stands_for_the_rule = True
    rule: DiceRule


class AlsoWaiting(Event, frozen=True):
    """Moves, each with its player, and the players whose real dice it has yet to ask for."""

    moves: list[tuple[str, str]]
    rollers: list[str]


class MoveLapsed(Event, frozen=True):
    tag = "move_replaced"
    is_a_loss = True
    player: str


class MoveDropped(Event, frozen=True):
    player: str = ""
    is_an_answer: bool = False


class SceneFramed(Event, frozen=True):
    players: list[str]


class ConditionTaken(Event, frozen=True):
    player: str
    text: str
    count: int


class ConditionCleared(Event, frozen=True):
    player: str
    text: str


class ConditionRenamed(Event, frozen=True):
    player: str
    old: str
    text: str


class Conditions(Event, frozen=True):
    player: str
    conditions: list[str]


class CharacterNamed(Event, frozen=True):
    player: str
    text: str


class AbilitySet(Event, frozen=True):
    player: str
    ability: str
    value: int
    is_added: bool = True


class XpGained(Event, frozen=True):
    player: str
    xp: int
    earned: int = 0


class Sheet(Event, frozen=True):
    player: str
    sheet: Character
    adds_abilities: bool = True


class Standing(Sheet, frozen=True): ...


class Scores(Event, frozen=True):
    tag = "score"
    players: Sequence[Character]


class SettingsRead(Event, frozen=True):
    tag = "house_rules"
    settings: Settings


class KeeperIs(Event, frozen=True):
    text: str


class KeeperNamed(Event, frozen=True):
    text: str
    was_seated: bool = False


class KeeperRemoved(Event, frozen=True):
    """With no name, there was none."""

    text: str


class TableMoveRead(Event, frozen=True):
    tag = "table_move"
    move: str
    ability: str
    owner: str
    results: dict[str, str]
    # All that may be given words.
    bands: list[str] = field(default_factory=list)
    finds_clue: bool = False


class MoveAdded(TableMoveRead, frozen=True): ...


class MoveAbilitySet(TableMoveRead, frozen=True): ...


class ResultWorded(Event, frozen=True):
    move: str
    results: dict[str, str]
    band: str
    text: str


class MoveRenamed(Event, frozen=True):
    old: str
    move: str


class MoveRemoved(Event, frozen=True):
    move: str


class TableMoves(Event, frozen=True):
    moves: list[TableMoveRead]


class ClockFacts(TypedDict):
    name: str
    marked: int
    size: int


class ClockMoved(Event, frozen=True):
    tag = "clock"
    name: str
    marked: int
    size: int
    before: int


class ClockAdded(Event, frozen=True):
    name: str
    size: int


class ClockRenamed(Event, frozen=True):
    old: str
    name: str


class ClockResized(Event, frozen=True):
    name: str
    marked: int
    size: int


class ClockRemoved(Event, frozen=True):
    name: str


class Clocks(Event, frozen=True):
    clocks: list[ClockFacts]


class SideCharacterMet(Event, frozen=True):
    number: int
    text: str


class SideCharacterReworded(SideCharacterMet, frozen=True): ...


class SideCharacterRemoved(SideCharacterMet, frozen=True): ...


class SideCharacters(Event, frozen=True):
    met: list[tuple[int, str]]


class SecretKept(Event, frozen=True):
    audience = Audience.KEEPER
    number: int
    secret: Hidden


class SecretReworded(SecretKept, frozen=True): ...


class SecretRemoved(SecretKept, frozen=True): ...


class SecretGiven(SecretKept, frozen=True):
    """What it tells the table is another event, since a Clue or a clock comes out as any other does."""


class Secrets(Event, frozen=True):
    audience = Audience.KEEPER
    secrets: list[Hidden]


class UnusedClues(Secrets, frozen=True): ...


class SecretRevealed(Event, frozen=True):
    text: str
