"""A roll on a page, and in the chronicle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from assistant.games.board import DieFace, Figure, Panel, Term, sum_of
from assistant.games.chronicle import faces
from state_machine.events import RolledGroup
from state_machine.formulas.rule import Fall
from state_machine.formulas.throws import Throw
from state_machine.move_games.events import RollCorrected, RollEvent
from state_machine.move_games.state import NO_ABILITY, GameOfMoves, Roll

BAND_NAMES = {"miss": "Miss", "7-9": "7 to 9", "10-11": "10 to 11", "12+": "12 or more"}
_ASK = "what was the last roll"
_FATE_FACES = {-1: "minus", 0: "blank", 1: "plus"}


def band_name(band: str) -> str:
    return BAND_NAMES.get(band, band)


def ability_name(ability: str) -> str:
    return "" if ability == NO_ABILITY else ability[:1].upper() + ability[1:]


def roll_figures(roll: Roll, fades: bool) -> list[Figure]:
    label = "Successes" if roll.prepared.roll.groups[0].is_counted else "Roll"
    against = [Figure("Against", faces(targets), _ASK, fades, True)] if (targets := roll.fall.targets) else []
    return [
        Figure(label, str(roll.total), _ASK, fades, True),
        *against,
        Figure("Result", band_name(roll.band), _ASK, fades, True),
    ]


def _die_faces(throw: Throw, note: str = "") -> Iterator[DieFace]:
    kept, group = Counter(map(tuple, throw.kept)), throw.group
    for die in throw.dice:
        kept[tuple(die)] -= 1
        for turn, face in enumerate(die):
            notes = {
                note: note,
                "dropped": kept[tuple(die)] < 0,
                "again": turn,
                "success": group.is_counted and group.worth(face),
                _FATE_FACES.get(face, ""): group.fate,
            }
            yield DieFace(face, ", ".join(name for name, holds in notes.items() if holds))


def _terms(throw: Throw) -> list[Term]:
    group = throw.group
    if group.is_counted:
        return [Term(throw.total, "successes")]
    return [Term(group.sign * face) for die in throw.kept for face in die if face]


def _workings(roll: Roll, fall: Fall, bonus: Sequence[Term]) -> list[str]:
    move, rule, ability = roll.move, roll.rule, ability_name(roll.move.ability)
    extras = [
        Term(move.modifier, "modifier" * bool(move.modifier)),
        *(Term(n, name) for name, n in roll.boosts.items()),
    ]
    dice, added = [term for one in fall.throws for term in _terms(one)], fall.prepared.roll.modifier
    if rule.bonus_adds_to_total:
        own = [Term(roll.bonus, ability)] if rule.bonus_blank else []
        rest = Term(added - roll.added - sum(one.value for one in own))
        return [sum_of([*dice, *(bonus or own), rest, *extras], fall.total)]
    terms = [*dice, Term(added)]
    lines = (
        [sum_of(terms, fall.total)] if sum(bool(one.value) for one in terms) > 1 or roll.set_total is not None else []
    )
    number = roll.numbers.get(rule.bonus_blank.name, roll.bonus) if rule.bonus_blank else 0
    name = rule.bonus_blank.name if rule.bonus_blank and rule.bonus_blank.name in roll.numbers else ability
    basis = sum_of([Term(number, name or "no ability"), *extras], number + roll.added) if roll.added else ""
    return [*lines, f"{'Dice' if rule.is_pool else 'Ability'}: {basis}" if basis else f"{name} {number}" * bool(name)]


def roll_panel(game: GameOfMoves[Any], roll: Roll, move_name: str, fades: bool, bonus: Sequence[Term] = ()) -> Panel:
    """`bonus` is what the roll's bonus is made of, if that is not an ability."""
    move, fall = roll.move, roll.fall
    dice = [face for one in fall.throws for face in _die_faces(one)]
    dice += [face for one in fall.against for face in _die_faces(one, "against")]
    roller = "" if move.player is None else game.player(move.player).name
    own, rolled = game.table_move(move.name), band_name(replace(roll, lifts=0).band)
    keys = "a Key" if roll.lifts == 1 and roller else "Keys"
    lines = [
        *_workings(roll, fall, bonus),
        f"{fall.total} against {faces(fall.targets)}" if fall.targets else "",
        f"{rolled}, lifted by {keys} to {band_name(roll.band)}" if roll.lifts else rolled,
        own.result(roll.band) if own else "",
    ]
    ask = f"what did {roller} roll" if roller and roll is not game.last_roll else _ASK
    return Panel(", ".join(filter(None, (roller, move_name))), ask, [line for line in lines if line], dice, fades)


def _group_line(group: RolledGroup) -> str:
    shown = ", ".join(_FATE_FACES[face] for face in group.faces) if group.is_fate else faces(group.faces)
    again = f", exploding for {faces(group.again)}" * bool(group.again)
    kept = f", keeping {faces(group.kept)}" * (len(group.kept) < len(group.faces))
    return f"{'less ' * (group.sign < 0)}{shown}{again}{kept}"


def roll_line(what: str, roll: RollEvent) -> str:
    """For the chronicle. A roll in an older save has its faces, and no groups."""
    fall, groups = roll.fall, roll.fall.groups or [RolledGroup(roll.dice, 6, roll.kept, 1)]
    bonus = f", {roll.bonus:+d}" if roll.bonus else ""
    ability = ability_name(roll.ability)
    using = f" with {ability}" if ability not in ("", what) else ""
    boosts = "".join(f", {value:+d} {name}" for name, value in fall.boosts.items())
    corrected = ", corrected" * isinstance(roll, RollCorrected)
    unit = "" if groups[0].successes is None else " success" if roll.total == 1 else " successes"
    against = f" against {faces(fall.targets)}" * bool(fall.targets)
    result = "" if roll.band in BAND_NAMES else f": {roll.band}"
    dice = "; ".join(map(_group_line, groups))
    return f"{what}{using}{boosts}{corrected}: {dice}{bonus}, making {roll.total}{unit}{against}{result}."
