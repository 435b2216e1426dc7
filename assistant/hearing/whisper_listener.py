"""Listening with Whisper alone: a reading that is prompted with the step's phrases proposes, and a plain one checks."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.audio.samples import Samples
from assistant.hearing.hints import prompt_for
from assistant.hearing.judge import Judge
from assistant.hearing.listener import DICTATION_PAUSE, LONGEST_DICTATION, MARGIN, Listener, Report
from assistant.hearing.reports import Attention
from assistant.hearing.shortlist import Clip, shortlist
from assistant.hearing.whisper_engine import WhisperEngine
from assistant.language.words import split_words

_PAUSE, _LONGEST_BREATH = 0.5, 1.8
# In unbroken talk it reads this often, and this far back.
_HOP, _WINDOW = 2.5, 9.0
# A phrase that ends this close to the end of a window may have been cut.
_EDGE = 0.9


class WhisperListener(Listener):
    def __init__(self, whisper: WhisperEngine, attention: Attention) -> None:
        super().__init__(Judge(None, whisper), attention)
        self._whisper = whisper
        self._read_until = self._talk_from = 0.0
        self._dictating_since: float | None = None

    def is_mid_phrase(self) -> bool:
        unread = self.buffer.speech_between(max(self._read_until, self.consumed + MARGIN), self.buffer.now)
        return unread is not None or self._dictating_since is not None

    def spot(self, block: Samples) -> Iterator[Report]:
        buffer, quiet = self.buffer, self.buffer.quiet_for()
        if self._dictating_since is not None:
            if quiet < DICTATION_PAUSE and buffer.now - self._dictating_since < LONGEST_DICTATION:
                return
            since, self._dictating_since = self._dictating_since, None
            yield from self._read(since, paused=True, dictation_over=True)
            return
        unread = buffer.speech_between(max(self._read_until, self.consumed + MARGIN), buffer.now)
        if unread is None or (quiet < _PAUSE and buffer.now - max(unread[0], self._read_until) < _HOP):
            return
        # Back across a short pause, such as the one after the wake word.
        earlier = buffer.speech_between(unread[0] - _LONGEST_BREATH, unread[0] - 0.01)
        self._talk_from = self._talk_from if earlier else unread[0] - MARGIN
        since = max(self.consumed, self._talk_from, buffer.now - _WINDOW)
        yield from self._read(since, paused=quiet >= _PAUSE, dictation_over=quiet >= DICTATION_PAUSE)

    def _read(self, since: float, paused: bool, dictation_over: bool) -> Iterator[Report]:
        buffer = self.buffer
        self._read_until = buffer.now
        last_speech = buffer.now - buffer.quiet_for()
        while buffer.speech_between(since + MARGIN / 2, buffer.now):
            samples = buffer.cut(since, last_speech + MARGIN)
            guess = self._whisper.read(samples, prompt_for(self.attention)).text
            clip = Clip(samples, buffer.clarity(since, last_speech), guess)
            verdict = self.judge.judge(clip, self.attention) if shortlist(clip, [guess], self.attention) else None
            if verdict is None or self.is_rather_an_answer(verdict):
                self.called_at = since + MARGIN if self.is_call(guess) else None
                return
            match, words = verdict.match, split_words(verdict.line)
            places = [words[match.start].start, words[(match.dictated_from or match.end) - 1].end]
            start, end = (
                min(since + t, last_speech) for t in self._whisper.times(verdict.reading, verdict.line, places)
            )
            if match.dictated and not dictation_over:
                self._dictating_since = max(since, start - 2 * MARGIN)
                return
            if not paused and (buffer.now - end < _EDGE or len(words) - match.end < 2):
                self._read_until = buffer.now - _HOP / 2  # So that it is read again, and soon.
                return
            recording = self.recording(end, last_speech + MARGIN) if match.dictated else b""
            end = last_speech if match.end == len(words) else end
            transcript = self.report(verdict, start, end)
            if transcript is None:
                return
            self.consume(end)
            yield replace(transcript, clip=recording)
            if end - since < MARGIN:
                return
            since = end
