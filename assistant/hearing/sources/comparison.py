"""The last seconds of all the microphones side by side: whose turn each moment is, and who spoke a line."""

import math
from collections import defaultdict

import numpy as np

from assistant.hearing.sources.levels import COMPARED_FRAMES, FRAMES_A_SECOND, TICKS_A_FRAME, above_the_room
from assistant.hearing.sources.nearness import Span, nearness_of
from assistant.hearing.sources.sound import LAPTOP
from assistant.hearing.sources.source import Source
from assistant.language.text.utterance import Utterance

Turn = tuple[float, float]
# In seconds: how often a clock is checked while it is new or unknown, and after.
_ALIGNED_EVERY, _NEW_FOR = (0.2, 1.5), 4.0
# Turns further back than this stay as they were given, or a line might be read a second time.
_SETTLED_AFTER = 2.5
# In decibels. A microphone whose level moves less than this is muted or dead.
_LIFELESS = 0.5


def align(sources: list[Source]) -> None:
    """With the laptop, unless that hears nothing."""
    due = [one for one in sources[1:] if _is_due(one)]
    alive = (one for one in sources if np.nanstd(one.levels_until(one.last_tick)) > _LIFELESS)
    if reference := next(alive, None) if due else None:
        for source in due:
            source.align_with(reference)


def _is_due(source: Source) -> bool:
    is_known = source.is_aligned and source.heard_at - source.first_heard > _NEW_FOR
    return not source.is_held and source.heard_at - source.checked_at >= _ALIGNED_EVERY[is_known]


class Comparison:
    def __init__(self, sources: list[Source], is_over: bool) -> None:
        """It goes as far as all of them have heard, and a turn that is open there goes on."""
        # One that is held to talk has heard too little of the room to be compared, and its owner has said who speaks.
        self._held = [one for one in sources if one.is_held]
        self._sources = [one for one in sources if not one.is_held]
        self._phones = [row for row, one in enumerate(self._sources) if one.seat != LAPTOP]
        end = (max if is_over else min)((one.last_tick for one in self._sources), default=0)
        self._end = end - end % TICKS_A_FRAME
        levels = [one.levels_until(self._end) for one in self._sources]
        self._nearness = nearness_of(above_the_room(np.array(levels))) if levels[1:] else None

    def _time(self, frame: int) -> float:
        return (self._end / TICKS_A_FRAME - COMPARED_FRAMES + frame) / FRAMES_A_SECOND

    def _span(self, heard: Utterance) -> Span:
        start, end = (round(((time or 0) - self._time(0)) * FRAMES_A_SECOND) for time in (heard.started, heard.ended))
        return max(start, 0), max(end, 0)

    def turns(self, dealt_with: list[Turn]) -> dict[Source, list[Turn]]:
        given: dict[Source, list[Turn]] = {one: [(one.first_heard, math.inf)] for one in self._held}
        barred = [*dealt_with, *(turn for turns in given.values() for turn in turns)]
        if (nearness := self._nearness) is None:
            return given | {one: _without([(-math.inf, math.inf)], barred) for one in self._sources}

        def in_seconds(spans: list[Span]) -> list[Turn]:
            return [(self._time(start), self._time(end) if end < COMPARED_FRAMES else math.inf) for start, end in spans]

        at_phones = {row: nearness.turns_at(row, self._phones) for row in self._phones}
        turns = defaultdict(list, {self._sources[row]: in_seconds(spans) for row, spans in at_phones.items()})
        for span in nearness.turns_at_none(self._phones, [span for spans in at_phones.values() for span in spans]):
            turns[self._sources[nearness.best_for(span)]] += _without(in_seconds([span]), barred)
        settled = self._time(COMPARED_FRAMES) - _SETTLED_AFTER
        for source in self._sources:
            kept = _without(source.turns, [(-math.inf, self._time(0)), (settled, math.inf), *barred])
            given[source] = _joined([*kept, *_without(turns[source], [(-math.inf, settled)])])
        return given

    def is_drowned(self, source: Source, heard: Utterance) -> bool:
        if self._nearness is None or source not in self._sources:
            return False
        return self._nearness.is_drowned(self._sources.index(source), self._phones, self._span(heard))

    def speaker_of(self, source: Source, heard: Utterance) -> str:
        """The phone's owner if they were at it, and else whoever the voice was taken for."""
        is_at_it = source.is_held or self._sources == [source]
        if self._nearness and source in self._sources:
            is_at_it = self._nearness.is_owners(self._sources.index(source), self._phones, self._span(heard))
        return source.seat if is_at_it and source.seat != LAPTOP else heard.speaker


def _joined(turns: list[Turn]) -> list[Turn]:
    joined: list[Turn] = []
    for start, end in sorted(turns):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _without(turns: list[Turn], barred: list[Turn]) -> list[Turn]:
    for first, last in barred:
        pieces = (piece for start, end in turns for piece in ((start, min(end, first)), (max(start, last), end)))
        turns = [(start, end) for start, end in pieces if start < end]
    return turns
