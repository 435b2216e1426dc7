"""The last half minute of sound, with where speech and pauses fall in it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples

KEPT_SECONDS = 32
_FRAME = RATE // 100
_SPEECH_BAND = slice(2, 36)  # 200 to 3,500 hertz: music's bass and hiss stay out of the level.
# The "s" that ends "six" lies above that band, and up to this many seconds after the vowel.
_HISS_BAND, _LONGEST_HISS = slice(36, 76), 0.24
_SMOOTHING_FRAMES = 5
_FLOOR_FRAMES, _PEAK_FRAMES = 800, 600
_ABOVE_FLOOR, _BELOW_PEAK, _FAINTEST = 10.0, 25.0, -72.0
# In a noisy room, speech must rise this share of the way from the floor to the peak, which other tables' talk doesn't.
_SHARE = 0.55
# It then reaches to either side for as long as it stays this high.
_SOFT_ABOVE_FLOOR, _SOFT_SHARE = 6.5, 0.27
_TRAILING_FRAMES, _TRAILING_ABOVE_FLOOR, _TRAILING_SHARE = 40, 8.5, 0.34
# The floor is the least of these percentiles, with decibels added. In talk that runs on, few frames are bare noise.
_FLOORS = ((10, 0.0), (3, 1.2))
# With a peak this far above the floor, no syllable sinks into the noise; with this little, a word may.
_CLEAR_RANGE, _NOISY_RANGE, _MOST_HIDDEN = 24.0, 18.0, 0.2
# Over the assistant's voice, speech rises this far above this percentile of its echo, or comes this near the peak.
_ABOVE_REMAINS, _USUAL_REMAINS, _NEAR_PEAK = 9.0, 70, 12.0
_PERFECT_SILENCE, _FEWEST_LIVE_FRAMES = -99.0, 200
_WINDOW = np.hanning(_FRAME).astype(np.float32)


class Dip(NamedTuple):
    """A time between two loud syllables: a breath, or the gap between two speakers."""

    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


class AudioBuffer:
    JUDGED_SECONDS = _FLOOR_FRAMES / 100

    def __init__(self) -> None:
        self._samples = np.zeros(2 * KEPT_SECONDS * RATE, np.float32)
        self._power = np.zeros(2 * KEPT_SECONDS * 100, np.float32)
        self._first_frame = self._frames = 0
        self._speech = self._loud = np.zeros(0, bool)
        self.floor = self.peak = _FAINTEST
        # Where there are other microphones, only sound between these times is speech for this one.
        self.turns: list[tuple[float, float]] | None = None
        self.has_one_speaker = False
        # The times at which the assistant's own voice was in the room.
        self.echoes: list[tuple[float, float]] = []
        # A cut for an engine to read, as clean as it can be made, and the decibels of clarity that this gained.
        self.cleaned: Callable[[float, float], tuple[Samples, float]] = lambda start, end: (self.cut(start, end), 0.0)

    @property
    def now(self) -> float:
        return (self._first_frame + self._frames) / 100

    def add(self, block: Samples) -> None:
        """The block is a whole number of 10 ms frames."""
        count = len(block) // _FRAME
        if self._frames + count > len(self._power):
            dropped = self._frames - KEPT_SECONDS * 100
            self._samples[: KEPT_SECONDS * RATE] = self._samples[dropped * _FRAME : self._frames * _FRAME].copy()
            self._power[: KEPT_SECONDS * 100] = self._power[dropped : self._frames].copy()
            self._first_frame, self._frames = self._first_frame + dropped, KEPT_SECONDS * 100
        self._samples[self._frames * _FRAME : (self._frames + count) * _FRAME] = block
        self._power[self._frames : self._frames + count] = _power_in(_SPEECH_BAND, block)
        self._frames += count
        self._judge_frames()

    def _judge_frames(self) -> None:
        if self.turns == []:
            self._speech = self._loud = np.zeros(0, bool)
            return
        # The threshold is applied afresh to the past too, so speech at the very start is not taken for noise.
        power = self._power[max(0, self._frames - _FLOOR_FRAMES) : self._frames]
        smooth = np.convolve(power, np.full(_SMOOTHING_FRAMES, 1 / _SMOOTHING_FRAMES))[: len(power)]
        levels = 10 * np.log10(smooth + 1e-10)
        settled = levels[_SMOOTHING_FRAMES:] if len(levels) > _SMOOTHING_FRAMES else levels
        # Perfect silence is a muted microphone or a gap in a recording, and says nothing of the room.
        if len(live := settled[settled > _PERFECT_SILENCE]) >= _FEWEST_LIVE_FRAMES:
            settled = live
        self.floor = min(float(np.percentile(settled, share)) + more for share, more in _FLOORS)
        self.peak = float(levels[-_PEAK_FRAMES:].max())
        reach, least = self.peak - max(self.floor, _FAINTEST), max(self.peak - _BELOW_PEAK, _FAINTEST)
        stands_out = self._above_remains(levels)
        loud = stands_out & (levels > max(self.floor + max(_ABOVE_FLOOR, _SHARE * reach), least))
        soft = levels > max(self.floor + max(_SOFT_ABOVE_FLOOR, _SOFT_SHARE * reach), least)
        runs = np.cumsum(~soft)
        speech = soft & np.isin(runs, runs[loud], kind="table")
        # A sentence falls away at its end, so what closely follows speech need not be as loud.
        trailing = np.convolve(speech, np.ones(_TRAILING_FRAMES))[: len(speech)] > 0
        trailing &= stands_out
        loud |= trailing & (levels > max(self.floor + max(_TRAILING_ABOVE_FLOOR, _TRAILING_SHARE * reach), least))
        self._speech, self._loud = soft & np.isin(runs, runs[loud], kind="table"), loud
        if self.turns:
            is_own = self._within(self.turns, len(loud))
            self._speech, self._loud = self._speech & is_own, loud & is_own

    def _above_remains(self, levels: Samples) -> NDArray[np.bool_]:
        """Or what is left of the echo would be read with a player's words, and give them no pause to end at."""
        if not self.echoes or not (is_echo := self._within(self.echoes, len(levels))).any():
            return np.ones(len(levels), bool)
        least = min(float(np.percentile(levels[is_echo], _USUAL_REMAINS)) + _ABOVE_REMAINS, self.peak - _NEAR_PEAK)
        return np.asarray(~is_echo | (levels > least))

    def _within(self, spans: list[tuple[float, float]], frames: int) -> NDArray[np.bool_]:
        """For the last so many frames."""
        times = self.now - np.arange(frames, 0, -1) / 100
        return np.asarray(np.any([(start <= times) & (times < end) for start, end in spans], axis=0))

    @property
    def hidden(self) -> float:
        """How many seconds of speech the noise may hide at either end of what shows."""
        return float(np.interp(self.peak - self.floor, (_NOISY_RANGE, _CLEAR_RANGE), (_MOST_HIDDEN, 0)))

    def cut(self, start: float, end: float | None = None) -> Samples:
        first = max(0, round(start * 100) - self._first_frame)
        last = self._frames if end is None else min(self._frames, max(0, round(end * 100) - self._first_frame))
        return self._samples[first * _FRAME : last * _FRAME].copy()

    def quiet_for(self) -> float:
        spoken = np.flatnonzero(self._speech)
        return (len(self._speech) - 1 - spoken[-1] if len(spoken) else len(self._speech)) / 100

    def speech_between(self, start: float, end: float) -> tuple[float, float] | None:
        """From the first speech to the last, if there is enough to be a word."""
        times = self.now - (len(self._speech) - np.flatnonzero(self._speech)) / 100
        times = times[(times >= start) & (times <= end)]
        return (float(times[0]), self._past_hiss(float(times[-1]))) if len(times) >= 10 else None

    def dips(self, start: float, shortest: float) -> list[Dip]:
        times = self.now - (len(self._loud) - np.flatnonzero(self._loud)) / 100
        times = times[times >= start].round(2)
        return [Dip(float(times[at]), float(times[at + 1])) for at in np.flatnonzero(np.diff(times) >= shortest)]

    def _past_hiss(self, end: float) -> float:
        least = 10 ** (max(self.peak - _BELOW_PEAK, self.floor + _ABOVE_FLOOR) / 10)
        hissing = np.flatnonzero(_power_in(_HISS_BAND, self.cut(end, end + _LONGEST_HISS)) > least)
        return end + (float(hissing[-1]) / 100 if len(hissing) else 0)

    def lull(self, start: float, end: float) -> float:
        """The quietest moment of a stretch: the best place to cut without splitting a word."""
        first, last = (max(0, round(time * 100) - self._first_frame) for time in (start, end))
        power = self._power[first : min(last, self._frames)]
        if len(power) < _SMOOTHING_FRAMES:
            return start
        return (self._first_frame + first + int(np.convolve(power, np.ones(3), "valid").argmin()) + 1) / 100

    def clarity(self, start: float, end: float) -> float:
        """How far a stretch stands above the room's noise, in decibels."""
        first, last = (max(0, round(time * 100) - self._first_frame) for time in (start, end))
        power = self._power[first : max(first + 1, min(last, self._frames))]
        return float(10 * np.log10(power.mean() + 1e-10)) - max(self.floor, _FAINTEST)


def _power_in(band: slice, samples: Samples) -> Samples:
    """For each frame."""
    spectrum = np.abs(np.fft.rfft(samples.reshape(-1, _FRAME) * _WINDOW)[:, band]) ** 2
    return np.asarray(spectrum.sum(axis=1) * (16 / 3) / _FRAME**2, np.float32)
