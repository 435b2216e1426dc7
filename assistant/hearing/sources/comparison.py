"""The last seconds of all the microphones side by side: whose turn each moment is, and who spoke a line."""

import math
from collections import defaultdict

import numpy as np

from assistant.hearing.sources.handling import handled
from assistant.hearing.sources.levels import COMPARED_FRAMES, FRAMES_A_SECOND, TICKS_A_FRAME, above_the_room
from assistant.hearing.sources.nearness import Nearness, Span, nearness_of
from assistant.hearing.sources.sound import LAPTOP
from assistant.hearing.sources.source import Source
from assistant.hearing.sources.turns import Turn, joined, overlap, without
from assistant.language.text.utterance import Utterance

# In seconds: how often a clock is checked while it is new or unknown, and after.
_ALIGNED_EVERY, _NEW_FOR = (0.2, 1.5), 4.0
# Turns further back than this stay as they were given, or a line might be read a second time.
_SETTLED_AFTER = 2.5
# So short a line, inside an owner's turn and from nobody's phone, is a piece of that turn.
_A_SCRAP, _CUT_OFF_WITHIN = 1.0, 0.05
_MOSTLY = 0.7
# In decibels. A microphone whose level moves less than this is muted or dead.
_LIFELESS = 0.5
_AN_OWNERS_LEAD = 3.0
_MOST_BESIDE = 4
# In frames.
_MUCH_NOISE = FRAMES_A_SECOND // 2


def align(sources: list[Source]) -> None:
    """With the laptop, unless that hears nothing."""
    due = [one for one in sources[1:] if _is_due(one)]
    alive = (one for one in sources if np.nanstd(one.levels_until(one.last_tick)) > _LIFELESS)
    if reference := next(alive, None) if due else None:
        for source in due:
            source.align_with(reference)


def _is_in_step(*sources: Source) -> bool:
    return all(one.is_aligned or one.seat == LAPTOP for one in sources)


def _is_due(source: Source) -> bool:
    is_known = source.is_aligned and source.heard_at - source.first_heard > _NEW_FOR
    return source.heard_at - source.checked_at >= _ALIGNED_EVERY[is_known]


class Comparison:
    def __init__(self, sources: list[Source], is_over: bool) -> None:
        """It goes as far as all of them have heard, and a turn that is open there goes on."""
        self._held = [one for one in sources if one.is_just_pressed]
        self._sources = [one for one in sources if not one.is_just_pressed]
        phones = [row for row, one in enumerate(self._sources) if one.seat != LAPTOP]
        end = (max if is_over else min)((one.last_tick for one in self._sources), default=0)
        self._end = end - end % TICKS_A_FRAME
        self._levels = np.array([one.levels_until(self._end) for one in self._sources])
        self._nearness = self._compared(phones) if self._sources[1:] else None

    def _compared(self, phones: list[int]) -> Nearness:
        """A phone's own noise is left out, since it would outdo every speaker and mislead the gains."""
        above = above_the_room(self._levels)
        is_handled = handled(above, phones)
        if is_handled.any():
            # Noise also keeps a clock from being found, and a phone that is out of step leads in anybody's words.
            is_adrift = np.array([not _is_in_step(one) for one in self._sources])
            is_handled[is_adrift & (is_handled.sum(axis=1) > _MUCH_NOISE)] = True
            self._levels[is_handled] = np.nan
            above = above_the_room(self._levels)
        return nearness_of(above, phones, is_handled)

    def _time(self, frame: int) -> float:
        return (self._end / TICKS_A_FRAME - COMPARED_FRAMES + frame) / FRAMES_A_SECOND

    def _span(self, *times: float | None) -> Span:
        frames = (((time or 0) - self._time(0)) * FRAMES_A_SECOND for time in times)
        start, end = (round(min(max(one, 0), COMPARED_FRAMES)) for one in frames)
        return start, end

    def turns(self, dealt_with: list[Turn], told_until: float) -> dict[Source, list[Turn]]:
        """The laptop gets no new turn before the end of the last line that a phone has told."""
        given: dict[Source, list[Turn]] = {one: [(one.first_heard, math.inf)] for one in self._held}
        barred = [*dealt_with, *(turn for turns in given.values() for turn in turns)]
        if (nearness := self._nearness) is None:
            return given | {one: without([(-math.inf, math.inf)], barred) for one in self._sources}

        def in_seconds(spans: list[Span]) -> list[Turn]:
            return [(self._time(start), self._time(end) if end < COMPARED_FRAMES else math.inf) for start, end in spans]

        at_phones = {row: nearness.turns_at(row) for row in nearness.phones}
        turns = defaultdict(list, {self._sources[row]: in_seconds(spans) for row, spans in at_phones.items()})
        for row, span in nearness.turns_at_none(at_phones):
            turns[self._sources[row]] += without(in_seconds([span]), barred)
        for source in self._sources:
            settled = self._time(COMPARED_FRAMES) - _SETTLED_AFTER
            settled = max(settled, told_until) if source.seat == LAPTOP else settled
            kept = without(source.turns, [(-math.inf, self._time(0)), (settled, math.inf), *barred])
            given[source] = joined([*kept, *without(turns[source], [(-math.inf, settled)])])
        return given

    def beside(self, source: Source, start: float, end: float) -> dict[Source, np.float32]:
        """The others that heard most in that time, each with what its sound is multiplied by to match this one's."""
        if self._nearness is None or source not in self._sources:
            return {}
        gains = np.nan_to_num(self._levels - self._nearness.levels).sum(axis=(1, 2))
        gains /= (~np.isnan(self._levels)).sum(axis=(1, 2)).clip(1)
        own, frames = self._sources.index(source), slice(*self._span(start, end))
        leads = self._nearness.leads[:, frames].sum(axis=1)
        rows = [row for row in np.argsort(-leads).tolist() if row != own and _is_in_step(self._sources[row], source)]
        rows = [row for row in rows if not self._nearness.is_handled[row, frames].any()]
        if source.seat == LAPTOP:
            # Its speaker leads nowhere, so they are whatever the owners who talk over them do not lead in.
            rows = [
                row
                for row in rows
                if any(overlap(one, (start, end)) > _A_SCRAP / 2 for one in self._sources[row].turns)
            ]
            gains[own] -= _AN_OWNERS_LEAD
        return {self._sources[row]: np.float32(10 ** ((gains[own] - gains[row]) / 20)) for row in rows[:_MOST_BESIDE]}

    def is_drowned(self, source: Source, heard: Utterance) -> bool:
        if self._nearness is None or source not in self._sources:
            return False
        start, end = heard.started or 0, heard.ended or 0
        if (
            end - start < _A_SCRAP
            and self._is_in_anothers(source, start, end)
            and not self.is_owners(source, start, end)
        ):
            return True
        return self._nearness.is_drowned(self._sources.index(source), self._span(start, end))

    def is_covered(self, source: Source, heard: Utterance) -> bool:
        """An owner's voice lay over most of it, or took its end."""
        start, end = heard.started or 0, heard.ended or 0
        is_cut_off = any(abs(last - end) < _CUT_OFF_WITHIN for _, last in source.turns)
        return is_cut_off or self._is_in_anothers(source, start, end)

    def _is_in_anothers(self, source: Source, start: float, end: float) -> bool:
        others = (turn for one in self._sources if one.seat not in (LAPTOP, source.seat) for turn in one.turns)
        return any(overlap(one, (start, end)) > _MOSTLY * (end - start) for one in others)

    def is_owners(self, source: Source, start: float | None, end: float | None) -> bool:
        if source.seat == LAPTOP or self._nearness is None or source not in self._sources:
            return source.seat != LAPTOP
        turn = max(source.turns, key=lambda one: overlap(one, (start or 0, end or 0)), default=(start, end))
        return self._nearness.is_owners(self._sources.index(source), self._span(start, end), self._span(*turn))
