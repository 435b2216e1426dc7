"""Voiceprints from Parakeet's early layers, which still hold who spoke.

Their mean over a clip is mostly what all voices share, and the room. Both are measured on the reference voices, heard
dry and in two made-up rooms, and taken off.
"""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from assistant.audio.samples import RATE, Samples, at_peak, decibels, decoded
from assistant.hearing.parakeet.network import Floats, Network
from assistant.hearing.voiceprints import REFERENCE, Voiceprint
from assistant.speech_models.parakeet_layout import FRAME_SECONDS

SECONDS_EACH = 2.5
_LAYERS = (4, 5)
# In decibels: frames further than this below the loud ones are mostly noise and ringing.
_VOICED_WITHIN = 10.0
# Seconds of ringing, and decibels of it and of other people's talk beside the voice.
_ROOMS = ((0.4, 0.0, -15.0), (0.6, 5.0, -7.0))
_BYSTANDERS = 6
# The directions in which rooms differ most are set apart. Those in which voices do count half, or sex would be all.
_ROOM_DIRECTIONS, _COMMON_DIRECTIONS = 6, 4
_FRAME = round(FRAME_SECONDS * RATE)
_SHORTEST, _LONGEST = 4 * _FRAME, 12 * RATE

Layers = Callable[[Samples], Floats]


class _Space(NamedTuple):
    layers: Layers
    middle: Floats
    spread: Floats
    rooms: Floats
    common: Floats


class VoiceSpace:
    """It costs nothing until the first print is wanted."""

    def __init__(self, network: Network) -> None:
        self._network, self._lock = network, threading.Lock()
        self._space: _Space | None = None
        # A request is judged for its tone, and again when it has ended.
        self._print_of = lru_cache(maxsize=4)(self._measured)

    def prepare(self) -> None:
        self._prepared()

    def _prepared(self) -> _Space:
        with self._lock:
            self._space = self._space or _space_of(self._network.early_layers(_LAYERS))
            return self._space

    def voiceprint(self, clip: Samples) -> Voiceprint:
        return self._print_of(np.pad(clip[:_LONGEST], (0, max(_SHORTEST - len(clip), 0))).astype(np.float32).tobytes())

    def _measured(self, clip: bytes) -> Voiceprint:
        space = self._prepared()
        frames = _voiced(space.layers, np.frombuffer(clip, np.float32))
        mean = (frames.mean(axis=0) - space.middle) / space.spread
        room = _along(space.rooms, mean)
        return Voiceprint.of(len(frames) * FRAME_SECONDS, mean - room - _along(space.common, mean) / 2, room)


def _voiced(layers: Layers, clip: Samples) -> Floats:
    frames = layers(at_peak(clip, 0.5))
    around_each = np.pad(clip, (_FRAME // 2, _FRAME))[: len(frames) * _FRAME].reshape(-1, _FRAME)
    levels = np.array([decibels(one) for one in around_each])
    return np.asarray(frames[levels >= np.percentile(levels, 90) - _VOICED_WITHIN])


def _space_of(layers: Layers) -> _Space:
    voices, chance = (
        decoded(REFERENCE.read_bytes(), RATE).reshape(-1, int(SECONDS_EACH * RATE)),
        np.random.default_rng(0),
    )
    heard = [
        [_voiced(layers, clip) for clip in (voice, *(_in_room(voice, voices, room, chance) for room in _ROOMS))]
        for voice in voices
    ]
    means = np.array([[frames.mean(axis=0) for frames in ways] for ways in heard])
    spread = np.sqrt(np.mean([frames.var(axis=0) for ways in heard for frames in ways], axis=0))
    middle, by_voice = means.mean(axis=(0, 1)), means.mean(axis=1)
    rooms = _main_directions(np.concatenate(means - by_voice[:, None]) / spread, _ROOM_DIRECTIONS)
    apart = (by_voice - middle) / spread
    return _Space(layers, middle, spread, rooms, _main_directions(apart - _along(rooms, apart), _COMMON_DIRECTIONS))


def _main_directions(rows: Floats, count: int) -> Floats:
    return np.asarray(np.linalg.svd(rows, full_matrices=False)[2][:count], np.float32)


def _along(directions: Floats, rows: Floats) -> Floats:
    return rows @ directions.T @ directions


def _in_room(voice: Samples, voices: Samples, room: tuple[float, float, float], chance: np.random.Generator) -> Samples:
    seconds, ringing, talk = room
    others = [np.roll(one, chance.integers(len(one))) for one in chance.choice(voices, _BYSTANDERS, replace=False)]
    near, far = _rung(voice, seconds, ringing, chance), _rung(np.sum(others, axis=0), seconds, ringing + 8, chance)
    return near + far * np.float32(10 ** ((decibels(near) + talk - decibels(far)) / 20))


def _rung(sound: Samples, seconds: float, level: float, chance: np.random.Generator) -> Samples:
    echoes = chance.normal(size=int(seconds * RATE)) * np.logspace(0, -3, int(seconds * RATE))
    echoes *= 10 ** (level / 20) / np.linalg.norm(echoes)
    echoes[0], size = 1, len(sound) + RATE
    return np.asarray(np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echoes, size))[: len(sound)], np.float32)
