"""Listening with Whisper alone: read each stretch of talk, and look in it for what sounds like a phrase."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rapidfuzz import fuzz, process

from assistant.audio.samples import Samples
from assistant.hearing.engines import Reading
from assistant.hearing.evidence import Decision, decide, score
from assistant.hearing.judge import Judge, Proposal, Verdict, hint_for
from assistant.hearing.listener import DICTATION_PAUSE, LONGEST_DICTATION, MARGIN, Listener, Report
from assistant.hearing.reports import Attention
from assistant.hearing.whisper_engine import WhisperEngine
from assistant.phrases import sayings
from assistant.phrases.book import Entries, PhraseBook
from assistant.phrases.matcher import Match
from assistant.phrases.sounds import sound_of
from assistant.phrases.words import UNKNOWN, plain_words, split_words

_PAUSE = 0.5
# In unbroken talk it reads this often, and this far back.
_HOP, _WINDOW = 2.5, 9.0
# A phrase that ends this close to the end of a window may have been cut.
_EDGE = 0.9
_SOUNDS_ALIKE, _LIKE_WAKE_WORD = 66, 60
_MOST_PER_PATTERN, _MOST_TRIED = 120, 4


class WhisperListener(Listener):
    def __init__(self, whisper: WhisperEngine, attention: Attention) -> None:
        super().__init__(Judge(whisper, alone=True), attention)
        self._whisper = whisper
        self._read_until = self._talk_from = 0.0
        self._dictating_since: float | None = None

    def is_mid_phrase(self) -> bool:
        return (
            self.tape.speech_between(self._read_until, self.tape.now) is not None
            and self._dictating_since is not None
        )

    def spot(self, block: Samples) -> Iterator[Report]:
        tape, quiet = self.tape, self.tape.quiet_for()
        if self._dictating_since is not None:
            if quiet < DICTATION_PAUSE and tape.now - self._dictating_since < LONGEST_DICTATION:
                return
            since, self._dictating_since = self._dictating_since, None
            yield from self._read(since, paused=True, dictation_over=True)
            return
        unread = tape.speech_between(max(self._read_until, self.consumed + MARGIN), tape.now)
        if unread is None or (quiet < _PAUSE and tape.now - max(unread[0], self._read_until) < _HOP):
            return
        # Back across a short pause, such as the one after the wake word.
        earlier = tape.speech_between(unread[0] - 1.2, unread[0] - 0.01)
        self._talk_from = self._talk_from if earlier else unread[0] - MARGIN
        since = max(self.consumed, self._talk_from, tape.now - _WINDOW)
        yield from self._read(since, paused=quiet >= _PAUSE, dictation_over=quiet >= DICTATION_PAUSE)

    def _read(self, since: float, paused: bool, dictation_over: bool) -> Iterator[Report]:
        tape = self.tape
        self._read_until = tape.now
        while tape.speech_between(since + MARGIN / 2, tape.now) or tape.now - since > tape.JUDGED_SECONDS:
            reading = self._whisper.read(tape.cut(since), self._hint())
            verdict = self._first_verdict(
                reading, tape.clarity(since, tape.now - tape.quiet_for()), whole=False
            )
            if verdict is None:
                return
            match, words = verdict.match, split_words(verdict.line)
            lead_in_end = words[(match.dictated_from or match.end) - 1].end
            start, end = (
                since + t
                for t in self._whisper.times(reading, verdict.line, [words[match.start].start, lead_in_end])
            )
            last_speech = tape.now - tape.quiet_for()
            if match.dictated and not dictation_over:
                self._dictating_since = max(since, start - 2 * MARGIN)
                return
            if not paused and (tape.now - end < _EDGE or len(words) - match.end < 2):
                return
            clip = (
                self.dictation(end, last_speech + MARGIN)[1]
                if match.dictated and last_speech - end > MARGIN
                else b""
            )
            end = last_speech if match.end == len(words) else min(end, last_speech)
            transcript = self.report(verdict, Proposal(match, min(start, end), end))
            if transcript is None:
                return
            self.consume(end)
            yield replace(transcript, clip=clip)
            if match.end == len(words) or end <= since:
                return
            since = end

    def _hint(self) -> str:
        phrases, arming = self.attention.book.phrases, self.attention.arming
        examples = [phrases[intent].example for intent in arming.intents if intent in arming.legal][:4]
        return " ".join([hint_for(self.attention), *(f"{example}." for example in examples)])

    def propose_answer(self, start: float, end: float) -> Verdict | None:
        reading = self._whisper.read(self.tape.cut(start - MARGIN, end + MARGIN), hint_for(self.attention))
        return self._first_verdict(reading, self.tape.clarity(start, end), whole=True)

    def _first_verdict(self, reading: Reading, clarity: float, whole: bool) -> Verdict | None:
        verdicts = []
        for match in self._candidates(reading.text, whole):
            verdict = self.judge.weigh(
                Proposal(match, 0, 0, clarity=clarity, whole=whole), reading, self.attention
            )
            if verdict and decide(verdict.evidence, self.attention.sensitivity) is not Decision.IGNORE:
                verdicts.append(verdict)
                if verdict.evidence.agreed:
                    break
        best = max(
            verdicts, key=lambda verdict: (verdict.evidence.agreed, score(verdict.evidence)), default=None
        )
        return self._with_ending(best, reading, clarity) if best and not whole else best

    def _with_ending(self, verdict: Verdict, reading: Reading, clarity: float) -> Verdict:
        """An ending that was garbled is looked for by sound, in the words after the phrase."""
        book, arming, match = self.attention.book, self.attention.arming, verdict.match
        endings = _spelt_out(book, (match.intent,), "ending", arming.lists, "")
        rest = sound_of(plain_words(verdict.line)[match.end :][:6])
        scores = {text: fuzz.ratio(sound, rest[: len(sound)]) for sound, text in endings.items()}
        ending = max(scores, key=scores.__getitem__, default="")
        longer = (
            ending
            and scores[ending] >= _SOUNDS_ALIKE
            and self.matcher().find(f"{match.text} {ending}", whole=False)
        )
        if longer and longer.slots != match.slots:
            second = self.judge.weigh(Proposal(longer, 0, 0, clarity=clarity), reading, self.attention)
            if second and decide(second.evidence, self.attention.sensitivity) is Decision.ACT:
                return self._with_ending(second, reading, clarity)
        return verdict

    def _candidates(self, text: str, whole: bool) -> Iterator[Match]:
        matcher, book, arming = self.matcher(), self.attention.book, self.attention.arming
        exact = matcher.find(text, whole=whole)
        if exact and (not whole or (exact.form == "answer" and not exact.dictated)):
            yield exact
        sound = sound_of(plain_words(text))
        if whole:
            pool = _spelt_out(book, arming.answers, "answer", arming.lists, "")
        else:
            pool = _spelt_out(
                book, arming.intents if arming.dictation != "only" else (), "say", arming.lists, ""
            )
            if fuzz.partial_ratio(sound_of(plain_words(arming.wake_word)), sound) >= _LIKE_WAKE_WORD:
                pool = pool | _spelt_out(
                    book, arming.only or tuple(book.phrases), "wake", arming.lists, arming.wake_word
                )
                pool |= _spelt_out(book, arming.answers, "answer", arming.lists, arming.wake_word)
        # Padding keeps a long phrase from matching a short reading by a part of itself alone.
        padded = sound if whole else f"{'#' * 40}{sound}{'#' * 40}"
        scorer, least = (fuzz.ratio, 40) if whole else (fuzz.partial_ratio, _SOUNDS_ALIKE)
        alike = process.extract(padded, list(pool), scorer=scorer, score_cutoff=least, limit=60)
        tried = []
        # A long phrase that is as alike as a short one is the better guess.
        for found, _, _ in sorted(alike, key=lambda hit: -(hit[1] - 50) * len(hit[0]) ** 0.5):
            match = matcher.find(pool[found], whole=whole)
            if match and (match.intent, match.slots) not in tried and len(tried) < _MOST_TRIED:
                tried.append((match.intent, match.slots))
                yield match


@lru_cache(maxsize=32)
def _spelt_out(
    book: PhraseBook,
    intents: tuple[str, ...],
    form: str,
    lists: tuple[tuple[str, Entries], ...],
    wake_word: str,
) -> dict[str, str]:
    """Sentences by their sound."""
    # Only the players' own names and their characters', or the sentences would run to millions.
    players = tuple(entry for entry in dict(lists).get("player", ()) if not entry[0].startswith("player "))
    values = dict(lists) | {"player": players[:8]}
    sentences = {}
    for pattern in (
        pattern for intent in intents for pattern in book.patterns[intent] if pattern.form == form
    ):
        for sentence in sayings.every(sayings.choices(pattern, book, values), _MOST_PER_PATTERN):
            if sentence := sentence.replace(UNKNOWN, "").strip():
                sentence = f"{wake_word} {sentence}".strip()
                sentences[sound_of(word for part in sentence.split() for word in plain_words(part))] = (
                    sentence
                )
    return sentences
