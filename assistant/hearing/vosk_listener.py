"""Listening with Vosk: the grammar runs all the time, and each phrase that it proposes goes to the judge."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.audio.samples import Samples
from assistant.hearing.engines import TimedWord
from assistant.hearing.grammar import Grammar, GrammarMaker
from assistant.hearing.judge import Judge, Proposal, Verdict, hint_for, meaning
from assistant.hearing.level import Leveller
from assistant.hearing.listener import (
    DICTATION_PAUSE,
    LONGEST_DICTATION,
    LONGEST_PHRASE,
    MARGIN,
    Listener,
    Report,
)
from assistant.hearing.reports import Attention, Cue, Transcript
from assistant.hearing.vosk_engine import VoskEngine, line_of
from assistant.phrases.matcher import Match
from assistant.phrases.words import UNKNOWN, plain_words, split_words

# A phrase is checked after this much silence, or once it has stood this long in the partial result.
_SHORT_PAUSE, _STABLE = 0.12, 0.3
# One that may go on is acted on after this much silence, or has waited this long for its ending.
_ENDING_PAUSE, _ENDING_WAIT = 0.55, 1.3
# The talk before a phrase, in which a denial would be.
_LEAD_IN = 1.2
# A recogniser's memory grows, so it is renewed: at a pause if one comes, else in mid-talk.
_RENEW_AT_PAUSE, _RENEW_ANYWAY = 10.0, 25.0


@dataclass(frozen=True)
class _Held:
    """A phrase that has passed, and waits for its ending or its dictation."""

    proposal: Proposal
    transcript: Transcript


class VoskListener(Listener):
    def __init__(self, vosk: VoskEngine, judge: Judge, attention: Attention) -> None:
        super().__init__(judge, attention)
        self._vosk, self._leveller = vosk, Leveller()
        self._talk_grammar, self._answer_grammar = _grammars(vosk)
        self._held: _Held | None = None
        self._restart(0.0)

    def attend(self, attention: Attention) -> None:
        changed = (attention.book, attention.arming) != (self.attention.book, self.attention.arming)
        super().attend(attention)
        if changed and self._grammar_for_talk() != self._grammar:
            self._restart(max(self.consumed, self._decoder.start, self.tape.now - LONGEST_PHRASE / 2))

    def _grammar_for_talk(self) -> Grammar:
        arming = replace(self.attention.arming, bare=False, legal=())
        return self._talk_grammar(Attention(self.attention.book, arming))

    def _restart(self, since: float) -> None:
        since = round(max(since, 0), 2)
        self._grammar = self._grammar_for_talk()
        self._decoder = self._vosk.decoder(self._grammar.json, since)
        self._fed_until = since
        self._line, self._words_after = "", 0
        self._match: Match | None = None
        self._seen_at = self.tape.now

    def is_mid_phrase(self) -> bool:
        return self._held is not None or self._match is not None

    def spot(self, block: Samples) -> Iterator[Report]:
        tape = self.tape
        self._leveller.follow(tape.peak, tape.floor, tape.now - self._fed_until)
        if self._held and self._held.proposal.match.dictated:
            yield from self._take_dictation(self._held)
            return
        self._decoder.feed(self._leveller.levelled(tape.cut(self._fed_until)))
        self._fed_until = tape.now
        self._follow_partial()
        if self._is_ripe():
            yield from self._decide()
        elif not self.is_mid_phrase():
            age = tape.now - self._decoder.start
            if age > _RENEW_AT_PAUSE and tape.quiet_for() > 2 * DICTATION_PAUSE:
                self._restart(tape.now - MARGIN)
            elif age > _RENEW_ANYWAY:
                self._restart(max(self.consumed, tape.now - LONGEST_PHRASE / 1.5))

    def _find(self, words: list[TimedWord]) -> tuple[list[TimedWord], str, Match | None]:
        words = self._grammar.restored(words)
        while words and words[0].text == UNKNOWN:
            words = words[1:]
        line = line_of(words)
        return words, line, self.matcher(lenient=True).find(line, whole=False)

    def _follow_partial(self) -> None:
        words = self._decoder.so_far()[-24:]
        line = " ".join(word.text for word in words)
        if line != self._line:
            _, found_in, match = self._find(words)
            if match and (self._match is None or match.said != self._match.said):
                self._seen_at = self.tape.now
            self._line, self._match = line, match
            self._words_after = (
                len(plain_words(found_in)) - (match.dictated_from or match.end) if match else 0
            )

    def _is_ripe(self) -> bool:
        quiet, stood = self.tape.quiet_for(), self.tape.now - self._seen_at
        if self._held:
            grown = self._match and self._match.said != self._held.proposal.match.said
            waited = stood > _ENDING_WAIT and (not grown or self._words_after > 0)
            return quiet >= _ENDING_PAUSE or self._words_after > 2 or waited or stood > 2 * _ENDING_WAIT
        if self._match is None:
            return False
        if self._match.errors and self._words_after < 2:
            # A forgiving match may be a phrase that is not over yet.
            return quiet >= _ENDING_PAUSE / 2 or stood > _ENDING_WAIT
        if self._match.open_ended and quiet < _SHORT_PAUSE:
            return self._words_after > 2 or stood > _ENDING_WAIT / 2
        return quiet >= _SHORT_PAUSE or stood >= _STABLE

    def _proposal(self, words: list[TimedWord], line: str, match: Match, whole: bool = False) -> Proposal:
        """Put times on a match, by way of the characters that its words take up in the line."""
        plain = split_words(line)
        last = (match.dictated_from or match.end) - 1
        used = words[line.count(" ", 0, plain[match.start].start) : line.count(" ", 0, plain[last].end) + 1]
        start, end = used[0].start, used[-1].end
        confidence = min((word.confidence for word in used if word.text != UNKNOWN), default=0)
        return Proposal(match, start, end, confidence, self.tape.clarity(start, end), whole)

    def _decide(self) -> Iterator[Report]:
        now, held, self._held = self.tape.now, self._held, None
        words, line, match = self._find(self._decoder.finish()[-30:])
        proposal = match and self._proposal(words, line, match)
        if proposal and proposal.ended > now - 0.05 and self.tape.quiet_for() < _SHORT_PAUSE and not held:
            if now - proposal.started < LONGEST_PHRASE:
                self._restart(
                    max(self.consumed, proposal.started - _LEAD_IN)
                )  # Its last word is still going.
                return
        transcript = None
        if proposal and not (held and meaning(proposal.match) == meaning(held.proposal.match)):
            clip = self.tape.cut(max(proposal.started - _LEAD_IN, self.consumed), proposal.ended + 1.0)
            if verdict := self.judge.check(proposal, clip, self.attention):
                transcript = self.report(verdict, proposal, cued=held is not None)
                proposal = replace(proposal, match=replace(verdict.match, said=proposal.match.said))
        if held and (
            transcript is None or transcript.doubtful or proposal and proposal.started > held.proposal.ended
        ):
            yield from self._emit(held.transcript, held.proposal.ended)
        elif proposal is None or transcript is None:
            # Far enough back to catch a phrase that begins inside this one, but never the same one again.
            self._restart(
                max(self.consumed, (proposal.started + proposal.ended) / 2 if proposal else now - 1.5)
            )
            self._seen_at = now + _STABLE
        elif proposal.match.dictated or (not held and self._may_go_on(proposal, transcript)):
            self._held = _Held(proposal, replace(transcript, cued=not transcript.doubtful))
            self._restart(max(self.consumed, proposal.started - MARGIN))
            if not (transcript.doubtful or transcript.cued):
                yield Cue()
        else:
            yield from self._emit(transcript, proposal.ended)

    def _may_go_on(self, proposal: Proposal, transcript: Transcript) -> bool:
        over = self.tape.quiet_for() >= _ENDING_PAUSE or self.tape.now - proposal.ended > _ENDING_WAIT
        return proposal.match.open_ended and not over and not transcript.doubtful

    def _emit(self, transcript: Transcript, until: float) -> Iterator[Report]:
        self.consume(until)
        self._restart(until)
        yield transcript

    def _take_dictation(self, held: _Held) -> Iterator[Report]:
        tape, proposal = self.tape, held.proposal
        if tape.quiet_for() < DICTATION_PAUSE and tape.now - proposal.ended < LONGEST_DICTATION:
            return
        self._held, end = None, tape.now - tape.quiet_for()
        match = proposal.match
        lead_in = " ".join(word for word in match.said if word != UNKNOWN)
        text, clip = "", b""
        if end - proposal.ended > MARGIN:
            text, clip = self.dictation(proposal.ended, end + MARGIN)
            # With its lead-in the reading is better, if the engine gets the lead-in right.
            whole = self.judge.reader.read(
                tape.cut(proposal.started - MARGIN, end + MARGIN), hint_for(self.attention)
            )
            again = self.matcher().find(whole.text, whole=False)
            if again and again.intent == match.intent and meaning(match)[1].items() <= again.slots.items():
                lead_in, text = again.text, ""
        yield from self._emit(
            replace(held.transcript, text=f"{lead_in} {text}".strip(), ended=end, clip=clip), end
        )

    def propose_answer(self, start: float, end: float) -> Verdict | None:
        grammar = self._answer_grammar(Attention(self.attention.book, self.attention.arming))
        clip = self.tape.cut(start - 2 * MARGIN, end + 2 * MARGIN)
        words = self._vosk.decode(self._leveller.levelled(clip), grammar.json, max(0, start - 2 * MARGIN))
        # Other people's babble fills the margins.
        words = [
            w
            for w in grammar.restored(words)
            if w.text != UNKNOWN and start < (w.start + w.end) / 2 < end + 0.1
        ]
        line = line_of(words)
        match = self.matcher().find(line)
        if match is None or match.form != "answer" or match.dictated:
            return None
        return self.judge.check(self._proposal(words, line, match, whole=True), clip, self.attention)


@lru_cache(maxsize=2)
def _grammars(vosk: VoskEngine) -> tuple[Callable[[Attention], Grammar], Callable[[Attention], Grammar]]:
    maker = GrammarMaker(vosk.knows)
    return lru_cache(maxsize=48)(maker.for_talk), lru_cache(maxsize=16)(maker.for_answer)
