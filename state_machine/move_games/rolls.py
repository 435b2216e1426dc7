"""Calling a move, and rolling it."""

from dataclasses import replace
from typing import Any, TypeVar

from state_machine.commands import MyDice
from state_machine.formulas.formula import ABILITY, DIFFICULTY
from state_machine.formulas.rule import DiceRule
from state_machine.messages import KEEPER, Prompt, Refusal, require, require_range
from state_machine.move_games import throwing
from state_machine.move_games.commands import (
    CallMove,
    CancelMove,
    Correction,
    GiveDifficulty,
    MoveDetail,
    RollOdds,
    Scene,
    Side,
)
from state_machine.move_games.events import (
    AlsoWaiting,
    DifficultyNoted,
    EdgeNoted,
    LastRoll,
    ModifierNoted,
    MoveDropped,
    MoveLapsed,
    NoRollKept,
    Rolled,
    SceneFramed,
    TableMoveResult,
)
from state_machine.move_games.reasons import (
    AnothersMove,
    NoAbilityHere,
    NoDifficultyHere,
    NoEdgeOnTheseDice,
    NoPoolHere,
    NoRollYet,
    NoSuchSide,
    OneAbilityOnly,
    WhichMove,
)
from state_machine.move_games.state import Character, GameOfMoves, Move, Roll
from state_machine.move_games.throwing import roll_event
from state_machine.play import Play
from state_machine.reasons import NotYourTurn

MOST_MODIFIER = 10
DIFFICULTIES = (-99, 999)
G = TypeVar("G", bound=GameOfMoves[Any])


def call(play: Play[G], command: CallMove) -> None:
    """A roll of an ability alone goes by that ability's name."""
    game, name = play.state, command.move or command.ability
    require(name, WhichMove())
    set_aside(play)
    game.move = game.move_type(name)
    if own := game.table_move(name):
        game.move.ability = own.ability
        if own.player is not None:
            game.move.player = game.named_present(game.player(own.player).name).id
    fill_in(play, command)
    if missing_detail(game) or game.move.step != "called":
        # No dice will show them yet.
        note_edge_and_modifier(play, command)


def note_edge_and_modifier(play: Play[G], command: MoveDetail) -> None:
    move = play.state.called
    if command.modifier is not None and (move.modifier or not command.boost):
        play.tell(modifier_noted(play.state, move, command.side))
    if (command.advantage, command.disadvantage) != (None, None):
        play.tell(EdgeNoted(move.advantage, move.disadvantage))
    if command.difficulty is not None:
        play.tell(DifficultyNoted(command.difficulty))


def modifier_noted(game: GameOfMoves[Any], move: Move, side: Side) -> ModifierNoted:
    if not game.rule_for(move).low_is_good:
        return ModifierNoted(move.modifier)
    return ModifierNoted(move.on_total, side) if side == "total" else ModifierNoted(move.modifier, "target")


def set_aside(play: Play[G]) -> None:
    """A player's move waits while others play on. One that is nobody's in particular gives way."""
    game = play.state
    if any(not one.is_personal for one in game.moves()):
        play.tell(MoveDropped(is_an_answer=True))
    game.waiting_moves = [replace(one, has_waited=True) for one in game.moves() if one.player is not None]
    game.move, game.move_step = None, "no_move"
    for roll in game.pending_rolls():
        roll.is_one_of_several = True


def also_waiting(game: GameOfMoves[Any]) -> AlsoWaiting:
    rollers = [one.roller for one in game.pending_rolls() if one.roller]
    is_asked = game.move and not game.roll_asked_for and (game.has_new_move or game.move.step == "called")
    behind = game.waiting_moves if is_asked else game.moves()
    moves = [(game.player(one.player).name, one.name) for one in behind if one.player is not None]
    unasked = [one.roller for one in game.pending_rolls() if one.roller and one is not game.roll_asked_for]
    return AlsoWaiting([one for one in moves if one[0] not in rollers], unasked)


def tell_what_waits(play: Play[G]) -> None:
    if (waiting := also_waiting(play.state)).moves or waiting.rollers:
        play.tell(waiting)


def any_waiting(game: GameOfMoves[Any]) -> bool:
    return bool(game.waiting_moves)


def take_up(play: Play[G]) -> None:
    play.state.move = play.state.waiting_moves.pop(0)


def add_detail(play: Play[G], command: MoveDetail) -> None:
    """The microphone may hand a move to another player, but a seat doesn't take one for itself."""
    owner = play.state.called.player
    if owner is not None and play.seat and play.actor == play.seat:
        expected = play.state.player(owner).name
        require(expected == play.seat, NotYourTurn(player=play.seat, expected=expected))
    fill_in(play, command)
    if missing_detail(play.state):
        note_edge_and_modifier(play, command)


def fill_in(play: Play[G], command: MoveDetail) -> None:
    game, move = play.state, play.state.called
    if command.player:
        move.player = game.named_present(command.player).id
    elif move.player is None and len(game.present()) == 1:
        move.player = game.present()[0].id
    if (own := game.table_move(move.name)) and own.player is not None:
        require(own.player == move.player, AnothersMove(own.name, game.player(own.player).name))
    if any(one.player == move.player and one.name != move.name for one in game.waiting_moves):
        play.tell(MoveLapsed(game.player(move.player or 0).name))
    game.waiting_moves = [one for one in game.waiting_moves if one.player != move.player]
    set_details(game, move, command)


def set_details(game: GameOfMoves[Any], move: Move, command: MoveDetail | RollOdds) -> None:
    set_ability(game, move, command.ability)
    set_edge(game, move, command.advantage, command.disadvantage)
    set_difficulty(game, move, command.difficulty)
    check_extra_dice(game, move, command.boost, command.modifier)
    if command.second_ability:
        rule = game.rule_for(move)
        require(rule.uses(ABILITY) and rule.bonus_blank and not rule.low_is_good, OneAbilityOnly())
        move.second_ability = command.second_ability
    held = {} if move.player is None else game.player(move.player).bonuses()
    is_on_total = isinstance(command, MoveDetail) and goes_on_total(game.rule_for(move), command.side)
    if command.boost not in held or held[command.boost] != command.modifier:
        set_modifier(move, command.modifier, most_modifier(game, move), is_on_total)


def goes_on_total(rule: DiceRule, side: Side) -> bool:
    """Whether a modifier is kept apart from the usual one. It refuses a side that these dice don't have."""
    sides = ("total", "target") if rule.low_is_good else ("total",) * rule.bonus_adds_to_total
    require(side in ("", *sides), NoSuchSide(side, rule.uses(DIFFICULTY)))
    return rule.low_is_good and side == "total"


def check_extra_dice(game: GameOfMoves[Any], move: Move, boost: str, count: int | None) -> None:
    rule, is_rolled = game.rule_for(move), game.last_roll is not None and move is game.last_roll.move
    has_edge = rule.takes_advantage and move.is_personal
    require(boost != "dice" or rule.is_pool, NoPoolHere(has_edge, (count or 0) < 0, is_rolled))


def set_ability(game: GameOfMoves[Any], move: Move, ability: str) -> None:
    is_of_use = game.rule_for(move).uses(ABILITY) or not game.table_move(move.name)
    require(is_of_use or ability in ("", move.ability), NoAbilityHere(move.name))
    move.ability = ability or move.ability


def set_edge(game: GameOfMoves[Any], move: Move, advantage: bool | None, disadvantage: bool | None) -> None:
    rule = game.rule_for(move)
    require(rule.takes_advantage or not (advantage or disadvantage), NoEdgeOnTheseDice(rule.is_pool))
    move.advantage = move.advantage if advantage is None else advantage
    move.disadvantage = move.disadvantage if disadvantage is None else disadvantage


def set_difficulty(game: GameOfMoves[Any], move: Move, difficulty: int | None) -> None:
    if difficulty is not None:
        require(game.rule_for(move).uses(DIFFICULTY), NoDifficultyHere())
        move.difficulty = require_range(difficulty, *DIFFICULTIES)


def most_modifier(game: GameOfMoves[Any], move: Move) -> int:
    return max(MOST_MODIFIER, *(one.sides for one in game.rule_for(move).roll.groups))


def set_modifier(move: Move, modifier: int | None, most: int = MOST_MODIFIER, is_on_total: bool = False) -> None:
    if modifier is not None and is_on_total:
        move.on_total = require_range(modifier, -most, most)
    elif modifier is not None:
        move.modifier = require_range(modifier, -most, most)


def lacks(game: GameOfMoves[Any], move: Move) -> str:
    rule = game.rule_for(move)
    wanted = {
        "player": move.player is None,
        ABILITY: not move.ability and rule.uses(ABILITY),
        DIFFICULTY: move.difficulty is None and rule.uses(DIFFICULTY),
    }
    return next((name for name, is_lacking in wanted.items() if is_lacking), "")


def missing_detail(game: GameOfMoves[Any]) -> str:
    return lacks(game, game.called)


def ask_for_detail(game: GameOfMoves[Any]) -> Prompt:
    roller = game.player(game.called.player).name if game.called.player else ""
    # It is often the Keeper who says which ability fits.
    asked = (roller, KEEPER) if roller else ()
    answers = [*[GiveDifficulty.intent] * (missing_detail(game) == DIFFICULTY), MoveDetail.intent, CancelMove.intent]
    return Prompt(f"ask_{missing_detail(game)}", {"player": roller}, tuple(answers), asked=asked)


def roll_called(play: Play[G], bonus: int = 0) -> Roll:
    """A player's move adds their ability to `bonus`."""
    game = play.state
    roll = throwing.unrolled(game, replace(game.called, has_waited=False), bonus)
    if roll.move.player is not None:
        player = game.player(roll.move.player)
        play.roller, player.advantage_held = player.name, False
        player.spend_bonuses()
    throwing.fill(play, roll, {})
    game.move, game.last_roll, game.keeper_is_new = None, roll, False
    # That roll is no longer the last, and a player's new one takes the place of any that they had begun.
    corrections = [kind.intent for kind in Correction.__subclasses__()]
    game.keep_rolls(lambda one: one.intent not in corrections and (not one.roller or one.roller != play.roller))
    play.tell(roll_event(Rolled, game, roll))
    return roll


def tell_result(play: Play[G], roll: Roll, before: str | None) -> None:
    """The table's own words for the roll's band, unless it stood in that band `before`."""
    if roll.band != before:
        own = play.state.table_move(roll.move.name)
        play.tell(roll_event(TableMoveResult, play.state, roll, text=own.result(roll.band) if own else ""))


def last_roll(play: Play[G]) -> Roll:
    if play.state.last_roll is None:
        raise Refusal(NoRollYet())
    return play.state.last_roll


def read_last_roll(play: Play[G], command: MyDice) -> None:
    """The named player's, if it has that."""
    known = [roll_event(LastRoll, play.state, roll) for roll in play.state.rolls()]
    own = [one for one in known if one.player == command.player]
    if known and command.player and not own:
        play.tell(NoRollKept(command.player))
    play.tell((own or known)[-1] if known else NoRollYet())


def drop(play: Play[G]) -> None:
    """Forget the move in hand."""
    game = play.state
    if game.last_roll and not (game.move and game.move.has_waited):
        game.last_roll.chosen = True
    game.move, game.move_step = None, "no_move"


def move_on(play: Play[G]) -> None:
    """The story leaves the last roll behind. Players' moves still wait."""
    set_aside(play)
    drop(play)


def drop_all(play: Play[G], name: str = "") -> None:
    """Every player's move and real dice, or those for the move of this name."""
    game = play.state
    moves = [one for one in game.moves() if name in ("", one.name)]
    owners = [game.player(one.player).name for one in moves if one.player is not None]
    owners += [one.roller for one in game.pending_rolls() if one.roller and name in ("", one.slots.get("move"))]
    for owner in dict.fromkeys(owners):
        play.tell(MoveLapsed(owner))
    game.waiting_moves = [one for one in game.waiting_moves if one not in moves]
    game.keep_rolls(lambda roll: roll.roller not in owners)
    if game.move in moves or not name:
        drop(play)


def roller_is_gone(game: GameOfMoves[Any]) -> bool:
    move = game.latest_move
    return move is not None and move.player is not None and game.player(move.player).attendance in ("absent", "left")


def waits_for_dice(game: GameOfMoves[Any]) -> bool:
    return game.pending_roll is not None


def cancel(play: Play[G], command: CancelMove) -> None:
    """What was asked about last: a roll of real dice, with the move that it belongs to, or else a move."""
    game, roll = play.state, play.state.roll_asked_for
    owner = game.player(game.move.player).name if game.move and game.move.player is not None else ""
    whose = (roll.roller if roll else "") or owner
    require(not whose or command.player in ("", whose, play.seat), NotYourTurn(player=command.player, expected=whose))
    if roll is None or not (roll.roller and owner) or roll.roller == owner:
        drop(play)
    else:
        set_aside(play)
    game.keep_rolls(lambda one: one is not roll)
    play.tell(MoveDropped(whose))


def frame_scene(play: Play[G], command: Scene) -> None:
    game = play.state
    players = [game.named_present(name) for name in dict.fromkeys(command.players)] or game.present()
    move_on(play)
    game.focus, game.keeper_is_new = [player.id for player in players], False
    play.tell(SceneFramed([player.name for player in players]))


def moves_open_to(game: GameOfMoves[Any], player: Character | None) -> list[str]:
    """Of the table's own. With no player, those that anyone may roll."""
    return [one.name for one in game.table_moves if one.player in (None, player and player.id)]
