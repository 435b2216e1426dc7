"""The Vosk grammar, running all the time: the cheap first pass that proposes a phrase, and says roughly when."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.finding import phrase_finder
from assistant.hearing.reports import Attention
from assistant.hearing.terms import terms_of
from assistant.hearing.vosk.engine import Decoder, TimedWord, VoskEngine
from assistant.hearing.vosk.grammar import Grammar, GrammarMaker
from assistant.hearing.vosk.level import Leveller
from assistant.hearing.word_graph import armed_graph, unfinished_run
from assistant.language.grammar.matcher import Match
from assistant.language.text.line import Line
from assistant.language.text.words import UNKNOWN, plain_words

# A partial result has no times, and a word shows up in it about this long after it began.
_LAG = 0.35
_ANSWER_MARGIN = 0.5
_MOST_WORDS = 28
# A recogniser's memory grows, so it is renewed between utterances.
_RENEW_AFTER = 10.0


@dataclass(frozen=True)
class Proposal:
    """What the grammar has made of the open utterance."""

    match: Match | None = None
    # When the phrase began, and when it last changed.
    start: float = 0.0
    changed_at: float = 0.0
    # When the wake word came, if it did.
    called_at: float | None = None
    # What the last words are: a whole phrase, the beginning of one, or the wake word.
    ends_with_phrase: bool = False
    is_unfinished: bool = False
    ends_with_call: bool = False
    has_term: bool = False

    @property
    def is_promising(self) -> bool:
        return self.match is not None or self.called_at is not None


class Proposer:
    def __init__(self, vosk: VoskEngine, buffer: AudioBuffer, attention: Attention) -> None:
        self._vosk, self._buffer, self._leveller = vosk, buffer, Leveller()
        self._talk_grammar, self._answer_grammar = _grammars(vosk)
        self._attention, self._grammar = attention, self._grammar_for(attention)
        self._since, self.proposal = 0.0, Proposal()
        # The soft end of a phrase can sink into the noise while the grammar still finds words in it.
        self.spoke_until = 0.0
        self._history: list[tuple[float, Proposal]] = []
        self._restart()

    def _grammar_for(self, attention: Attention) -> Grammar:
        return self._talk_grammar(Attention(attention.book, replace(attention.arming, bare=False, legal=())))

    def attend(self, attention: Attention) -> None:
        """A grammar can't be changed on a live recogniser, so a new one hears the open utterance again."""
        self._attention = attention
        if (grammar := self._grammar_for(attention)) != self._grammar:
            self._grammar = grammar
            self._restart()

    def begin(self, since: float, afresh: bool) -> None:
        """All before then is done with. Afresh, none of its words can come back."""
        self._since, self.proposal, self._history = since, Proposal(), []
        if afresh or since - self._started > _RENEW_AFTER:
            self._restart()
        else:
            self._propose()

    def _restart(self) -> None:
        self._started = self._fed_until = round(max(self._since, 0), 2)
        # It is made when there is sound for it, which for most phones is seldom.
        self._decoder: Decoder | None = None
        self._words: list[TimedWord] = []

    def catch_up(self) -> None:
        """Decode what is new in the buffer."""
        buffer = self._buffer
        self._leveller.follow(buffer.peak, buffer.floor, buffer.now - self._fed_until)
        self._decoder = self._decoder or self._vosk.decoder(self._grammar.json, self._started)
        self._decoder.feed(self._leveller.levelled(buffer.cut(self._fed_until)))
        before, self._fed_until = self._fed_until, buffer.now
        words, old = self._decoder.so_far(), self._words
        if [word.text for word in words] == [word.text for word in old]:
            return
        pairs = enumerate(zip(words, old, strict=False))
        same = next((at for at, (one, other) in pairs if one.text != other.text), min(len(words), len(old)))
        first = old[same].start if same < len(old) else max(min(before, buffer.now - 0.24) - _LAG, self._started)
        step = max(buffer.now - _LAG / 2 - first, 0) / max(len(words) - same, 1)
        self._words = [
            word if word.end else old[at] if at < same else TimedWord(word.text, first + (at - same) * step)
            for at, word in enumerate(words)
        ]
        self._propose()
        if (
            len(words) > len(old)
            and words[-1].text != UNKNOWN
            and (self.proposal.ends_with_phrase or self.proposal.is_unfinished)
        ):
            self.spoke_until = buffer.now - _LAG

    def _propose(self) -> None:
        book, arming = self._attention.book, self._attention.arming
        recent = [
            word for word in self._grammar.restored(self._words[-_MOST_WORDS:]) if word.start >= self._since - _LAG
        ]
        timed = [(plain, word.start) for word in recent for plain in plain_words(word.text)]
        words, wake_word = tuple(word for word, _ in timed), plain_words(arming.wake_word)
        calls = [start for at, (_, start) in enumerate(timed) if words[at : at + len(wake_word)] == wake_word]
        matcher, match = phrase_finder(book, arming, lenient=True), None
        while later := matcher.find(" ".join(words), match.end if match else 0, whole=False):
            match = later
        old, run = self.proposal, unfinished_run(armed_graph(book, arming), words)
        is_same = match is not None and old.match is not None and match.said == old.match.said
        self.proposal = Proposal(
            match,
            timed[match.start][1] if match else 0.0,
            old.changed_at if is_same and run < 3 else self._buffer.now,
            calls[0] if calls else None,
            match is not None and len(words) - match.end < 2 and run < 2,
            run > 2,
            words[-len(wake_word) :] == wake_word,
            run > 2 or not terms_of(book, arming).isdisjoint(words),
        )
        self._history.append((self._buffer.now, self.proposal))

    def proposal_for(self, end: float) -> Proposal:
        """What it made of the talk up to then, before later words showed up."""
        return next((one for at, one in reversed(self._history) if at <= end + 1.5 * _LAG), Proposal())

    def answer_in(self, start: float, end: float) -> Match | None:
        """What a grammar of the answers alone makes of an utterance."""
        book, arming = self._attention.book, self._attention.arming
        grammar, since = self._answer_grammar(Attention(book, arming)), max(0, start - _ANSWER_MARGIN)
        guesses = self._vosk.guesses(self._buffer.cut(since, end + _ANSWER_MARGIN), grammar.json, since)
        # Other people's babble fills the margins. A faint word is often taken for silence, so that guess is skipped.
        spoken = (
            [one.text for one in grammar.restored(words) if one.end > start + 0.05 and one.start < end - 0.05]
            for words in guesses
        )
        said = next((words for words in spoken if set(words) - {UNKNOWN}), [])
        match = (
            phrase_finder(book, arming, lenient=True).bare_answer(Line(" ".join(one for one in said if one != UNKNOWN)))
            if arming.bare
            else None
        )
        return None if match and match.dictated else match


@lru_cache(maxsize=2)
def _grammars(vosk: VoskEngine) -> tuple[Callable[[Attention], Grammar], Callable[[Attention], Grammar]]:
    maker = GrammarMaker(vosk.knows)
    return lru_cache(maxsize=48)(maker.for_talk), lru_cache(maxsize=16)(maker.for_answer)
