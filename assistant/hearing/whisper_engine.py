"""Whisper on CTranslate2: a free reading of a clip, and the likelihood of any other text."""

import math
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.errors import Problem, cause_of
from assistant.hearing.readings import Reading
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.words import plain_words

# Whisper was trained on 30 s windows. A shorter one is far cheaper, and reads nearly as well.
SHORTEST_WINDOW = 6
_TRAILING_SILENCE = 2
_FFT, _HOP, _MELS = 400, 160, 80
_TOKENS_PER_SECOND = 6
_LONGEST_HINT = 96
_FRAMES_PER_SECOND = 50
_DOUBT_OF_NOTHING = 3.0


@dataclass(frozen=True)
class _Notes:
    encoded: Any
    prompt: list[int]
    frames: int
    surprises: dict[str, list[float]] = field(default_factory=dict)


class WhisperEngine:
    def __init__(self, folder: Path, threads: int) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8")).compile()
        except Exception as error:  # The tokenizers library raises the bare class.
            raise Problem(
                f"The Whisper model in {folder} is damaged ({cause_of(error)}); delete that folder."
            ) from error
        task = ("en", "transcribe") if self._model.is_multilingual else ()
        special = ("startofprev", "startoftranscript", *task, "notimestamps")
        ids = [self._tokenizer.token_to_id(f"<|{name}|>") or 0 for name in special]
        self._previous, *self._start, self._no_times = ids
        self._last_encoded: tuple[Samples, Any] | None = None
        self._silence: Any = None

    def _tokens(self, text: str) -> list[int]:
        # Users' names are text, never Whisper's own control tokens.
        text = " " + text.strip().replace("<|", "< |")
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids) if text.strip() else []

    def _encode(self, clip: Samples, window: int) -> Any:
        import ctranslate2

        return self._model.encode(ctranslate2.StorageView.from_array(_log_mel(clip, window)[None]))

    def read(self, clip: Samples, hint: str) -> Reading:
        seconds = len(clip) / RATE
        window = min(30, max(SHORTEST_WINDOW, math.ceil(seconds + _TRAILING_SILENCE)))
        last = self._last_encoded
        # Listening alone, it reads a clip twice, and the encoder is most of the work.
        encoded = last[1] if last and last[0] is clip else self._encode(clip, window)
        self._last_encoded = clip, encoded
        prompt = [self._previous, *self._tokens(hint)[-_LONGEST_HINT:], *self._start] if hint else self._start
        most = int(_TOKENS_PER_SECOND * seconds) + 4
        # CTranslate2 gives half of max_length to the prompt.
        limit = max(2 * most, len(prompt) + 1 + most)
        (result,) = self._model.generate(encoded, [[*prompt, self._no_times]], beam_size=1, max_length=limit)
        text = _without_loop(self._tokenizer.decode(result.sequences_ids[0][:most]).strip())
        return Reading(text, _Notes(encoded, prompt, min(len(clip), window * RATE) // _HOP))

    def _aligned(self, reading: Reading, tokens: list[int]) -> Any:
        notes: _Notes = reading.notes
        return self._model.align(notes.encoded, notes.prompt, [tokens], [notes.frames])[0]

    def _surprises(self, reading: Reading, text: str) -> list[float]:
        known = reading.notes.surprises
        if text not in known:
            tokens = self._tokens(text)
            probabilities = self._aligned(reading, tokens).text_token_probs if tokens else []
            known[text] = [-math.log(max(probability, 1e-9)) for probability in probabilities]
        return list(known[text])

    def cost(self, reading: Reading, line: str) -> float:
        return sum(self._surprises(reading, line)) - sum(self._surprises(reading, reading.text))

    def cost_by_sense(self, reading: Reading, line: str) -> float:
        if self._silence is None:
            self._silence = self._encode(np.zeros(_FFT, np.float32), _TRAILING_SILENCE)
        return self.cost(Reading(reading.text, _Notes(self._silence, reading.notes.prompt, _FRAMES_PER_SECOND)), line)

    def doubt(self, reading: Reading) -> float:
        own = self._surprises(reading, reading.text)
        return sum(own) / len(own) if own else _DOUBT_OF_NOTHING

    def times(self, reading: Reading, text: str, places: list[int]) -> list[float]:
        """When in the clip the text reaches each of these characters."""
        tokens = self._tokens(text)
        first_frames: dict[int, int] = {}
        for token, frame in self._aligned(reading, tokens).alignments:
            first_frames.setdefault(token, frame)
        last = reading.notes.frames // 2
        return [first_frames.get(len(self._tokens(text[:place])), last) / _FRAMES_PER_SECOND for place in places]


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
