"""Changing a roll after it is made, without rolling it again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from state_machine.formulas.formula import DIFFICULTY
from state_machine.messages import Refusal, require, require_range
from state_machine.move_games import throwing
from state_machine.move_games.commands import (
    AdjustRoll,
    CallMove,
    CorrectAbility,
    CorrectDifficulty,
    CorrectEdge,
    Correction,
    GiveDifficulty,
    MoveDetail,
    SetRoll,
)
from state_machine.move_games.events import AbilityNoted, DifficultyNoted, EdgeNoted, RollCorrected
from state_machine.move_games.reasons import (
    FacesFirst,
    NoAbilityOnAnswers,
    NoEdgeOnAnswers,
    NotRolledYet,
    NotTheLastRoll,
    WhichSide,
)
from state_machine.move_games.rolls import (
    DIFFICULTIES,
    G,
    check_extra_dice,
    goes_on_total,
    last_roll,
    modifier_noted,
    most_modifier,
    set_ability,
    set_aside,
    set_difficulty,
    set_edge,
    set_modifier,
)
from state_machine.move_games.state import GameOfMoves, Roll
from state_machine.play import Play
from state_machine.procedure import Rule

# Brings a game in line with a roll's band, given the band that it had before.
ApplyBand = Callable[[Play[Any], Any, str | None], None]
# Gives the roll that it changed, or nothing if the move has yet to be rolled.
Mend = Callable[[Play[Any], Any], Roll | None]
HIGHEST_TOTAL = 20
_AWAITING_DICE = (CallMove.intent, MoveDetail.intent, GiveDifficulty.intent, "roll_ability")


def rules(steps: str | tuple[str, ...], apply_band: ApplyBand) -> list[Rule[Any]]:
    corrections: dict[type[Correction], Mend] = {
        CorrectAbility: _correct_ability,
        CorrectEdge: _correct_edge,
        AdjustRoll: _adjust,
        SetRoll: _set_total,
    }
    return [Rule(steps, kind, partial(_correct, mend, apply_band)) for kind, mend in corrections.items()]


def difficulty_rule(steps: str | tuple[str, ...], apply_band: ApplyBand) -> Rule[Any]:
    return Rule(steps, CorrectDifficulty, partial(_correct, _correct_difficulty, apply_band), when=_has_difficulties)


def _has_difficulties(game: GameOfMoves[Any]) -> bool:
    return any(rule.uses(DIFFICULTY) for rule in game.roll_rules())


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
        play.tell(throwing.roll_event(RollCorrected, game, roll))
        apply_band(play, roll, before)


def _is_by_owner(play: Play[G], command: Correction) -> bool:
    owner = play.state.called.player
    return owner is not None and play.state.player(owner).name == (command.roller or play.seat)


@contextmanager
def _with_its_faces(play: Play[G]) -> Iterator[Roll]:
    """The last roll, to be changed. It then keeps its dice, and rolls only those that it lacks."""
    roll = last_roll(play)
    held = throwing.on_the_table(roll)
    yield roll
    roll.set_total = None
    throwing.fill(play, roll, held)


def _is_noted_for_real_dice(play: Play[G], **slots: str | int) -> bool:
    game, waiting = play.state, play.state.pending_roll
    if waiting is None or waiting.intent not in _AWAITING_DICE:
        return False
    game.pending_roll = replace(waiting, slots=waiting.slots | slots)
    return True


def _correct_ability(play: Play[G], command: CorrectAbility) -> Roll | None:
    game, ability = play.state, command.ability
    if _is_noted_for_real_dice(play, ability=ability):
        play.tell(AbilityNoted(ability))
        return None
    if game.move and game.move.is_personal:
        if game.move.ability:
            play.tell(AbilityNoted(ability))
        set_ability(game, game.move, ability)
        return None
    with _with_its_faces(play) as roll:
        if roll.move.player is None:
            raise Refusal(NoAbilityOnAnswers())
        set_ability(game, roll.move, ability)
        roll.bonus = game.player(roll.move.player).abilities[ability]
    return roll


def _correct_difficulty(play: Play[G], command: CorrectDifficulty) -> Roll | None:
    game = play.state
    if _is_noted_for_real_dice(play, difficulty=require_range(command.difficulty, *DIFFICULTIES)):
        play.tell(DifficultyNoted(command.difficulty))
        return None
    if game.move:
        set_difficulty(game, game.move, command.difficulty)
        play.tell(DifficultyNoted(command.difficulty))
        return None
    set_total = last_roll(play).set_total
    with _with_its_faces(play) as roll:
        set_difficulty(game, roll.move, command.difficulty)
    roll.set_total = set_total
    return roll


def _correct_edge(play: Play[G], command: CorrectEdge) -> Roll | None:
    game = play.state
    require(not game.pending_roll, FacesFirst())
    require((game.move or last_roll(play).move).is_personal, NoEdgeOnAnswers())
    if move := game.move:
        set_edge(game, move, command.advantage, command.disadvantage)
        play.tell(EdgeNoted(move.advantage, move.disadvantage))
        return None
    with _with_its_faces(play) as roll:
        set_edge(game, roll.move, command.advantage, command.disadvantage)
    # A die that advantage should never have brought is no part of the roll.
    roll.spare = {}
    return roll


def _adjust(play: Play[G], command: AdjustRoll) -> Roll | None:
    game = play.state
    require(game.move or not game.pending_roll, FacesFirst())
    move = game.move or last_roll(play).move
    rule = game.rule_for(move)
    check_extra_dice(game, move, command.boost, command.modifier)
    require(command.side or not rule.low_is_good, WhichSide())
    is_on_total = goes_on_total(rule, command.side)
    modifier = command.modifier + (move.on_total if is_on_total else move.modifier)
    if game.move:
        set_modifier(move, modifier, most_modifier(game, move), is_on_total)
        play.tell(modifier_noted(game, move, command.side))
        return None
    set_total = last_roll(play).set_total
    with _with_its_faces(play) as roll:
        set_modifier(move, modifier, most_modifier(game, move), is_on_total)
    if rule.low_is_good and set_total is not None:
        roll.set_total = set_total + command.modifier * is_on_total
    return roll


def _set_total(play: Play[G], command: SetRoll) -> Roll:
    require(not play.state.pending_roll, FacesFirst())
    require(not play.state.move, NotRolledYet())
    roll = last_roll(play)
    total = require_range(command.number, *((0, HIGHEST_TOTAL) if roll.rule.is_usual else DIFFICULTIES))
    if roll.rule.bonus_adds_to_total:
        roll.move.modifier += total - roll.total
    else:
        roll.set_total = total
    return roll
