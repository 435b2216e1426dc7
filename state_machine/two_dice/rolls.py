"""Calling a move, and rolling it."""

from dataclasses import replace
from typing import Any, TypeVar

from state_machine.messages import Facts, Prompt, Refusal, require, require_range
from state_machine.play import Play
from state_machine.two_dice.state import GameOfMoves, Roll

MOST_MODIFIER = 10
G = TypeVar("G", bound=GameOfMoves[Any])


def call(play: Play[G]) -> None:
    game, name = play.state, play.slots["move"]
    if game.move and game.move.player is not None:
        roller = game.player(game.move.player).name
        if play.slots.get("player", roller) != roller:
            play.tell("move_replaced", player=roller)
    game.move = game.move_type(name)
    if own := game.table_move(name):
        game.move.ability = own.ability
        if own.player is not None:
            game.move.player = game.named_present(game.player(own.player).name).id
    fill_in(play)


def fill_in(play: Play[G]) -> None:
    game, slots, move = play.state, play.slots, play.state.called
    if "player" in slots:
        move.player = game.named_present(slots["player"]).id
    elif move.player is None and len(game.present()) == 1:
        move.player = game.present()[0].id
    if (own := game.table_move(move.name)) and own.player is not None:
        require(own.player == move.player, "anothers_move", move=own.name, player=game.player(own.player).name)
    move.ability = slots.get("ability", move.ability)
    move.advantage = slots.get("advantage", move.advantage)
    move.disadvantage = slots.get("disadvantage", move.disadvantage)
    move.modifier = require_range(slots.get("modifier", move.modifier), -MOST_MODIFIER, MOST_MODIFIER)


def missing_detail(game: GameOfMoves[Any]) -> str:
    return "player" if game.called.player is None else "" if game.called.ability else "ability"


def ask_for_detail(game: GameOfMoves[Any]) -> Prompt:
    roller = game.player(game.called.player).name if game.called.player else ""
    return Prompt(f"ask_{missing_detail(game)}", {"player": roller}, ("move_detail", "cancel_move"))


def roll_called(play: Play[G], bonus: int = 0) -> Roll:
    """A player's move adds their ability to `bonus`."""
    game, move = play.state, replace(play.state.called)
    if move.player is not None:
        player = game.player(move.player)
        bonus += player.abilities.get(move.ability, 0)
        move.advantage, player.advantage_held = move.advantage or player.advantage_held, False
    dice = play.roll(move.dice_count, 6)
    game.move, game.last_roll = None, game.roll_type(move, dice, move.kept_of(dice), bonus)
    play.tell("rolled", **roll_facts(game, game.last_roll))
    return game.last_roll


def roll_facts(game: GameOfMoves[Any], roll: Roll) -> Facts:
    move = roll.move
    return {
        "move": move.name,
        "player": None if move.player is None else game.player(move.player).name,
        "ability": move.ability,
        "dice": list(roll.dice),
        "kept": list(roll.kept),
        "advantage": move.advantage,
        "bonus": roll.bonus + move.modifier,
        "total": roll.total,
        "band": roll.band,
        "lifts": roll.lifts,
    }


def tell_result(play: Play[G], roll: Roll, before: str | None) -> None:
    """The table's own words for the roll's band, unless it stood in that band `before`."""
    if roll.band != before:
        own = play.state.table_move(roll.move.name)
        play.tell("table_move_result", text=own.result(roll.band) if own else "", **roll_facts(play.state, roll))


def last_roll(play: Play[G]) -> Roll:
    if play.state.last_roll is None:
        raise Refusal("no_roll_yet")
    return play.state.last_roll


def read_last_roll(play: Play[G]) -> None:
    """The named player's, if it has that."""
    facts = [roll_facts(play.state, roll) for roll in play.state.rolls()]
    own = [one for one in facts if one["player"] == play.slots.get("player", "")]
    if facts:
        play.tell("last_roll", **(own or facts)[-1])
    else:
        play.tell("no_roll_yet")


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
    play.tell("move_dropped")


def frame_scene(play: Play[G]) -> None:
    game, names = play.state, play.slots.get("players")
    players = [game.named_present(name) for name in dict.fromkeys(names)] if names else game.present()
    drop(play)
    game.focus = [player.id for player in players]
    play.tell("scene_framed", players=[player.name for player in players])
