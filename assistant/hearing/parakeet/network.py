"""Running Parakeet's three graphs on onnxruntime."""

import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples
from assistant.errors import Problem
from assistant.hearing.parakeet.early_layers import graph_up_to
from assistant.libraries import require_libraries
from assistant.speech_models.parakeet_layout import BANDS

Floats = NDArray[np.float32]
_HOP, _WINDOW, _FFT = 160, 400, 512
_TIMED_SECONDS = 3


def _mel_bank() -> Floats:
    """Slaney's bands: even below 1 kHz, and logarithmic above."""
    mels = np.linspace(0, 15 + 27 * np.log(RATE / 2000) / np.log(6.4), BANDS + 2)
    hertz = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    low, middle, high, bins = hertz[:-2], hertz[1:-1], hertz[2:], np.fft.rfftfreq(_FFT, 1 / RATE)[:, None]
    triangles = np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle)).clip(0)
    return np.asarray(triangles * 2 / (high - low), np.float32)


_MEL_BANK = _mel_bank()
_TAPER = np.pad(np.hanning(_WINDOW), (_FFT - _WINDOW) // 2).astype(np.float32)


def bands_of(clip: Samples) -> Floats:
    """The log of the power in each band every 10 ms, standardised over the clip."""
    emphasised = clip - np.float32(0.97) * np.pad(clip[:-1], (1, 0))
    windows = sliding_window_view(np.pad(emphasised, _FFT // 2), _FFT)[::_HOP][: len(clip) // _HOP]
    levels = np.log(np.abs(np.fft.rfft(windows * _TAPER)) ** 2 @ _MEL_BANK + 2**-24)
    return np.asarray((levels - levels.mean(axis=0)) / (levels.std(axis=0, ddof=1) + 1e-5), np.float32)


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        require_libraries("parakeet")
        try:
            self.pieces: list[str] = json.loads((folder / "pieces.json").read_text(encoding="utf-8"))
            self._encoder = _session(folder / "encoder.onnx", threads)
            self._predictor, self._joint = _session(folder / "predictor.onnx", 1), _session(folder / "joint.onnx", 1)
        except Exception as error:  # onnxruntime's errors share no class.
            raise Problem(f"The Parakeet model in {folder} is damaged; delete that folder and get it again.") from error
        self.blank = len(self.pieces)
        self._folder, self._threads = folder, threads

    def encode(self, clip: Samples) -> Floats:
        """A row for every 80 ms."""
        frames: Floats = self._encoder.run(None, {"bands": bands_of(clip)})[0]
        return frames

    def early_layers(self, layers: Sequence[int]) -> Callable[[Samples], Floats]:
        """Opens the encoder's start again. For every 80 ms of a clip, it gives those layers' results side by side."""
        session = _session(graph_up_to(self._folder / "encoder.onnx", layers), self._threads, self._folder)
        return lambda clip: np.concatenate(session.run(None, {"bands": bands_of(clip)}), axis=1)

    def predict(self, tokens: list[int], states: Floats) -> list[Floats]:
        """For each row: what the predictor expects after that token, and its new state. It never hears the sound."""
        return list(self._predictor.run(None, {"tokens": np.array(tokens, np.float32), "states": states}))

    def join(self, sums: Floats) -> list[Floats]:
        """For each sum of a frame and an expectation: the log-probabilities of each token, and of each duration."""
        return list(self._joint.run(None, {"sums": sums}))

    def seconds_a_second(self) -> float:
        """How long this machine takes over a second of sound, at its best of two tries."""
        noise, times = np.random.default_rng(0).normal(0, 0.1, _TIMED_SECONDS * RATE).astype(np.float32), []
        for _ in range(2):
            began = time.perf_counter()
            self.encode(noise)
            times.append(time.perf_counter() - began)
        return min(times) / _TIMED_SECONDS


def _session(graph: Path | bytes, threads: int, weights_in: Path | None = None) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 4
    # Every clip has another length, so a plan of its memory is never used again.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if weights_in:
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights_in))
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
