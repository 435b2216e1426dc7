import json

import pytest

from tests.support.program import assert_one_sentence, run
from tests.support.table import IN_HAZARD, Table


@pytest.fixture
def save(tmp_path):
    table = Table(path=tmp_path / "game.save")
    table.type(*IN_HAZARD, "Narrator, keep the story", "We crossed the river at dawn")
    table.clerk.close()
    return table.path


def test_it_prints_the_command_each_word_and_the_rule(save):
    lines = run("why", "Narrator, give Ben too points, he earned it", "--save", save).stdout.splitlines()
    assert lines[:2] == ["Meaning: understood", 'Command: applause player="Ben" number=2']
    words = ["Narrator: calls it by name", "Ben: the player of applause", "too (as two): the number of applause"]
    assert {f"  {one}" for one in (*words, "points: asks for applause")} <= set(lines)
    assert any(line.startswith("Why: ") and '"two Acclaim for Ben"' in line for line in lines)


@pytest.mark.parametrize(
    ("line", "meaning", "rule", "reason"),
    [
        ("Suppose I put forward a four", "story", "supposed", "only supposed"),
        ("give Ben a point", "story", "no_phrase", "With the wake word, it would be applause."),
        ("Narrator, give Ben a point unless he objects", "unfollowed", "left_over", 'the words "unless'),
        ("Narrator, wipe our story", "unsure", "grave", "my own phrase or a yes"),
        ("Narrator, forget the story", "understood", "exact", "one of my phrases"),
    ],
)
def test_it_gives_the_reason_and_changes_nothing(save, line, meaning, rule, reason):
    before = save.read_bytes()
    account = json.loads(run("why", line, "--save", save, "--json").stdout)
    assert (account["meaning"], account["rule"]) == (meaning, rule) and reason in account["reason"]
    assert save.read_bytes() == before


def test_an_empty_line_is_refused(save):
    assert_one_sentence(run("why", " ", "--save", save), "line")
