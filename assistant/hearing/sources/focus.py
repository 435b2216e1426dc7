"""Taking other voices out of one phone's sound, with what the other microphones heard of them.

It is a minimum-variance beamformer, which needs no places or exact clocks: the moments and pitches at which the phone
leads show how its owner reaches each microphone, and the rest show how everything else does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.samples import Samples

# By pitch, microphone and frame.
Spectra = NDArray[np.complex64]
_WINDOW, _HOP = 1024, 512
_TAPER = np.sqrt(np.hanning(_WINDOW + 1)[:-1]).astype(np.float32)
_SMOOTHED_BINS, _FLOOR_PERCENTILE = 5, 20
# In decibels, each from none to wholly: by a cell's lead over the other microphones, and by its height above the noise.
_OWN_LEAD, _OWN_HEIGHT, _OTHERS_LEAD, _NOISE_HEIGHT = (0, 5), (4, 10), (0, -3), (7, 3)
_MUFFLED_LEAD, _MUFFLED_BY = (0, -6), 10
# Trusting the estimates a little less keeps it from cancelling the owner when a clock drifts.
_LOADING = 0.01
_FEWEST_FRAMES = 20


class Focused(NamedTuple):
    samples: Samples
    # In decibels, how much further the owner stands above the rest.
    gain: float = 0.0


def focused(own: Samples, others: Sequence[Samples]) -> Focused:
    """All begin together, at one gain. One that comes in late ends early."""
    others = sorted((one[: len(own)] for one in others if len(one) > _FEWEST_FRAMES * _HOP), key=len, reverse=True)
    if not others:
        return Focused(own)
    spectra, frames = _spectra([own, *others]), [len(one) // _HOP for one in others]
    power = _smoothed(abs(spectra) ** 2)
    lead = 10 * np.log10(power[:, 0] / power[:, 1:].max(axis=1))
    height = 10 * np.log10(power[:, 0] / np.percentile(power.mean(axis=1), _FLOOR_PERCENTILE, axis=1)[:, None])
    is_whole = np.arange(spectra.shape[2]) < frames[-1]
    of_owner = _ramp(lead, _OWN_LEAD) * _ramp(height, _OWN_HEIGHT) * is_whole
    of_rest = np.maximum(_ramp(lead, _OTHERS_LEAD), _ramp(height, _NOISE_HEIGHT)) * is_whole
    owner, rest = _covariance(spectra, of_owner), _covariance(spectra, of_rest)
    rest += np.eye(len(others) + 1) * (
        _LOADING * np.einsum("fii->f", rest).real[:, None, None] / (len(others) + 1) + 1e-14
    )
    cleaned, start = spectra[:, 0].copy(), 0
    for count, end in reversed(list(enumerate(frames, 2))):
        if start < end:
            ratio = np.linalg.solve(rest[:, :count, :count], owner[:, :count, :count])
            weights = ratio[:, :, 0] / (np.einsum("fii->f", ratio)[:, None] + 1e-12)
            cleaned[:, start:end], start = np.einsum("fm,fmt->ft", weights.conj(), spectra[:, :count, start:end]), end
    gain = _contrast(cleaned, of_owner, of_rest) - _contrast(spectra[:, 0], of_owner, of_rest)
    halves = np.fft.irfft((cleaned * 10 ** (-_MUFFLED_BY * _ramp(lead, _MUFFLED_LEAD) / 20)).T) * _TAPER
    samples = (halves[1:, :_HOP] + halves[:-1, _HOP:]).ravel()[: len(own)].astype(np.float32)
    return Focused(samples, gain) if gain > 0 else Focused(own)


def _spectra(sounds: Sequence[Samples]) -> Spectra:
    rows = np.array([np.pad(one, (_HOP, _WINDOW + len(sounds[0]) - len(one))) for one in sounds])
    spectra = np.fft.rfft(sliding_window_view(rows, _WINDOW, axis=1)[:, ::_HOP] * _TAPER)
    return np.ascontiguousarray(spectra.transpose(2, 0, 1), np.complex64)


def _smoothed(power: Samples) -> Samples:
    padded = np.pad(power, ((_SMOOTHED_BINS // 2,) * 2, (0, 0), (0, 0)), "edge")
    return np.asarray(sum(padded[at : at + len(power)] for at in range(_SMOOTHED_BINS)) + np.float32(1e-12))


def _ramp(values: Samples, ends: tuple[int, int]) -> Samples:
    return ((values - ends[0]) / (ends[1] - ends[0])).clip(0, 1)


def _covariance(spectra: Spectra, shares: Samples) -> NDArray[np.complex128]:
    weights = (shares + 1e-4) / (shares + 1e-4).sum(axis=1, keepdims=True)
    return np.asarray((spectra * weights[:, None]) @ spectra.conj().transpose(0, 2, 1), np.complex128)


def _contrast(spectrum: Spectra, of_owner: Samples, of_rest: Samples) -> float:
    power = abs(spectrum) ** 2
    return float(10 * np.log10((np.vdot(power, of_owner) + 1e-12) / (np.vdot(power, of_rest) + 1e-12)))
