"""Rooms and noise. "table" and "loud" are simulated rooms with six real voices as babble."""

import random
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from assistant.audio.samples import RATE, Samples, decibels

# Reverberation time, metres from the microphone, and decibels above the babble.
_SIMULATED = {"table": (0.4, 0.8, 15), "loud": (0.5, 1.1, 6)}
_ABOVE_REAL_NOISE, _ABOVE_KITCHEN = 15, 6
_LOUDEST_FRAME = 2048
_SPEECH_LEVEL, _FAINT_LEVEL = -26, -52
LEAD, TAIL = 1.0, 1.5


@cache
def simulated_room(condition: str, seat: int) -> Samples:
    import pyroomacoustics

    reverberation, distance, _ = _SIMULATED[condition]
    size = [5.0, 4.0, 2.6]
    absorption, order = pyroomacoustics.inverse_sabine(reverberation, size)
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    angle, across = 1.1 * seat + 0.3, (distance**2 - 0.35**2) ** 0.5
    room.add_source([2.4 + across * np.cos(angle), 1.9 + across * np.sin(angle), 1.15])
    room.add_microphone([2.4, 1.9, 0.8])
    room.compute_rir()
    return _from_direct_sound(np.asarray(room.rir[0][0], np.float32))


def _from_direct_sound(response: Samples) -> Samples:
    return response[max(0, int(np.argmax(np.abs(response) > 0.5 * np.abs(response).max())) - 20) :]


@cache
def load(path: Path) -> Samples:
    samples: Samples = soundfile.read(path, dtype="float32")[0]
    return samples


@cache
def speech_files(data: Path, split: str) -> list[Path]:
    return sorted((data / "speech").glob("*.flac"))[split == "report" :: 2]


def _stretch(samples: Samples, length: int, chance: random.Random) -> Samples:
    return np.resize(np.roll(samples, -chance.randrange(len(samples))), length)


def at_level(samples: Samples, level: float, measured: Samples | None = None) -> Samples:
    return samples * np.float32(10 ** ((level - decibels(samples if measured is None else measured)) / 20))


def _loudest(samples: Samples) -> float:
    return max(
        decibels(samples[at : at + _LOUDEST_FRAME]) for at in range(0, len(samples) - _LOUDEST_FRAME, _LOUDEST_FRAME)
    )


def in_room(speech: Samples, condition: str, data: Path, split: str, chance: random.Random) -> Samples:
    """The speech begins LEAD seconds in. "faint" is "table" from a far softer speaker or microphone."""
    lead = int(LEAD * RATE)
    sound = np.pad(speech, (lead, int(TAIL * RATE)))
    level = _FAINT_LEVEL if condition == "faint" else _SPEECH_LEVEL
    condition = "table" if condition == "faint" else condition
    if condition == "clean":
        return at_level(sound, level, speech)
    if condition == "kitchen":
        noise = _stretch(load(data / "noise" / "kitchen.flac"), len(sound), chance)
        sound = at_level(sound, level, speech)
        return sound + noise * np.float32(10 ** ((_loudest(sound) - _loudest(noise) - _ABOVE_KITCHEN) / 20))
    if condition in _SIMULATED:
        response, above = simulated_room(condition, chance.randrange(6)), _SIMULATED[condition][2]
        voices = [load(path) for path in chance.sample(speech_files(data, split), 6)]
        noise = np.sum([at_level(_stretch(voice, len(sound), chance), 0, voice) for voice in voices], axis=0)
        noise = fftconvolve(noise, simulated_room(condition, 7))[: len(sound)]
    else:
        response, above = (
            _from_direct_sound(load(chance.choice(sorted((data / "rooms").glob("*"))))),
            _ABOVE_REAL_NOISE,
        )
        noise = _stretch(load(chance.choice(sorted((data / "noise").glob(f"{condition}*")))), len(sound), chance)
    sound = fftconvolve(sound, response)[: len(sound)]
    mixed: Samples = at_level(sound, level, sound[lead : lead + len(speech)]) + at_level(noise, level - above)
    return mixed.astype(np.float32)
