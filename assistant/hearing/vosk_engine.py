"""Vosk: decoding against a grammar, and a free reading for when there is no Whisper. Its JSON stays here."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import chdir
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from assistant.audio.samples import RATE, Samples, to_pcm
from assistant.errors import Problem, quiet_errors
from assistant.hearing.engines import Reading, TimedWord
from assistant.phrases.sounds import sound_of
from assistant.phrases.words import UNKNOWN, plain_words

_PAUSE_SECONDS = 0.3


class VoskEngine:
    name = "Vosk"

    def __init__(self, folder: Path) -> None:
        import vosk

        if (folder / "graph" / "HCLG.fst").exists():
            raise Problem(f"The Vosk model {folder} has a fixed graph; use a small or an lgraph model.")
        vosk.SetLogLevel(-2)
        try:
            # From inside the folder, because Vosk can't open a path that isn't ASCII on every system.
            with chdir(folder), quiet_errors():
                self._model = vosk.Model(".")
        except Exception as error:  # Vosk raises the bare class.
            raise Problem(f"The Vosk model in {folder} is damaged; delete that folder and get it again.") from error
        self.knows = cache(self._knows)

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def lacks(self, name: str) -> bool:
        return not all(map(self.knows, plain_words(name)))

    def decoder(self, grammar: str | None, start: float = 0.0) -> "Decoder":
        import vosk

        return Decoder(vosk.KaldiRecognizer(self._model, RATE, *([grammar] if grammar else [])), start)

    def decode(self, clip: Samples, grammar: str | None, start: float = 0.0) -> list[TimedWord]:
        decoder = self.decoder(grammar, start)
        decoder.feed(clip)
        return decoder.finish()

    def read(self, clip: Samples, hint: str) -> Reading:
        words = self.decode(_loud_enough(clip), None)
        return Reading(line_of(words), words)

    def choose(self, clip: Samples, texts: Sequence[Sequence[str]]) -> list[str]:
        sentences = [" ".join(word if self.knows(word) else UNKNOWN for word in text) for text in texts if text]
        # The reading counts for as much as its rivals together, which all share its other words.
        grammar = json.dumps([UNKNOWN, *sentences, *sentences[:1] * (len(sentences) - 2)])
        return [word.text for word in self.decode(_loud_enough(clip), grammar)]

    def doubts(self, reading: Reading, line: str) -> dict[str, Any]:
        """Vosk can't score a given text. The surer it was of the words that must go, the higher the cost."""
        heard = [(plain, word.confidence) for word in reading.notes for plain in plain_words(word.text)]
        edits = Levenshtein.editops(
            *([sound_of([word]) for word in each] for each in ([w for w, _ in heard], plain_words(line)))
        )
        gone = [-math.log(1.02 - heard[edit.src_pos][1]) for edit in edits if edit.tag != "insert"]
        sure = sum(confidence for _, confidence in heard) / max(len(heard), 1)
        return {"cost": sum(gone) + len(edits) - len(gone), "reading_doubt": 10 * (1 - sure)}


class Decoder:
    """One pass over a stream. Vosk's own end points are bridged, so a phrase may have a pause in it."""

    def __init__(self, recogniser: Any, start: float) -> None:
        self._recogniser, self.start = recogniser, start
        self._recogniser.SetWords(True)
        self._settled: list[TimedWord] = []

    def feed(self, samples: Samples) -> None:
        if len(samples) and self._recogniser.AcceptWaveform(to_pcm(samples)):
            self._settled += self._words(self._recogniser.Result())

    def so_far(self) -> list[TimedWord]:
        """The newest words have no times yet."""
        partial = json.loads(self._recogniser.PartialResult()).get("partial", "")
        return [*self._settled, *map(TimedWord, partial.split())]

    def finish(self) -> list[TimedWord]:
        return self._settled + self._words(self._recogniser.FinalResult())

    def _words(self, result: str) -> list[TimedWord]:
        # Under a decimal-comma locale, which a library may set at any time, Vosk writes 0,5 for 0.5.
        words = json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result)).get("result", [])
        return [TimedWord(w["word"], self.start + w["start"], self.start + w["end"], w["conf"]) for w in words]


def _loud_enough(clip: Samples) -> Samples:
    return clip * (0.4 / max(float(abs(clip).max(initial=0)), 1e-4))


def line_of(words: list[TimedWord]) -> str:
    """The words as text, with a full stop for each pause."""
    parts = [word.text for word in words]
    for index, (word, following) in enumerate(pairwise(words)):
        if word.end and following.start - word.end >= _PAUSE_SECONDS:
            parts[index] += "."
    return " ".join(parts)
