"""The Vosk grammar, running all the time: its latest words, and roughly when each was said."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.grammar import Grammar, GrammarMaker
from assistant.hearing.level import Leveller
from assistant.hearing.readings import TimedWord
from assistant.hearing.reports import Attention
from assistant.hearing.vosk_engine import VoskEngine, line_of
from assistant.language.words import UNKNOWN

# A partial result has no times, and a word shows up in it about this long after it began.
_LAG = 0.35
_ANSWER_MARGIN = 0.5


class Spotter:
    def __init__(self, vosk: VoskEngine, buffer: AudioBuffer, attention: Attention) -> None:
        self._vosk, self._buffer, self._leveller = vosk, buffer, Leveller()
        self._talk_grammar, self._answer_grammar = _grammars(vosk)
        self._grammar = self._grammar_for(attention)
        self.restart(0.0)

    def _grammar_for(self, attention: Attention) -> Grammar:
        return self._talk_grammar(Attention(attention.book, replace(attention.arming, bare=False, legal=())))

    def attend(self, attention: Attention, since: float) -> None:
        """A grammar can't be changed on a live recogniser, so a new one hears the last audio again."""
        if (grammar := self._grammar_for(attention)) != self._grammar:
            self._grammar = grammar
            self.restart(max(since, self.started))

    def restart(self, since: float) -> None:
        self.started = self._fed_until = round(max(since, 0), 2)
        self._decoder = self._vosk.decoder(self._grammar.json, self.started)
        self._raw: list[TimedWord] = []
        self.words: list[TimedWord] = []

    def catch_up(self) -> bool:
        """Decode what is new on the buffer. True if the words have changed."""
        buffer = self._buffer
        self._leveller.follow(buffer.peak, buffer.floor, buffer.now - self._fed_until)
        self._decoder.feed(self._leveller.levelled(buffer.cut(self._fed_until)))
        before, self._fed_until = self._fed_until, buffer.now
        words = self._decoder.so_far()
        if [word.text for word in words] == [word.text for word in self._raw]:
            return False
        pairs = zip(words, self._raw, strict=False)
        same = next(
            (at for at, (new, old) in enumerate(pairs) if new.text != old.text),
            min(len(words), len(self._raw)),
        )
        first = self._raw[same].start if same < len(self._raw) else min(before, buffer.now - 0.24) - _LAG
        step = max(buffer.now - _LAG / 2 - first, 0) / max(len(words) - same, 1)
        for at, word in enumerate(words):
            if not word.end:
                words[at] = self._raw[at] if at < same else TimedWord(word.text, first + (at - same) * step)
        self._raw, self.words = words, self._grammar.restored(words)
        return True

    def finish(self) -> list[TimedWord]:
        """The words with their true times. The spotter must be restarted after this."""
        return self._grammar.restored(self._decoder.finish())

    def guess_answer(self, attention: Attention, start: float, end: float) -> str:
        grammar = self._answer_grammar(Attention(attention.book, attention.arming))
        since = max(0, start - _ANSWER_MARGIN)
        clip = self._leveller.levelled(self._buffer.cut(since, end + _ANSWER_MARGIN))
        words = grammar.restored(self._vosk.decode(clip, grammar.json, since))
        # Other people's babble fills the margins.
        return line_of([w for w in words if w.text != UNKNOWN and w.end > start + 0.05 and w.start < end - 0.05])


@lru_cache(maxsize=2)
def _grammars(vosk: VoskEngine) -> tuple[Callable[[Attention], Grammar], Callable[[Attention], Grammar]]:
    maker = GrammarMaker(vosk.knows)
    return lru_cache(maxsize=48)(maker.for_talk), lru_cache(maxsize=16)(maker.for_answer)
