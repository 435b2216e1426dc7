"""A machine that holds only Vosk and Whisper, as the first release left it. The voices are synthetic."""

import pytest

from assistant.hearing.sound_alikes import written_into
from assistant.hearing.whisper.engine import _without_loop
from tests.support.program import records_of, run
from tests.support.table import holds


@pytest.mark.parametrize(
    ("options", "engines"),
    [
        ((), "Vosk and Whisper"),
        (("--engine", "vosk"), "Vosk alone"),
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
