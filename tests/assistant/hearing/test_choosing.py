"""What the table gets from an ear's readings, which are given here."""

import pytest

from assistant.conversation.situation import attention
from assistant.hearing.evidence import is_held
from assistant.hearing.readings import Reading
from assistant.hearing.reports import Cue
from assistant.hearing.seated_names import with_seated_names
from assistant.language.text.utterance import OtherReading, Utterance
from benchmarks.hearing import scenes
from benchmarks.understanding.scoring import sit_down
from tests.support.reports import heard, told

DAY, NARRATING = "public-access/day", "committee/narrating"


def outcome(scene, text, rivals=(), **more):
    utterance = Utterance(text, rivals=tuple(OtherReading(*one) for one in dict(rivals).items()), **more)
    return told(scene, utterance)


@pytest.mark.parametrize(
    ("said", "free", "is_there"),
    [
        ("Narrator, go on ahead and give Ben two XP", "Narrator, go ahead and give Ben two XP", False),
        ("Should Nina I roll the Day Move", "Should Nina roll the Day Move", False),
        ("We watch a tape", "Skip the tape", False),
        ("Alice rolls the Meddling Move", "Alice roles the metalling move", True),
        ("I put forward a six", "I put forward six", True),
    ],
)
def test_a_phrase_may_respell_what_was_heard_and_may_not_add_to_it(said, free, is_there):
    assert is_held(Reading(said), [Reading(free)], shortfall=8) == is_there


def test_a_later_reading_is_taken_if_only_it_is_a_request():
    rival = "Narrator, give Ben two XP."
    assert outcome(DAY, "Narrator, give bent to a spree.", {rival: 1}) == [("award_xp", {"player": "Ben", "number": 2})]
    assert outcome(DAY, "Narrator, give bent to a spree.", {rival: 3}).startswith("Did you say")


@pytest.mark.parametrize(
    "text", ["Alice rolled the Day Move.", "Alice won't roll the Day Move.", "Should Alice roll the Day Move?"]
)
def test_story_is_not_made_a_command_by_a_reading_that_loses_its_marks(text):
    assert outcome(DAY, text, {"Alice rolls the Day Move.": 0.2}) == ""


def test_a_refusal_is_not_got_round_by_another_reading():
    rivals = {"Narrator, Alice clears Shaken.": 1.7}
    assert outcome(DAY, "Narrator, Alice takes the Condition Shaken.", rivals)[0][0] == "take_condition"


def test_no_short_rival_turns_a_call_into_a_yes():
    assert outcome("committee/had_finished", "Narrator.", {"Yeah.": -2}) == ""


def test_a_word_like_its_name_that_begins_no_request_is_story():
    assert outcome(DAY, "Narrator locked the cabinet.", {"The curator locked the cabinet.": -4}) == ""
    assert outcome(DAY, "Narrator locked the cabinet.") != ""


def test_where_it_cannot_hear_it_says_so():
    assert "couldn't make that out" in outcome(DAY, "Narrator, fog up the lower nice.", sureness=0.5)
    assert outcome(DAY, "Narrator, could Ben have two XP?", sureness=0.5).startswith("Did you say")
    assert outcome(DAY, "Narrator, could Ben have two XP?", sureness=0.95)[0][0] == "award_xp"


@pytest.mark.parametrize(
    ("text", "seated"),
    [
        ("Read me Prayer's sheet.", "Read me Priya's sheet."),
        ("A scene for Fidona.", "A scene for Fiona."),
        ("A scene for Mildred.", None),
    ],
)
def test_names_are_heard_as_they_are_seated(tmp_path, text, seated):
    (table := tmp_path / "table.toml").write_text('game = "public-access"\nplayers = ["Priya", "Fiona", "Ben"]')
    reading = with_seated_names(Reading(text), attention(sit_down(table, ())[0].conversation))
    assert (reading and reading.text) == seated


@pytest.mark.parametrize(("began", "answers"), [(-0.5, False), (0.5, True)])
def test_a_yes_from_before_the_question_does_not_answer_it(began, answers):
    clerk = scenes.clerk_at(NARRATING)
    clerk.receive(Utterance("I put forward a six.", doubtful=True))
    now, before = clerk.narration.now, clerk.public_state()["hazard"]["total"]
    clerk.receive(Utterance("Yes.", now + began, now + began + 0.4))
    assert clerk.public_state()["hazard"]["total"] - before == 6 * answers


@pytest.mark.parametrize(("text", "tones"), [("I'll spend my six", 1), ("The rope held fast", 0)])
def test_the_tone_comes_at_the_pause_and_only_once(text, tones):
    said = Utterance(text, 100.0, 101.0)
    for reports in ([Cue(said)], [Cue(said), Cue(said), said]):
        assert [one["type"] for one in heard(NARRATING, *reports)].count("tone") == tones


def test_a_condition_is_cleared_by_its_sound():
    added, cleared = Utterance("Narrator, Ben takes the Condition Hoarse."), Utterance("Narrator Ben Clears Horse.")
    assert scenes.meanings_in(heard(DAY, added, cleared))[-1] == (
        "clear_condition",
        {"player": "Ben", "text": "Hoarse"},
    )


@pytest.mark.parametrize(("began", "is_taken"), [(-1.0, False), (0.5, True)])
def test_a_neighbours_sentence_is_not_the_words_that_it_then_asks_for(began, is_taken):
    clerk = scenes.clerk_at(DAY)
    clerk.receive(Utterance("Narrator, note that."))
    clerk.receive(Utterance("The pump room is flooded.", clerk.narration.now + began, clerk.narration.now + 2))
    assert clerk.public_state()["notes"] == is_taken
