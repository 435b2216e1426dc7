"""Changing a roll after it is made, without rolling it again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from state_machine.messages import Refusal, require, require_range
from state_machine.play import Play
from state_machine.procedure import Rule
from state_machine.two_dice.rolls import MOST_MODIFIER, G, fill_in, last_roll, roll_facts
from state_machine.two_dice.state import Roll

# Brings a game in line with a roll's band, given the band that it had before.
ApplyBand = Callable[[Play[Any], Any, str | None], None]


def rules(steps: str | tuple[str, ...], apply_band: ApplyBand) -> list[Rule[Any]]:
    corrections = {"correct_ability": _correct_ability, "correct_edge": _correct_edge, "adjust_roll": _adjust}
    return [Rule(steps, trigger, partial(_correct, change, apply_band)) for trigger, change in corrections.items()]


def _correct(change: Callable[[Play[Any]], Roll | None], apply_band: ApplyBand, play: Play[G]) -> None:
    """`change` gives the roll that it changed, or nothing if the move has yet to be rolled."""
    game = play.state
    move = game.latest_move
    if "roller" in play.slots and move and move.player is not None and not game.pending_roll:
        latest = game.player(move.player).name
        require(play.slots["roller"] == latest, "not_the_last_roll", player=latest)
    before = play.state.last_roll.band if play.state.last_roll else None
    if roll := change(play):
        play.tell("roll_corrected", **roll_facts(play.state, roll))
        apply_band(play, roll, before)


def _correct_ability(play: Play[G]) -> Roll | None:
    game, ability = play.state, play.slots["ability"]
    waiting = game.pending_roll
    if waiting and waiting.intent in ("move", "move_detail", "roll_ability"):
        game.pending_roll = replace(waiting, slots=waiting.slots | {"ability": ability})
        play.tell("acknowledged")
        return None
    if game.move and game.move.is_personal:
        if game.move.ability:
            play.tell("acknowledged")
        game.move.ability = ability
        return None
    roll = last_roll(play)
    if roll.move.player is None:
        raise Refusal("no_ability_on_answers")
    roll.move.ability, roll.bonus = ability, game.player(roll.move.player).abilities[ability]
    return roll


def _correct_edge(play: Play[G]) -> Roll | None:
    game = play.state
    require(not game.pending_roll, "faces_first")
    move = game.move or last_roll(play).move
    require(move.is_personal, "no_edge_on_answers")
    if game.move:
        fill_in(play)
        return None
    roll = last_roll(play)
    move.advantage = play.slots.get("advantage", move.advantage)
    move.disadvantage = play.slots.get("disadvantage", move.disadvantage)
    roll.dice = roll.dice[: move.dice_count] + (play.roll(1, 6) if len(roll.dice) < move.dice_count else [])
    roll.kept = move.kept_of(roll.dice)
    return roll


def _adjust(play: Play[G]) -> Roll | None:
    move = play.state.move or last_roll(play).move
    move.modifier = require_range(move.modifier + play.slots["modifier"], -MOST_MODIFIER, MOST_MODIFIER)
    if play.state.move:
        play.tell("acknowledged")
        return None
    return play.state.last_roll
