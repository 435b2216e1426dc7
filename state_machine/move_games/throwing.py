"""Picking up the dice that a roll needs, and telling how they fell."""

from dataclasses import replace
from typing import Any, TypeVar

from state_machine.formulas.formula import check_size
from state_machine.formulas.rule import Fall, Prepared
from state_machine.formulas.throws import Die, Throw, faces_of, throw
from state_machine.messages import require
from state_machine.move_games.events import FallTold, RollEvent
from state_machine.move_games.reasons import NoDiceToRoll
from state_machine.move_games.state import GameOfMoves, Move, Roll
from state_machine.play import Play

R = TypeVar("R", bound=RollEvent)


def unrolled(game: GameOfMoves[Any], move: Move, bonus: int = 0) -> Roll:
    """A player's move adds their ability to `bonus`."""
    roll = game.roll_type(move, [], [], bonus, rule=game.rule_for(move))
    if move.player is not None:
        player = game.player(move.player)
        roll.move = replace(move, advantage=move.advantage or player.advantage_held)
        roll.bonus, roll.boosts = bonus + player.numbers().get(move.ability, 0), player.bonuses()
        roll.boosts = {
            name: value for name, value in player.abilities.items() if name == move.second_ability
        } | roll.boosts
        roll.numbers = {name: value for name, value in player.numbers().items() if roll.rule.uses(name)}
    return roll


def dice_for(game: GameOfMoves[Any], roll: Roll) -> Prepared:
    dice, name = roll.prepared, "" if roll.move.player is None else game.player(roll.move.player).name
    require(any(one.count for one in dice.roll.groups), NoDiceToRoll(name, roll.move.ability, roll.rule.is_pool))
    check_size([one for one in (*dice.roll.groups, *dice.against.groups) if one.count])
    return dice


def on_the_table(roll: Roll) -> dict[str, list[Die]]:
    """The dice by their place in the formulas and their size, with the spare ones last."""
    fall, held = roll.fall, dict(roll.spare)
    for side, throws in enumerate((fall.throws, fall.against)):
        for at, one in enumerate(throws):
            place = _place(side, at, one.group.sides)
            held[place] = one.dice + held.get(place, [])
    return held


def _place(side: int, at: int, sides: int) -> str:
    return f"{side}.{at}d{sides}"


def fill(play: Play[Any], roll: Roll, held: dict[str, list[Die]]) -> None:
    """Give the roll the dice that it needs now. Only those that aren't `held` are rolled."""
    dice, spare, sides = dice_for(play.state, roll), dict(held), list[list[Throw]]()
    for side, formula in enumerate((dice.roll, dice.against)):
        sides.append([])
        for at, group in enumerate(formula.groups):
            place = _place(side, at, group.sides)
            sides[-1].append(throw(group, play.roll_some, held.get(place, ()), "against" if side else ""))
            spare[place] = held.get(place, [])[group.count :]
    roll.dice, roll.against = map(faces_of, sides)
    roll.kept = [sum(die) for one in sides[0] for die in one.kept]
    roll.spare = {place: left for place, left in spare.items() if left}


def _fall_told(roll: Roll, fall: Fall) -> FallTold:
    return FallTold(
        groups=[one.as_told() for one in fall.throws if one.dice],
        boosts=dict(roll.boosts),
        boosts_are_added=roll.rule.bonus_adds_to_total,
        modifier=0 if roll.rule.bonus_adds_to_total else roll.move.modifier,
        targets=fall.targets,
        against=[one.as_told() for one in fall.against if one.dice],
        is_against_each=roll.rule.against_each is not None,
        top_faces=fall.top_faces if fall.result.top_faces else 0,
        has_no_dice=fall.prepared.has_no_dice,
        is_set_by_hand=roll.set_total is not None,
        is_under=roll.rule.low_is_good,
    )


def roll_event(kind: type[R], game: GameOfMoves[Any], roll: Roll, **own_fields: str | bool) -> R:
    move, fall = roll.move, roll.fall
    return kind(
        move=game.title_of(move),
        player=None if move.player is None else game.player(move.player).name,
        ability=move.ability,
        dice=list(roll.dice),
        kept=list(roll.kept),
        advantage=move.advantage,
        bonus=fall.prepared.roll.modifier,
        total=fall.total,
        band=roll.band,
        lifts=roll.lifts,
        fall=_fall_told(roll, fall),
        **own_fields,
    )
