"""Rooms and noise. "table" and "loud" are simulated: four seats at the microphone, six real voices by the walls."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from assistant.audio.samples import RATE, Samples, decibels

Place = tuple[float, float, float]
SEATS = 4
LEAD, TAIL = 1.0, 1.5
# Reverberation time, metres from the microphone, and decibels above the babble.
SIMULATED = {"table": (0.4, 0.8, 15), "loud": (0.5, 1.1, 6)}
_SIZE, MICROPHONE, _MOUTH_HEIGHT = (5.5, 3.8, 2.5), (2.7, 1.9, 0.8), 1.15
_BYSTANDERS = ((0.5, 0.6), (0.4, 3.2), (2.4, 3.5), (5.0, 3.3), (5.1, 0.5), (3.2, 0.3))
_ABOVE_REAL_NOISE, _ABOVE_KITCHEN = 15, 6
_LOUDEST_FRAME = 2048
SPEECH_LEVEL, _FAINT_LEVEL = -34, -56


class Track(NamedTuple):
    speech: Samples
    seat: int = 0
    # In seconds after LEAD, and in decibels above the first track.
    start: float = 0.0
    gain: float = 0.0

    @property
    def end(self) -> float:
        return LEAD + self.start + len(self.speech) / RATE


def place_at(room: str, seat: float, forward: float = 0.0, down: float = 0.0) -> Place:
    """A player's mouth, or so many metres from it."""
    x, y, height = MICROPHONE
    across = (SIMULATED[room][1] ** 2 - (_MOUTH_HEIGHT - height) ** 2) ** 0.5 - forward
    angle = 0.6 + 2 * np.pi * seat / SEATS
    return x + across * np.cos(angle), y + across * np.sin(angle), _MOUTH_HEIGHT - down


@cache
def responses(room: str, microphone: Place = MICROPHONE) -> list[Samples]:
    """From each seat, and then from each bystander."""
    import pyroomacoustics

    absorption, order = pyroomacoustics.inverse_sabine(SIMULATED[room][0], _SIZE)
    box = pyroomacoustics.ShoeBox(_SIZE, RATE, materials=pyroomacoustics.Material(absorption), max_order=min(order, 40))
    for seat in range(SEATS):
        box.add_source(place_at(room, seat))
    for place in _BYSTANDERS:
        box.add_source([*place, 1.5])
    box.add_microphone(microphone)
    box.compute_rir()
    return [np.asarray(one, np.float32) for one in box.rir[0]]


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
    starts = range(0, len(samples) - _LOUDEST_FRAME, _LOUDEST_FRAME)
    return max(decibels(samples[at : at + _LOUDEST_FRAME]) for at in starts)


def as_heard(speech: Samples, response: Samples | None, level: float = SPEECH_LEVEL) -> Samples:
    """With the room's ringing after it."""
    sound = speech if response is None else fftconvolve(speech, response)
    return at_level(sound, level, sound[: len(speech)]).astype(np.float32)


def bystanders(length: int, data: Path, split: str, chance: random.Random) -> list[Samples]:
    voices = map(load, chance.sample(speech_files(data, split), len(_BYSTANDERS)))
    return [at_level(_stretch(voice, length, chance), 0, voice) for voice in voices]


def length_of(tracks: Sequence[Track]) -> int:
    return int((LEAD + TAIL + max(one.start + len(one.speech) / RATE for one in tracks)) * RATE)


def babble(
    room: str, length: int, data: Path, split: str, chance: random.Random, level: float = SPEECH_LEVEL
) -> Samples:
    """`level` is the players'."""
    each = [
        fftconvolve(voice, response)[RATE : RATE + length]
        for voice, response in zip(bystanders(length + RATE, data, split, chance), responses(room)[SEATS:], strict=True)
    ]
    return at_level(np.sum(each, axis=0), level - SIMULATED[room][2]).astype(np.float32)


def in_room(tracks: Sequence[Track], room: str, data: Path, split: str, chance: random.Random) -> Samples:
    """ "faint" is "table" with far softer speakers. "clean" and "kitchen" don't ring, and other noises are recorded."""
    room, level = ("table", _FAINT_LEVEL) if room == "faint" else (room, SPEECH_LEVEL)
    seats: Sequence[Samples | None] = [None] * SEATS
    if room in SIMULATED:
        seats = responses(room)
    elif room not in ("clean", "kitchen"):
        seats = [_from_direct_sound(load(chance.choice(sorted((data / "rooms").glob("*")))))] * SEATS
    sound = np.zeros(length_of(tracks), np.float32)
    for track in tracks:
        at = int((LEAD + track.start) * RATE)
        heard = as_heard(track.speech, seats[track.seat], level + track.gain)[: len(sound) - at]
        sound[at : at + len(heard)] += heard
    if room == "clean":
        return sound
    if room in SIMULATED:
        return sound + babble(room, len(sound), data, split, chance, level)
    noise = _stretch(load(chance.choice(sorted((data / "noise").glob(f"{room}*")))), len(sound), chance)
    if room == "kitchen":
        return sound + noise * np.float32(10 ** ((_loudest(sound) - _loudest(noise) - _ABOVE_KITCHEN) / 20))
    return sound + at_level(noise, level - _ABOVE_REAL_NOISE)
