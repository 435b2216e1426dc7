"""The chance of each result, worked out and not sampled."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from math import comb

from state_machine.dice import MOST_DICE, MOST_EXPLOSIONS
from state_machine.formulas.formula import DiceGroup, Formula
from state_machine.formulas.rule import Prepared
from state_machine.messages import require
from state_machine.reasons import TooManyToWeigh

# By the total, and the number of top faces.
Chances = dict[tuple[int, int], float]
# Of one die: by the sum of its faces, what they are worth, and whether the first was its highest.
_Outcomes = dict[tuple[int, int, bool], float]
_CERTAIN: Chances = {(0, 0): 1.0}
# A run of explosions that is less likely than this is taken to end.
_NEGLIGIBLE = 1e-7
# Well under a second's work.
_MOST_STEPS = 1_000_000


def chances(prepared: Prepared) -> dict[str, float]:
    """By the results' names, in the rule's order."""
    rule, found = prepared.rule, dict.fromkeys(prepared.rule.names, 0.0)
    own = _of_formula(prepared.roll, max(one.top_faces for one in rule.results), prepared.has_edge)
    if rule.against_each:
        dice = [group.sides for group in prepared.against.groups for _ in range(group.count)]
        read = [({(0, tops): chance}, _beaten(total, dice)) for (total, tops), chance in own.items()]
    else:
        read = [(own, {(-total, 0): chance for (total, _), chance in _of_formula(prepared.against).items()})]
    for pair in read:
        for (number, tops), chance in _added(*pair).items():
            found[prepared.result(number, tops).name] += chance
    return found


def _beaten(total: int, dice: Iterable[int]) -> Chances:
    below = (min(max(total - 1, 0), sides) / sides for sides in dice)
    return reduce(_added, ({(1, 0): chance, (0, 0): 1 - chance} for chance in below), _CERTAIN)


def _added(one: Chances, other: Chances, most_tops: int = MOST_DICE) -> Chances:
    require(len(one) * len(other) <= _MOST_STEPS, TooManyToWeigh())
    both: Chances = defaultdict(float)
    for (total, tops), chance in one.items():
        for (more, more_tops), further in other.items():
            both[total + more, min(most_tops, tops + more_tops)] += chance * further
    return both


def _of_formula(formula: Formula, most_tops: int = 0, has_edge: bool = False) -> Chances:
    groups = (_of_group(one, most_tops, has_edge and not at) for at, one in enumerate(formula.groups) if one.count)
    return reduce(_added, groups, {(formula.modifier, 0): 1.0})


@lru_cache(maxsize=32)
def _of_group(group: DiceGroup, most_tops: int, tops_among_kept: bool) -> Chances:
    die = _of_die(group)
    worths = [worth for _, worth, _ in die]
    totals = (1 + group.keep * (max(worths) - min(worths))) * (1 + most_tops)
    if group.keep < group.count:
        require(len(die) * totals * group.count**2 / 6 <= _MOST_STEPS, TooManyToWeigh())
        return _of_the_kept(group, die, most_tops, tops_among_kept)
    require(len(die) * totals * group.count / 2 <= _MOST_STEPS, TooManyToWeigh())
    one: Chances = defaultdict(float)
    for (_, worth, is_top), chance in die.items():
        one[group.sign * worth, is_top] += chance
    return reduce(partial(_added, most_tops=most_tops), [one] * group.count, _CERTAIN)


def _of_the_kept(group: DiceGroup, die: _Outcomes, most_tops: int, tops_among_kept: bool) -> Chances:
    """Goes through a die's outcomes in the order in which they are kept, choosing how many dice show each."""
    outcomes, ways = sorted(die.items(), reverse=group.lowest is None), {(0, 0, 0): 1.0}
    for (_, worth, is_top), chance in outcomes:
        further: dict[tuple[int, int, int], float] = defaultdict(float)
        for (placed, total, tops), way in ways.items():
            for showing in range(group.count - placed + 1):
                kept = min(showing, max(0, group.keep - placed))
                all_tops = min(most_tops, tops + is_top * (kept if tops_among_kept else showing))
                share = comb(group.count - placed, showing) * chance**showing
                further[placed + showing, total + group.sign * worth * kept, all_tops] += way * share
        ways = further
    return {(total, tops): way for (placed, total, tops), way in ways.items() if placed == group.count}


def _of_die(group: DiceGroup) -> _Outcomes:
    ended: _Outcomes = defaultdict(float)
    rolling = {(0, 0, False): 1.0}
    for turn in range(MOST_EXPLOSIONS + 1):
        is_last = turn == MOST_EXPLOSIONS or sum(rolling.values()) < _NEGLIGIBLE
        require(len(rolling) * group.sides * MOST_EXPLOSIONS <= _MOST_STEPS, TooManyToWeigh())
        again: _Outcomes = defaultdict(float)
        for (so_far, worth, is_top), chance in rolling.items():
            for face in group.faces:
                outcome = so_far + face, worth + group.worth(face), is_top if turn else face == group.faces[-1]
                (again if group.rolls_again_on(face) and not is_last else ended)[outcome] += chance / group.sides
        rolling = again
    return ended
