"""How loud each microphone is, band by band, and the clocks and gains that make them comparable."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.samples import RATE, SILENCE, Samples

# Decibels by frame and band, with a row before those where there are several microphones. NaN is no sound.
Levels = NDArray[np.float32]
# Clocks are matched to a tick, since a syllable's start is many decibels louder half a frame later.
FRAMES_A_SECOND, TICKS_A_FRAME = 50, 4
TICKS_A_SECOND = FRAMES_A_SECOND * TICKS_A_FRAME
COMPARED_FRAMES = 8 * FRAMES_A_SECOND
_HOP, _WINDOW = RATE // TICKS_A_SECOND, 512
# From 190 to 5,500 hertz. A narrower band would rise and fall with the room's echoes.
_EDGES = np.array([6, 12, 18, 25, 33, 42, 52, 64, 78, 95, 116, 142, 175])
# In decibels, how much each band of a steady noise varies by chance. The taper makes two pitches count as one.
FLICKER = 10 / np.log(10) / np.sqrt((np.diff(_EDGES) - 1) / 2)
_TAPER = (np.hanning(_WINDOW) / _WINDOW).astype(np.float32)
_SILENT = 1e-12
# How far from its arrival a phone's sound is looked for, how much must be compared, and how alike it must be.
_REACH, _FEWEST_FRAMES, _ALIKE = FRAMES_A_SECOND // 2, FRAMES_A_SECOND // 2, 0.2
_PLAIN_PEAK, _QUIET_PERCENTILE = 7, 5
# In decibels.
_NEARLY_AS_QUIET, _PERFECT_SILENCE = 4.0, -119.0
_FALLING, _ABOVE_OWN_NOISE, _FAR_ABOVE_NOISE, _RINGING, _TOLERATED = 4.0, 6.0, 14.0, 1.8, 2.0
_STEADY = 5.0
_FEWEST_CELLS = 60


class LevelMeter:
    def __init__(self) -> None:
        self.ticks = 0
        self._levels: Levels = np.zeros((0, len(_EDGES) - 1), np.float32)
        self._unmeasured = np.pad(SILENCE, (_WINDOW // 2, 0))

    def add(self, samples: Samples) -> None:
        sound = np.concatenate([self._unmeasured, samples])
        count = max(0, (len(sound) - _WINDOW) // _HOP + 1)
        self._unmeasured, self.ticks = sound[count * _HOP :], self.ticks + count
        if count:
            power = abs(np.fft.rfft(sliding_window_view(sound, _WINDOW)[::_HOP] * _TAPER)) ** 2
            levels = 10 * np.log10(np.add.reduceat(power, _EDGES, axis=1)[:, :-1] + _SILENT)
            self._levels = np.concatenate([self._levels[-(COMPARED_FRAMES + 4 * _REACH) * TICKS_A_FRAME :], levels])

    def until(self, tick: int, frames: int = COMPARED_FRAMES) -> Levels:
        places = tick - self.ticks + len(self._levels) - 1 - TICKS_A_FRAME * np.arange(frames)[::-1]
        is_there = (places >= 0) & (places < len(self._levels))
        levels = np.full((frames, len(_EDGES) - 1), np.nan, np.float32)
        levels[is_there] = self._levels[places[is_there]]
        return levels


def lateness(meter: LevelMeter, tick: int, reference: Levels) -> int | None:
    """How many ticks after that one the meter has the end of the reference's sound, if the two are alike."""
    own, other = _rises(meter.until(tick + _REACH * TICKS_A_FRAME, len(reference) + 2 * _REACH)), _rises(reference)
    if min(np.count_nonzero(one.any(axis=1)) for one in (own, other)) < _FEWEST_FRAMES:
        return None
    alike = np.einsum("ij,j->i", sliding_window_view(own.ravel(), other.size)[:: own.shape[1]], other.ravel())
    if alike.max() < _ALIKE * np.linalg.norm(own) * np.linalg.norm(other):
        return None
    roughly = (int(alike.argmax()) - _REACH) * TICKS_A_FRAME
    near = range(roughly - TICKS_A_FRAME // 2, roughly + TICKS_A_FRAME // 2 + 1)
    return max(near, key=lambda late: np.vdot(_rises(meter.until(tick + late, len(reference))), other))


def exact_lateness(own: Samples, reference: Samples) -> int | None:
    """In ticks, where it is under a frame. Levels alone make the nearest microphone seem early, as it rises sooner."""
    size, reach = 1 << max(len(own), len(reference), 1024).bit_length(), TICKS_A_FRAME * _HOP
    cross = np.fft.rfft(own, size) * np.fft.rfft(reference, size).conj()
    alike = abs(np.roll(np.fft.irfft(cross / (abs(cross) + _SILENT)), reach)[: 2 * reach])
    return round((int(alike.argmax()) - reach) / _HOP) if alike.max() > _PLAIN_PEAK * alike.mean() else None


def _rises(levels: Levels) -> Levels:
    return np.asarray(np.nan_to_num(levels[2:] - levels[:-2]).clip(-20, 20))


def above_the_room(levels: Levels) -> Levels:
    """Phones' gains are unknown, but a room's noise is much the same all over a table."""
    # Perfect silence is a muted microphone or a gap in a recording, and says nothing of the room.
    loudness = levels.mean(axis=2)
    is_there, is_live = ~np.isnan(loudness), loudness > _PERFECT_SILENCE
    is_usable = np.where((2 * is_live.sum(axis=1) > is_there.sum(axis=1))[:, None], is_live, is_there)
    longest = int(is_live.sum(axis=1).argmax())
    gains = np.zeros_like(levels[:, 0])
    for row, frames in enumerate(is_usable & is_usable[longest]):
        gains[row] = _when_quiet(
            (levels[row] - levels[longest])[frames], (loudness[row] + loudness[longest])[frames] / 2
        )
    floor = _when_quiet(levels[longest, is_usable[longest]], loudness[longest, is_usable[longest]]) + gains.mean(axis=0)
    gains -= gains.mean(axis=0)
    # Half of a band's difference is the microphone's, and half is where the noise comes from.
    above = levels - (floor + (gains + gains.mean(axis=1, keepdims=True)) / 2)[:, None]
    return np.asarray(above - _own_noise(above)[:, None, None])


def _when_quiet(levels: Levels, loudness: Levels) -> Levels:
    if not len(levels):
        return np.zeros(levels.shape[1], np.float32)
    quietest = np.percentile(loudness, _QUIET_PERCENTILE, method="higher")
    return np.asarray(levels[abs(loudness - quietest) <= _NEARLY_AS_QUIET].mean(axis=0))


def _own_noise(above: Levels) -> Levels:
    """In a quiet room a floor is the device's own hiss. The ringing after each syllable is still alike everywhere."""
    is_heard = above > _ABOVE_OWN_NOISE
    is_ringing = is_heard[:, 2:] & is_heard[clearest := int(is_heard.sum(axis=(1, 2)).argmax()), 2:]
    is_ringing &= ((pair := above + above[clearest])[:, 2:] - pair[:, :-2]) / 2 < -_FALLING
    ringing = [one[cells] for one, cells in zip((above - above[clearest])[:, 2:], is_ringing, strict=True)]
    rows = [row for row, one in enumerate(ringing) if _is_steady(one) and _rings(above[row], above[clearest])]
    errors = np.zeros(len(above), np.float32)
    errors[rows] = [np.median(ringing[row]) for row in rows]
    errors[[clearest, *rows]] -= np.median(errors[[clearest, *rows]])
    return errors * np.float32(np.interp(np.ptp(errors), (_TOLERATED, 2 * _TOLERATED), (0, 1)))


def _is_steady(differences: Levels) -> bool:
    """Two voices that come straight to their phones would spread them further than ringing does."""
    return len(differences) >= _FEWEST_CELLS and bool(differences.std() < _STEADY)


def _rings(one: Levels, other: Levels) -> bool:
    """Echoes lift some bands at one microphone and other bands at the next. Out of doors, all differ alike."""
    is_clear = np.minimum(one, other) > _FAR_ABOVE_NOISE
    steps = abs(np.diff(one - other))[is_clear[:, 1:] & is_clear[:, :-1]]
    return len(steps) >= _FEWEST_CELLS and bool(np.median(steps) > _RINGING)
