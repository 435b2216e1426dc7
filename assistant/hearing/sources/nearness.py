"""Which microphone each speaker is at, from where each syllable starts loudest. Times are frames."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.sources.handling import Frames
from assistant.hearing.sources.levels import Levels

Span = tuple[int, int]
Scores = NDArray[np.float32]
# In decibels above the room: speech counts from the first, and fully from the second.
_AUDIBLE = (7.0, 17.0)
# The same, for its rise in the last two frames.
_RISE = (1.0, 7.0)
# The lead over all other microphones that echoes seldom give, by how many microphones there are.
_CLEAR_LEAD = ((2, 3, 4, 5, 9), (4.0, 3.2, 2.6, 2.6, 1.5))
# Shares of the speech that a phone leads in. An owner alone gets three quarters, and any other seat about a tenth.
_BY_CHANCE, _MAY_BE_OWNERS, _OWNERS, _SURELY_OWNERS = 0.22, 0.36, 0.44, 0.52
# If all the phones together lead in less than this, somebody with none is speaking.
_AT_NO_PHONE = 0.56
# While an owner speaks, no other phone leads by chance, so a smaller share shows that two are speaking at once.
_AN_OWNER, _BESIDE_AN_OWNER, _AROUND = (0.2, 0.4), ((2, 3, 5), (0.16, 0.13, 0.07)), np.hanning(41)
# In cells, each a band for a frame: the evidence that opens a turn and that closes it, and what time takes away.
_OPENS, _CLOSES, _FADING, _SOMEONE_ELSE = 2.2, 4.5, 0.1, 1.3
# Somebody with no phone has no lead to show through an owner's remark, and must outlast it.
_CLOSES_AT_NO_PHONE = 16.0
# A turn reaches over soft sounds at either end, by at least and at most so many frames.
_MARGINS = (6, 30)
_MUCH_NEARER = 3.0
# How many times as much of other voices can be taken out of a phone's sound.
_DROWNED_AT = 3
# In cells. Less than a word beside a turn is only its edge.
_A_WORD, _A_SYLLABLE = 8.0, 0.5
_NOBODYS = -1
# For each cell that an owner leads in, they have about this much that nobody leads in.
_UNLED = 0.3


@dataclass(frozen=True)
class Nearness:
    """Row 0 is the laptop's, unless every row is a phone's."""

    levels: Levels
    phones: list[int]
    # By frame: how much speech starts in it, and how much of that each microphone clearly leads in.
    speech: Scores
    leads: Scores
    # The same by band.
    weights: Levels
    is_led: NDArray[np.bool_]
    # When a phone heard only its own noise.
    is_handled: Frames

    def turns_at(self, row: int) -> list[Span]:
        """Those of a phone's owner."""
        if (self.leads[row] - _FADING).clip(0).sum() < _OPENS:
            return []
        led, speech = (np.convolve(one, _AROUND, "same") for one in (self._led, self.speech))
        by_chance = np.interp(
            led / (speech + 1), _AN_OWNER, (_BY_CHANCE, np.interp(len(self.levels), *_BESIDE_AN_OWNER))
        )
        turns = self._turns(self.leads[row] - self._speech_for(row) * by_chance, _CLOSES)
        turns = [(self._past_others(row, *one), one[1]) for one in turns]
        return [one for one in turns if self._share(row, one) > _MAY_BE_OWNERS]

    def turns_at_none(self, at_phones: dict[int, list[Span]]) -> list[tuple[int, Span]]:
        """What the owners' turns leave, and where somebody with no phone speaks over one; each with its nearest row."""
        scores, rows = _AT_NO_PHONE * self.speech - self._led, np.zeros(len(self.speech), int)
        taken = [(row, turn) for row, turns in at_phones.items() for turn in turns]
        for row, turn in taken:
            rows[slice(*turn)] = _NOBODYS
            # A knock in the midst of an owner's words is no sign of a second speaker.
            spoken = turn[0] + np.flatnonzero(self.leads[row, slice(*turn)])
            scores[spoken[0] : spoken[-1]] *= ~self.is_handled[row, spoken[0] : spoken[-1]]
        for turn in self._turns(scores, _CLOSES_AT_NO_PHONE):
            if scores[slice(*turn)].sum() > _A_WORD:
                rows[slice(*turn)] = self._nearest(turn)
        runs = pairwise(np.flatnonzero(np.diff(rows, prepend=_NOBODYS, append=_NOBODYS)).tolist())
        worth = (one for one in runs if not taken or self.speech[slice(*one)].sum() > _A_WORD)
        return [(int(rows[start]), (start, end)) for start, end in worth if rows[start] != _NOBODYS]

    def _past_others(self, row: int, start: int, end: int) -> int:
        """The last word of the turn before may hold steady, and then has no start to tell whose it is."""
        first = start + int(np.argmax(self.leads[row, start:end] > _A_SYLLABLE))
        levels = np.nan_to_num(self.levels[:, start:first]).mean(axis=2)
        is_softer = (levels[row] < levels.max(axis=0) - 1) & ~self.is_handled[row, start:first]
        theirs = np.flatnonzero((levels.max(axis=0) > _AUDIBLE[0]) & is_softer)
        return min(start + int(theirs[-1]), first - _MARGINS[0]) if len(theirs) > _MARGINS[0] else start

    @cached_property
    def _led(self) -> Scores:
        return np.asarray(self.leads[self.phones].sum(axis=0))

    def _speech_for(self, row: int) -> Scores:
        """What nobody leads in may be this phone's owner's, while its noise hides them."""
        return np.where(self.is_handled[row], self._led, self.speech)

    def _nearest(self, turn: Span) -> int:
        """The first, unless another is much nearer."""
        cells = slice(*turn)
        levels = np.nansum(self.levels[:, cells] * self.weights[cells], axis=(1, 2)) / self.speech[cells].sum()
        return int(levels.argmax()) if levels.max() > levels[0] + _MUCH_NEARER else 0

    def _share(self, row: int, span: Span) -> float:
        """Of the speech that is no other owner's."""
        own, led, speech = (one[slice(*span)].sum() for one in (self.leads[row], self._led, self._speech_for(row)))
        return float(own / (own + max(speech - led - _UNLED * (led - own), (speech - led) / 3) + 1e-6))

    def is_owners(self, row: int, span: Span, turn: Span) -> bool:
        """Somebody in the next seat may be nearest to this phone too, but by less. A turn's end is often soft."""
        share = self._share(row, span)
        return share > _OWNERS or (share > _BY_CHANCE and self._share(row, turn) > _SURELY_OWNERS)

    def is_drowned(self, row: int, span: Span) -> bool:
        """This microphone got more of somebody at another phone than of its own speaker."""
        cells = slice(*span)
        power = np.nan_to_num(10 ** (self.levels[row, cells] / 10)) * self.weights[cells]
        others = [one for one in self.phones if one != row]
        if others:
            # While noise hides the likeliest of them, their words look like anybody's.
            power[self.is_handled[max(others, key=lambda one: self.leads[one, cells].sum()), cells]] = 0
        theirs = self.is_led[others, cells].any(axis=0)
        own = self.is_led[row, cells] if row in self.phones else ~theirs
        return bool(power[theirs].sum() > power[own].sum() * (_DROWNED_AT if row in self.phones else 1))

    def _turns(self, scores: Scores, closes: float) -> list[Span]:
        """One that is still open ends with the last frame."""
        turns, start, end, evidence, is_open = [], 0, 0, 0.0, False
        for at, score in enumerate((scores - _FADING).tolist()):
            evidence = max(0.0, evidence + (-score if is_open else score))
            if not evidence:
                start, end = (start, at + 1) if is_open else (at + 1, end)
            elif evidence > (closes if is_open else _OPENS):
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


def nearness_of(levels: Levels, phones: list[int], is_handled: Frames) -> Nearness:
    """The start of a syllable comes straight from the mouth, and the room has not yet spread it."""
    known = np.nan_to_num(levels, nan=-100.0)
    top = known.max(axis=0)
    rise = top - np.maximum(np.roll(top, 1, axis=0), np.roll(top, 2, axis=0))
    weights = ((top - _AUDIBLE[0]) / np.ptp(_AUDIBLE)).clip(0, 1) * ((rise - _RISE[0]) / np.ptp(_RISE)).clip(0, 1)
    # With the next frame, or a clock that is a tick ahead would lead on every steep rise.
    power = np.exp(known * np.float32(np.log(10) / 10))
    power[:, :-1] += power[:, 1:].copy()
    is_first = power == (first := power.max(axis=0))
    second = np.where(is_first, 0, power).max(axis=0)
    count = np.sum(~np.isnan(levels[:, :, :1]), axis=0)
    is_led = is_first & (first > second * 10 ** (np.interp(count, *_CLEAR_LEAD) / 10)) & (count > 1) & (second > 0)
    return Nearness(levels, phones, weights.sum(axis=1), (is_led * weights).sum(axis=2), weights, is_led, is_handled)
