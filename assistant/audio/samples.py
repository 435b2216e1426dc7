"""Audio as the rest of the program knows it: mono floats, 16,000 a second."""

import io

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RATE = 16_000
SILENCE: Samples = np.zeros(0, np.float32)


def mono(frames: Samples) -> Samples:
    samples: Samples = np.nan_to_num(frames, posinf=0, neginf=0)
    return samples.mean(axis=1, dtype=np.float32) if samples.ndim > 1 else samples


def resampled(samples: Samples, rate: float, to_rate: float) -> Samples:
    result: Samples = samples if rate == to_rate else soxr.resample(samples, rate, to_rate)
    return result


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def to_flac(samples: Samples) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, np.clip(samples, -1, 1), RATE, format="FLAC")
    return file.getvalue()


def decoded(data: bytes, to_rate: float) -> Samples:
    frames, rate = soundfile.read(io.BytesIO(data), dtype="float32")
    return resampled(mono(frames), rate, to_rate)


def decibels(samples: Samples) -> float:
    """The mean power, below full scale."""
    return float(10 * np.log10(np.mean(np.square(samples)) + 1e-10)) if len(samples) else -100.0


def trimmed(samples: Samples, margin: int) -> Samples:
    """Without the silence at either end."""
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max(initial=0))
    return samples[max(0, loud[0] - margin) : loud[-1] + margin] if len(loud) else SILENCE


def at_peak(samples: Samples, peak: float) -> Samples:
    return samples * np.float32(peak / max(float(np.abs(samples).max(initial=0)), 1e-4))
