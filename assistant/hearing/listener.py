"""What every kind of listener does: keep the buffer, find utterances, and take bare answers, calls and dictation."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz

from assistant.audio.samples import RATE, SILENCE, Samples, to_flac
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.evidence import Decision
from assistant.hearing.judge import Judge
from assistant.hearing.loose_ends import loose_end
from assistant.hearing.reports import Attention, Cue, Transcript
from assistant.hearing.shortlist import Clip
from assistant.hearing.verdicts import Verdict
from assistant.language import echoes
from assistant.language.matcher import Match, Matcher, matcher_for
from assistant.language.notation import Slot, leaves
from assistant.language.slots import DICTATED
from assistant.language.sounds import sound_of
from assistant.language.words import UNKNOWN, plain_words

Report = Transcript | Cue
BLOCK = RATE // 25
# The silence that ends an answer, and the longer one that ends a dictation.
ANSWER_PAUSE, DICTATION_PAUSE = 0.45, 0.8
LONGEST_ANSWER, LONGEST_DICTATION, LONGEST_PHRASE = 5.0, 20.0, 7.0
# Real dice are read one by one, perhaps by touch.
_FACES_PAUSE, _LONGEST_FACES = 1.3, 12.0
MARGIN = 0.25
# From the speaker's last sample until the room has stopped ringing with it.
_ECHO_TAIL = 0.3
_SOUNDS_LIKE_OWN = 80
# In decibels above the room: less is the next table's talk, and neither a dictation nor the end of a question.
_MURMUR = 10
# Without it, Whisper takes "Alice" for "I list".
_NAMES_HINT = "Their first names are Tom, Maria, Omar and"


@dataclass
class Played:
    """A sentence that went to the speaker, on the input's clock."""

    text: str
    start: float
    end: float


class Listener:
    """Feed it sound, and it yields reports. After each, give it the game's new attention before going on."""

    def __init__(self, judge: Judge, attention: Attention) -> None:
        self.judge, self.attention = judge, attention
        self.buffer = AudioBuffer()
        self.played: deque[Played] = deque(maxlen=40)
        # All before this has been acted on, and must not be again.
        self.consumed = 0.0
        # When an utterance began that may open with the wake word, and in which no command has been found.
        self.called_at: float | None = None
        self._utterance_from = 0.0
        self._leftover = SILENCE
        # How many seconds of sound are waiting for it. Whoever feeds it live keeps this up to date.
        self.behind = 0.0

    def attend(self, attention: Attention) -> None:
        self.attention = attention

    def matcher(self) -> Matcher:
        return matcher_for(self.attention.book, self.attention.arming)

    def feed(self, samples: Samples) -> Iterator[Report]:
        samples = np.concatenate([self._leftover, samples])
        whole = len(samples) - len(samples) % BLOCK
        self._leftover = samples[whole:]
        for at in range(0, whole, BLOCK):
            self.buffer.add(samples[at : at + BLOCK])
            yield from self.spot(samples[at : at + BLOCK])
            yield from self._end_call()
            yield from self._end_utterance()

    def finish(self) -> Iterator[Report]:
        """The input has ended, which is a pause too."""
        yield from self.feed(np.zeros(int(1.6 * RATE), np.float32))

    def spot(self, block: Samples) -> Iterator[Report]:
        """Look for phrases in running talk, now that this block is on the buffer."""
        raise NotImplementedError

    def guess_answer(self, start: float, end: float) -> str | None:
        """What a grammar of the answers makes of an utterance, if there is a grammar."""
        return None

    def is_mid_phrase(self) -> bool:
        return False

    def undecided_since(self) -> float:
        """The earliest time at which a phrase that has not been reported may have begun."""
        start = max(self.consumed, self.buffer.now - LONGEST_PHRASE)
        speech = self.buffer.speech_between(start, self.buffer.now)
        going_on = self.is_mid_phrase() or self.buffer.quiet_for() < DICTATION_PAUSE
        return speech[0] - MARGIN if speech and going_on else self.buffer.now - MARGIN

    def is_own_voice(self, match: Match, start: float, end: float) -> bool:
        """The speaker was saying something just like it at that moment."""
        playing = " ".join(one.text for one in list(self.played) if one.start < end and start < one.end + _ECHO_TAIL)
        sound = sound_of(word for word in match.said if word != UNKNOWN)
        return bool(playing) and fuzz.partial_ratio(sound, sound_of(plain_words(playing))) >= _SOUNDS_LIKE_OWN

    def report(self, verdict: Verdict, start: float, end: float) -> Transcript | None:
        if self.is_own_voice(verdict.match, start, end):
            return None
        match, book, arming = verdict.match, self.attention.book, self.attention.arming
        more = loose_end(verdict.line, match, book, arming) if verdict.evidence.agreed else ""
        text = f"{match.text} {more}".strip()
        return Transcript(text, start, end, verdict.evidence.whole, verdict.decision is Decision.ASK)

    def consume(self, until: float) -> None:
        self.consumed, self.called_at = max(self.consumed, until), None
        self._utterance_from = max(self._utterance_from, until + MARGIN)

    def recording(self, start: float, end: float) -> bytes:
        """Dictated words as FLAC, as loud as the voice that they will be played in."""
        clip = self.buffer.cut(start, end)
        return to_flac(clip * (0.7 / max(float(np.abs(clip).max()), 1e-3))) if end - start > 2 * MARGIN else b""

    def _may_answer_with(self, *kinds: str) -> bool:
        """Whether the next utterance may be a bare answer with a slot of one of these kinds."""
        arming, book = self.attention.arming, self.attention.book
        answers = (tree for intent in arming.answers for tree in book.trees[intent]["answer"])
        return arming.bare and any(isinstance(p, Slot) and p.source in kinds for one in answers for p in leaves(one))

    def _answer_limits(self) -> tuple[float, float]:
        """The pause that ends a bare answer, and its greatest length."""
        return (_FACES_PAUSE, _LONGEST_FACES) if self._may_answer_with("faces") else (ANSWER_PAUSE, LONGEST_ANSWER)

    def is_rather_an_answer(self, verdict: Verdict) -> bool:
        """After "Which Key?", "the Key of Desolation" is the answer, and no garbled "I turn the Key of Desolation"."""
        if verdict.evidence.agreed or not self.attention.arming.bare:
            return False
        match = self.matcher().find(verdict.reading.text, whole=True)
        return match is not None and match.form == "answer" and not match.dictated and not match.woken

    def is_call(self, text: str) -> bool:
        words = list(plain_words(text))
        return 0 < self.matcher().after_wake_word(words, 0) < len(words)

    def _end_call(self) -> Iterator[Report]:
        """Whoever calls it by name gets an answer, if only that it didn't follow. "Narrator, Cairo" comes this way."""
        start, quiet = self.called_at, self.buffer.quiet_for()
        if start is None or quiet < DICTATION_PAUSE or self.is_mid_phrase():
            return
        self.called_at, end = None, self.buffer.now - quiet
        is_dictation = self.attention.arming.dictation or self._may_answer_with(*DICTATED)
        is_own = any(one.start < end and start < one.end for one in list(self.played))
        if is_dictation or is_own or end - start > LONGEST_PHRASE:
            return
        text = self.judge.read_call(self.buffer.cut(start - MARGIN, end + MARGIN), self.attention)
        if self.is_call(text) and not echoes.repeats(plain_words(text), self.attention.own_lines):
            match = self.matcher().find(text)
            if match:
                self.consume(end)
            doubtful = bool(match and not (match.form == "answer" and match.dictated))
            yield Transcript(text, start, end, doubtful=doubtful, unchecked=match is None)

    def _end_utterance(self) -> Iterator[Report]:
        arming, buffer = self.attention.arming, self.buffer
        if not (arming.bare or arming.dictation):
            self._utterance_from = max(self._utterance_from, buffer.now - MARGIN)
            return
        wants_text = bool(arming.dictation) or self._may_answer_with(*DICTATED)
        pause, longest = (DICTATION_PAUSE, LONGEST_DICTATION) if wants_text else self._answer_limits()
        own_end = max((one.end + _ECHO_TAIL for one in list(self.played) if one.start < buffer.now), default=0.0)
        speech = buffer.speech_between(self._utterance_from, buffer.now)
        if speech is None:
            self._utterance_from = max(self._utterance_from, buffer.now - 1)
            return
        self._utterance_from = max(self._utterance_from, min(speech[0], self._utterance_from + 1) - MARGIN)
        start = speech[0] if buffer.now - self._utterance_from < buffer.JUDGED_SECONDS else self._utterance_from
        # Our own question, if the microphone got it, ends with the speaker and not at a pause.
        own_turn_over = start < own_end - _ECHO_TAIL < buffer.now - _ECHO_TAIL and speech[1] < own_end
        ended = buffer.quiet_for() >= pause or buffer.now - start > longest or own_turn_over
        if self.is_mid_phrase() or not ended:
            return
        self._utterance_from = buffer.now
        if transcript := self._utterance(start, speech[1], wants_text, own_end):
            if transcript.text:
                self.consume(speech[1])
            yield transcript

    def _utterance(self, start: float, end: float, wants_text: bool, own_end: float) -> Transcript | None:
        arming = self.attention.arming
        if arming.bare and arming.dictation != "only" and end - start <= self._answer_limits()[1]:
            samples, clarity = self.buffer.cut(start - MARGIN, end + MARGIN), self.buffer.clarity(start, end)
            verdict = self.judge.judge(Clip(samples, clarity, self.guess_answer(start, end), True), self.attention)
            # Where any words would do, only a plain "skip" or "that's all" is taken as a command.
            plain = verdict and (verdict.evidence.mean_likeness > 0.85 or not wants_text)
            if verdict and plain and (transcript := self.report(verdict, start, end)):
                return transcript
        if end < own_end + MARGIN:
            return None  # What is left of our own voice is neither an answer nor the table's next utterance.
        if self.buffer.clarity(start, end) < _MURMUR:
            return None
        if wants_text:
            since, until = max(start, own_end) - MARGIN, end + MARGIN
            samples, names = self.buffer.cut(since, until), self._may_answer_with("names")
            reading = (
                self.judge.reader.read(samples, _NAMES_HINT) if names else self.judge.read(samples, self.attention)
            )
            text = reading.text
            clip = b"" if self.is_call(text) else self.recording(since, until)
            return None if _is_invented(text) else Transcript(text, start, end, clip=clip)
        if not self.attention.own_lines or end - start < 0.6:
            return Transcript("", start, end)
        # A screen reader may be reading our question out, and that is not the table's next utterance.
        heard = self.judge.read(self.buffer.cut(start - MARGIN, min(end + MARGIN, start + 5)), self.attention)
        is_echo = echoes.repeats(plain_words(heard.text), self.attention.own_lines, share=0.6)
        return None if is_echo else Transcript("", start, end)


def _is_invented(text: str) -> bool:
    """What Whisper says when it is given a cough or a chair."""
    return text[:1] in "[(*♪" or plain_words(text) in (
        (),
        ("you",),
        ("thank", "you"),
        ("bye",),
        ("huh",),
        ("the",),
    )
