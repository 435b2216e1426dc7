"""Whose a line is, where a dialogue cannot show it: in JSON, by the times of speech, and in what is armed."""

import pytest

from assistant.conversation.situation import attention, is_stale
from assistant.language.text.utterance import Utterance
from state_machine.messages import KEEPER
from tests.support.table import IN_HAZARD, Table, of_type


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


def test_the_answer_to_a_question_about_a_veil_has_no_speaker():
    table = Table("public-access")
    records = table.type("Ben: Narrator, new veil", "Ben: Narrator, cancel")
    assert of_type(records, "heard", "speaker") == [None] and "Ben" not in str(records)


def test_a_name_in_the_line_is_its_speaker():
    records = speak(Table("public-access"), "Ben", "Narrator, this is Clara, two XP for me")
    assert [(one["speaker"], one["slots"]["player"]) for one in records if one["type"] == "heard"] == [("Clara",) * 2]


@pytest.mark.parametrize(("second", "acclaim"), [("Clara", 5), ("Ben", 4), ("", 4)])
def test_the_same_words_at_once_are_two_commands_only_from_two_people(second, acclaim):
    table = Table()
    speak(table, "Ben", "Narrator, Acclaim for Alice", 1.0, 3.0)
    speak(table, second, "Narrator, Acclaim for Alice", 1.5, 3.2)
    assert table.public["players"]["Alice"]["acclaim"] == acclaim


def test_a_second_try_is_one_command_though_another_spoke_between_or_the_voice_was_lost():
    table = Table()
    table.type(*IN_HAZARD)
    speak(table, "Alice", "I put forward my highest die", 1.0, 3.0)
    speak(table, "Ben", "Narrator, what's the score", 1.0, 3.1)
    speak(table, "Alice", "I put forward my highest die", 3.4, 5.0)
    assert table.public["hazard"]["total"] == 6
    speak(table, "Alice", "I put forward my highest die", 10.0, 12.0)
    speak(table, "", "I put forward my highest die", 12.4, 14.0)
    assert table.public["hazard"]["total"] == 10


def test_a_dictation_is_not_too_early_for_having_begun_before_anothers_request():
    table = Table("public-access")
    speak(table, "Alice", "Narrator, new note", 0.0, 1.0)
    speak(table, "Ben", "Narrator, two XP for me", 3.0, 6.0)
    speak(table, "Alice", "the van is red and it has no driver", 2.0, 8.0)
    assert table.state.notes == ["the van is red and it has no driver"]


def test_the_ear_is_armed_for_every_speakers_question_until_it_lapses():
    table = Table("public-access")
    conversation = table.clerk.conversation
    table.type("Narrator, note that it rains", "Alice: Narrator, erase note one", "Ben: Narrator, new note")
    table.type("Clara: what a long evening this has been")
    armed = attention(conversation).arming
    assert armed.bare and "confirm" in armed.answers and armed.dictation == "also"
    assert not is_stale(conversation, armed)
    table.type("@wait 20")
    assert is_stale(conversation, armed)
    armed = attention(conversation).arming
    assert "confirm" not in armed.answers and armed.dictation == "also" and not is_stale(conversation, armed)
    table.type("@wait 20")
    assert is_stale(conversation, armed) and attention(conversation).arming.dictation == ""


@pytest.mark.parametrize(
    "line",
    [
        "Narrator, no more of the drowning",
        "Narrator, new note",
        "Narrator, where are we",
        "I roll the Meddling Move with Reason",
        "Narrator, read the secrets",
        "Narrator, resume",
    ],
)
def test_no_speaker_is_named_in_the_pause_after_the_x_card(line):
    table = Table("public-access")
    table.type("Clara: X-card")
    records = speak(table, "Clara", line)
    assert records and "Clara" not in str([one for one in records if one["type"] != "state"])


def test_an_answer_from_one_who_was_not_asked_is_told_whom_it_was_taken_for():
    table = Table()
    table.type(*IN_HAZARD[:2])
    reply = table.reply("Ben: Difficulty three")
    assert "I took you for Ben" in reply and "Narrator, this is David" in reply
