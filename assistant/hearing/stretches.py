"""Reading a stretch of speech, if it is worth the work, and deciding what it said."""

from dataclasses import dataclass, field, replace

from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.decision import Decision, decide
from assistant.hearing.endpoints import (
    LONGEST_ANSWER,
    LONGEST_DICTATION,
    LONGEST_REREAD,
    call_in,
    may_be_answer,
    wants_text,
)
from assistant.hearing.readings import Proposed, Reader, Readings
from assistant.hearing.reports import Attention
from assistant.hearing.voiceprints import VoiceReader
from assistant.hearing.vosk.proposer import Proposal, Proposer
from assistant.language.grammar.matcher import Match
from assistant.language.text.words import plain_words

# In seconds. A clip is cut tightly, because other people's talk at its start makes Parakeet skip the rest.
BEFORE, AFTER = 0.14, 0.2
_SECOND_TRY_WITHIN = 12.0
# In decibels above the room. Below the first is the next table's talk; below the second, words begin to sink into it.
_MURMUR, _NOISY = 8.5, 14.5
_UNREAD = Readings()
_UNDECIDED = Decision(_UNREAD.free[0])


@dataclass(frozen=True)
class Stretch:
    start: float
    end: float
    # It is all of an utterance, and was not cut out of longer talk.
    is_whole: bool
    proposal: Proposal
    is_second_look: bool = False
    # Its phrases were searched for, and not only its best free reading.
    is_careful: bool = False
    # In decibels above the room's noise.
    clarity: float = 0.0
    # What Vosk's grammar of the answers made of it.
    answer: Match | None = None
    readings: Readings = _UNREAD
    decision: Decision = _UNDECIDED
    # Its voice is judged only once it is handed on, and only if any are known.
    voice_reader: VoiceReader | None = field(default=None, compare=False)

    @property
    def proposed(self) -> Proposed:
        phrases = tuple(one for one in (self.answer, self.proposal.match) if one)
        return Proposed(phrases, self.proposal.called_at is not None)

    @property
    def is_clear(self) -> bool:
        return self.clarity >= _MURMUR

    @property
    def is_noisy(self) -> bool:
        return self.clarity < _NOISY

    @property
    def is_long(self) -> bool:
        """It is too long to read again from its start, and holds no phrase that may go on."""
        return self.end - self.start > LONGEST_REREAD and not self.decision.match

    def is_for_us(self, attention: Attention) -> bool:
        return bool(self.decision.match) or call_in(plain_words(self.decision.reading.text), attention) is not None

    def has_words_of(self, other: "Stretch") -> bool:
        return plain_words(self.decision.reading.text) == plain_words(other.decision.reading.text)

    def time_at(self, place: int) -> float:
        """When the decision's text reaches a place."""
        return self.start - BEFORE + self.decision.reading.time_at(place)


class StretchReader:
    def __init__(self, buffer: AudioBuffer, proposer: Proposer | None, reader: Reader) -> None:
        self._buffer, self._proposer, self._reader = buffer, proposer, reader
        self._near_miss: tuple[Match, float] | None = None

    def read(self, stretch: Stretch, attention: Attention, skips_story: bool) -> Stretch:
        stretch = replace(
            stretch, clarity=self._buffer.clarity(stretch.start, stretch.end), voice_reader=self._reader.voices
        )
        start, end, is_clear = stretch.start, stretch.end, stretch.is_clear
        may_answer = is_clear and stretch.is_whole and may_be_answer(end - start, attention)
        answer = self._proposer.answer_in(start, end) if self._proposer and may_answer else None
        stretch = replace(stretch, answer=answer)
        is_for_us = stretch.is_second_look or stretch.proposal.is_promising
        is_for_us |= may_answer or (is_clear and wants_text(attention))
        if is_for_us or (is_clear and self._is_worth_reading(stretch, attention, skips_story)):
            clip, gain = self._buffer.cleaned(max(start - BEFORE, end - LONGEST_DICTATION), end + AFTER)
            with_care = is_for_us or stretch.proposal.has_term or end - start < LONGEST_ANSWER or self._proposer is None
            readings = self._reader.read(clip, attention, stretch.proposed, with_care)
            stretch = replace(stretch, readings=readings, is_careful=with_care, clarity=stretch.clarity + gain)
        return self.decided(stretch, attention)

    def read_quickly(self, start: float, end: float, attention: Attention) -> str:
        if not self._reader.is_fluent:
            return ""
        return self._reader.read(self._buffer.cut(start - BEFORE, end), attention, Proposed(), False).free[0].text

    def _is_worth_reading(self, story: Stretch, attention: Attention, skips_story: bool) -> bool:
        """For talk in which Vosk has found no phrase and no call."""
        if self._proposer is None:
            return not skips_story or story.end - story.start < LONGEST_ANSWER
        if attention.wants_story:
            return not skips_story
        # Even a poor reading shows whether that was a screen reader, saying our question.
        is_useful = self._reader.is_fluent or bool(attention.own_lines and attention.arming.bare)
        return is_useful and not skips_story

    def decided(self, stretch: Stretch, attention: Attention) -> Stretch:
        first_try, at = self._near_miss or (None, 0.0)
        first_try = first_try if stretch.start - at < _SECOND_TRY_WITHIN else None
        tolerance = self._reader.tolerance
        return replace(
            stretch,
            decision=decide(stretch.readings, tolerance, attention, stretch.is_whole, stretch.proposed, first_try),
        )

    def remember(self, stretch: Stretch) -> None:
        """A player who gets no tone says the phrase again."""
        decision = stretch.decision
        if decision.match or decision.near_miss:
            self._near_miss = (decision.near_miss, stretch.end) if decision.near_miss else None
