"""A machine that holds only Vosk and Whisper, as the first release left it. The voices are synthetic."""

import pytest

from assistant.audio.samples import RATE
from assistant.hearing.readings import Proposed
from assistant.hearing.sound_alikes import written_into
from assistant.hearing.whisper.engine import _without_loop
from audio_fixtures.synthesis import speak
from benchmarks.hearing.scenes import attention_at
from tests.support.program import records_of, run
from tests.support.speech import VOICES
from tests.support.table import holds


@pytest.mark.parametrize(
    ("options", "engines"),
    [
        ((), "Vosk and Whisper"),
        pytest.param(("--engine", "vosk"), "Vosk alone", marks=pytest.mark.thorough),
        pytest.param(("--engine", "whisper"), "Whisper alone", marks=pytest.mark.thorough),
        pytest.param(("--whisper", "base.en"), "Vosk and Whisper", marks=pytest.mark.thorough),
    ],
)
def test_the_demo_runs_offline_and_says_with_what(with_first_releases_models, options, engines):
    records = records_of(run("demo", *options, "--json", before=["unshare", "-rn"]))
    assert engines in records[0]["text"]
    assert holds(records[-1], {"turn": "Ben", "players": {"Alice": {"acclaim": 5}}})


@pytest.mark.parametrize(
    ("read", "written"),
    [
        ("We ran, and I put forward a fee.", "We ran, and i put forward a three."),
        ("Should I put far ward a tree?", "Should i put forward a three?"),
        ("I can't put forward a three.", "I can't put forward a three."),
        ("", "i put forward a three"),
    ],
)
def test_a_phrase_is_written_into_a_reading_with_its_questions_and_denials_kept(read, written):
    assert written_into(read, ("i", "put", "forward", "a", "three")).line == written


@pytest.mark.parametrize(
    ("read", "kept"),
    [
        ("I use Daring. I use Daring. I use", "I use Daring"),
        ("Difficulty two, difficulty two.", "Difficulty two"),
        ("And so I prevailed over it. And so I prevailed", "And so I prevailed over it."),
        ("Four. Four. Four.", "Four"),
        ("Four, four, four.", "Four, four, four."),
        ("Six six six six.", "Six six six six."),
        ("Three, one, three, one.", "Three, one, three, one."),
        ("6, 6, 6, 6.", "6, 6, 6, 6."),
        ("I put forward a six, and I ran.", "I put forward a six, and I ran."),
    ],
)
def test_a_sentence_that_whisper_starts_over_is_kept_once(read, kept):
    assert _without_loop(read) == kept


def test_vosks_words_are_timed_within_their_own_clip(engines):
    clip, attention = speak("The lantern fell into the well.", VOICES[2]), attention_at("committee/narrating")
    readings = [engines.vosk.score(clip, attention, Proposed()).reading for _ in range(3)]
    for reading in readings:
        assert -0.1 < reading.time_at(0) < 0.5 < reading.time_at(len(reading.text)) < len(clip) / RATE
