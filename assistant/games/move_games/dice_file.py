"""The [dice] of a table file, for the game or for one move, in and out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assistant.files.table_file import Fields, plain_key
from assistant.games import seating
from assistant.games.move_games import formula_text
from assistant.language.text.words import plain_words
from state_machine.dice import MOST_DICE, MOST_SIDES
from state_machine.formulas.formula import ABILITY, DIFFICULTY, MODIFIER, DiceGroup, Formula
from state_machine.formulas.rule import TWO_D6, DiceRule, Result
from state_machine.messages import Refusal
from state_machine.reasons import CannotKeep, DiceLimit, EndlessExplosion, NoSuchFaces
from state_machine.roster import LONGEST_NAME

MOST_RESULTS = 12
# A result's name is a key of each move, beside these.
MOVE_KEYS = ("name", "ability", "player", "dice", "finds_clue")
_FORMULAS = ("roll", "no_dice", "against", "against_each")
NUMBERS = range(-9999, 10_000)
_CAUSES = {
    DiceLimit.tag: f"must have from 1 to {MOST_DICE} dice, each with 2 to {MOST_SIDES} sides",
    CannotKeep.tag: "must keep from 1 to {count} of its dice",
    EndlessExplosion.tag: "has a die that explodes on every face, and so would never stop",
    NoSuchFaces.tag: "counts or explodes on faces that its dice don't have",
}


def read_dice(fields: Fields, inherited: DiceRule, names: Sequence[str]) -> DiceRule:
    """With both a roll and results, the dice stand alone. Else their keys take the place of those `inherited`."""
    table = fields.table("dice", short_key="roll")
    table.only(*_FORMULAS, "results")
    formulas = {key: read_formula(table, key, [ABILITY, DIFFICULTY, *names]) for key in _FORMULAS if key in table}
    if formulas.keys() >= {"against", "against_each"}:
        table.fail("against and against_each are both given; keep one of them", "against_each")
    if "roll" in table and "results" in table:
        inherited = TWO_D6
    elif formulas.keys() & {"against", "against_each"}:
        if "results" not in table and not any(getattr(inherited, key) for key in formulas if "against" in key):
            cause = 'results are needed, such as results = [{ name = "Low", up_to = 0 }, { name = "High" }]'
            table.fail(f"with something to roll against, {cause}", "against" if "against" in table else "against_each")
        inherited = replace(inherited, against=None, against_each=None)
    rule = replace(inherited, **formulas)  # type: ignore[arg-type]
    if "results" in table:
        return _with_results(table, rule)
    if formulas and _highest(rule) <= next((one.up_to for one in rule.results if one.up_to is not None), -math.inf):
        table.fail(f"every roll would be {rule.names[0]}; give these dice results of their own", "roll")
    return rule


def read_formula(table: Fields, key: str, names: Sequence[str]) -> Formula:
    text = table.text(key)
    try:
        formula = formula_text.read(text, names)
        _check(formula, key)
    except formula_text.BadFormula as bad:
        table.fail(f'{key} = "{text[: formula_text.LONGEST_FORMULA]}" {bad}', key)
    return formula


def _check(formula: Formula, key: str) -> None:
    if key != "against" and not formula.groups:
        raise formula_text.BadFormula('has no dice; write it like "2d6"')
    if key == "against_each" and (formula.modifier or formula.blanks_in(MODIFIER) or not _are_plain(formula.groups)):
        raise formula_text.BadFormula('must be plain dice and nothing else, such as "2d10"')
    if abs(formula.modifier) > NUMBERS[-1]:
        raise formula_text.BadFormula(f"adds more than {NUMBERS[-1]}; use a smaller number")
    # It need only make sense for some sheet.
    refusals = [_refusal(formula, number) for number in (6, 1, 3, 12, 20, MOST_SIDES)]
    if all(refusals) and (refusal := refusals[0]):
        raise formula_text.BadFormula(_CAUSES[refusal.reason.tag].format(**refusal.reason.as_told().facts))


def _are_plain(groups: Sequence[DiceGroup]) -> bool:
    return all(one.is_plain for one in groups)


def _refusal(formula: Formula, number: int) -> Refusal | None:
    try:
        formula.with_numbers({one.name: number for one in formula.blanks}).check()
    except Refusal as refusal:
        return refusal
    return None


def _with_results(table: Fields, rule: DiceRule) -> DiceRule:
    entries, results = table.tables("results", "result", "name"), list[Result]()
    if not 1 <= len(entries) <= MOST_RESULTS:
        table.fail(f"from 1 to {MOST_RESULTS} results are needed", "results")
    for entry in entries:
        results.append(_result(entry, rule, results))
    ranked = [(entry, one) for entry, one in zip(entries, results, strict=True) if not one.top_faces]
    if not ranked:
        table.fail("there is a gap: only top faces have a result; add one with no top_faces", "results")
    entry, last = ranked[-1]
    if last.up_to is not None and last.up_to < _highest(rule):
        entry.fail(f"there is a gap: nothing above {last.up_to} has a result; leave out the last up_to", "up_to")
    return replace(rule, results=results)


def _result(entry: Fields, rule: DiceRule, earlier: Sequence[Result]) -> Result:
    entry.only("name", "up_to", "top_faces")
    name = entry.text("name")
    if not plain_words(name) or len(name) > LONGEST_NAME:
        entry.fail(f'a name of 1 to {LONGEST_NAME} letters is needed, such as name = "Mixed"', "name")
    if plain_key(name) in MOVE_KEYS:
        entry.fail(f"no result can be called {name}, which is a word of the file's own; choose another", "name")
    name = next((one.name for one in earlier if plain_key(one.name) == plain_key(name)), name)
    up_to = entry.number("up_to", 0, NUMBERS) if "up_to" in entry else None
    most_dice = MOST_DICE if any(one.part == "count" for one in rule.roll.blanks) else _dice_in(rule.roll)
    result = Result(name, up_to, entry.number("top_faces", 0, range(1, most_dice + 1)))
    for one in earlier:
        if one.top_faces <= result.top_faces and (one.up_to is None or (up_to is not None and up_to <= one.up_to)):
            remedy = "the first that fits counts, so put top_faces first and then go from the lowest up_to upwards"
            entry.fail(f"{name} can never come up, since {one.name} takes all its rolls; {remedy}", "name")
    return result


def _dice_in(formula: Formula) -> int:
    return sum(one.count for one in formula.groups)


def _highest(rule: DiceRule) -> float:
    """Of the number that the results go by, whatever the sheets and bonuses."""
    if rule.against_each:
        return math.inf if rule.against_each.blanks_in("count") else _dice_in(rule.against_each)
    own = max(bounds(one)[1] for one in (rule.roll, rule.no_dice) if one)
    return own - (bounds(rule.against)[0] if rule.against else 0)


def bounds(formula: Formula) -> tuple[float, float]:
    """Its lowest and highest totals."""
    if formula.blanks_in(MODIFIER) or any(one.explodes for one in formula.groups):
        return -math.inf, math.inf
    totals: list[int] = []
    for number in (1, MOST_DICE):
        dice = formula.filled({one.name: number for one in formula.blanks})
        worths = [[one.sign * one.keep * one.worth(face) for face in one.faces] or [0] for one in dice.groups]
        totals += [dice.modifier + sum(end(one) for one in worths) for end in (min, max)]
    return min(totals), max(totals)


def written_dice(rule: DiceRule) -> dict[str, Any]:
    results = [
        seating.written({"name": one.name, "top_faces": one.top_faces or None, "up_to": one.up_to})
        for one in rule.results
    ]
    return {key: formula.text for key in _FORMULAS if (formula := getattr(rule, key))} | {"results": results}
