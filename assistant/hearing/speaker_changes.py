"""Finding where one speaker ends and another begins, by their voices, the gap between them, and their words."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from assistant.audio.samples import RATE, decibels
from assistant.hearing.audio_buffer import AudioBuffer, Dip
from assistant.hearing.common_words import set_of
from assistant.hearing.endpoints import MID_PHRASE_PAUSE, OPENS_MORE, call_in, pause_after
from assistant.hearing.reports import Attention
from assistant.hearing.stretches import AFTER, Stretch, StretchReader
from assistant.hearing.terms import ending_words
from assistant.hearing.voices import ENOUGH, odds_of_one_speaker
from assistant.language.text.words import plain_words, split_words

# In seconds: the shortest dip that may be a change, one that often is, and how much of the next speaker is waited for.
_SHORTEST_GAP, _A_GAP, _HEARD = 0.2, 0.3, 1.0
_LONGEST_WORD = 0.8
# All in nats, for one speaker going on. By the dip's seconds, the decibels across it, and the words on either side.
_BY_LENGTH = ((_SHORTEST_GAP, 0.34, 0.7), (2.0, 0.8, 0.3))
_BY_STEP_IN_LEVEL = ((2.0, 6.0), (1.5, -2.5))
_INSIDE_A_PHRASE, _UNFINISHED, _MID_SENTENCE, _BEFORE_MORE = 4.0, 3.0, 1.5, 3.0
_AFTER_A_SENTENCE, _IN_A_DICTATION, _AFTER_A_REQUEST = -0.5, -1.5, -2.2
_OPENS_A_CLAUSE = set_of("who whose which because although though until unless while")


class Change(NamedTuple):
    gap: Dip
    # What the speaker before it said.
    ended: Stretch


class SpeakerChanges:
    def __init__(self, buffer: AudioBuffer, reader: StretchReader, read_up_to: Callable[[Dip], Stretch]) -> None:
        self._buffer, self._reader, self._read_up_to = buffer, reader, read_up_to
        # One speaker had all the talk up to here.
        self._judged_until = 0.0

    def first(
        self, start: float, end: float, read: Stretch | None, attention: Attention, is_over: bool
    ) -> Change | None:
        """`read` is the latest reading from `start`. If the talk may be over, its last dips can't wait."""
        dips = self._buffer.dips(start, _SHORTEST_GAP)
        if self._buffer.has_one_speaker:
            self._judged_until = max([self._judged_until, *(one.end for one in dips)])
            return None
        is_request = is_over and read is not None and read.is_for_us(attention)
        if is_request and read:
            dips = sorted({*dips, *_sentence_ends(read, dips)})

        @cache
        def by_sound(dip: Dip) -> float:
            earlier = self._buffer.cut(max(start, dip.start - ENOUGH), dip.start + 0.05)
            later = self._buffer.cut(dip.end - 0.05, end)
            by_voice = odds_of_one_speaker(earlier, later)
            if dip.seconds < _SHORTEST_GAP / 2 and min(len(earlier), len(later)) > _HEARD * RATE / 2:
                # Voices that overlap are each partly the other, and their levels tell more.
                step = abs(decibels(earlier) - decibels(later[: int(ENOUGH * RATE)]))
                return by_voice / 2 + float(np.interp(step, *_BY_STEP_IN_LEVEL))
            return by_voice + float(np.interp(dip.seconds, *_BY_LENGTH))

        def odds(dip: Dip) -> float:
            return by_sound(dip) + _by_words_before(dip, read, attention)

        for dip in dips:
            is_new = dip.start > self._judged_until
            is_ripe = is_new and end - dip.end >= _HEARD
            self._judged_until = dip.end if is_ripe else self._judged_until
            # What follows this dip may be two speakers, if a longer one comes soon. That one is judged first.
            is_overshadowed = any(0 < one.start - dip.end < _HEARD and one.seconds > dip.seconds for one in dips)
            is_overshadowed &= dip.seconds > _SHORTEST_GAP / 2
            if (is_ripe or is_request or (is_over and is_new)) and not is_overshadowed and odds(dip) < 0:
                gap = min((one for one in dips if 0 <= dip.start - one.start < 1.5 * _HEARD), key=odds)
                ended = self._read_up_to(gap)
                total = odds(gap) if _covers(read, gap) else by_sound(gap) + _by_words_before(gap, ended, attention)
                may_go_on = total > -_BEFORE_MORE and ended.is_for_us(attention)
                if total < 0 and not (may_go_on and self._opens_more(gap, end, ended, attention)):
                    return Change(gap, ended)
        return None

    def _opens_more(self, gap: Dip, end: float, ended: Stretch, attention: Attention) -> bool:
        opening = plain_words(self._reader.read_quickly(gap.end, min(end, gap.end + _HEARD), attention))
        match = ended.decision.match
        # The "with" of "with advantage" is soft, and may sink into the gap.
        in_endings = ending_words(attention.book, match.intent) if match else frozenset()
        openers = OPENS_MORE | _OPENS_A_CLAUSE if match and match.dictated else OPENS_MORE
        return not (openers.isdisjoint(opening[:1]) and in_endings.isdisjoint(opening[:2]))

    def is_waiting(self, start: float) -> bool:
        """A dip since then may yet turn out to be a change."""
        return any(one.start > self._judged_until for one in self._buffer.dips(start, _A_GAP))

    def has_judged(self, time: float) -> bool:
        """Whether the speaker before that time is known to have gone on."""
        return self._judged_until > time


def _sentence_ends(read: Stretch, dips: list[Dip]) -> list[Dip]:
    """Where two people overlap, no dip parts them."""
    times = [read.time_at(word.start) for word in split_words(read.decision.reading.text)[1:] if word.gap == 2]
    alone = (at for at in times if not any(one.start - _A_GAP < at < one.end + _A_GAP for one in dips))
    return [Dip(at - 0.1, at - 0.05) for at in alone]


def _covers(read: Stretch | None, dip: Dip) -> bool:
    return read is not None and dip.start <= read.end + AFTER / 2


def _by_words_before(dip: Dip, read: Stretch | None, attention: Attention) -> float:
    if read is None or not _covers(read, dip):
        return 0.0
    decision, words = read.decision, split_words(read.decision.reading.text)
    before = tuple(word.text for word in words if read.time_at(word.start) < (dip.start + dip.end) / 2 - 0.04)
    call = call_in(before, attention)
    is_phrase = decision.match is not None and decision.match.end <= len(before)
    if call == 0 and not is_phrase and len(before) <= len(plain_words(attention.arming.wake_word)) + 1:
        return _INSIDE_A_PHRASE
    if (match := decision.match) and match.start < len(before) < (match.dictated_from or match.end):
        return _INSIDE_A_PHRASE
    if len(before) == len(words) and 0 < read.end - dip.end < _LONGEST_WORD:
        return _INSIDE_A_PHRASE  # What follows has been read, so it is the last word, timed early, or no word.
    if len(before) == len(words):
        if is_phrase and decision.match and "faces" in decision.match.slots:
            return _INSIDE_A_PHRASE  # Real dice are read one by one, and one word shows little of a voice.
        if not words or pause_after(decision, read.readings.free[0], attention) == MID_PHRASE_PAUSE:
            return _UNFINISHED * bool(words)
        if decision.reading.sureness and decision.reading.text[-1].isalpha() and not read.is_for_us(attention):
            return _MID_SENTENCE
    elif words[len(before)].gap < 2 and (decision.reading.sureness or dip.seconds < _A_GAP):  # Vosk has no stops.
        return _MID_SENTENCE / (1 + words[len(before)].gap)
    # In noise a dip is as often a few words that have sunk into it.
    if read.is_noisy or not (is_phrase or call is not None):
        return _AFTER_A_SENTENCE
    return _IN_A_DICTATION if decision.match and decision.match.dictated else _AFTER_A_REQUEST
