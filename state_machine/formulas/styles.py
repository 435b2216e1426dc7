"""The styles of dice that a new game may start from."""

from state_machine.dice import FATE_SIDES
from state_machine.formulas.formula import ABILITY, DIFFICULTY, Blank, DiceGroup, Formula
from state_machine.formulas.rule import TWO_D6, DiceRule, Result

_ADDED, _AS_DICE = [Blank(ABILITY)], [Blank(ABILITY, "count")]
_DIFFICULTY = Formula("{difficulty}", blanks=[Blank(DIFFICULTY)])
_UNDER_THE_ABILITY = [Result("Success", up_to=0), Result("Failure")]

STYLES = {
    "2d6": TWO_D6,
    "pool": DiceRule(
        Formula("{ability}d6kh1", [DiceGroup(6, 0, highest=1)], blanks=_AS_DICE),
        [Result("Critical", top_faces=2), Result("Bad", 3), Result("Mixed", 5), Result("Good")],
        no_dice=Formula("2d6kl1", [DiceGroup(6, 2, lowest=1)]),
    ),
    "successes": DiceRule(
        Formula("{ability}d6cs>=5", [DiceGroup(6, 0, at_least=5)], blanks=_AS_DICE),
        [Result("Failure", 0), Result("Success", 2), Result("Great success")],
        no_dice=Formula("1d6cs>=6", [DiceGroup(6, at_least=6)]),
    ),
    "under": DiceRule(
        Formula("1d20", [DiceGroup(20)]), _UNDER_THE_ABILITY, against=Formula("{ability}", blanks=_ADDED)
    ),
    "percentile": DiceRule(
        Formula("1d100", [DiceGroup(100)]), _UNDER_THE_ABILITY, against=Formula("{ability}", blanks=_ADDED)
    ),
    "d20": DiceRule(
        Formula("1d20+{ability}", [DiceGroup(20)], blanks=_ADDED),
        [Result("Critical", top_faces=1), Result("Failure", -1), Result("Success")],
        against=_DIFFICULTY,
    ),
    "fate": DiceRule(
        Formula("4dF+{ability}", [DiceGroup(FATE_SIDES, 4, fate=True)], blanks=_ADDED),
        [Result("Failure", -1), Result("Tie", 0), Result("Success", 2), Result("Great success")],
        against=_DIFFICULTY,
    ),
    "challenge": DiceRule(
        Formula("1d6+{ability}", [DiceGroup(6)], blanks=_ADDED),
        [Result("Miss", 0), Result("Weak hit", 1), Result("Strong hit")],
        against_each=Formula("2d10", [DiceGroup(10, 2)]),
    ),
}

USUAL_STYLE = "2d6"
