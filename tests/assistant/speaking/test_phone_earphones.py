"""With the real voice, and ears that keep what they are given."""

import threading

import numpy as np
import pytest

from assistant.audio.samples import RATE, resampled, to_flac
from assistant.errors import Problem
from assistant.files import folders
from assistant.files.preferences import Preferences
from assistant.speaking import sounds
from assistant.speaking.phone_earphones import SAMPLE_RATE, PhoneEarphones
from assistant.speaking.voice import Speech
from tests.support.program import wait_for
from tests.support.replies import were_played

pytestmark = pytest.mark.linux
SECRET = "The janitor is the sheriff's brother."


class Ear:
    def __init__(self, turns):
        self.words_a_minute, self.played, self._turns = 0, [], turns

    def is_worn(self):
        return True

    def outlet(self):
        return lambda samples: self._turns.append(self) or self.played.append(samples)

    def hush(self):
        self.played.append("hushed")


@pytest.fixture
def turns():
    return []


@pytest.fixture
def ears(turns):
    return {"Alice": Ear(turns), "Ben": Ear(turns)}


@pytest.fixture
def earphones(ears, turns):
    earphones = PhoneEarphones(ears.get, Preferences(), lambda: turns.append("failure"))
    yield earphones
    earphones.close()


@pytest.fixture
def voice_may_start(monkeypatch):
    gate, renderer = threading.Event(), sounds.Renderer
    monkeypatch.setattr(sounds, "Renderer", lambda: gate.wait() and renderer())
    return gate


def test_each_ear_gets_its_own_words_at_its_own_rate_with_dictated_ones_in_their_recording(earphones, ears):
    earphones.set_rate("Ben", 9000)
    assert [earphones.rate_of(one) for one in ("Alice", "Ben", "Nobody")] == [180, 450, 180]
    for seat in ("Nobody", "Alice", "Ben"):
        earphones.say(seat, Speech(SECRET))
    earphones.say("Ben", Speech("Zorblax.", clips={"zorblax": to_flac(np.full(RATE, 0.5, np.float32))}))
    wait_for(lambda: len(ears["Ben"].played) == 2)
    (usual,), (quick, clip) = ears["Alice"].played, ears["Ben"].played
    assert were_played(np.pad(resampled(usual, SAMPLE_RATE, RATE), RATE), SECRET)
    assert len(quick) < 0.6 * len(usual)
    assert np.allclose(clip[1000:20000], 0.5, atol=0.01)


def test_no_call_waits_for_the_voice_and_a_long_reply_holds_up_no_other(voice_may_start, earphones, ears, turns):
    earphones.say("Alice", Speech("One. Two. Three. Four. Five. Six."))
    earphones.say("Ben", Speech("Seven."))
    voice_may_start.set()
    wait_for(lambda: len(turns) == 7)
    assert turns.index(ears["Ben"]) <= 2


def test_stop_drops_what_waits_for_that_ear_alone(voice_may_start, earphones, ears):
    earphones.say("Ben", Speech("One. Two. Three."))
    earphones.say("Alice", Speech("Four. Five."))
    earphones.stop("Alice")
    voice_may_start.set()
    wait_for(lambda: len(ears["Ben"].played) == 3)
    assert ears["Alice"].played == ["hushed"]


def test_with_no_voice_no_earphone_counts_as_worn_until_there_is_one(monkeypatch, earphones, turns):
    def no_voice():
        raise Problem("I have no voice to speak with.")

    with monkeypatch.context() as patch:
        patch.setattr(sounds, "Renderer", no_voice)
        earphones.say("Alice", Speech("One."))
        wait_for(lambda: turns)
    assert turns == ["failure"] and not earphones.is_worn("Ben")
    assert "I have no voice" in folders.fault_log().read_text(encoding="utf-8")
    earphones.say("Alice", Speech("Two."))
    wait_for(lambda: earphones.is_worn("Ben"))
