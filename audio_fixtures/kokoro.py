"""Kokoro's voices, which are nearer to people than flite's or Piper's. The model is Apache-2.0, by hexgrad.

The voice files come from the model's repository, or from the folder that KOKORO_VOICES names.
"""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download

from assistant.audio.samples import RATE, Samples, resampled

_REPOSITORY, _OWN_RATE, _STYLE_WIDTH = "onnx-community/Kokoro-82M-v1.0-ONNX", 24000, 256


@cache
def _model() -> tuple[Any, dict[str, int], Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper.phonemize_espeak import EspeakPhonemizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = json.loads(Path(hf_hub_download(_REPOSITORY, "tokenizer.json")).read_text(encoding="utf-8"))
    session = onnxruntime.InferenceSession(hf_hub_download(_REPOSITORY, "onnx/model.onnx"), options)
    return session, tokenizer["model"]["vocab"], EspeakPhonemizer()


def _styles(voice: str) -> Samples:
    """A row for each length of line."""
    folder = os.environ.get("KOKORO_VOICES")
    path = Path(folder, f"{voice}.bin") if folder else hf_hub_download(_REPOSITORY, f"voices/{voice}.bin")
    return np.fromfile(path, np.float32).reshape(-1, _STYLE_WIDTH)


def speak(text: str, voice: str, speed: float) -> Samples:
    """A voice whose name begins with "b" is British."""
    session, numbers, phonemizer = _model()
    sentences = phonemizer.phonemize("en-gb-x-rp" if voice.startswith("b") else "en-us", text)
    sounds = [numbers[one] for one in " ".join("".join(each) for each in sentences) if one in numbers]
    style, pace = _styles(voice)[len(sounds)][None], np.array([speed], np.float32)
    (samples,) = session.run(None, {"input_ids": np.array([[0, *sounds, 0]]), "style": style, "speed": pace})
    return resampled(samples.ravel(), _OWN_RATE, RATE)
