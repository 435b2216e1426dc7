"""Engines that keep their slow work on disk, so that a change to the decision is measured without them."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import assistant
from assistant.audio.samples import Samples
from assistant.hearing.parakeet.network import Floats, Network
from assistant.hearing.readings import Proposed, Reader, Readings
from assistant.hearing.reports import Attention
from assistant.hearing.voiceprints import Voiceprint, VoiceReader
from assistant.hearing.vosk.engine import Decoder, TimedWord, VoskEngine

T = TypeVar("T")
# What is known of the clip that is being played.
_kept: dict[str, Any] = {}


def key_of(*parts: object) -> str:
    return hashlib.sha256(
        b"|".join(one if isinstance(one, bytes) else repr(one).encode() for one in parts)
    ).hexdigest()[:24]


@cache
def version_of(*patterns: str) -> str:
    """It changes with any of these source files."""
    files = sorted(file for pattern in patterns for file in Path(assistant.__file__).parent.glob(pattern))
    return key_of(*(file.read_bytes() for file in files))


@contextmanager
def kept_in(path: Path | None) -> Iterator[None]:
    _kept.clear()
    _kept.update(pickle.loads(path.read_bytes()) if path and path.exists() else {})
    count = len(_kept)
    yield
    if path and len(_kept) > count:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(_kept))
        path.with_suffix(".part").replace(path)


def kept(key: str, work: Callable[[], T]) -> T:
    if key not in _kept:
        _kept[key] = work()
    result: T = _kept[key]
    return result


class KeepingNetwork(Network):
    def encode(self, clip: Samples) -> Floats:
        return kept(key_of("frames", clip.tobytes()), lambda: Network.encode(self, clip))


class KeepingVoices:
    def __init__(self, voices: VoiceReader) -> None:
        self._voices = voices

    def prepare(self) -> None:
        self._voices.prepare()

    def voiceprint(self, clip: Samples) -> Voiceprint:
        key = key_of(version_of("hearing/parakeet/voice_space.py", "hearing/*.ogg"), clip.tobytes())
        return Voiceprint(kept(key, lambda: self._voices.voiceprint(clip).data))


class KeepingReader:
    def __init__(self, reader: Reader) -> None:
        self._reader, self.tolerance, self.is_fluent = reader, reader.tolerance, reader.is_fluent
        self.voices = reader.voices and KeepingVoices(reader.voices)

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        sources = ("hearing/parakeet/*.py",) if self.is_fluent else ("hearing/*/engine.py", "hearing/light_reader.py")
        version = version_of(*sources, "hearing/word_graph.py", "games/**/phrases/*.toml")
        key = key_of(
            version, clip.tobytes(), attention.arming, with_care, [one.said for one in proposed.phrases], proposed.call
        )
        return kept(key, lambda: self._reader.read(clip, attention, proposed, with_care))


class KeepingVosk(VoskEngine):
    def decoder(self, grammar: str | None, start: float = 0.0) -> Decoder:
        return _KeepingDecoder(lambda: VoskEngine.decoder(self, grammar, start), key_of(grammar, start))

    def guesses(self, clip: Samples, grammar: str, start: float) -> list[list[TimedWord]]:
        return kept(key_of(clip.tobytes(), grammar, start), lambda: VoskEngine.guesses(self, clip, grammar, start))


class _KeepingDecoder(Decoder):
    """Vosk itself starts, and catches up, only when it is asked something new."""

    def __init__(self, open_real: Callable[[], Decoder], key: str) -> None:
        self._real, self._key = cache(open_real), key
        self._unfed: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._unfed.append(samples)
        self._key = key_of(self._key, samples.tobytes())

    def _caught_up(self) -> Decoder:
        while self._unfed:
            self._real().feed(self._unfed.pop(0))
        return self._real()

    def so_far(self) -> list[TimedWord]:
        return kept(self._key, lambda: self._caught_up().so_far())
