"""The part of the state that these games have."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, TypeVar

from state_machine.formulas.formula import ABILITY, DIFFICULTY
from state_machine.formulas.rule import BANDS, TWO_D6, DiceRule, Fall, Prepared, ability_range
from state_machine.formulas.throws import Die, recalled
from state_machine.state import Erasable, GameState, Hidden, PendingRoll, Player

# In place of an ability, for a move that adds none.
NO_ABILITY = "none"
ANY_HIT = "hit"
# Of a track or a clock.
SIZES = range(1, 41)


@dataclass
class Character(Player):
    abilities: dict[str, int] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)
    xp: int = 0
    advantage_held: bool = False

    def numbers(self) -> dict[str, int]:
        """Those that a formula may name."""
        return dict(self.abilities)

    def bonuses(self) -> dict[str, int]:
        """What their next roll gains by itself, each by its name."""
        return {}

    def spend_bonuses(self) -> None:
        """They have rolled."""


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
    # Any result but a miss finds a Clue.
    finds_clue: bool = False
    # In place of the game's.
    roll_rule: DiceRule | None = None

    def result(self, band: str) -> str:
        """A band with no words of its own takes those of ten or more, or of any hit."""
        sources = {"miss": ["miss"], "12+": ["12+", "10-11", ANY_HIT]}.get(band, [band, ANY_HIT])
        return next((self.results[one] for one in (sources if band in BANDS else [band]) if one in self.results), "")


@dataclass
class Move:
    """A move that has been called, with as much as is known of it."""

    name: str
    player: int | None = None
    ability: str = ""
    advantage: bool = False
    disadvantage: bool = False
    modifier: int = 0
    # Others have played on since it was called.
    has_waited: bool = False
    difficulty: int | None = None
    second_ability: str = ""
    # When rolling under, `modifier` moves the target, and this what the dice come to.
    on_total: int = 0

    @property
    def step(self) -> str:
        """Where it stands until it is rolled."""
        return "called"

    @property
    def is_personal(self) -> bool:
        """One player rolls it, with an ability."""
        return True

    @property
    def edge(self) -> int:
        return self.advantage - self.disadvantage


@dataclass
class Roll:
    move: Move
    dice: list[int]
    kept: list[int]
    # What stands for the ability.
    bonus: int
    # By how many bands it has been raised since.
    lifts: int = 0
    # Play has moved on from it, and any choice that it opened is closed.
    chosen: bool = False
    rule: DiceRule = field(default_factory=lambda: TWO_D6)
    against: list[int] = field(default_factory=list)
    # The sheet's numbers that the rule names, and the bonuses that the sheet gave, as they were then.
    numbers: dict[str, int] = field(default_factory=dict)
    boosts: dict[str, int] = field(default_factory=dict)
    set_total: int | None = None
    # Dice that a correction has put by, for if another needs them again.
    spare: dict[str, list[Die]] = field(default_factory=dict)

    @property
    def added(self) -> int:
        return self.move.modifier + sum(self.boosts.values())

    @property
    def prepared(self) -> Prepared:
        numbers = self.numbers | {ABILITY: self.bonus, DIFFICULTY: self.move.difficulty or 0}
        dice = self.rule.prepared(numbers, self.added, self.move.edge)
        return replace(dice, roll=replace(dice.roll, modifier=dice.roll.modifier + self.move.on_total))

    @property
    def fall(self) -> Fall:
        dice = self.prepared
        own, against = recalled(dice.roll.groups, self.dice), recalled(dice.against.groups, self.against)
        return Fall(dice, own, against, self.set_total)

    @property
    def total(self) -> int:
        return self.fall.total

    @property
    def band(self) -> str:
        names = self.rule.names
        return names[min(names.index(self.fall.result.name) + self.lifts, len(names) - 1)]

    @property
    def is_miss(self) -> bool:
        return self.rule.is_miss(self.band)


@dataclass
class Track:
    """A row of boxes on a sheet, or a clock's segments."""

    size: int
    marked: int = 0


@dataclass
class Secret:
    """Text that is the Keeper's alone. The field that it belongs in stays empty until it is revealed.

    One that is removed loses its text and keeps its place, so that the others keep their numbers.
    """

    text: str
    kind: str
    mystery: int = 0
    question: int = 0
    revealed: bool = False
    clock: Track | None = None

    @property
    def is_hidden(self) -> bool:
        return bool(self.text) and not self.revealed

    def as_hidden(self, number: int) -> Hidden:
        clock = self.clock or Track(0)
        return Hidden(self.kind, self.text, number, self.mystery, self.question, clock.size, clock.marked)


C = TypeVar("C", bound=Character)


@dataclass
class GameOfMoves(GameState[C]):
    # A game that keeps more about its moves and rolls names its own classes.
    move_type: ClassVar[type[Move]] = Move
    roll_type: ClassVar[type[Roll]] = Roll

    roll_rule: DiceRule = field(default_factory=lambda: TWO_D6)
    keeper: str = ""
    # No roll has been made and no scene framed since the Keeper was named.
    keeper_is_new: bool = False
    table_moves: list[TableMove] = field(default_factory=list)
    move_step: str = "no_move"
    # The move that is being asked about, and other players' that wait behind it, oldest first.
    move: Move | None = None
    waiting_moves: list[Move] = field(default_factory=list)
    last_roll: Roll | None = None
    focus: list[int] = field(default_factory=list)
    secrets: list[Secret] = field(default_factory=list)
    # Those that the table has met. One that was erased is empty.
    side_characters: list[str] = field(default_factory=list)
    # A hidden one is among the secrets instead.
    clocks: dict[str, Track] = field(default_factory=dict)

    def hidden(self) -> list[Hidden]:
        return [one.as_hidden(number) for number, one in enumerate(self.secrets, 1) if one.is_hidden]

    def for_table(self) -> Self:
        return replace(self, secrets=[one if one.revealed else Secret("", "") for one in self.secrets])

    def texts_of(self, kind: Erasable) -> list[str]:
        return [one.text for one in self.secrets] if kind == "secret" else super().texts_of(kind)

    def erase(self, kind: Erasable, texts: Collection[str]) -> None:
        super().erase(kind, texts)
        if kind == "secret":
            self.secrets = [replace(one, text="") if one.text in texts else one for one in self.secrets]
            self.side_characters = ["" if one in texts else one for one in self.side_characters]
            self.clocks = {name: clock for name, clock in self.clocks.items() if name not in texts}

    def hidden_clocks(self) -> dict[str, Secret]:
        return {one.text: one for one in self.secrets if one.clock and one.is_hidden and one.text not in self.clocks}

    def met(self) -> list[str]:
        return [one for one in self.side_characters if one]

    @property
    def called(self) -> Move:
        assert self.move is not None
        return self.move

    @property
    def latest_move(self) -> Move | None:
        """The one under way, or else the last to be rolled."""
        return self.move or (self.last_roll.move if self.last_roll else None)

    @property
    def has_new_move(self) -> bool:
        """It leaves the last roll behind, as one that has waited through that roll does not."""
        return self.move is not None and not self.move.has_waited

    @property
    def asks_who(self) -> bool:
        return self.move is not None and self.move.is_personal and self.move.player is None

    @property
    def roll_asked_for(self) -> PendingRoll | None:
        """None while a newer call of another player's is being asked about."""
        roll, owner = self.pending_roll, self.called.player if self.has_new_move else None
        is_overtaken = roll and roll.roller and owner is not None and self.player(owner).name != roll.roller
        return None if is_overtaken else roll

    @property
    def others_wait(self) -> bool:
        return bool(self.waiting_rolls or self.waiting_moves)

    def moves(self) -> list[Move]:
        """All that are called and not rolled."""
        return [*self.waiting_moves, *filter(None, [self.move])]

    def move_of(self, player: Player) -> Move | None:
        return next((one for one in self.moves() if one.player == player.id), None)

    def in_mid_action(self) -> list[str]:
        if not (self.moves() or self.pending_rolls() or self.rolls()[1:]):
            return []
        owners = [one.player for one in (*self.moves(), *(roll.move for roll in self.rolls()))]
        return list(dict.fromkeys([*super().in_mid_action(), *(p.name for p in self.present() if p.id in owners)]))

    def turned_to(self, name: str) -> Self:
        turned, player = super().turned_to(name), self.named(name)
        own, latest = self.move_of(player), self.latest_move
        if own is self.move and (latest is None or latest.player == player.id):
            return turned
        turned.waiting_moves = [replace(one, has_waited=True) for one in self.moves() if one is not own]
        turned.move, turned.move_step = own, own.step if own else "no_move"
        return turned

    def rolls(self) -> Sequence[Roll]:
        """Those that it remembers, oldest first."""
        return [self.last_roll] if self.last_roll else []

    def ability_range(self) -> range:
        return ability_range(self.roll_rules())

    @property
    def adds_abilities(self) -> bool:
        """An ability is a bonus, with a sign, and not a number of dice or one to roll under."""
        return self.roll_rule.bonus_adds_to_total and self.roll_rule.bonus_blank is not None

    def roll_rules(self) -> list[DiceRule]:
        return [self.roll_rule, *(one.roll_rule for one in self.table_moves if one.roll_rule)]

    def title_of(self, move: Move) -> str:
        """An ability alone goes by the one that it uses now, and not the one that was first called."""
        is_an_ability = any(move.name in one.numbers() for one in self.players) and not self.table_move(move.name)
        return move.ability if is_an_ability and move.ability else move.name

    def rule_for(self, move: Move) -> DiceRule:
        """A roll that is no one player's has no ability to make a pool or a target of."""
        return self.rule_of(self.table_move(move.name)) if move.is_personal else TWO_D6

    def rule_of(self, move: TableMove | None) -> DiceRule:
        return (move and move.roll_rule) or self.roll_rule

    def table_move(self, name: str) -> TableMove | None:
        return next((one for one in self.table_moves if one.name == name), None)

    def names_in_use(self) -> list[str]:
        return [self.keeper, *(one.name for one in self.table_moves)]

    def terms(self) -> list[str]:
        """The game's own names for things, which no new move may take."""
        return [*(one.name for one in self.table_moves), *self.clocks]
