"""Whose a line is, where a dialogue cannot show it: in JSON, by the times of speech, and in what is armed."""

import pytest

from assistant.language.text.utterance import Utterance
from state_machine.messages import KEEPER
from tests.support.table import Table, of_type


def speak(table, speaker, text, started=None, ended=None):
    """As from the microphones. Gives the records that it brought."""
    before = len(table.records)
    if ended is not None:
        table.clerk.hourglass.run_until(max(ended, table.clerk.narration.now))
    table.clerk.receive(Utterance(text, started, ended, speaker=speaker))
    return table.records[before:]


@pytest.mark.parametrize(
    ("speaker", "recorded"),
    [
        ("Ben", "Ben"),
        ("BEN", "Ben"),
        (KEEPER, "Keeper"),
        ("David", "Keeper"),
        ("", None),
        ("Zoe", None),
        ("Clara", None),
    ],
)
def test_the_record_of_what_was_heard_names_the_speaker_if_they_have_a_seat(speaker, recorded):
    table = Table("public-access")
    table.type("Narrator, Clara leaves the game")
    assert of_type(speak(table, speaker, "Narrator, where are we"), "heard", "speaker") == [recorded]


@pytest.mark.parametrize("line", ["X card", "Narrator, new veil, spiders", "Narrator, new line, harm to children"])
def test_an_anonymous_command_has_no_speaker(line):
    records = speak(Table("public-access"), "Ben", line)
    assert of_type(records, "heard", "speaker") == [None] and "Ben" not in str(records)
