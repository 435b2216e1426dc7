"""Whether two stretches of speech, a moment apart, came from one person."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.audio.samples import RATE, Samples

_HOP = RATE // 50
# In decibels: frames further than this below the loudest are noise and the room's ringing.
_VOICED_WITHIN = 10.0
_BANDS, _TIMBRE_TERMS = 48, 28
# The window for the room is long, since its ripples are only some ten hertz wide.
_VOICE_WINDOW, _ROOM_WINDOW = 1024, 4096
_LOWEST_PITCH, _HIGHEST_PITCH = 70, 400
_RIPPLES = slice(38, 1024)  # 150 to 4,000 hertz.
# In seconds. Less than the first tells nothing, and more than the last tells little more.
_LENGTHS = (0.15, 0.4, 1.0, 2.5)
ENOUGH = _LENGTHS[-1]
# For each of those, the weights of the difference in timbre and in pitch, and a constant. Fitted to pairs of clips.
_WEIGHTS = np.array([[0, 0, 0], [-2.8, -2.3, 0.4], [-4.6, -2.5, -0.9], [-5.4, -3.3, -2.1]])


def _timbre_matrices() -> tuple[Samples, Samples]:
    """From a spectrum to bands that widen with pitch, and from their levels to terms that vary alike with the words."""
    mels = np.log1p(np.fft.rfftfreq(_VOICE_WINDOW, 1 / RATE) / 700)
    middles, width = np.linspace(0.15, 2.3, _BANDS, retstep=True)
    terms = np.arange(1, _TIMBRE_TERMS + 1)
    cosines = np.cos(np.pi * (np.arange(_BANDS)[:, None] + 0.5) * terms / _BANDS) * np.minimum(terms, 10) ** 0.8
    return np.asarray(1 - abs(mels[:, None] - middles) / width).clip(0), np.asarray(cosines / _BANDS)


_TO_BANDS, _TO_TERMS = _timbre_matrices()


def odds_of_one_speaker(earlier: Samples, later: Samples) -> float:
    """In nats: above zero, one speaker is likelier than two."""
    earlier, later = earlier[-int(ENOUGH * RATE) :], later[: int(ENOUGH * RATE)]
    if min(len(earlier), len(later)) <= _LENGTHS[0] * RATE:
        return 0.0
    # What the shorter would have to last, to tell as much beside a long one.
    seconds = 1 / (RATE / len(earlier) + RATE / len(later) - 1 / ENOUGH)
    by_seat = _odds_by_seat(earlier, later) * np.interp(seconds, _LENGTHS, (0, 0.6, 1, 1))
    return float(np.interp(seconds, _LENGTHS, _WEIGHTS @ _differences(earlier, later)) + by_seat)


def _odds_by_seat(earlier: Samples, later: Samples) -> float:
    """The room's echoes put ripples in the spectrum, which differ for each seat.

    A head that moves changes them too, and a close microphone gets none. So a difference counts only as far as they
    hold steady within one of the stretches.
    """
    alike = _correlation(_ripples_in(earlier), _ripples_in(later))
    if alike > 0.45:
        return float(np.interp(alike, (0.45, 0.55), (0, 2.5)))
    steady = _correlation(*map(_ripples_in, np.array_split(max(earlier, later, key=len), 2)))
    return float(np.interp(alike, (0.15, 0.45), (-3.5, 0)) * np.interp(steady, (0.2, 0.45), (0, 1)))


def _differences(earlier: Samples, later: Samples) -> list[float]:
    one, other = _voiced(earlier), _voiced(later)
    timbres = [np.log(power @ _TO_BANDS).mean(axis=0) @ _TO_TERMS for power in (one, other)]
    timbre = float(np.log(np.sqrt(np.mean((timbres[0] - timbres[1]) ** 2)) + 0.1))
    return [timbre, min(abs(_pitch_of(one) - _pitch_of(other)), 0.8), 1.0]


def _voiced(speech: Samples) -> Samples:
    power = _spectra(speech, _VOICE_WINDOW, _HOP)
    levels = 10 * np.log10(power[:, 12:224].sum(axis=1))
    return np.asarray(power[levels >= np.percentile(levels, 95) - _VOICED_WITHIN])


def _pitch_of(power: Samples) -> float:
    """In octaves."""
    low = power[:, :130]  # The harmonics below 2,000 hertz, made nearly equal.
    likeness = np.fft.irfft(low / _smoothed(np.sqrt(low), 25) ** 1.4, _VOICE_WINDOW)
    shortest = RATE // _HIGHEST_PITCH
    return float(np.median(np.log2(RATE / (likeness[:, shortest : RATE // _LOWEST_PITCH].argmax(axis=1) + shortest))))


def _ripples_in(speech: Samples) -> Samples:
    power = _spectra(speech, _ROOM_WINDOW, _ROOM_WINDOW // 8)[:, : _RIPPLES.stop + 64]
    levels, around = np.log(power), _smoothed(power, 81)
    weights = around / (around + around.mean(axis=0) / 2)
    return np.asarray(np.average(levels - _smoothed(levels, 41), axis=0, weights=weights)[_RIPPLES])


def _spectra(speech: Samples, window: int, hop: int) -> Samples:
    frames = sliding_window_view(np.pad(speech, window // 2), window)[::hop]
    return np.asarray(abs(np.fft.rfft(frames * np.hanning(window))) ** 2 + 1e-10)


def _smoothed(rows: Samples, width: int) -> Samples:
    sums = np.pad(rows, ((0, 0), (width // 2 + 1, width // 2)), "reflect").cumsum(axis=1)
    return np.asarray((sums[:, width:] - sums[:, :-width]) / width).clip(rows.min())


def _correlation(one: Samples, other: Samples) -> float:
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))
