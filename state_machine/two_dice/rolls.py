"""Calling a move, and rolling it."""

from dataclasses import replace
from typing import Any, TypeVar

from state_machine.commands import MyDice
from state_machine.messages import Prompt, Refusal, require, require_range
from state_machine.play import Play
from state_machine.two_dice.commands import CallMove, CancelMove, MoveDetail, Scene
from state_machine.two_dice.events import (
    LastRoll,
    MoveDropped,
    MoveReplaced,
    NoRollKept,
    Rolled,
    RollEvent,
    SceneFramed,
    TableMoveResult,
)
from state_machine.two_dice.reasons import AnothersMove, NoRollYet, WhichMove
from state_machine.two_dice.state import Character, GameOfMoves, Move, Roll

MOST_MODIFIER = 10
G = TypeVar("G", bound=GameOfMoves[Any])
R = TypeVar("R", bound=RollEvent)


def call(play: Play[G], command: CallMove) -> None:
    """A roll of an ability alone goes by that ability's name."""
    game, name = play.state, command.move or command.ability
    require(name, WhichMove())
    if game.move and game.move.player is not None:
        roller = game.player(game.move.player).name
        if command.player not in ("", roller):
            play.tell(MoveReplaced(roller))
    game.move = game.move_type(name)
    if own := game.table_move(name):
        game.move.ability = own.ability
        if own.player is not None:
            game.move.player = game.named_present(game.player(own.player).name).id
    fill_in(play, command)


def fill_in(play: Play[G], command: MoveDetail) -> None:
    game, move = play.state, play.state.called
    if command.player:
        move.player = game.named_present(command.player).id
    elif move.player is None and len(game.present()) == 1:
        move.player = game.present()[0].id
    if (own := game.table_move(move.name)) and own.player is not None:
        require(own.player == move.player, AnothersMove(own.name, game.player(own.player).name))
    move.ability = command.ability or move.ability
    set_edge(move, command.advantage, command.disadvantage)
    set_modifier(move, command.modifier)


def set_edge(move: Move, advantage: bool | None, disadvantage: bool | None) -> None:
    move.advantage = move.advantage if advantage is None else advantage
    move.disadvantage = move.disadvantage if disadvantage is None else disadvantage


def set_modifier(move: Move, modifier: int | None) -> None:
    if modifier is not None:
        move.modifier = require_range(modifier, -MOST_MODIFIER, MOST_MODIFIER)


def missing_detail(game: GameOfMoves[Any]) -> str:
    return "player" if game.called.player is None else "" if game.called.ability else "ability"


def ask_for_detail(game: GameOfMoves[Any]) -> Prompt:
    roller = game.player(game.called.player).name if game.called.player else ""
    return Prompt(f"ask_{missing_detail(game)}", {"player": roller}, (MoveDetail.intent, CancelMove.intent))


def roll_called(play: Play[G], bonus: int = 0) -> Roll:
    """A player's move adds their ability to `bonus`."""
    game, move = play.state, replace(play.state.called)
    if move.player is not None:
        player = game.player(move.player)
        bonus += player.abilities.get(move.ability, 0)
        move.advantage, player.advantage_held = move.advantage or player.advantage_held, False
    dice = play.roll(move.dice_count, 6)
    game.move, game.last_roll = None, game.roll_type(move, dice, move.kept_of(dice), bonus)
    game.keeper_is_new = False
    play.tell(roll_event(Rolled, game, game.last_roll))
    return game.last_roll


def roll_event(kind: type[R], game: GameOfMoves[Any], roll: Roll, **own_fields: str | bool) -> R:
    move = roll.move
    return kind(
        move=move.name,
        player=None if move.player is None else game.player(move.player).name,
        ability=move.ability,
        dice=list(roll.dice),
        kept=list(roll.kept),
        advantage=move.advantage,
        bonus=roll.bonus + move.modifier,
        total=roll.total,
        band=roll.band,
        lifts=roll.lifts,
        **own_fields,
    )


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
    """Forget a move that is under way, and any choice that it left open."""
    game = play.state
    game.move, game.move_step = None, "no_move"
    if game.last_roll:
        game.last_roll.chosen = True


def roller_is_gone(game: GameOfMoves[Any]) -> bool:
    move = game.latest_move
    return move is not None and move.player is not None and game.player(move.player).attendance in ("absent", "left")


def waits_for_dice(game: GameOfMoves[Any]) -> bool:
    return game.pending_roll is not None


def cancel(play: Play[G]) -> None:
    drop(play)
    play.state.pending_roll = None
    play.tell(MoveDropped())


def frame_scene(play: Play[G], command: Scene) -> None:
    game = play.state
    players = [game.named_present(name) for name in dict.fromkeys(command.players)] or game.present()
    drop(play)
    game.focus, game.keeper_is_new = [player.id for player in players], False
    play.tell(SceneFramed([player.name for player in players]))


def moves_open_to(game: GameOfMoves[Any], player: Character | None) -> list[str]:
    """Of the table's own. With no player, those that anyone may roll."""
    return [one.name for one in game.table_moves if one.player in (None, player and player.id)]
