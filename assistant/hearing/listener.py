"""From sound to utterances: when to read the open one, and when to hand it on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from assistant.audio.samples import RATE, SILENCE, Samples, at_peak, to_flac
from assistant.hearing import endpoints
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.decision import Decision, decide
from assistant.hearing.endpoints import EARLY_PAUSE, MID_PHRASE_PAUSE, PHRASE_PAUSE, STORY_PAUSE, wants_text
from assistant.hearing.own_voice import ECHO_TAIL, OwnVoice
from assistant.hearing.proposer import Proposal, Proposer
from assistant.hearing.readings import Proposed, Reader, Readings
from assistant.hearing.reports import Attention, Cue, Transcript
from assistant.hearing.vosk_engine import VoskEngine
from assistant.language.matcher import Match
from assistant.language.words import plain_words, split_words

Report = Transcript | Cue
BLOCK = RATE // 25
# In seconds. A clip is cut tightly, because other people's talk at its start makes Parakeet skip the rest.
_BEFORE, _AFTER = 0.12, 0.16
# The talk before a phrase in which a denial would be.
_LEAD_IN = 1.6
# In talk that goes on: how long a proposal stands before it is read, and when talk is read though none has come.
_STOOD, _LONG_TALK, _TOO_LONG, _LONGEST_DICTATION = 1.0, 6.0, 12.0, 20.0
_LONGEST_ANSWER, _LONGEST_CALL = 4.0, 1.2
_HESITATION = 0.6
# Story that goes on after a short pause is read again from its start only if it was this short.
_LONGEST_REREAD = 2.5
_SECOND_TRY_WITHIN = 12.0
_FAR_BEHIND = 2.0
# Talk that never stops would take a third of a core. So over any half minute, story is read for this share of the time.
_SHARE_READ, _MOST_OWED = 0.5, 30.0
# In decibels above the room: less is the next table's talk.
_MURMUR = 8.5


@dataclass(frozen=True)
class _Stretch:
    """Speech that has been read."""

    start: float
    end: float
    is_whole: bool
    readings: Readings
    answer: Match | None
    # What the decision was made with.
    proposal: Proposal
    decision: Decision


class Listener:
    """Feed it sound, and it yields reports. After each, give it the game's new attention before going on."""

    def __init__(self, vosk: VoskEngine | None, reader: Reader, attention: Attention) -> None:
        self.attention, self._reader = attention, reader
        self.buffer, self.played = AudioBuffer(), OwnVoice(maxlen=40)
        # How many seconds of sound are waiting for it. Whoever feeds it live keeps this up to date.
        self.behind = 0.0
        self._proposer = Proposer(vosk, self.buffer, attention) if vosk else None
        self._leftover, self._busy_until = SILENCE, 0.0
        self._near_miss: tuple[Match, float] | None = None
        self._begin(0.0)

    def _begin(self, since: float, in_talk: bool = False, afresh: bool = False) -> None:
        """Open the next utterance."""
        self._since, self._in_talk = since, in_talk
        self._start: float | None = None
        self._stretch: _Stretch | None = None
        self._read_at, self._cued = since, False
        if self._proposer:
            self._proposer.begin(since, afresh)

    @property
    def _proposal(self) -> Proposal:
        return self._proposer.proposal if self._proposer else Proposal()

    def attend(self, attention: Attention) -> None:
        self.attention = attention
        if self._proposer:
            self._proposer.attend(attention)

    def feed(self, samples: Samples) -> Iterator[Report]:
        samples = np.concatenate([self._leftover, samples])
        whole = len(samples) - len(samples) % BLOCK
        self._leftover = samples[whole:]
        for at in range(0, whole, BLOCK):
            self.buffer.add(samples[at : at + BLOCK])
            if self._proposer:
                self._proposer.catch_up()
            yield from self._listen()

    def finish(self) -> Iterator[Report]:
        """The input has ended, which is a pause too."""
        yield from self.feed(np.zeros(int(1.6 * RATE), np.float32))

    def undecided_since(self) -> float:
        """The earliest time at which a phrase that has not been reported may have begun."""
        return (self.buffer.now if self._start is None else self._start) - _BEFORE

    def _speech(self) -> tuple[float, float] | None:
        """The open utterance's first and last speech. A louder voice may yet show its start to have been noise."""
        buffer = self.buffer
        speech = buffer.speech_between(self._since, buffer.now)
        if self._start is None or buffer.now - self._start < buffer.JUDGED_SECONDS - 1:
            self._start = speech and (self._since + _BEFORE if self._in_talk else speech[0] - buffer.hidden / 2)
        if speech is None or self._start is None:
            return None
        return self._start, max(speech[1] + buffer.hidden, self._proposer.spoke_until if self._proposer else 0)

    def _listen(self) -> Iterator[Report]:
        now, speech = self.buffer.now, self._speech()
        if speech is None:
            if now - self._since > 3:
                self._begin(now - 1)
            return
        (start, end), stretch = speech, self._stretch
        own_end = max((one.end for one in self.played.during(start, start + ECHO_TAIL)), default=None)
        # Our own question, if the microphone got it, ends with the speaker and not at a pause.
        if (
            own_end
            and end < own_end + ECHO_TAIL < now
            and not self.played.during(now, now)
            and not self._is_promising()
        ):
            self._begin(now)
        elif stretch and stretch.end > end - 0.05:
            yield from self._await_pause(stretch, now - end)
        elif stretch and stretch.end - stretch.start > _LONGEST_REREAD and not stretch.decision.match:
            yield from self._settle(stretch)
        elif now - end >= self._pause_to_read(end - start):
            yield from self._read_at_pause(start, end)
        elif self._is_due_in_talk(start):
            yield from self._read_in_talk(start)

    def _is_promising(self) -> bool:
        return self._proposal.match is not None or self._proposal.called_at is not None

    def _may_be_answer(self, seconds: float) -> bool:
        arming = self.attention.arming
        return arming.bare and arming.dictation != "only" and seconds < _LONGEST_ANSWER and not self._in_talk

    def _pause_to_read(self, seconds: float) -> float:
        proposal = self._proposal
        if proposal.ends_with_call and not proposal.match and seconds < _LONGEST_CALL:
            return MID_PHRASE_PAUSE  # People pause after the wake word, and by itself it is often misread.
        if proposal.is_unfinished:
            return _HESITATION
        is_at_an_end = proposal.match is not None and proposal.ends_with_phrase and not proposal.match.dictated
        if self._may_be_answer(4 * seconds) and not (is_at_an_end or wants_text(self.attention)):
            return PHRASE_PAUSE
        return EARLY_PAUSE if is_at_an_end or seconds > _LONG_TALK else STORY_PAUSE

    def _is_due_in_talk(self, start: float) -> bool:
        now, proposal = self.buffer.now, self._proposal
        if self._stretch and self._stretch.decision.match and not self._stretch.decision.match.dictated:
            return now - self._read_at > 1.5 * _STOOD
        is_new = proposal.match is not None and not proposal.match.dictated and proposal.changed_at > self._read_at
        is_overdue = now - start > _TOO_LONG and now - self._read_at > _TOO_LONG / 3
        return (is_new and now - proposal.changed_at > _STOOD) or is_overdue

    def _read_at_pause(self, start: float, end: float) -> Iterator[Report]:
        if (cut := self._cut_before_phrase(start)) is None:
            self._stretch = self._read(start, end, not self._in_talk)
        else:
            yield from self._read_tail(start, cut, end)
        if self._stretch:
            yield from self._await_pause(self._stretch, self.buffer.now - end)

    def _cut_before_phrase(self, start: float) -> float | None:
        """A phrase at the end of long talk is read first and by itself, or its tone would come late."""
        proposal = self._proposal
        begins = proposal.start if proposal.called_at is None else min(proposal.start, proposal.called_at)
        if proposal.match is None or begins - start < 2 * _LEAD_IN or wants_text(self.attention):
            return None
        return self.buffer.lull(begins - 1.5 * _LEAD_IN, begins - _LEAD_IN / 1.5)

    def _read_tail(self, start: float, cut: float, end: float) -> Iterator[Report]:
        tail = self._read(cut + _BEFORE, end, False)
        if not tail.decision.match and (
            transcript := self._transcript(self._read(start, cut - _AFTER, False, Proposal()))
        ):
            yield transcript
        self._since, self._in_talk, self._start, self._stretch = cut, True, cut + _BEFORE, tail

    def _read_in_talk(self, start: float) -> Iterator[Report]:
        now = self.buffer.now
        if (cut := self._cut_before_phrase(start)) is None:
            self._stretch = self._read(start, now, False)
        else:
            yield from self._read_tail(start, cut, now)
        assert self._stretch is not None
        yield from self._settle(replace(self._stretch, end=now - _AFTER), is_cut_off=True)

    def _settle(self, stretch: _Stretch, is_cut_off: bool = False) -> Iterator[Report]:
        """The talk has gone on. Hand on as much as later words can't change, so that it is not read again."""
        decision, seconds = stretch.decision, stretch.end - stretch.start
        is_story = not decision.match and endpoints.call_in(plain_words(decision.reading.text), self.attention) is None
        is_dictation = wants_text(self.attention) or bool(decision.match and decision.match.dictated)
        longest = _LONGEST_DICTATION - _TOO_LONG / 3 if is_dictation else _LONGEST_REREAD if is_story else _TOO_LONG - 1
        must = seconds > longest
        if must and not is_cut_off and self._pause_after(stretch) <= STORY_PAUSE:
            yield from self._hand_on(stretch, stretch.end + _AFTER / 2)
        elif word := endpoints.cut_in_talk(decision, self.attention, must):
            at = stretch.start - _BEFORE + decision.reading.time_at(word.start)
            cut = self.buffer.lull(at - 0.2, at + 0.04)
            settled = replace(decision, reading=replace(decision.reading, text=decision.reading.text[: word.start]))
            yield from self._hand_on(replace(stretch, end=cut, decision=replace(settled, rivals=())), cut, in_talk=True)
        elif must:
            yield from self._hand_on(stretch, stretch.end, in_talk=True)
        else:
            self._stretch = replace(stretch, end=stretch.start)
            yield from self._cue(stretch, words_after=2)

    def _read(self, start: float, end: float, is_whole: bool, proposal: Proposal | None = None) -> _Stretch:
        attention, proposal, self._read_at = self.attention, proposal or self._proposal, self.buffer.now
        is_clear = self.buffer.clarity(start, end) >= _MURMUR
        may_answer = is_clear and is_whole and self._may_be_answer(end - start)
        answer = self._proposer.answer_in(start, end) if self._proposer and may_answer else None
        is_for_us = (
            may_answer
            or (is_clear and wants_text(attention))
            or proposal.match is not None
            or proposal.called_at is not None
        )
        is_heard = (
            self._reader.is_fluent or self._proposer is None or bool(attention.own_lines and attention.arming.bare)
        )
        is_affordable = self.behind < _FAR_BEHIND and (
            self._busy_until < end + _MOST_OWED
            or (proposal.has_term and end - start < _LONGEST_ANSWER)
            or not self._proposer
        )
        if is_for_us or (is_heard and is_clear and is_affordable and not self.played.during(start, end)):
            self._busy_until = max(self._busy_until, end) + (end - start + _BEFORE + _AFTER) / _SHARE_READ
            clip = self.buffer.cut(max(start - _BEFORE, end - _LONGEST_DICTATION), end + _AFTER)
            with_care = is_for_us or end - start < _LONGEST_ANSWER or self._proposer is None
            readings = self._reader.read(clip, attention, _proposed(proposal, answer), with_care)
        else:
            readings = Readings()
        return self._decided(_Stretch(start, end, is_whole, readings, answer, proposal, Decision(readings.free[0])))

    def _decided(self, stretch: _Stretch) -> _Stretch:
        first_try, at = self._near_miss or (None, 0.0)
        first_try = first_try if stretch.start - at < _SECOND_TRY_WITHIN else None
        proposed = _proposed(stretch.proposal, stretch.answer)
        decision = decide(
            stretch.readings, self._reader.tolerance, self.attention, stretch.is_whole, proposed, first_try
        )
        return replace(stretch, decision=decision)

    def _pause_after(self, stretch: _Stretch) -> float:
        return endpoints.pause_after(stretch.decision, stretch.readings.free[0], self.attention)

    def _await_pause(self, stretch: _Stretch, quiet: float) -> Iterator[Report]:
        if stretch.proposal.match != self._proposal.match:
            stretch = self._stretch = self._decided(replace(stretch, proposal=self._proposal))
        if quiet >= self._pause_after(stretch):
            yield from self._hand_on(stretch, stretch.end + _AFTER)
        elif quiet >= PHRASE_PAUSE:
            yield from self._cue(stretch, words_after=0)

    def _cue(self, stretch: _Stretch, words_after: int) -> Iterator[Report]:
        decision = stretch.decision
        if self._cued or decision.is_doubtful or not decision.match or self._is_own(stretch):
            return
        if len(plain_words(decision.reading.text)) - decision.match.end >= words_after:
            self._cued = True
            yield Cue()

    def _hand_on(self, stretch: _Stretch, since: float, in_talk: bool = False) -> Iterator[Report]:
        transcript, decision = self._transcript(stretch), stretch.decision
        if decision.match or decision.near_miss:
            self._near_miss = (decision.near_miss, stretch.end) if decision.near_miss else None
        self._begin(since, in_talk, afresh=self._is_promising())
        if transcript:
            yield transcript

    def _is_own(self, stretch: _Stretch) -> bool:
        """While it speaks, only a phrase or a call that is not its own counts: the rest is likely what is left of it."""
        match, words = stretch.decision.match, plain_words(stretch.decision.reading.text)
        call, start, end = endpoints.call_in(words, self.attention), stretch.start, stretch.end
        if match or call is not None:
            return self.played.said(match.said if match else words[call:], start, end)
        return bool(self.played.during((start + end) / 2, end)) or self.played.said(words, start, end)

    def _transcript(self, stretch: _Stretch) -> Transcript | None:
        decision, since, end = stretch.decision, stretch.start - _BEFORE, stretch.end
        match, text, words = decision.match, decision.reading.text, split_words(decision.reading.text)
        is_called = endpoints.call_in(plain_words(text), self.attention) is not None
        if self._is_own(stretch) or not (match or is_called or self.buffer.clarity(stretch.start, end) >= _MURMUR):
            return None
        heard = Transcript(text, stretch.start, end, stretch.is_whole, decision.is_doubtful, self._cued)
        if match:
            dictated = words[match.dictated_from :][:1] if match.dictated else []
            clips = [
                self._recording(since + decision.reading.time_at(word.start) - _BEFORE / 2, end) for word in dictated
            ]
            began = since + decision.reading.time_at(words[match.start].start) if match.start else stretch.start
            return replace(heard, started=began, clip=b"".join(clips))
        if wants_text(self.attention) and not is_called:
            return replace(heard, clip=self._recording(since, end), rivals=decision.rivals)
        if self._reader.is_fluent and not (stretch.answer and decision.near_miss):
            return replace(heard, rivals=decision.rivals)
        return replace(heard, unchecked=True)

    def _recording(self, start: float, end: float) -> bytes:
        """Dictated words as FLAC, as loud as the voice that they will be played in."""
        return to_flac(at_peak(self.buffer.cut(start, end + _AFTER), 0.7)) if end - start > _BEFORE else b""


def _proposed(proposal: Proposal, answer: Match | None) -> Proposed:
    return Proposed(tuple(one for one in (answer, proposal.match) if one), proposal.called_at is not None)
