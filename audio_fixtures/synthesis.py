"""Synthetic voices for test audio: Piper, flite and espeak-ng."""

import json
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from assistant.audio.samples import RATE, Samples, decoded, resampled, trimmed
from assistant.files import folders
from assistant.speech_models.download import fetch

_PIPER_VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/"


@cache
def _piper(name: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    folder = folders.models() / "test-voices"
    folder.mkdir(parents=True, exist_ok=True)
    for file in (f"{name}.onnx.json", f"{name}.onnx"):
        if not (folder / file).exists():
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                url = f"{_PIPER_VOICES}{name.replace('-', '/')}/{file}"
                fetch(url, Path(scratch, file), 1 << 28, lambda count: None)
                Path(scratch, file).replace(folder / file)
    config = PiperConfig.from_dict(json.loads((folder / f"{name}.onnx.json").read_text(encoding="utf-8")))
    options = onnxruntime.SessionOptions()
    # The benchmark runs a process on each core, and Piper's own spinning threads would slow them all.
    options.intra_op_num_threads = 1
    return PiperVoice(onnxruntime.InferenceSession(str(folder / f"{name}.onnx"), options), config)


def speak(text: str, voice: str, speed: float = 1.0, pitch: float = 1.0) -> Samples:
    """`voice` is such as "piper:en_US-john-medium", "flite:slt" or "espeak:en-gb"."""
    engine, name = voice.split(":")
    # Playing it back faster raises pitch and formants together, like a smaller speaker.
    stretch = pitch / speed
    if engine == "piper":
        from piper import SynthesisConfig

        chunks = list(_piper(name).synthesize(text, SynthesisConfig(length_scale=stretch)))
        samples = resampled(np.concatenate([one.audio_float_array for one in chunks]), chunks[0].sample_rate, RATE)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            wav = Path(scratch, "line.wav")
            flite = [
                "flite",
                "-voice",
                name,
                "--setf",
                f"duration_stretch={stretch}",
                "-o",
                str(wav),
                "-t",
                text,
            ]
            espeak = ["espeak-ng", "-v", name, "-s", str(round(165 / stretch)), "-w", str(wav), "--", text]
            subprocess.run(flite if engine == "flite" else espeak, check=True)
            samples = decoded(wav.read_bytes(), RATE)
    samples = trimmed(resampled(samples, RATE * pitch, RATE), margin=RATE // 100)
    return samples * np.float32(0.5 / max(float(np.abs(samples).max(initial=0)), 1e-4))
