"""Which microphone each speaker is at, from where each syllable starts loudest. Times are frames."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.sources.levels import Levels

Span = tuple[int, int]
Scores = NDArray[np.float32]
# In decibels above the room: speech counts from the first, and fully from the second.
_AUDIBLE = (6.0, 12.0)
# The same, for its rise in the last two frames.
_RISE = (1.0, 7.0)
# The lead over all other microphones that echoes seldom give, by how many microphones there are.
_CLEAR_LEAD = ((2, 3, 4), (5.0, 4.0, 3.0))
# Shares of the speech that a phone leads in. An owner alone gets over half, and any other seat about a tenth.
_AT_A_PHONE, _AT_NO_PHONE, _OWNERS = 0.22, 0.4, 0.45
# What another phone leads in says less against this one, since two may speak at once.
_OF_ANOTHER = 0.85
# In cells, each a band for a frame: the evidence that opens a turn and that closes it, and what time takes away.
_OPENS, _CLOSES, _FADING, _SOMEONE_ELSE = 2.5, 5.0, 0.11, 1.5
# A turn reaches over soft sounds at either end, by at least and at most so many frames.
_MARGINS = (6, 30)
_MUCH_NEARER = 3.0
# In cells: less than this beside a turn is only its edge.
_A_WORD = 10.0


@dataclass(frozen=True)
class Nearness:
    """Row 0 is the laptop's, unless every row is a phone's."""

    levels: Levels
    # By frame: how much speech starts in it, and how much of that each microphone clearly leads in.
    speech: Scores
    leads: Scores
    # The same by band.
    weights: Levels
    is_led: NDArray[np.bool_]

    def turns_at(self, row: int, phones: list[int]) -> list[Span]:
        others = self.leads[phones].sum(axis=0) - self.leads[row]
        return self._turns(self.leads[row] - _AT_A_PHONE * (self.speech - _OF_ANOTHER * others))

    def turns_at_none(self, phones: list[int], taken: list[Span]) -> list[Span]:
        """What the phones' turns leave, and where somebody with no phone speaks over one."""
        scores = _AT_NO_PHONE * self.speech - self.leads[phones].sum(axis=0)
        is_free = np.ones(len(scores), bool)
        for turn in taken:
            is_free[slice(*turn)] = False
        for turn in self._turns(scores):
            is_free[slice(*turn)] |= scores[slice(*turn)].sum() > 2 * _OPENS
        runs = np.flatnonzero(np.diff(is_free, prepend=False, append=False)).reshape(-1, 2).tolist()
        return [(start, end) for start, end in runs if not taken or self.speech[start:end].sum() > _A_WORD]

    def best_for(self, turn: Span) -> int:
        """The first, unless another is much nearer."""
        cells = slice(*turn)
        levels = np.nansum(self.levels[:, cells] * self.weights[cells], axis=(1, 2)) / (self.speech[cells].sum() + 1e-6)
        return int(levels.argmax()) if levels.max() > levels[0] + _MUCH_NEARER else 0

    def is_owners(self, row: int, phones: list[int], span: Span) -> bool:
        """Somebody in the next seat may be nearest to this phone too, but by less."""
        leads = self.leads[:, slice(*span)].sum(axis=1)
        return bool(leads[row] > _OWNERS * (self.speech[slice(*span)].sum() - leads[phones].sum() + leads[row]))

    def is_drowned(self, row: int, phones: list[int], span: Span) -> bool:
        """This microphone got more of somebody at another phone than of its own speaker."""
        cells = slice(*span)
        power = np.nan_to_num(10 ** (self.levels[row, cells] / 10)) * self.weights[cells]
        theirs = self.is_led[[one for one in phones if one != row], cells].any(axis=0)
        own = self.is_led[row, cells] if row in phones else ~theirs
        return bool(power[theirs].sum() > power[own].sum())

    def _turns(self, scores: Scores) -> list[Span]:
        """One that is still open ends with the last frame."""
        turns, start, end, evidence, is_open = [], 0, 0, 0.0, False
        for at, score in enumerate((scores - _FADING).tolist()):
            evidence = max(0.0, evidence + (-score if is_open else score))
            if not evidence:
                start, end = (start, at + 1) if is_open else (at + 1, end)
            elif evidence > (_CLOSES if is_open else _OPENS):
                turns += [(self._edge(scores, start, -1), self._edge(scores, end, 1))] if is_open else []
                start, end, evidence, is_open = at + 1 if is_open else start, at + 1, 0.0, not is_open
        return turns + [(self._edge(scores, start, -1), len(scores))] * is_open

    def _edge(self, scores: Scores, at: int, step: int) -> int:
        """Up to the lull before somebody else is heard."""
        frames = (at + step * np.arange(_MARGINS[1])).clip(0, len(scores) - 1)
        is_anothers = np.cumsum(-scores[frames].clip(max=0)) > _SOMEONE_ELSE
        if not is_anothers.any():
            return int(frames[-1])
        frames = frames[_MARGINS[0] : max(int(is_anothers.argmax()), _MARGINS[0]) + 1]
        return int(frames[np.nan_to_num(self.levels[:, frames]).mean(axis=(0, 2)).argmin()])


def nearness_of(levels: Levels) -> Nearness:
    """The start of a syllable comes straight from the mouth, and the room has not yet spread it."""
    known = np.nan_to_num(levels, nan=-100.0)
    second, top = np.partition(known, -2, axis=0)[-2:]
    before = np.maximum(np.roll(top, 1, axis=0), np.roll(top, 2, axis=0))
    count = np.sum(~np.isnan(levels[:, :, :1]), axis=0)
    weights = ((top - _AUDIBLE[0]) / np.ptp(_AUDIBLE)).clip(0, 1) * ((top - before - _RISE[0]) / np.ptp(_RISE)).clip(
        0, 1
    )
    is_led = (known == top) & (top - second > np.interp(count, *_CLEAR_LEAD)) & (count > 1)
    return Nearness(levels, weights.sum(axis=1), (is_led * weights).sum(axis=2), weights, is_led)
