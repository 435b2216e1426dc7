"""Synthetic voices for test audio: Kokoro, Piper, flite and espeak-ng."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE, Samples, decoded, resampled, trimmed


def _by_piper(text: str, name: str, stretch: float) -> Samples:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    model = f"en/{name.replace('-', '/')}/{name}.onnx"
    voice = PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in (model, f"{model}.json")))
    chunks = list(voice.synthesize(text, SynthesisConfig(length_scale=stretch)))
    return resampled(np.concatenate([one.audio_float_array for one in chunks]), chunks[0].sample_rate, RATE)


def speak(text: str, voice: str, speed: float = 1.0, pitch: float = 1.0) -> Samples:
    """`voice` is such as "kokoro:af_bella", "piper:en_US-john-medium", "flite:slt" or "espeak:en-gb"."""
    engine, name = voice.split(":")
    # Playing it back faster raises pitch and formants together, like a smaller speaker.
    stretch = pitch / speed
    if engine == "kokoro":
        from audio_fixtures import kokoro

        samples = kokoro.speak(text, name, 1 / stretch)
    elif engine == "piper":
        samples = _by_piper(text, name, stretch)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            wav = Path(scratch, "line.wav")
            flite = ["flite", "-voice", name, "--setf", f"duration_stretch={stretch}", "-o", str(wav), "-t", text]
            espeak = ["espeak-ng", "-v", name, "-s", str(round(165 / stretch)), "-w", str(wav), "--", text]
            subprocess.run(flite if engine == "flite" else espeak, check=True)
            samples = decoded(wav.read_bytes(), RATE)
    samples = trimmed(resampled(samples, RATE * pitch, RATE), margin=RATE // 100)
    return samples * np.float32(0.5 / max(float(np.abs(samples).max(initial=0)), 1e-4))
