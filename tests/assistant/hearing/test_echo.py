import numpy as np
from scipy.signal import butter, sosfilt

from assistant.audio.echo import EchoCanceller
from assistant.audio.samples import RATE, decibels
from audio_fixtures.synthesis import speak
from benchmarks.hearing.barge_in import OWN_LINE


def test_its_own_voice_is_taken_out_and_a_player_over_it_is_left_whole():
    own, player = np.tile(speak(OWN_LINE, "flite:rms"), 2), speak("Narrator, stop.", "flite:slt") / 4
    echo, at = np.pad(own, (RATE // 10, 0))[: len(own)] / 2, len(own) - 3 * RATE
    microphone, canceller, pieces = echo.copy(), EchoCanceller(), []
    microphone[at : at + len(player)] += player
    for start in range(0, len(own), 320):
        canceller.played(own[start : start + 320])
        pieces.append(canceller.cleaned(microphone[start : start + 320]))
    cleaned = np.concatenate(pieces)
    assert decibels(cleaned[at - 2 * RATE : at]) < decibels(echo[at - 2 * RATE : at]) - 15
    # Speex's filter against DC also takes some of the bass, so this is measured above 300 hertz.
    high_pass = butter(4, 300, "highpass", fs=RATE, output="sos")
    kept, said = (decibels(sosfilt(high_pass, one)) for one in (cleaned[at : at + len(player)], player))
    assert abs(kept - said) < 3
