"""Whatever is tapped, the pages go on offering a way forward, and the chronicle can be told."""

import re
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.display import chronicle
from assistant.display.guard import Access
from assistant.display.menus import Menu
from assistant.display.regions import regions_of
from assistant.display.tokens import Tokens
from assistant.games import GAMES
from state_machine.messages import KEEPER
from tests.support.browser import usually_only
from tests.support.seats import Seats, at_random
from tests.support.table import Table, of_type, sample_table

NAMES = ["Alice", "Ben", "Clara", "Dmitri", "Erin"]
TEXTS = ["Quentin", "Rosalind", "a brass key", "Shaken", "the red van", "Who is there?"]
INTERNAL = re.compile(r"_|@|[{}\[\]]|\bNone\b|\b(?:True|False)\b|Player \d|public-access")


def tap_at_random(table, chance, taps):
    seats, access = Seats(table), Access(frozenset(), Tokens(), "")
    for _ in range(taps):
        if chance.randrange(25) == 24:
            table.type(f"@wait {chance.choice([25, 200])}")
        elif chance.randrange(25) == 24:
            table.type("X-card")
        everyone = [one.name for one in table.state.members()] + [KEEPER] * table.clerk.ledger.game.has_keeper
        snapshot = seats.publisher.snapshot()
        offered = [(seat, group) for seat in everyone for group in Menu(snapshot, seat).groups() if group.every_button]
        leading = [(seat, group) for seat, group in offered if group.leads]
        assert leading or table.state.step == "finished", f"nobody has a main action at {table.state.step}"
        # What only one seat has, such as its gambles, would seldom come up among all that every seat has.
        counts = Counter(group.title for _, group in offered)
        rare = [(seat, group) for seat, group in offered if counts[group.title] == 1]
        seat, group = chance.choice(chance.choice([leading, leading, leading, rare, offered]) or offered)
        button = chance.choice(group.every_button)
        values = {field.slot: at_random(field, chance, TEXTS) for field in button.fields}
        receipt = seats.send(seats.tap_on(seat, button, values, heeds=True))
        assert receipt.is_taken or (receipt.text and (button.fields or button not in group.buttons)), (button, receipt)
        assert "fault log" not in receipt.text
        view = chance.choice(["table", "seats", "keeper", *(str(one.id) for one in table.state.members())])
        assert regions_of(seats.publisher.snapshot(), view, access)


@pytest.mark.parametrize("game", usually_only("public-access", GAMES))
@pytest.mark.parametrize("taps", [60, pytest.param(200, marks=pytest.mark.thorough)])
@settings(max_examples=3, suppress_health_check=list(HealthCheck))
@given(players=st.integers(2, 5), chance=st.randoms(use_true_random=False))
def test_random_taps(game, taps, players, chance):
    table = Table(game, sample_table(game) | {"players": NAMES[:players]})
    tap_at_random(table, chance, taps)
    captions = of_type(table.records, "heard", "text") + of_type(table.records, "said", "text")
    assert [text for text in captions if INTERNAL.search(text)] == []
    assert not re.search(r"\bNone\b|\{|_Role|\. \.| ,", chronicle.as_markdown(table.clerk.ledger))
