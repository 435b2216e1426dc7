"""Several synthetic speakers at a simulated table, through the real listener."""

import random

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.voices import odds_of_one_speaker
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, scenes, trials
from tests.support.speech import VOICES

pytestmark = pytest.mark.linux
DAY = "public-access/day"


def at_table(engines, *turns, scene=DAY):
    """Each turn is the gap before it, a seat, and its words."""
    tracks, at = [], 0.0
    for gap, seat, text in turns:
        tracks.append(acoustics.Track(speak(text, VOICES[seat]), seat, at + gap))
        at += gap + len(tracks[-1].speech) / RATE
    sound = np.random.default_rng(0).normal(0, 5e-4, int((at + 3) * RATE)).astype(np.float32)
    for track in tracks:
        heard, start = acoustics.as_heard(track.speech, acoustics.responses("table")[track.seat]), 1 + track.start
        sound[int(start * RATE) :][: len(heard)] += heard
    return trials.play(sound, scene, engines.listener)


def test_voices_are_told_apart():
    lines = "The lantern fell into the well.", "Nobody spoke for a long while."
    heard = [
        [acoustics.as_heard(speak(line, voice), acoustics.responses("table")[seat]) for line in lines]
        for seat, voice in enumerate(VOICES)
    ]
    are_one = [[odds_of_one_speaker(one[0], other[1]) > 0 for other in heard] for one in heard]
    assert are_one == [[True, False, False], [False, True, False], [False, False, True]]


def test_a_neighbours_sentence_is_no_part_of_a_dictation(engines):
    trial = at_table(
        engines,
        (0, 1, "We were there last week."),
        (0.25, 2, "Narrator, note that the door was locked."),
        (0.35, 0, "My sister never liked that house."),
    )
    assert trial.acted == [("add_note", {"text": "the door was locked"})]


def test_a_breath_does_not_split_a_request(engines):
    trial = at_table(engines, (0, 2, "Alice rolls the Day Move with Reason,"), (0.4, 2, "and she's got advantage."))
    assert trial.acted == scenes.typed(DAY, ("Alice rolls the Day Move with Reason with advantage",))


@pytest.mark.parametrize("seat", range(len(VOICES)))
def test_a_breath_does_not_end_a_dictation_when_the_voice_is_only_somewhat_alike(engines, seat, monkeypatch):
    monkeypatch.setattr("assistant.hearing.speaker_changes.odds_of_one_speaker", lambda earlier, later: 0.5)
    halves = "Narrator, note that the gate was open,", "which nobody has noticed."
    first, second = (speak(half, VOICES[seat]) for half in halves)
    sound = np.concatenate([np.pad(first, (RATE, RATE // 4)), np.pad(second, (0, 3 * RATE))])
    heard = [getattr(one, "text", "").lower() for one in engines.listener(scenes.attention_at(DAY)).feed(sound)]
    assert any("gate" in text and "noticed" in text for text in heard), heard


def test_it_does_not_wait_for_the_next_speaker_to_stop(engines):
    request, story = "Narrator, two XP for Ben.", " and ".join(scenes.SCRIPT["tuning"]["before"][:4])
    listener, ended = engines.listener(scenes.attention_at(DAY)), len(speak(request, VOICES[2])) / RATE
    sound = np.concatenate([speak(request, VOICES[2]), np.zeros(RATE // 3, np.float32), speak(story, VOICES[0])])
    times = [listener.buffer.now for one in listener.feed(sound) if "XP" in getattr(one, "text", "").upper()]
    assert len(times) == 1
    assert times[0] < ended + 2 < len(sound) / RATE - 3


def test_go_ahead_is_no_next(engines):
    trial = at_table(engines, (0, 2, "Narrator, go ahead and give Ben two XP."))
    assert trial.acted == [("award_xp", {"player": "Ben", "number": 2})]


@pytest.mark.parametrize("seat", range(len(VOICES)))
def test_skipping_the_tape_watches_none(engines, seat):
    trial = at_table(engines, (0, seat, "Narrator, skip the tape."), scene="public-access/dusk")
    assert trial.acted == scenes.typed("public-access/dusk", ("No tape tonight",)) or (trial.asked and not trial.acted)


@pytest.mark.thorough
def test_an_action_in_own_words_is_found_late_in_a_long_speech(engines):
    story = [*scenes.SCRIPT["tuning"]["before"], *scenes.SCRIPT["tuning"]["after"]] * 2
    turns = [(0.3, 2, f"{line}.") for line in random.Random(0).sample(story, len(story))]
    trial = at_table(engines, *turns, (0.3, 2, "I'll spend my six."), *turns[:2], scene="committee/narrating")
    assert trial.acted == [("put_forward", {"face": 6})]
