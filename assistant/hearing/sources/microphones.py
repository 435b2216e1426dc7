"""The laptop's microphone and the players' phones, heard as one: each turn is read from the nearest."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rapidfuzz import fuzz

from assistant.audio.samples import RATE
from assistant.hearing.listener import Listener, Report
from assistant.hearing.own_voice import Played
from assistant.hearing.reports import Attention, Cue, shifted
from assistant.hearing.sources.comparison import Comparison, align
from assistant.hearing.sources.focus import Focused, focused
from assistant.hearing.sources.sound import LAPTOP, Sound
from assistant.hearing.sources.source import Source
from assistant.hearing.sources.turns import Turn
from assistant.language.text.sounds import sound_of
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words

# In seconds.
_GONE_AFTER, _COMPARED_EVERY = 0.6, 0.075
_NOISE_BEFORE = 1.0
# In decibels.
_MOST_GAINED = 6.0
_SAME_WORDS = 70


class Microphones:
    """Feed it sound, and it yields reports on the shared clock. After each, give it the game's new attention."""

    def __init__(self, new_listener: Callable[[Attention], Listener], attention: Attention) -> None:
        self._new_listener, self.attention = new_listener, attention
        self._laptop, self._phones = self._new_source(LAPTOP), dict[str, Source]()
        # How many seconds of sound are waiting for it. Whoever feeds it live keeps this up to date.
        self.behind = 0.0
        self._comparison: Comparison | None = None
        self._compared_at = -math.inf
        # The turns that a phone had dealt with when it left.
        self._dealt_with: deque[Turn] = deque(maxlen=20)
        self._told: deque[tuple[str, Utterance]] = deque(maxlen=8)

    def _new_source(self, seat: str, is_held: bool = False) -> Source:
        source = Source(self._new_listener(self.attention), seat, is_held)
        source.listener.buffer.cleaned = partial(self._cleaned, source)
        return source

    @property
    def laptop(self) -> Listener:
        return self._laptop.listener

    @property
    def _sources(self) -> list[Source]:
        return [self._laptop, *self._phones.values()]

    @property
    def now(self) -> float:
        return max(one.listener.buffer.now + one.offset for one in self._sources)

    def attend(self, attention: Attention) -> None:
        self.attention = attention
        for source in self._sources:
            source.listener.attend(attention)

    def undecided_since(self) -> float:
        """The earliest time at which a phrase that has not been reported may have begun."""
        return min(one.listener.undecided_since() + one.offset for one in self._live() or self._sources)

    def _live(self) -> list[Source]:
        latest = max(one.heard_at for one in self._sources)
        return [one for one in self._sources if one.meter.ticks and latest - one.heard_at <= _GONE_AFTER]

    def feed(self, sound: Sound) -> Iterator[Report]:
        for phone in list(self._phones.values()):
            has_changed = phone.seat == sound.seat and phone.is_held != sound.is_held
            if has_changed or sound.at - phone.heard_at > _GONE_AFTER:
                yield from self._let_go(phone)
        if sound.seat != LAPTOP and sound.seat not in self._phones:
            self._phones[sound.seat] = self._new_source(sound.seat, sound.is_held)
            self._compared_at = -math.inf
        source = self._phones.get(sound.seat, self._laptop)
        source.note(sound)
        if sound.at - self._compared_at >= _COMPARED_EVERY:
            self._compared_at = sound.at
            self._compare()
        source.listener.behind = self.behind
        if source is not self._laptop:
            self._tell_of_own_voice(source)
        yield from self._passed_on(source, source.listener.feed(sound.samples))

    def finish(self) -> Iterator[Report]:
        """The input has ended, which is a pause too."""
        self._compare(is_over=True)
        for source in sorted(self._sources, key=lambda one: one.listener.undecided_since() + one.shift):
            yield from self._passed_on(source, source.listener.finish())

    def _let_go(self, phone: Source) -> Iterator[Report]:
        """A button that is let go ends the line. Otherwise it may be cut short, so the laptop takes it over."""
        if phone.is_held:
            yield from self._passed_on(phone, phone.listener.finish())
        done = phone.heard_at if phone.is_held else phone.listener.done_until + phone.shift
        self._dealt_with += [(start, min(end, done)) for start, end in phone.turns if start < done]
        self._laptop.turns += [(max(start, done), end) for start, end in phone.turns if end > done]
        del self._phones[phone.seat]
        self._compared_at = -math.inf

    def _compare(self, is_over: bool = False) -> None:
        is_shared = self._phones or any(
            end > self.laptop.done_until + self._laptop.shift for _, end in self._dealt_with
        )
        if not is_shared:
            if self._comparison:
                self._comparison = None
                self._laptop.give(None)
            return
        align(live := self._live())
        self._comparison = Comparison(live, is_over)
        told_until = max((one.ended or 0 for seat, one in self._told if seat == one.speaker != LAPTOP), default=0)
        turns = self._comparison.turns(list(self._dealt_with), told_until)
        for source in self._sources:
            source.give(turns.get(source, []))
            if source.seat != LAPTOP and source.listener.buffer.turns:
                since = source.listener.undecided_since() + source.shift
                source.listener.buffer.has_one_speaker = self._comparison.is_owners(source, since, source.turns[-1][1])

    def _cleaned(self, source: Source, start: float, end: float) -> Focused:
        buffer, first = source.listener.buffer, round(max(start - _NOISE_BEFORE, 0), 2)
        span = first + source.shift, min(end, buffer.now) + source.shift
        gains = self._comparison.beside(source, start + source.shift, span[1]) if self._comparison else {}
        # The laptop's sound has lost the assistant's voice, and the phones' has not.
        if self.laptop.played.during(*(one - self._laptop.shift for one in span)):
            gains = {one: gain for one, gain in gains.items() if LAPTOP not in (one.seat, source.seat)}
        if not gains:
            return Focused(buffer.cut(start, end))
        samples, gain = focused(buffer.cut(first, end), [one.cut(*span) * gain for one, gain in gains.items()])
        return Focused(samples[round((round(max(start, 0), 2) - first) * RATE) :], min(gain, _MOST_GAINED))

    def _tell_of_own_voice(self, phone: Source) -> None:
        """What the speaker played is noted on the laptop's clock."""
        ahead, played = self._laptop.shift - phone.shift, phone.listener.played
        if phone.listener.buffer.turns:
            played.clear()
            played.extend(Played(one.text, one.start + ahead, one.end + ahead) for one in self.laptop.played)

    def _passed_on(self, source: Source, reports: Iterator[Report]) -> Iterator[Report]:
        for report in reports:
            if self._comparison is None:
                yield shifted(report, source.offset)
                continue
            report = shifted(report, source.shift)
            heard = report.so_far if isinstance(report, Cue) else report
            if self._comparison.is_drowned(source, heard):
                continue
            # A phone may be lent. A voice that is only unlike its owner's is more often noise.
            is_lent = source.seat in heard.unlike and bool(heard.speaker)
            if not is_lent and self._comparison.is_owners(source, heard.started, heard.ended):
                heard = replace(heard, speaker=source.seat)
            elif self._comparison.is_covered(source, heard):
                heard = replace(heard, doubtful=True)
            if self._was_told(source, heard):
                continue
            if not isinstance(report, Cue):
                self._told.append((source.seat, heard))
            yield Cue(heard) if isinstance(report, Cue) else heard

    def _was_told(self, source: Source, heard: Utterance) -> bool:
        """Another microphone got the same words at the same time, and they weren't two owners in chorus."""

        def is_the_same(seat: str, other: Utterance) -> bool:
            assert heard.started is not None and other.started is not None and heard.ended and other.ended
            shared = min(heard.ended, other.ended) - max(heard.started, other.started)
            is_chorus = LAPTOP not in (seat, source.seat) and (seat, source.seat) == (other.speaker, heard.speaker)
            is_clearer = other.doubtful and not heard.doubtful and heard.speaker == source.seat != LAPTOP
            if seat == source.seat or is_chorus or is_clearer or shared < (heard.ended - heard.started) / 2:
                return False
            sounds = (sound_of(plain_words(one.text)) for one in (heard, other))
            return fuzz.partial_ratio(*sounds) >= _SAME_WORDS

        return any(is_the_same(*one) for one in self._told)
