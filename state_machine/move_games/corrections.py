"""Changing a roll after it is made, without rolling it again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from state_machine.messages import Refusal, require, require_range
from state_machine.move_games.commands import (
    AdjustRoll,
    CallMove,
    CorrectAbility,
    CorrectEdge,
    Correction,
    MoveDetail,
    SetRoll,
)
from state_machine.move_games.events import AbilityNoted, EdgeNoted, ModifierNoted, RollCorrected
from state_machine.move_games.reasons import (
    FacesFirst,
    NoAbilityOnAnswers,
    NoEdgeOnAnswers,
    NotRolledYet,
    NotTheLastRoll,
)
from state_machine.move_games.rolls import G, last_roll, roll_event, set_aside, set_edge, set_modifier
from state_machine.move_games.state import Roll
from state_machine.play import Play
from state_machine.procedure import Rule

# Brings a game in line with a roll's band, given the band that it had before.
ApplyBand = Callable[[Play[Any], Any, str | None], None]
# Gives the roll that it changed, or nothing if the move has yet to be rolled.
Mend = Callable[[Play[Any], Any], Roll | None]
HIGHEST_TOTAL = 20


def rules(steps: str | tuple[str, ...], apply_band: ApplyBand) -> list[Rule[Any]]:
    corrections: dict[type[Correction], Mend] = {
        CorrectAbility: _correct_ability,
        CorrectEdge: _correct_edge,
        AdjustRoll: _adjust,
        SetRoll: _set_total,
    }
    return [Rule(steps, kind, partial(_correct, mend, apply_band)) for kind, mend in corrections.items()]


def _correct(mend: Mend, apply_band: ApplyBand, play: Play[G], command: Correction) -> None:
    game = play.state
    if game.move and game.move.has_waited and game.last_roll and not _is_by_owner(play, command):
        set_aside(play)
    move, waiting = game.latest_move, game.pending_roll
    latest = waiting.roller if waiting else game.player(move.player).name if move and move.player is not None else ""
    if latest and (roller := command.roller or play.seat):
        require(roller == latest, NotTheLastRoll(latest))
    before = game.last_roll.band if game.last_roll else None
    if roll := mend(play, command):
        play.tell(roll_event(RollCorrected, game, roll))
        apply_band(play, roll, before)


def _is_by_owner(play: Play[G], command: Correction) -> bool:
    owner = play.state.called.player
    return owner is not None and play.state.player(owner).name == (command.roller or play.seat)


def _correct_ability(play: Play[G], command: CorrectAbility) -> Roll | None:
    game, ability = play.state, command.ability
    waiting = game.pending_roll
    if waiting and waiting.intent in (CallMove.intent, MoveDetail.intent, "roll_ability"):
        game.pending_roll = replace(waiting, slots=waiting.slots | {"ability": ability})
        play.tell(AbilityNoted(ability))
        return None
    if game.move and game.move.is_personal:
        if game.move.ability:
            play.tell(AbilityNoted(ability))
        game.move.ability = ability
        return None
    roll = last_roll(play)
    if roll.move.player is None:
        raise Refusal(NoAbilityOnAnswers())
    roll.move.ability, roll.bonus = ability, game.player(roll.move.player).abilities[ability]
    return roll


def _correct_edge(play: Play[G], command: CorrectEdge) -> Roll | None:
    game = play.state
    require(not game.pending_roll, FacesFirst())
    move = game.move or last_roll(play).move
    require(move.is_personal, NoEdgeOnAnswers())
    set_edge(move, command.advantage, command.disadvantage)
    if game.move:
        play.tell(EdgeNoted(move.advantage, move.disadvantage))
        return None
    roll = last_roll(play)
    roll.dice = roll.dice[: move.dice_count] + (play.roll(1, 6) if len(roll.dice) < move.dice_count else [])
    roll.kept = move.kept_of(roll.dice)
    return roll


def _adjust(play: Play[G], command: AdjustRoll) -> Roll | None:
    require(play.state.move or not play.state.pending_roll, FacesFirst())
    move = play.state.move or last_roll(play).move
    set_modifier(move, move.modifier + command.modifier)
    if play.state.move:
        play.tell(ModifierNoted(move.modifier))
        return None
    return play.state.last_roll


def _set_total(play: Play[G], command: SetRoll) -> Roll:
    require(not play.state.pending_roll, FacesFirst())
    require(not play.state.move, NotRolledYet())
    roll = last_roll(play)
    roll.move.modifier += require_range(command.number, 0, HIGHEST_TOTAL) - roll.total
    return roll
