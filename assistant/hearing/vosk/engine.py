"""Vosk: decoding against a grammar, a free reading, and the score of any other text. Its JSON stays here."""

import json
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from assistant.audio.samples import RATE, Samples, at_peak, to_pcm
from assistant.hearing.readings import Proposed, Reading
from assistant.hearing.reports import Attention
from assistant.hearing.vosk.model import open_model
from assistant.language.text.words import UNKNOWN, plain_words

_PAUSE_SECONDS = 0.3
_PADDING = RATE // 10
# The model is not indifferent to loudness: at a quarter of this, it loses one word in ten.
_BEST_PEAK = 0.4
_MOST_GUESSES = 5
# The free recogniser builds its graph as it goes: kept, it is several times faster, and grows by 4 MB a clip.
_CLIPS_PER_RECOGNISER = 30
# The model never met perfect silence in training.
_DITHER = np.random.default_rng(0).normal(0, 1 / 32768, RATE).astype(np.float32)


@dataclass(frozen=True)
class TimedWord:
    text: str
    start: float = 0.0
    end: float = 0.0


@dataclass
class _Scores:
    reading: Reading
    fit: Callable[[str], float]

    def shortfall(self, line: str) -> float:
        return 0.0 if line == self.reading.text else self.fit(self.reading.text) - self.fit(line)


class VoskEngine:
    def __init__(self, folder: Path) -> None:
        self._model = open_model(folder)
        self.knows = cache(self._knows)
        # One for each thread, so that a listener that hangs can't hold up the next.
        self._free = threading.local()

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _recogniser(self, grammar: str | None) -> Any:
        import vosk

        recogniser = vosk.KaldiRecognizer(self._model, RATE, *([grammar] if grammar else []))
        recogniser.SetWords(True)
        return recogniser

    def decoder(self, grammar: str | None, start: float = 0.0) -> "Decoder":
        return Decoder(self._recogniser(grammar), start)

    def guesses(self, clip: Samples, grammar: str, start: float) -> list[list[TimedWord]]:
        """What a short clip may say within a grammar, the likeliest first."""
        found = _paths(self._recogniser(grammar), _dithered(at_peak(clip, _BEST_PEAK)), _MOST_GUESSES)
        return [_timed(one, start) for one in found]

    def score(self, clip: Samples, attention: Attention, proposed: Proposed) -> "_Scores":
        count = getattr(self._free, "count", 0)
        if count % _CLIPS_PER_RECOGNISER == 0:
            self._free.recogniser = None
            self._free.recogniser, self._free.seconds = self._recogniser(None), 0.0
        self._free.count = count + 1
        padded = np.pad(at_peak(clip, _BEST_PEAK), _PADDING)
        # A recogniser's clock runs on from one clip to the next.
        pcm, start = _dithered(padded), -self._free.seconds - _PADDING / RATE
        self._free.seconds += len(padded) / RATE

        @cache
        def fit(line: str) -> float:
            # Against a grammar of that line alone, in which its words cost the language model next to nothing.
            recogniser = self._recogniser(json.dumps([self._in_known_words(line)]))
            return float(_paths(recogniser, pcm, 1)[0].get("confidence", 0.0))

        return _Scores(_reading_of(_timed(_paths(self._free.recogniser, pcm, 1)[0], start)), fit)

    def _in_known_words(self, line: str) -> str:
        raw = re.findall(r"\[unk\]|[\w']+", line.lower())
        words = [one for word in raw for one in ((word,) if self.knows(word) else plain_words(word))]
        return " ".join(word if self.knows(word) else UNKNOWN for word in words) or UNKNOWN


class Decoder:
    """One pass over a stream. Vosk's own end points are bridged, so a phrase may have a pause in it."""

    def __init__(self, recogniser: Any, start: float) -> None:
        self._recogniser, self.start = recogniser, start
        self._settled: list[TimedWord] = []

    def feed(self, samples: Samples) -> None:
        if len(samples) and self._recogniser.AcceptWaveform(_dithered(samples)):
            self._settled += _timed(_parsed(self._recogniser.Result()), self.start)

    def so_far(self) -> list[TimedWord]:
        """The newest words have no times yet."""
        partial = json.loads(self._recogniser.PartialResult()).get("partial", "")
        return [*self._settled, *map(TimedWord, partial.split())]


def _paths(recogniser: Any, pcm: bytes, most: int) -> list[Any]:
    """Each has its log likelihood as "confidence", which Vosk gives only when asked for alternatives."""
    recogniser.SetMaxAlternatives(most)
    recogniser.AcceptWaveform(pcm)
    return _parsed(recogniser.FinalResult()).get("alternatives") or [{}]


def _parsed(result: str) -> Any:
    # Under a decimal-comma locale, which a library may set at any time, Vosk writes 0,5 for 0.5.
    return json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result))


def _timed(result: Any, start: float) -> list[TimedWord]:
    return [TimedWord(one["word"], start + one["start"], start + one["end"]) for one in result.get("result", [])]


def _dithered(samples: Samples) -> bytes:
    start = int(abs(samples.sum()) * 1e6) % RATE
    return to_pcm(samples + _DITHER.take(np.arange(start, start + len(samples)), mode="wrap"))


def _reading_of(words: list[TimedWord]) -> Reading:
    """With a full stop for each pause."""
    text, marks = "", []
    for word, before in zip(words, [None, *words], strict=False):
        text += "" if before is None else ". " if word.start - before.end >= _PAUSE_SECONDS else " "
        marks.append((len(text), word.start))
        text += word.text
    return Reading(text, marks=tuple(marks)) if words else Reading("")
