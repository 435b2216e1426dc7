"""The clips in audio_fixtures/, through the real listener. All their voices are synthetic."""

import random
import tomllib
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assistant.hearing.engines import open_engines
from assistant.language.grammar.slots import DICTATED
from assistant.speech_models.finding import ModelFolders
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, scenes, trials
from tests.support import models

pytestmark = pytest.mark.linux
FOLDER = Path(__file__).parents[3] / "audio_fixtures"
PHRASES = sorted([*FOLDER.glob("alone/**/*.ogg"), *FOLDER.glob("in_narration/**/*.ogg")])
NEAR_MISSES = sorted(FOLDER.glob("near_misses/**/*.ogg"))
MEANINGS = tomllib.loads((FOLDER / "meanings.toml").read_text(encoding="utf-8"))


def scene_of(path):
    return "/".join(path.parts[-3:-1])


def expected_of(path):
    if path in NEAR_MISSES:
        return []
    slots = dict(MEANINGS[scene_of(path)][path.name.split(".")[0]])
    return [(slots.pop("intent"), slots)]


def acted_on(engines, path, sound=None):
    sound = soundfile.read(path, dtype="float32")[0] if sound is None else sound
    acted = trials.play(sound, scene_of(path), engines.listener).acted
    return [(intent, {name: slots[name] for name in slots.keys() - DICTATED}) for intent, slots in acted]


# The usual run takes every fourth clip.
CLIPS = [
    pytest.param(path, marks=pytest.mark.thorough if at % 4 else ()) for at, path in enumerate(PHRASES + NEAR_MISSES)
]


@pytest.mark.parametrize("path", CLIPS, ids=lambda path: f"{path.parts[-4]}/{path.stem[-50:]}")
def test_a_clip_does_what_its_words_would(engines, path):
    assert acted_on(engines, path) == expected_of(path)


@pytest.mark.thorough
@pytest.mark.parametrize("names", ["vosk", "whisper", "vosk whisper", "parakeet"])
def test_the_other_engines_can_listen_too(names):
    one = open_engines(ModelFolders(**{name: getattr(models, f"fetch_{name}")() for name in names.split()}), threads=1)
    clips = PHRASES[::5] + NEAR_MISSES[::4]
    wrong = [path.name for path in clips if acted_on(one, path) != expected_of(path)]
    assert len(wrong) <= len(clips) // 10, wrong


@pytest.mark.thorough
@pytest.mark.parametrize("every", [8, 2])
def test_accuracy_at_a_noisy_table(engines, tmp_path, every):
    """The benchmark's table, with synthetic voices for its babble too."""
    (tmp_path / "speech").mkdir()
    talk = scenes.SCRIPT["tuning"]["before"] + scenes.SCRIPT["tuning"]["after"]
    for number in range(12):
        babble = speak(
            ", ".join(talk[number:] + talk[:number])[:150],
            ("flite:awb", "flite:slt", "flite:rms")[number % 3],
            pitch=0.9 + number / 50,
        )
        soundfile.write(tmp_path / "speech" / f"{number}.flac", babble, 16000)

    def right(path):
        speech = np.trim_zeros(soundfile.read(path, dtype="float32")[0])
        sound = acoustics.in_room([acoustics.Track(speech)], "table", tmp_path, "report", random.Random(path.name))
        return acted_on(engines, path, sound) == expected_of(path)

    assert np.mean([right(path) for path in PHRASES[::every]]) >= 0.9
    assert np.mean([right(path) for path in NEAR_MISSES[::every]]) >= 0.8
