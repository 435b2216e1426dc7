"""A simulated room as the players' phones hear it, each with a gain and a clock of its own."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve

from assistant.audio.samples import RATE, Samples, decibels
from assistant.hearing.sources.sound import LAPTOP
from benchmarks.hearing import acoustics
from benchmarks.hearing.acoustics import LEAD, SEATS, SPEECH_LEVEL, Place, Track

# In metres: in front of the mouth, and below it.
_LYING, _HELD = (0.2, 0.35), (0.15, 0.13)
# "own": only the speaker has one. "others": only the speaker has none; "beside": and one lies half a seat away.
LAYOUTS = ("lying", "held", "eight", "own", "others", "beside")
_GAIN_SPREAD, _CLOCK_SPREAD = 6.0, 0.3


def name_of(seat: float) -> str:
    """No player's, since a line is to mean what it does when it is typed with no name before it."""
    return f"seat {seat:g}"


def places_of(layout: str, room: str, speaker: int) -> dict[float, Place]:
    """By seat."""
    everyone = [float(seat) for seat in range(SEATS)]
    seats = {
        "others": [seat for seat in everyone if seat != speaker],
        "beside": [seat if seat != speaker else seat + 0.5 for seat in everyone],
        "own": [float(speaker)],
        "eight": [seat + half for half in (0, 0.5) for seat in everyone],
    }.get(layout, everyone)
    return {seat: acoustics.place_at(room, seat, *(_HELD if layout == "held" else _LYING)) for seat in seats}


def heard_by_all(
    tracks: Sequence[Track], room: str, phones: Mapping[str, Place], data: Path, split: str, chance: random.Random
) -> dict[str, Samples]:
    """The laptop hears what it would alone."""
    paths = [acoustics.responses(room), *(acoustics.responses(room, place) for place in phones.values())]
    length = acoustics.length_of(tracks)

    def from_source(source: int, sound: Samples) -> Samples:
        taps = max(len(one[source]) for one in paths)
        rows = np.array([np.pad(one[source], (0, taps - len(one[source]))) for one in paths])
        return np.asarray(fftconvolve(sound[None], rows, axes=1))

    voices = acoustics.bystanders(length + RATE, data, split, chance)
    sounds = np.sum([from_source(SEATS + at, one)[:, RATE : RATE + length] for at, one in enumerate(voices)], axis=0)
    sounds *= 10 ** ((SPEECH_LEVEL - acoustics.SIMULATED[room][2] - decibels(sounds[0])) / 20)
    for track in tracks:
        at, heard = int((LEAD + track.start) * RATE), from_source(track.seat, track.speech)
        heard *= 10 ** ((SPEECH_LEVEL + track.gain - decibels(heard[0, : len(track.speech)])) / 20)
        sounds[:, at : at + heard.shape[1]] += heard[:, : length - at]
    return {LAPTOP: sounds[0]} | {name: _as_sent(one, chance) for name, one in zip(phones, sounds[1:], strict=True)}


def _as_sent(sound: Samples, chance: random.Random) -> Samples:
    # A clip begins and ends with babble alone, so what wraps round is more of the same.
    late = int(chance.uniform(-_CLOCK_SPREAD, _CLOCK_SPREAD) * RATE)
    return np.roll(sound, late) * np.float32(10 ** (chance.uniform(-_GAIN_SPREAD, _GAIN_SPREAD) / 20))
