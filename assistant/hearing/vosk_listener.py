"""Listening with Vosk: whenever the grammar's words sound like a phrase, that stretch goes to the judge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.audio.samples import Samples
from assistant.hearing.candidates import best_span, known, meaning
from assistant.hearing.evidence import ACT_FROM, Decision, score
from assistant.hearing.judge import Judge
from assistant.hearing.listener import (
    DICTATION_PAUSE,
    LONGEST_DICTATION,
    LONGEST_PHRASE,
    MARGIN,
    Listener,
    Report,
)
from assistant.hearing.readings import TimedWord
from assistant.hearing.reports import Attention, Cue
from assistant.hearing.second_tries import SecondTries
from assistant.hearing.shortlist import Clip
from assistant.hearing.spotter import Spotter
from assistant.hearing.suspects import LONG_PAUSE, SHORT_PAUSE, STABLE_IF_OPEN, Suspect, find_suspect
from assistant.hearing.verdicts import Verdict, chosen
from assistant.hearing.vosk_engine import VoskEngine
from assistant.language.words import UNKNOWN, plain_words

# In log odds above the threshold: sure enough to act before the speaker has surely finished.
_SURE_BY = 1.5
_MOST_WORDS = 22
# The talk before a phrase, in which a denial would be.
_LEAD_IN = 1.3
# A recogniser's memory grows, so it is renewed: at a pause if one comes, else in mid-talk.
_RENEW_AT_PAUSE, _RENEW_ANYWAY = 10.0, 25.0


@dataclass(frozen=True)
class _Held:
    """A phrase that has passed, and waits for its ending or its dictation."""

    verdict: Verdict
    start: float
    judged_at: float


class VoskListener(Listener):
    def __init__(self, vosk: VoskEngine, judge: Judge, attention: Attention) -> None:
        super().__init__(judge, attention)
        self._spotter = Spotter(vosk, self.buffer, attention)
        self._suspect: Suspect | None = None
        self._second_hearing: Suspect | None = None
        self._held: _Held | None = None
        self._second_tries = SecondTries()
        self._cleared: list[Suspect] = []
        self._ignore_before = self._grew_at = 0.0

    def attend(self, attention: Attention) -> None:
        super().attend(attention)
        self._spotter.attend(attention, max(self.consumed, self.buffer.now - LONGEST_PHRASE / 2))

    def is_mid_phrase(self) -> bool:
        return self._held is not None or self._suspect is not None

    def quiet_for(self) -> float:
        # The soft end of a sentence can sink into the noise while the grammar still finds words in it.
        return min(self.buffer.quiet_for(), self.buffer.now - self._grew_at + SHORT_PAUSE)

    def guess_answer(self, start: float, end: float) -> str:
        return self._spotter.guess_answer(self.attention, start, end)

    def consume(self, until: float) -> None:
        super().consume(until)
        self._suspect = self._second_hearing = self._held = None
        self._second_tries.forget()
        self._spotter.restart(until)

    def spot(self, block: Samples) -> Iterator[Report]:
        buffer, count = self.buffer, len(self._spotter.words)
        changed = self._spotter.catch_up()
        if len(self._spotter.words) > count and self._spotter.words[-1].text != UNKNOWN and self.is_mid_phrase():
            self._grew_at = buffer.now
        if self._held:
            if self._is_over(self._held):
                yield from self._release(self._held)
            return
        if changed:
            self._suspect = self._find_suspect()
        if self._suspect and self._suspect.is_ripe(self.attention, self.quiet_for(), buffer.now):
            yield from self._try(self._suspect)
        elif not self._suspect:
            age = buffer.now - self._spotter.started
            if age > _RENEW_AT_PAUSE and self.quiet_for() > 2 * DICTATION_PAUSE:
                self._spotter.restart(buffer.now - MARGIN)
            elif age > _RENEW_ANYWAY:
                self._spotter.restart(max(self.consumed, buffer.now - LONGEST_PHRASE / 1.5))

    def _recent(self, since: float) -> tuple[list[str], list[float]]:
        """The grammar's plain words from then on, and when each began."""
        words = [word for word in self._spotter.words[-_MOST_WORDS:] if word.start >= since]
        pairs = [(plain, word.start) for word in words for plain in plain_words(word.text)]
        return [plain for plain, _ in pairs], [start for _, start in pairs]

    def _find_suspect(self) -> Suspect | None:
        texts, starts = self._recent(max(self._ignore_before, self.buffer.now - LONGEST_PHRASE))
        suspect = find_suspect(self.attention, texts, starts, self.buffer.now)
        if suspect is None or any(map(suspect.is_no_better_than, self._cleared)):
            return None
        if self._second_hearing and suspect.is_no_better_than(self._second_hearing):
            return replace(self._second_hearing, exact=False, open_ended=True)
        same = self._suspect and suspect.is_no_better_than(self._suspect)
        return replace(suspect, seen_at=self._suspect.seen_at) if self._suspect and same else suspect

    def _weigh(self, start: float) -> list[Verdict]:
        """Judge from a little before `start`: the talk that runs into it, but no more of the room than need be."""
        buffer = self.buffer
        speech = buffer.speech_between(start - _LEAD_IN, buffer.now) or (start, buffer.now)
        runs_in = speech[0] < start - _LEAD_IN + MARGIN
        since = (
            buffer.lull(start - _LEAD_IN, start - _LEAD_IN / 2) if runs_in else min(speech[0], start + MARGIN) - MARGIN
        )
        since, until = max(since, self.consumed), min(buffer.now, max(speech[1] + 1.5 * MARGIN, self._grew_at))
        guess = " ".join(self._recent(max(since - 2 * MARGIN, self._ignore_before))[0])
        clip = Clip(
            buffer.cut(since, until),
            buffer.clarity(start, speech[1]),
            guess,
            mid_talk=runs_in and since > self.consumed,
        )
        verdicts = self.judge.weigh(clip, self.attention)
        return self._second_tries.helped(verdicts, start, buffer.now, self.attention.sensitivity)

    def _try(self, suspect: Suspect) -> Iterator[Report]:
        buffer, verdict = self.buffer, chosen(self._weigh(suspect.start), self.attention)
        if verdict and self.is_rather_an_answer(verdict):
            verdict = None
        over = self.quiet_for() >= LONG_PAUSE or buffer.now - suspect.seen_at >= STABLE_IF_OPEN
        if not over and (verdict is None or score(verdict.evidence) < ACT_FROM[self.attention.sensitivity] + _SURE_BY):
            # The phrase may not have ended. It gets one more hearing, when it surely has.
            self._suspect, self._second_hearing = replace(suspect, exact=False, open_ended=True), suspect
            return
        if verdict is None:
            self._note_call(suspect)
            self._second_hearing = None
            self._suspect, self._cleared = None, [*self._cleared[-6:], suspect]
            if self.quiet_for() >= DICTATION_PAUSE / 2 and not self._ends_with_wake_word():
                self._ignore_before = buffer.now - self.quiet_for() - MARGIN
            return
        match = verdict.match
        talk_follows = len(plain_words(verdict.line)) - match.end > 1 and over
        held = _Held(verdict, suspect.start, buffer.now)
        if match.dictated or (match.open_ended and not talk_follows and self.quiet_for() < LONG_PAUSE):
            self._held = held
            if verdict.decision is Decision.ACT and not self.is_own_voice(match, suspect.start, buffer.now):
                yield Cue()
        else:
            yield from self._emit(verdict, suspect.start, cued=False)

    def _note_call(self, suspect: Suspect) -> None:
        speech = self.buffer.speech_between(suspect.start - _LEAD_IN, self.buffer.now)
        woken = suspect.said[0] == plain_words(self.attention.arming.wake_word)[0]
        if woken and speech and speech[0] > max(suspect.start - _LEAD_IN + MARGIN, self.consumed):
            self.called_at = speech[0]

    def _ends_with_wake_word(self) -> bool:
        return self.attention.arming.wake_word.split()[-1] in self._recent(0)[0][-2:]

    def _is_over(self, held: _Held) -> bool:
        quiet, waited = self.quiet_for(), self.buffer.now - held.judged_at
        if held.verdict.match.dictated:
            return quiet >= DICTATION_PAUSE or waited > LONGEST_DICTATION
        return quiet >= LONG_PAUSE or waited > 1.5 * STABLE_IF_OPEN

    def _release(self, held: _Held) -> Iterator[Report]:
        verdict, cued = held.verdict, held.verdict.decision is Decision.ACT
        spoke = self.buffer.now - self.buffer.quiet_for() > held.judged_at - SHORT_PAUSE
        if spoke or self._grew_at > held.judged_at:
            weighed = self._weigh(held.start)
            again = chosen(weighed, self.attention)
            if again is None and any(_shows_story(one, verdict) for one in weighed):
                self.consume(self.buffer.now - self.buffer.quiet_for())
                return
            if again and _supersedes(again, verdict):
                grew = len(again.match.said) > len(verdict.match.said)
                verdict = replace(again, decision=verdict.decision if cued else again.decision)
                ends_the_clip = len(plain_words(again.line)) - again.match.end < 2
                if grew and again.match.open_ended and ends_the_clip and self.quiet_for() < LONG_PAUSE:
                    self._held = _Held(verdict, held.start, self.buffer.now)
                    return
            elif verdict.match.dictated:
                yield from self._emit(verdict, held.start, cued, read_again=True)
                return
        yield from self._emit(verdict, held.start, cued)

    def _emit(self, verdict: Verdict, start: float, cued: bool, read_again: bool = False) -> Iterator[Report]:
        buffer, match = self.buffer, verdict.match
        last_speech = buffer.now - buffer.quiet_for()
        start, end = _times(match.said, self._spotter.finish(), start, last_speech)
        transcript = self.report(verdict, start, end)
        if transcript and match.dictated:
            since, until, end = end, last_speech + MARGIN, last_speech
            text = transcript.text
            if read_again or not verdict.evidence.agreed:
                # The reading stumbled on the lead-in, so the rest is read by itself.
                rest = self.judge.read(buffer.cut(since, until), self.attention).text if end - since > MARGIN else ""
                text = " ".join([*known(match.said), rest])
            transcript = replace(transcript, text=text, ended=end, clip=self.recording(since, until))
        self.consume(end)
        if transcript:
            yield replace(transcript, cued=cued)


def _shows_story(again: Verdict, first: Verdict) -> bool:
    """The words that came next turn it into story: "I will help" went on "with the dishes"."""
    return again.evidence.is_story and again.match.said == first.match.said and not first.match.dictated


def _supersedes(again: Verdict, first: Verdict) -> bool:
    """Whether a second hearing, with more of the audio, is of the same phrase and at least as good."""
    if again.match.intent == first.match.intent and meaning(first.match)[1].items() <= meaning(again.match)[1].items():
        return True
    same_start = again.match.said[0] == first.match.said[0] and again.decision is Decision.ACT
    longer = len(again.match.said) > len(first.match.said)
    return same_start and (longer or score(again.evidence) > score(first.evidence))


def _times(said: tuple[str, ...], words: list[TimedWord], start: float, last_speech: float) -> tuple[float, float]:
    """When a phrase began and ended, from the grammar's final words."""
    words = [word for word in words if word.end > start - _LEAD_IN]
    pairs = [(plain, word) for word in words for plain in plain_words(word.text)]
    alike, first, last = best_span(said, [plain for plain, _ in pairs])
    return (pairs[first][1].start, pairs[last - 1][1].end) if alike > 0.6 else (start, last_speech)
