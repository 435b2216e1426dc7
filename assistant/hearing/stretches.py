"""Reading a stretch of speech, if it is worth the work, and deciding what it said."""

from dataclasses import dataclass, replace

from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.decision import Decision, decide
from assistant.hearing.endpoints import LONGEST_ANSWER, LONGEST_DICTATION, may_be_answer, wants_text
from assistant.hearing.proposer import Proposal, Proposer
from assistant.hearing.readings import Proposed, Reader, Readings
from assistant.hearing.reports import Attention
from assistant.language.grammar.matcher import Match
from assistant.language.text.words import plain_words

# In seconds. A clip is cut tightly, because other people's talk at its start makes Parakeet skip the rest.
BEFORE, AFTER = 0.12, 0.16
_SECOND_TRY_WITHIN = 12.0
# Talk that never stops would take a third of a core. So over any half minute, story is read for this share of the time.
_SHARE_READ, _MOST_OWED = 0.5, 30.0
# In decibels above the room: less is the next table's talk.
_MURMUR = 8.5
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
    # It stands well above the room's noise.
    is_clear: bool = False
    # What Vosk's grammar of the answers made of it.
    answer: Match | None = None
    readings: Readings = _UNREAD
    decision: Decision = _UNDECIDED

    @property
    def proposed(self) -> Proposed:
        phrases = tuple(one for one in (self.answer, self.proposal.match) if one)
        return Proposed(phrases, self.proposal.called_at is not None)

    def has_words_of(self, other: "Stretch") -> bool:
        return plain_words(self.decision.reading.text) == plain_words(other.decision.reading.text)

    def time_at(self, place: int) -> float:
        """When the decision's text reaches a place."""
        return self.start - BEFORE + self.decision.reading.time_at(place)


class StretchReader:
    def __init__(self, buffer: AudioBuffer, proposer: Proposer | None, reader: Reader) -> None:
        self._buffer, self._proposer, self._reader = buffer, proposer, reader
        self._busy_until = 0.0
        self._near_miss: tuple[Match, float] | None = None

    def read(self, stretch: Stretch, attention: Attention, skips_story: bool) -> Stretch:
        start, end, is_clear = stretch.start, stretch.end, self._buffer.clarity(stretch.start, stretch.end) >= _MURMUR
        may_answer = is_clear and stretch.is_whole and may_be_answer(end - start, attention)
        answer = self._proposer.answer_in(start, end) if self._proposer and may_answer else None
        stretch = replace(stretch, is_clear=is_clear, answer=answer)
        is_for_us = stretch.is_second_look or stretch.proposal.is_promising
        is_for_us |= may_answer or (is_clear and wants_text(attention))
        if is_for_us or (is_clear and self._is_worth_reading(stretch, attention, skips_story)):
            clip = self._buffer.cut(max(start - BEFORE, end - LONGEST_DICTATION), end + AFTER)
            with_care = is_for_us or end - start < LONGEST_ANSWER or self._proposer is None
            stretch = replace(stretch, readings=self._reader.read(clip, attention, stretch.proposed, with_care))
            self._busy_until = max(self._busy_until, end) + (end - start + BEFORE + AFTER) / _SHARE_READ
        return self.decided(stretch, attention)

    def _is_worth_reading(self, story: Stretch, attention: Attention, skips_story: bool) -> bool:
        """For talk in which Vosk has found no phrase and no call."""
        if self._proposer is None:
            return not skips_story or story.end - story.start < LONGEST_ANSWER
        if attention.wants_story:
            return not skips_story
        may_be_an_action = story.proposal.has_term and story.end - story.start < LONGEST_ANSWER
        # Even a poor reading shows whether that was a screen reader, saying our question.
        is_useful = self._reader.is_fluent or bool(attention.own_lines and attention.arming.bare)
        return is_useful and not skips_story and (may_be_an_action or self._busy_until < story.end + _MOST_OWED)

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
