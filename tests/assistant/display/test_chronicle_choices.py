"""In Public Access a choice is told with its own player's move, whatever came in between."""

from dataclasses import replace

import pytest

from assistant.games.chronicle import Step
from state_machine.public_access.events import BackedDown, WentThrough
from state_machine.public_access.state import CampaignMove
from tests.support.table import Table

ALICES_DAY_MOVE = ("@rolls 3 3", "Alice rolls the Day Move with Reason")
MEANWHILE = ("@rolls 4 3", "Ben rolls the Day Move with Vitality", "Scene for Clara")
ALICES_NIGHT_MOVE = CampaignMove("night", player=1, ability="reason")
RENEE = "Renée took a risk, relying on reason,"
CASEY = "Casey faced a fear, relying on strength and speed, and saw what it would cost."


def story(lines, *choices, **waiting):
    table = Table("public-access")
    table.type(*lines)
    ledger, now = table.clerk.ledger, table.state.for_table()
    later = [Step("", [one.as_told()], None, replace(now, **waiting), now) for one in choices]
    tale = ledger.game.chronicle(now, [*ledger.history(), *later])
    return " ".join(text for chapter in tale.chapters for scene in chapter.scenes for text in scene.story)


@pytest.mark.parametrize("waiting", [[], [CampaignMove("night", player=3)]])
def test_the_first_choice_after_a_day_move_is_its_own_even_after_other_rolls_and_scenes(waiting):
    lines = [*ALICES_DAY_MOVE, *MEANWHILE, "Alice rolls the Meddling Move with Reason"]
    text = story(lines, BackedDown("Alice"), WentThrough("Alice"), waiting_moves=waiting)
    assert f"{RENEE} but saw the danger and backed away. {CASEY}" in text
    assert "how much worse" not in text


@pytest.mark.parametrize("waiting", [{"move": ALICES_NIGHT_MOVE}, {"waiting_moves": [ALICES_NIGHT_MOVE]}])
@pytest.mark.parametrize(("choice", "times"), [(BackedDown("Alice"), 1), (WentThrough("Alice"), 0)])
def test_with_a_night_move_waiting_the_choice_is_about_that(waiting, choice, times):
    text = story([*ALICES_DAY_MOVE, *MEANWHILE], choice, **waiting)
    assert f"{RENEE} and saw what it would cost. {CASEY}" in text
    assert text.count("Renée heard how much worse it would be, and backed away.") == times
