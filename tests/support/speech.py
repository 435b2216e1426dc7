"""Synthetic speech made as the tests run, with flite."""

import numpy as np
import soundfile

from assistant.audio.samples import RATE
from audio_fixtures.synthesis import speak

VOICES = ("flite:slt", "flite:awb", "flite:rms")


def sound_of(*lines, gap=2.0, voices=VOICES):
    """Each line by the next voice, and a pause after it. A number is that many seconds of silence."""
    pieces = [np.zeros(RATE // 2, np.float32)]
    for number, line in enumerate(lines):
        if isinstance(line, str):
            pieces.append(np.pad(speak(line, voices[number % len(voices)]), (0, int(gap * RATE))))
        else:
            pieces.append(np.zeros(int(line * RATE), np.float32))
    return np.concatenate(pieces)


def record(path, *lines, gap=2.0, voices=VOICES):
    soundfile.write(path, sound_of(*lines, gap=gap, voices=voices), RATE)
    return path
