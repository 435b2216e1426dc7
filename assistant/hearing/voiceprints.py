"""Voiceprints, and naming a speaker by them. benchmarks/hearing/speakers.py shows what the constants are set by."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from assistant.audio.samples import Samples

# Synthetic voices, which show what all voices have in common.
REFERENCE = Path(__file__).with_name("reference_voices.ogg")
# Change this with anything that changes a print's numbers.
_METHOD = b"parakeet-tdt-0.6b-v3, layers 4 and 5"
_TAG = 8
# Two prints of one voice are less alike by this share, as their rooms and noise lie further apart.
_ROOMS_APART, _LIKENESS_LEFT = (4.0, 10.0, 13.0, 20.0), (1.0, 0.88, 0.72, 0.62)
# The squared length of a print is seldom more. Two that are longer share some distortion, and must be the more alike.
_ODDEST = 400.0
# What a clip shares with the other known voices is the microphone's and the room's, and is partly taken off.
_USUAL_LIKENESS, _SHARED, _FEWEST_OTHERS = 0.18, 0.3, 3
_LEAD = 0.07
# In seconds of voice. With less than the first, a clip is not judged.
_LENGTHS = (0.45, 1.0, 2.0)
# For each of those, the likeness that names a speaker, and the one below which it is surely another.
_SURE, _UNLIKE = (0.38, 0.385, 0.42), (0.0, 0.16, 0.26)


@cache
def _tag() -> bytes:
    return hashlib.sha256(_METHOD + REFERENCE.read_bytes()).digest()[:_TAG]


@dataclass(frozen=True)
class Voiceprint:
    """A mean over some speech, from which neither words nor sound can be had back."""

    data: bytes

    @staticmethod
    def of(seconds: float, voice: Samples, room: Samples) -> "Voiceprint":
        return Voiceprint(_tag() + np.concatenate([[seconds], voice, room]).astype("<f2").tobytes())

    @staticmethod
    def of_all(parts: Sequence["Voiceprint"]) -> "Voiceprint":
        seconds = [one.seconds for one in parts]
        voice, room = np.average([one._halves for one in parts], axis=0, weights=seconds)
        return Voiceprint.of(sum(seconds), voice, room)

    @property
    def is_current(self) -> bool:
        """One that was made by another model or method can't be compared."""
        return self.data[:_TAG] == _tag()

    @property
    def seconds(self) -> float:
        """Of voice, without the pauses and the soft sounds."""
        return float(np.frombuffer(self.data, "<f2", 1, _TAG)[0])

    @cached_property
    def _halves(self) -> Samples:
        return np.frombuffer(self.data, "<f2", offset=_TAG)[1:].astype(np.float32).reshape(2, -1)

    def likeness(self, other: "Voiceprint") -> float:
        """About 0.55 for a sentence and its speaker's print, and 0.2 for another's."""
        (voice, room), (other_voice, other_room) = self._halves, other._halves
        cosine = voice @ other_voice / (np.linalg.norm(voice) * np.linalg.norm(other_voice) + 1e-9)
        alike = cosine / np.interp(np.linalg.norm(room - other_room), _ROOMS_APART, _LIKENESS_LEFT)
        oddness = min(voice @ voice, other_voice @ other_voice) / _ODDEST
        return float(1 - (1 - alike) * max(oddness, 1))


class VoiceReader(Protocol):
    def prepare(self) -> None:
        """Do now what the first print would wait for."""
        ...

    def voiceprint(self, clip: Samples) -> Voiceprint: ...


class Verdict(NamedTuple):
    # Nobody, if it is not sure.
    speaker: str = ""
    # The known voices that it surely is not.
    unlike: frozenset[str] = frozenset()


@dataclass(frozen=True)
class KnownVoices:
    """What the ear needs to name a speaker."""

    prints: tuple[tuple[str, Voiceprint], ...] = ()
    # A voice is being learnt, so each utterance is to bring its prints.
    is_learning: bool = False

    def verdict(self, request: Voiceprint, wider: Voiceprint | None = None) -> Verdict:
        """A short request may be known by the `wider` talk that holds it, if its own voice points the same way."""
        if request.seconds < _LENGTHS[0] or not self.prints:
            return Verdict()
        alike = self._likenesses(request)
        best, least = max(alike, key=alike.__getitem__), np.interp(request.seconds, _LENGTHS, _UNLIKE)
        evidence = [request, wider] if wider and alike[best] >= _UNLIKE[-1] else [request]
        if any(self._stands_out(best, one) for one in evidence):
            return Verdict(best, frozenset(alike) - {best})
        return Verdict("", frozenset(name for name in alike if alike[name] < least))

    def _likenesses(self, heard: Voiceprint) -> dict[str, float]:
        return {name: heard.likeness(one) for name, one in self.prints}

    def _stands_out(self, name: str, heard: Voiceprint) -> bool:
        others = self._likenesses(heard)
        own = others.pop(name)
        shared = sum(one - _USUAL_LIKENESS for one in others.values()) / max(len(others), _FEWEST_OTHERS)
        is_sure = own - _SHARED * shared >= float(np.interp(heard.seconds, _LENGTHS, _SURE))
        return is_sure and all(own - one >= _LEAD for one in others.values())
