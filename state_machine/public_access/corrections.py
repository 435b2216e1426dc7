"""Changing a roll after it is made, without rolling it again."""

from dataclasses import replace

from state_machine.messages import Refusal, require, require_range
from state_machine.public_access.moves import MOST_MODIFIER, apply_band, fill_in, last_roll, roll_facts
from state_machine.public_access.state import Roll, Turn


def correct_ability(play: Turn) -> None:
    game, ability = play.state, play.slots["ability"]
    waiting = game.pending_roll
    if waiting and waiting.intent in ("move", "move_detail"):
        game.pending_roll = replace(waiting, slots=waiting.slots | {"ability": ability})
        play.tell("acknowledged")
        return
    if game.move and game.move.name != "answer":
        if game.move.ability:
            play.tell("acknowledged")
        game.move.ability = ability
        return
    roll = last_roll(play)
    if roll.move.player is None:
        raise Refusal("no_ability_on_answers")
    before, roll.move.ability = roll.band, ability
    roll.bonus = game.player(roll.move.player).abilities[ability]
    _retotal(play, roll, before)


def correct_edge(play: Turn) -> None:
    game = play.state
    require(not game.pending_roll, "faces_first")
    if game.move:
        require(game.move.name != "answer", "no_edge_on_answers")
        fill_in(play)
        return
    roll = last_roll(play)
    before, move = roll.band, roll.move
    require(move.player is not None, "no_edge_on_answers")
    move.advantage = play.slots.get("advantage", move.advantage)
    move.disadvantage = play.slots.get("disadvantage", move.disadvantage)
    roll.dice = roll.dice[: move.dice_count] + (play.roll(1, 6) if len(roll.dice) < move.dice_count else [])
    roll.kept = move.kept_of(roll.dice)
    _retotal(play, roll, before)


def adjust(play: Turn) -> None:
    if move := play.state.move:
        move.modifier = require_range(move.modifier + play.slots["modifier"], -MOST_MODIFIER, MOST_MODIFIER)
        play.tell("acknowledged")
        return
    roll = last_roll(play)
    before = roll.band
    modifier = roll.move.modifier + play.slots["modifier"]
    roll.move.modifier = require_range(modifier, -MOST_MODIFIER, MOST_MODIFIER)
    _retotal(play, roll, before)


def _retotal(play: Turn, roll: Roll, before: str) -> None:
    play.tell("roll_corrected", **roll_facts(play.state, roll))
    apply_band(play, roll, before)
