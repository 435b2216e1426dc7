from types import SimpleNamespace

import numpy as np
import pyroomacoustics
import pytest
from scipy.signal import butter, fftconvolve, sosfilt

from assistant.audio.echo import EchoCanceller
from assistant.audio.samples import RATE, decibels
from assistant.hearing.listener import Listener
from assistant.hearing.own_voice import Played
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, scenes
from benchmarks.hearing.barge_in import OWN_LINE

pytestmark = pytest.mark.linux


def room_response():
    absorption, order = pyroomacoustics.inverse_sabine(0.4, size := [5.0, 4.0, 2.6])
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    across = (0.8**2 - 0.35**2) ** 0.5
    room.add_source([2.4 + across * np.cos(3.6), 1.9 + across * np.sin(3.6), 1.15])
    room.add_microphone([2.4, 1.9, 0.8])
    room.compute_rir()
    response = np.asarray(room.rir[0][0], np.float32)
    return response[np.argmax(abs(response) > abs(response).max() / 2) - 20 :]


def cancelled(own, microphone):
    canceller, pieces = EchoCanceller(), []
    for start in range(0, len(own), 320):
        canceller.played(own[start : start + 320])
        pieces.append(canceller.cleaned(microphone[start : start + 320]))
    return np.concatenate(pieces)


@pytest.mark.parametrize("slip", [-960, 37, 4000])
def test_an_echo_that_a_dropped_block_has_moved_is_gone_again_within_a_second(slip):
    own = np.tile(speak(OWN_LINE, "espeak:en"), 2)
    room, at = fftconvolve(own, room_response()).astype(np.float32) / 4, len(own) - 4 * RATE
    echo = np.concatenate([np.pad(room, (2000, 0))[:at], np.pad(room, (2000 + slip, 0))[at : len(own)]])
    after = slice(at + RATE, at + 2 * RATE)
    assert decibels(cancelled(own, echo)[after]) < decibels(echo[after]) - 15


def test_its_own_voice_is_taken_out_and_a_player_over_it_is_left_whole():
    own, player = np.tile(speak(OWN_LINE, "flite:rms"), 2), speak("Narrator, stop.", "flite:slt") / 4
    echo, at = np.pad(own, (RATE // 10, 0))[: len(own)] / 2, len(own) - 3 * RATE
    microphone = echo.copy()
    microphone[at : at + len(player)] += player
    cleaned = cancelled(own, microphone)
    assert decibels(cleaned[at - 2 * RATE : at]) < decibels(echo[at - 2 * RATE : at]) - 15
    # Speex's filter against DC also takes some of the bass, so this is measured above 300 hertz.
    high_pass = butter(4, 300, "highpass", fs=RATE, output="sos")
    kept, said = (decibels(sosfilt(high_pass, one)) for one in (cleaned[at : at + len(player)], player))
    assert abs(kept - said) < 3


@pytest.mark.parametrize(("remains", "level"), [(-40, -22), (-100, -50)], ids=["loudspeaker", "headphones"])
def test_only_the_player_is_speech_among_the_remains_of_its_echo(remains, level):
    own, player = speak(OWN_LINE, "espeak:en")[: 5 * RATE], speak("Narrator, stop.", "flite:awb")
    sound = acoustics.at_level(own, remains) + np.random.default_rng(0).normal(0, 1e-4, len(own)).astype(np.float32)
    sound[2 * RATE :][: len(player)] += acoustics.at_level(player, level)
    listener = Listener(None, SimpleNamespace(is_fluent=True), scenes.attention_at("committee/narrating"))
    listener._listen = lambda start, end: ()
    listener.played.append(Played(OWN_LINE, 0, 5))
    assert not [*listener.feed(sound)]
    assert listener.buffer.speech_between(0, 5) == pytest.approx((2, 2 + len(player) / RATE), abs=0.4)
