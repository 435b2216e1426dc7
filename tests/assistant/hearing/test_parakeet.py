"""The real model, on words that are easily taken for others. The voices are synthetic."""

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.language.text.utterance import Utterance
from audio_fixtures.synthesis import speak
from benchmarks.hearing import scenes, trials
from tests.support.speech import VOICES

SCENE = "committee/narrating"


def played(engines, text, voice):
    return trials.play(np.pad(speak(text, voice), RATE // 3), SCENE, engines.listener)


def in_voices(*texts):
    """The first in every voice, and the rest of its kind in one each. The thorough run has them all."""
    return [
        pytest.param(text, voice, marks=pytest.mark.thorough if at and at % len(VOICES) != number else ())
        for at, text in enumerate(texts)
        for number, voice in enumerate(VOICES)
    ]


@pytest.mark.parametrize(
    ("text", "voice"),
    [
        *in_voices(*(f"Narrator, set Alice's Acclaim to {value}." for value in ("four", "two", "eight", "one"))),
        *in_voices(*(f"Narrator, set the target to {value}." for value in ("eighteen", "eighty", "thirteen", "fifty"))),
    ],
)
def test_a_number_is_not_taken_for_its_neighbour(engines, text, voice):
    assert played(engines, text, voice).acted == [scenes.meaning_of(SCENE, text)]


@pytest.mark.parametrize(
    ("text", "voice"),
    [
        *in_voices(
            *(f"I put forward a {rest}." for rest in ("fix for the broken mast", "fine idea", "theory", "force of men"))
        ),
        *in_voices("I put forward to Genius.", "I put forward for Daring.", "I put forward to the captain."),
    ],
)
def test_a_word_that_sounds_like_a_number_plays_no_die(engines, text, voice):
    assert played(engines, text, voice).acted == []


@pytest.mark.parametrize(("behind", "reads_story"), [(0, True), (5, False)])
def test_when_it_is_behind_it_drops_story_and_keeps_phrases(engines, behind, reads_story):
    listener = engines.listener(scenes.attention_at("committee/reflection"))
    listener.behind, lines = (
        behind,
        ("The lantern fell into the well, and the whole village woke.", "That ends my scene."),
    )
    sound = np.concatenate([np.pad(speak(line, VOICES[2]), RATE) for line in lines])
    texts = " ".join(report.text.lower() for report in listener.feed(sound) if isinstance(report, Utterance))
    assert ("lantern" in texts, "that ends my scene" in texts) == (reads_story, True)


def test_talk_that_never_pauses_is_read_about_once(engines, monkeypatch):
    encode, seconds = engines.parakeet.encode, []
    monkeypatch.setattr(engines.parakeet, "encode", lambda clip: seconds.append(len(clip) / RATE) or encode(clip))
    talk = speak(" and ".join(scenes.SCRIPT["tuning"]["before"] + scenes.SCRIPT["tuning"]["after"][:3]), VOICES[1])
    trial = trials.play(talk, SCENE, engines.listener, in_talk=True)
    assert len(talk) / RATE > 15 > max(seconds)
    assert sum(seconds) < 1.4 * len(talk) / RATE
    assert not trial.acted
    assert all(word in " ".join(trial.utterances) for word in ("lantern", "cellar", "asleep"))


def test_clatter_after_a_phrase_does_not_keep_it_waiting(engines):
    phrase, chance = speak("I put forward a six.", VOICES[0]), np.random.default_rng(0)
    bang = chance.normal(0, 0.3, RATE // 8) * np.linspace(1, 0, RATE // 8)
    clatter = np.tile(np.pad(bang, (int(0.4 * RATE), 0)), 12)
    sound = np.pad(np.concatenate([phrase, clatter]), RATE)
    heard = []
    listener = engines.listener(scenes.attention_at(SCENE))
    for report in listener.feed((sound + chance.normal(0, 1e-3, len(sound))).astype(np.float32)):
        heard += [listener.buffer.now] * (isinstance(report, Utterance) and "six" in report.text)
    assert len(heard) == 1
    assert heard[0] < 1 + len(phrase) / RATE + 2
