"""Whisper on CTranslate2: a free reading of a clip, and the likelihood of any other text."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.errors import Problem, cause_of
from assistant.hearing.readings import Proposed, Reading
from assistant.hearing.reports import Attention
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words, split_words
from assistant.libraries import require_libraries

# Whisper was trained on 30 s windows. A shorter one is far cheaper, and reads nearly as well.
SHORTEST_WINDOW = 6
_TRAILING_SILENCE = 2
_FFT, _HOP, _MELS = 400, 160, 80
_TOKENS_PER_SECOND = 6
_LONGEST_HINT = 96
_FRAMES_PER_SECOND = 50
# In nats: in noise it may give up, which says little against a phrase.
_NOTHING_READ = 10.0
_MOST_EXAMPLES = 5
# Without any, it takes "Alice" for "I list".
_SOME_NAMES = ("Tom", "Maria", "Omar")


@dataclass
class _Scores:
    reading: Reading
    fit: Callable[[str], float]

    def shortfall(self, line: str) -> float:
        return self.fit(self.reading.text) - self.fit(line)


class WhisperEngine:
    def __init__(self, folder: Path, threads: int, is_alone: bool) -> None:
        """Alone, it is told the step's phrases, and leans toward them as a grammar would."""
        ctranslate2, tokenizers = require_libraries("whisper")
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = tokenizers.Tokenizer.from_str(
                (folder / "tokenizer.json").read_text(encoding="utf-8")
            ).compile()
        except Exception as error:  # The tokenizers library raises the bare class.
            raise Problem(
                f"The Whisper model in {folder} is damaged ({cause_of(error)}); delete that folder."
            ) from error
        self.is_alone = is_alone
        task = ("en", "transcribe") if self._model.is_multilingual else ()
        special = ("startofprev", "startoftranscript", *task, "notimestamps")
        ids = [self._tokenizer.token_to_id(f"<|{name}|>") or 0 for name in special]
        self._previous, *self._start, self._no_times = ids

    def _tokens(self, text: str) -> list[int]:
        # Users' names are text, never Whisper's own control tokens.
        text = " " + text.strip().replace("<|", "< |")
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids) if text.strip() else []

    def score(self, clip: Samples, attention: Attention, proposed: Proposed) -> "_Scores":
        import ctranslate2

        seconds = len(clip) / RATE
        window = min(30, max(SHORTEST_WINDOW, math.ceil(seconds + _TRAILING_SILENCE)))
        encoded = self._model.encode(ctranslate2.StorageView.from_array(_log_mel(clip, window)[None]))
        prompt = [self._previous, *self._tokens(self._hint(attention, proposed))[-_LONGEST_HINT:], *self._start]
        most = int(_TOKENS_PER_SECOND * seconds) + 4
        # CTranslate2 gives half of max_length to the prompt.
        limit = max(2 * most, len(prompt) + 1 + most)
        (result,) = self._model.generate(encoded, [[*prompt, self._no_times]], beam_size=1, max_length=limit)
        text = _without_loop(self._tokenizer.decode(result.sequences_ids[0][:most]).strip())
        text = "" if text[:1] in "[(*♪" else text

        @cache
        def aligned(line: str) -> Any:
            return self._model.align(encoded, prompt, [self._tokens(line)], [len(clip) // _HOP])[0]

        def fit(line: str) -> float:
            return sum(math.log(max(one, 1e-9)) for one in aligned(line).text_token_probs) if line else -_NOTHING_READ

        frames = dict(reversed(aligned(text).alignments)) if text else {}
        tokens = {word.start: len(self._tokens(text[: word.start])) for word in split_words(text)}
        marks = [(place, frames[token] / _FRAMES_PER_SECOND) for place, token in tokens.items() if token in frames]
        return _Scores(Reading(text, marks=tuple(marks)) if marks else Reading(text), fit)

    def _hint(self, attention: Attention, proposed: Proposed) -> str:
        """The text that it is told came just before. It leans toward that, and echoes it, so less is better."""
        arming = attention.arming
        names = dict.fromkeys(name for _, name in dict(arming.lists).get("player", ())) or _SOME_NAMES
        phrases = [
            attention.book.phrases[one].example for one in arming.intents if one in arming.legal and self.is_alone
        ]
        thanks = [f"Thank you, {arming.wake_word.title()}"] * (proposed.call or self.is_alone)
        return " ".join(f"{one}." for one in (f"With {' and '.join(names)}", *phrases[:_MOST_EXAMPLES], *thanks))


def _without_loop(text: str) -> str:
    """In a short window Whisper sometimes starts its sentence over instead of ending."""
    if set(plain_words(text)) <= NUMBER_WORDS and "." not in text.rstrip("."):
        return text  # Dice really do come up "four, four, four".
    doubled = re.match(r"(\D{4,}?)(?:[ ,.]+\1)+[ ,.]*", text, re.IGNORECASE)
    if doubled and doubled[1].lower().startswith(text[doubled.end() :].lower()):
        return doubled[1]
    opening = re.match(r"[^.?!]{1,16}[.?!]?", text)
    again = re.search(rf"(?<=[.?!,]) {re.escape(opening[0])}", text, re.IGNORECASE) if opening else None
    return text[: again.start()] if again else text


@cache
def _mel_filters() -> Samples:
    """Triangles on Slaney's mel scale, which is linear up to 1 kHz, each of equal area."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2 / 1000) / step, _MELS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    bins = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    triangles = np.maximum(0, np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle)))
    filters: Samples = (triangles * 2 / (high - low)).astype(np.float32)
    return filters


def _log_mel(clip: Samples, seconds: int) -> Samples:
    clip = clip[: seconds * RATE] * (0.5 / max(float(np.abs(clip).max(initial=0)), 1e-4))
    padded = np.pad(clip, (_FFT // 2, _FFT))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][: seconds * 100]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1].astype(np.float32))) ** 2
    mel = np.full((_MELS, seconds * 100), -10, np.float32)
    # einsum keeps this small product off the BLAS thread pool, whose idle threads spin.
    mel[:, : len(frames)] = np.log10(np.maximum(np.einsum("mb,fb->mf", _mel_filters(), power), 1e-10))
    scaled: Samples = (np.maximum(mel, mel.max() - 8) + 4) / 4
    return scaled
