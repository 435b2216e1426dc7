"""The odds that are spoken, against every fall of the dice counted out here by each style's own rule."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from assistant.language.text.numbers import read_number
from assistant.language.text.words import plain_words
from tests.support.table import Table, of_type

D4, D6, D10, D20, D100 = (range(1, sides + 1) for sides in (4, 6, 10, 20, 100))
FATE = (-1, 0, 1)
LOW_HIGH = [{"name": "Low", "up_to": 0}, {"name": "High"}]
POOL = {
    "roll": "{ability}d6kh1",
    "no_dice": "2d6kl1",
    "results": [
        {"name": "Critical", "top_faces": 2},
        {"name": "Bad", "up_to": 3},
        {"name": "Mixed", "up_to": 5},
        {"name": "Good"},
    ],
}
NATURAL = {
    "roll": "1d4+{ability}",
    "against": "{difficulty}",
    "results": [{"name": "Natural", "top_faces": 1}, *LOW_HIGH],
}


def high_if(is_high):
    return "High" if is_high else "Low"


def band(total):
    return "A miss" if total < 7 else "A weak hit" if total < 10 else "A strong hit" if total < 12 else "A great hit"


def highest_die(*dice):
    return "Critical" if dice.count(6) > 1 else "Good" if 6 in dice else "Mixed" if max(dice) > 3 else "Bad"


def exploded(*turns):
    return next((4 * at + face for at, face in enumerate(turns) if face < 4), 99)


CASES = {
    "two dice": ({}, 1, "", [D6] * 2, lambda *d: band(sum(d) + 1)),
    "advantage": ({}, -1, "with advantage", [D6] * 3, lambda *d: band(sum(d) - min(d) - 1)),
    "disadvantage": ({}, 2, "with disadvantage", [D6] * 3, lambda *d: band(sum(d) - max(d) + 2)),
    "pool": (POOL, 3, "", [D6] * 3, highest_die),
    "pool of one": (POOL, 1, "", [D6], highest_die),
    "pool with a bonus": (POOL, 3, "plus two", [D6] * 5, highest_die),
    "no dice": (POOL, 0, "", [D6] * 2, lambda *d: highest_die(min(d))),
    "successes": (
        {"roll": "{ability}d6cs>=5", "against": "{difficulty}", "results": LOW_HIGH},
        *(4, "against one", [D6] * 4, lambda *d: high_if(d.count(5) + d.count(6) > 1)),
    ),
    "successes under the ability": (
        {"roll": "2d20cs<={ability}", "results": LOW_HIGH},
        *(7, "", [D20] * 2, lambda *d: high_if(min(d) <= 7)),
    ),
    "under": (
        {"roll": "1d20", "against": "{ability}", "results": LOW_HIGH},
        *(12, "with advantage", [D20] * 2, lambda *d: high_if(min(d) > 12)),
    ),
    "percentile": (
        {"roll": "d%", "against": "{ability}", "results": LOW_HIGH},
        *(55, "minus twenty", [D100], lambda die: high_if(die > 35)),
    ),
    "fate": (
        {"roll": "4dF+{ability}", "against": "{difficulty}", "results": LOW_HIGH},
        *(2, "against three", [FATE] * 4, lambda *d: high_if(sum(d) + 2 > 3)),
    ),
    "a top face that is dropped": (
        *(NATURAL, 3, "against five with disadvantage", [D4] * 2),
        lambda *d: "Natural" if min(d) == 4 else high_if(min(d) + 3 > 5),
    ),
    "opposed": (
        {"roll": "2d6+{ability}", "against": "1d10+1d4", "results": LOW_HIGH},
        *(1, "", [D6, D6, D10, D4], lambda a, b, c, d: high_if(a + b + 1 > c + d)),
    ),
    "each": (
        {
            "roll": "1d6+{ability}",
            "against_each": "2d10",
            "results": [{"name": "Miss", "up_to": 0}, {"name": "Weak", "up_to": 1}, {"name": "Strong"}],
        },
        *(2, "", [D6, D10, D10], lambda a, b, c: ("Miss", "Weak", "Strong")[(a + 2 > b) + (a + 2 > c)]),
    ),
    "exploding": (
        {"roll": "1d{ability}!", "against": "{difficulty}", "results": LOW_HIGH},
        *(4, "against nine", [D4] * 3, lambda *d: high_if(exploded(*d) > 9)),
    ),
    "exploding and kept": (
        {"roll": "2d4!kl1", "against": "5", "results": LOW_HIGH},
        *(0, "", [D4] * 4, lambda a, b, c, d: high_if(min(exploded(a, b), exploded(c, d)) > 5)),
    ),
}


def table_with(dice, ability):
    return Table("custom", {"abilities": ["Grit"], "dice": dice, "players": [{"name": "Alice", "grit": ability}]})


@pytest.mark.parametrize(("dice", "ability", "ending", "faces", "result"), CASES.values(), ids=CASES)
def test_the_spoken_odds_agree_with_enumeration(dice, ability, ending, faces, result):
    counts = Counter(result(*fall) for fall in product(*faces))
    reply = table_with(dice, ability).reply(f"Narrator, what are the odds for Alice's Grit {ending}")
    spoken = {
        name: read_number(plain_words(said), 0)[0] for name, said in re.findall(r"\. ([^.,]+), ([^.]+) percent", reply)
    }
    assert spoken == {
        name: int(Fraction(100 * count, counts.total()) + Fraction(1, 2)) for name, count in counts.items()
    }


def test_what_is_unlikely_is_not_called_impossible():
    reply = table_with({"roll": "{ability}d6kh1", "results": [{"name": "Low", "up_to": 1}, {"name": "High"}]}, 4).reply(
        "Narrator, what are the odds for Grit"
    )
    assert "Low, under one percent. High, over ninety-nine percent." in reply


def test_odds_that_would_take_too_long_are_refused():
    records = table_with({"roll": "100d100kh50", "results": LOW_HIGH}, 0).type("Narrator, what are the odds for Grit")
    assert of_type(records, "refused", "reason") == ["That is too many dice for me to work out the odds."]
