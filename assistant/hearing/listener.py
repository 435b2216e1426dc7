"""From sound to utterances: when to read the open one, and when to hand it on."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from assistant.audio.samples import RATE, SILENCE, Samples
from assistant.hearing import endpoints
from assistant.hearing.audio_buffer import AudioBuffer, Dip
from assistant.hearing.own_voice import OwnVoice
from assistant.hearing.readings import Reader
from assistant.hearing.reports import Attention, Cue
from assistant.hearing.speaker_changes import Change, SpeakerChanges
from assistant.hearing.stretches import AFTER, BEFORE, Stretch, StretchReader
from assistant.hearing.transcripts import is_own_voice, transcript_of
from assistant.hearing.vosk.engine import VoskEngine
from assistant.hearing.vosk.proposer import Proposal, Proposer
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words

Report = Utterance | Cue
BLOCK = RATE // 25
# In seconds: the talk before a phrase in which a denial would be.
_LEAD_IN = 1.6
# In talk that goes on, a proposal is read once it has stood this long.
_STOOD = 1.0
_FAR_BEHIND = 2.0
# So many words after a phrase show that it was no part of a longer sentence.
_WORDS_AFTER = 2
# What a word may go on for after its last loud sound.
_SOFT_END = 0.1
# How much more a second look takes in.
_MORE_BEFORE, _MORE_AFTER = 0.2, 0.7
_RUN_UP, _HANDED_BACK = 0.3, 6.0


class Listener:
    """Feed it sound, and it yields reports. After each, give it the game's new attention before going on."""

    def __init__(self, vosk: VoskEngine | None, reader: Reader, attention: Attention) -> None:
        self.attention, self._is_fluent = attention, reader.is_fluent
        self.buffer, self.played = AudioBuffer(), OwnVoice(maxlen=40)
        # How many seconds of sound are waiting for it. Whoever feeds it live keeps this up to date.
        self.behind = 0.0
        self._proposer = Proposer(vosk, self.buffer, attention) if vosk else None
        self._reader = StretchReader(self.buffer, self._proposer, reader)
        self._changes = SpeakerChanges(self.buffer, self._reader, self._read_up_to)
        self._leftover = SILENCE
        self._begin(0.0)

    def _begin(self, since: float, in_talk: bool = False, afresh: bool = False) -> None:
        """Open the next utterance. `in_talk`: the last was cut off in mid-talk."""
        self._since, self._in_talk = since, in_talk
        self._start: float | None = None
        # Its latest reading, and when that was made.
        self._stretch: Stretch | None = None
        self._read_at = self._cued_at = since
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
            recent = self.played.during(self.buffer.now - self.buffer.JUDGED_SECONDS, math.inf)
            self.buffer.echoes = [(one.start, one.end) for one in recent]
            self.buffer.add(samples[at : at + BLOCK])
            is_shared = self.buffer.turns is not None
            if self._proposer and (not is_shared or self._wake_proposer(self._proposer)):
                self._proposer.catch_up()
            if speech := self._speech():
                yield from self._listen(*speech)
            elif is_shared:
                # A turn may yet be handed to it, if a phone fails in mid-sentence.
                self._begin(max(self._since, self.buffer.now - _HANDED_BACK), afresh=True)
            elif self.buffer.now - self._since > 3:
                self._begin(self.buffer.now - 1)

    def keep_to(self, turns: list[tuple[float, float]] | None) -> None:
        """The times that are its to read, where there are other microphones. Later ones overrule these."""
        self.buffer.turns = turns and [one for one in turns if one[1] > self._since]

    @property
    def done_until(self) -> float:
        return self._since

    def _wake_proposer(self, proposer: Proposer) -> bool:
        """Vosk runs only for a microphone that somebody is speaking at, from just before they began."""
        if self._start is None and (speech := self.buffer.speech_between(self._since, self.buffer.now)):
            proposer.begin(max(self._since, speech[0] - _RUN_UP), afresh=True)
            return True
        return self._start is not None

    def finish(self) -> Iterator[Report]:
        """The input has ended, which is a pause too."""
        yield from self.feed(np.zeros(int(1.8 * RATE), np.float32))

    def undecided_since(self) -> float:
        """The earliest time at which a phrase that has not been reported may have begun."""
        return (self.buffer.now if self._start is None else self._start) - BEFORE

    def _speech(self) -> tuple[float, float] | None:
        """The open utterance's first and last speech. A louder voice may yet show its start to have been noise."""
        buffer = self.buffer
        speech = buffer.speech_between(self._since, buffer.now)
        if self._start is None or buffer.now - self._start < buffer.JUDGED_SECONDS - 1:
            self._in_talk &= speech is None or speech[0] - self._since < endpoints.REQUEST_PAUSE
            self._start = speech and (self._since + BEFORE if self._in_talk else speech[0] - buffer.hidden / 2)
        if self._start is None:
            return None
        last = speech[1] + buffer.hidden if speech else buffer.now - buffer.JUDGED_SECONDS
        return self._start, max(last, self._start, self._proposer.spoke_until if self._proposer else 0)

    def _listen(self, start: float, end: float) -> Iterator[Report]:
        now, stretch = self.buffer.now, self._stretch
        is_read = stretch is not None and stretch.end > end - AFTER / 2
        has_paused = not is_read and now - end >= endpoints.pause_to_read(self._proposal, end - start)
        if self.played.has_just_ended(start, end, now) and not self._proposal.is_promising:
            self._begin(now)  # Our own question, if the microphone got it, ends with the speaker and not at a pause.
        elif change := self._changes.first(start, end, stretch, self.attention, has_paused):
            yield from self._end_with_speaker(change)
        elif stretch and is_read:
            yield from self._await_pause(stretch, now - end)
        elif stretch and stretch.is_long and self._changes.has_judged(stretch.end):
            yield from self._settle(stretch, is_at_pause=True)
        elif has_paused:
            yield from self._read_at_pause(start, end)
        elif self._is_due_in_talk(start):
            stretch = yield from self._read(start, now, is_at_pause=False)
            yield from self._settle(replace(stretch, end=now - AFTER), is_at_pause=False)

    def _read_at_pause(self, start: float, end: float) -> Iterator[Report]:
        before = self._stretch
        stretch = yield from self._read(start, end, is_at_pause=True)
        # A clatter after a phrase has no words, and must not keep it waiting.
        end = before.end if before and before.decision.match and before.has_words_of(stretch) else end
        # Its words may show a change of speaker that the voices alone did not.
        is_for_us = stretch.is_for_us(self.attention)
        if change := is_for_us and self._changes.first(stretch.start, stretch.end, stretch, self.attention, True):
            yield from self._end_with_speaker(change)
        else:
            yield from self._await_pause(stretch, self.buffer.now - end)

    def _read_up_to(self, gap: Dip) -> Stretch:
        """The reading that was made in that gap will do, if one was."""
        proposal, stretch = self._proposer.proposal_for(gap.start) if self._proposer else Proposal(), self._stretch
        is_at_gap = stretch is not None and gap.start - AFTER / 2 <= stretch.end < gap.end
        if stretch and is_at_gap and (stretch.is_careful or not proposal.is_promising):
            return self._reader.decided(replace(stretch, proposal=proposal), self.attention)
        end = max(gap.start, min(gap.start + _SOFT_END, gap.end - AFTER - _SOFT_END))
        return self._as_read(Stretch(self._start or self._since, end, not self._in_talk, proposal))

    def _end_with_speaker(self, change: Change) -> list[Utterance]:
        gap = change.gap
        return self._hand_on(change.ended, max((gap.start + gap.end) / 2, gap.end - 2 * BEFORE))

    def _is_due_in_talk(self, start: float) -> bool:
        now, proposal, held = self.buffer.now, self._proposal, self._stretch and self._stretch.decision.match
        if now - start < endpoints.LONGEST_TALK and self._changes.is_waiting(start):
            return False
        if held and not held.dictated:
            return now - self._read_at > 1.5 * _STOOD
        is_new = proposal.match is not None and not proposal.match.dictated and proposal.changed_at > self._read_at
        is_overdue = now - start > endpoints.LONGEST_TALK and now - self._read_at > endpoints.LONGEST_TALK / 3
        return (is_new and now - proposal.changed_at > _STOOD) or is_overdue

    def _read(self, start: float, end: float, is_at_pause: bool) -> Generator[Report, None, Stretch]:
        """A phrase at the end of long talk is read first and by itself, or its tone would come late."""
        proposal, self._read_at = self._proposal, self.buffer.now
        begins = proposal.start if proposal.called_at is None else min(proposal.start, proposal.called_at)
        if proposal.match is None or begins - start < 2 * _LEAD_IN or endpoints.wants_text(self.attention):
            self._stretch = self._as_read(Stretch(start, end, is_at_pause and not self._in_talk, proposal))
            return self._stretch
        cut = self.buffer.lull(begins - 1.5 * _LEAD_IN, begins - _LEAD_IN / 1.5)
        tail = self._as_read(Stretch(cut + BEFORE, end, False, proposal))
        if not tail.decision.match:
            yield from self._reports(self._as_read(Stretch(start, cut - AFTER, False, Proposal())))
        self._since, self._in_talk, self._start, self._stretch = cut, True, cut + BEFORE, tail
        return tail

    def _as_read(self, stretch: Stretch) -> Stretch:
        skips_story = self.behind > _FAR_BEHIND or bool(
            self.played.during((stretch.start + stretch.end) / 2, stretch.end)
        )
        return self._reader.read(stretch, self.attention, skips_story)

    def _await_pause(self, stretch: Stretch, quiet: float) -> Iterator[Report]:
        if stretch.proposal.match != self._proposal.match:
            stretch = self._stretch = self._reader.decided(replace(stretch, proposal=self._proposal), self.attention)
        if quiet >= endpoints.pause_after(stretch.decision, stretch.readings.free[0], self.attention):
            stretch = self._looked_at_again(stretch)
            yield from self._hand_on(stretch, stretch.end + AFTER)
        elif quiet >= endpoints.PHRASE_PAUSE:
            yield from self._cue(stretch)

    def _looked_at_again(self, stretch: Stretch) -> Stretch:
        """Noise can hide the soft ends of a phrase, so one that was nearly heard is read again with more around it."""
        if self.behind > _FAR_BEHIND or not endpoints.is_nearly_heard(
            stretch.decision, stretch.proposal, self.attention
        ):
            return stretch
        start = max(stretch.start - _MORE_BEFORE, self._since)
        end = min(stretch.end + _MORE_AFTER, self.buffer.now - AFTER)
        wider = self._reader.read(replace(stretch, start=start, end=end, is_second_look=True), self.attention, False)
        first, second = stretch.decision.match, wider.decision.match
        has_more = second is not None and len(second.said) > (len(first.said) if first else 1)
        return wider if has_more and not wider.decision.is_doubtful else stretch

    def _settle(self, stretch: Stretch, is_at_pause: bool) -> Iterator[Report]:
        """The talk has gone on. Hand on as much as later words can't change, so that it is not read again."""
        decision, attention = stretch.decision, self.attention
        must = stretch.end - stretch.start > endpoints.longest_kept_open(decision, attention)
        if (
            must
            and is_at_pause
            and endpoints.pause_after(decision, stretch.readings.free[0], attention) <= endpoints.STORY_PAUSE
        ):
            yield from self._hand_on(stretch, stretch.end + AFTER / 2)
        elif word := endpoints.cut_in_talk(decision, attention, must):
            at, settled = (
                stretch.time_at(word.start),
                replace(decision.reading, text=decision.reading.text[: word.start]),
            )
            cut = self.buffer.lull(at - 0.2, at + 0.04)
            stretch = replace(stretch, end=cut, decision=replace(decision, reading=settled, rivals=()))
            yield from self._hand_on(stretch, cut, in_talk=True)
        elif must:
            yield from self._hand_on(stretch, stretch.end, in_talk=True)
        else:
            self._stretch = replace(stretch, end=stretch.start)  # None of it is settled.
            if decision.match and len(plain_words(decision.reading.text)) - decision.match.end >= _WORDS_AFTER:
                yield from self._cue(stretch)

    def _cue(self, stretch: Stretch) -> Iterator[Cue]:
        if stretch.end > self._cued_at and not stretch.decision.is_doubtful:
            self._cued_at = stretch.end
            yield from (Cue(one) for one in self._reports(stretch) if one.text)

    def _hand_on(self, stretch: Stretch, next_from: float, in_talk: bool = False) -> list[Utterance]:
        reports = self._reports(stretch)
        self._reader.remember(stretch)
        self._begin(next_from, in_talk, afresh=self._proposal.is_promising)
        return reports

    def _reports(self, stretch: Stretch) -> list[Utterance]:
        transcript = transcript_of(stretch, self.buffer, self.attention, self._is_fluent)
        is_own = is_own_voice(stretch, self.played, self.attention)
        return [transcript] if transcript and not is_own else []
