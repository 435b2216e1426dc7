"""When a phrase is asked about though it matched. The readings are given, and no model is used."""

import pytest

from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.decision import Decision
from assistant.hearing.doubts import has_lost_words, without_guessed_end
from assistant.hearing.finding import phrase_finder
from assistant.hearing.readings import Reading, Readings
from assistant.hearing.stretches import Stretch
from assistant.hearing.transcripts import transcript_of
from assistant.hearing.vosk.proposer import Proposal
from assistant.language.text.utterance import Utterance
from benchmarks.hearing import scenes
from tests.support.reports import told

DAY, ROLL = "public-access/day", "alice rolls the day move with reason"
PLAIN_ROLL = [("move", {"player": "Alice", "move": "day", "ability": "reason"})]


def transcript(scene, reading, free=None, vosk="", clarity=20, is_fluent=False):
    attention = scenes.attention_at(scene)
    find = phrase_finder(attention.book, attention.arming).find
    stretch = Stretch(
        0,
        3,
        True,
        Proposal(find(vosk)),
        clarity=clarity,
        readings=Readings((free or reading,)),
        decision=Decision(reading, find(reading.text)),
    )
    return transcript_of(stretch, AudioBuffer(), attention, is_fluent)


@pytest.mark.parametrize(
    ("rest", "ending"),
    [
        (" and she gets advantage", {"advantage": True}),
        (". but she's at a disadvantage", {"disadvantage": True}),
        (" and take one off", {"modifier": -1}),
    ],
)
def test_vosk_alone_offers_an_ending_in_own_words(rest, ending):
    heard = transcript(DAY, Reading(ROLL + rest))
    assert told(DAY, heard).startswith("Did you say")
    assert told(DAY, heard, Utterance("yes"))[-1] == ("move", PLAIN_ROLL[0][1] | ending)


def test_vosk_alone_does_not_roll_without_a_garbled_ending():
    assert told(DAY, transcript(DAY, Reading(f"{ROLL} and give her advanced"))).startswith("Did you say")


@pytest.mark.parametrize("rest", ["", " please", " to get over the wall", ". good luck"])
def test_vosk_alone_asks_nothing_about_story_after_a_phrase(rest):
    assert told(DAY, transcript(DAY, Reading(ROLL + rest))) == PLAIN_ROLL


def test_vosk_alone_does_not_drop_a_second_action():
    assert told(DAY, transcript(DAY, Reading(f"{ROLL} and then a scene for ben"))).startswith("Did you say")


def test_in_noise_it_asks_if_vosk_heard_more_of_the_phrase():
    reading = Reading(ROLL, sureness=tuple((word, 0.95) for word in ROLL.split()))
    heard = [transcript(DAY, reading, vosk=ROLL + more, clarity=12, is_fluent=True) for more in ("", " plus one")]
    assert [one.doubtful for one in heard] == [False, True]


def test_vosk_alone_asks_before_it_answers_a_guess():
    text = "narrator what's needed gotten had corner against"
    assert told(DAY, Utterance(text)) == [("explain", {"rule": "corner"})]
    assert told(DAY, Utterance(text, unchecked=True)).startswith("Did you say")


@pytest.mark.parametrize(("free", "is_asked"), [("yeah", True), ("three", False)])
def test_a_grammars_answer_is_asked_about_if_vosk_freely_heard_a_noise(free, is_asked):
    assert transcript("public-access/clues", Reading("three"), Reading(free)).unchecked == is_asked


@pytest.mark.parametrize(
    ("free", "vosk", "is_asked"),
    [
        ("Alice rolls the day moves with reasons", ROLL, False),
        ("Alice rolls the day moves with reasons", "", True),
        ("Alice holds a game of the season", ROLL, True),
    ],
)
def test_in_noise_a_far_worse_reading_needs_vosk_and_a_like_sound(free, vosk, is_asked):
    reading = Reading(ROLL, -8, sureness=tuple((word, 0.95) for word in ROLL.split()))
    assert transcript(DAY, reading, Reading(free), vosk, clarity=12, is_fluent=True).doubtful == is_asked


@pytest.mark.parametrize(
    ("last", "chance", "seconds", "clarity", "kept"),
    [
        ("replied", 0.4, 0.2, 30, "Yes, please"),
        ("Ben", 0.9, 0.2, 30, "Yes, please, Ben"),
        ("Priya", 0.1, 0.6, 30, "Yes, please, Priya"),
        ("not", 0.1, 0.2, 30, "Yes, please, not"),
        ("Ben", 0.1, 0.2, 10, "Yes, please, Ben"),
    ],
    ids=["a guess", "a sure word", "a long word", "a denial", "in noise"],
)
def test_only_a_brief_and_doubted_last_word_is_dropped(last, chance, seconds, clarity, kept):
    sureness = (("Yes", 1.0), ("please", 1.0), (last, chance))
    reading = Reading(f"Yes, please, {last}", marks=((0, 0.14), (13, 1.64 - seconds)), sureness=sureness)
    stretch = Stretch(0, 1.5, True, Proposal(), clarity=clarity, decision=Decision(reading))
    assert without_guessed_end(stretch) == kept


@pytest.mark.parametrize(
    ("chance", "seconds", "clarity", "is_asked"),
    [(0.25, 0.3, 30, False), (0.9, 0.3, 30, True), (0.25, 0.8, 30, True), (0.25, 0.3, 10, True)],
    ids=["a guess", "sure words", "long words", "in noise"],
)
def test_a_phrase_is_not_taken_for_cut_off_by_words_that_follow_from_a_guess(chance, seconds, clarity, is_asked):
    phrase, attention = "Harrowing indeed, but that is a tale for another day", scenes.attention_at("committee/twist")
    sureness = (*((word, 1.0) for word in phrase.split()), ("for", chance), ("the", 0.95))
    reading = Reading(f"{phrase} for the", marks=((0, 0.14), (len(phrase) + 1, 2.14 - seconds)), sureness=sureness)
    match = phrase_finder(attention.book, attention.arming).find(phrase)
    assert match
    stretch = Stretch(0, 2, True, Proposal(), clarity=clarity, decision=Decision(reading, match))
    assert has_lost_words(stretch) == is_asked
