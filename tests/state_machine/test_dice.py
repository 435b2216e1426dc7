from collections import Counter

import pytest
from scipy.stats import chisquare

from state_machine.dice import Dice
from tests.support.table import CHALLENGE, Table


@pytest.mark.parametrize("sides", [6, 10])
def test_faces_and_pairs_of_faces_are_equally_likely(sides):
    dice = Dice(seed=1)
    pairs = Counter((dice.draw(sides), dice.draw(sides)) for _ in range(30_000))
    assert set(pairs) == {(a, b) for a in range(1, sides + 1) for b in range(1, sides + 1)}
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_a_seed_gives_one_game_and_another_seed_another():
    first, again, other = (Table(seed=n).reply(CHALLENGE, "Difficulty three", "I use Daring") for n in (7, 7, 8))
    assert first == again != other


def test_a_queued_face_that_the_die_lacks_is_passed_over_aloud():
    assert "queued nine is not on a d six" in Table().reply("@rolls 9 4", "Narrator, roll a d six")
