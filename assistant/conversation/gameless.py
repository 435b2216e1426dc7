"""Hearing with no game: every phrase of a table is armed throughout, and nothing is carried out."""

from assistant.conversation.narration import Record
from assistant.files.preferences import Preferences
from assistant.hearing.finding import phrase_finder
from assistant.hearing.listener import Report
from assistant.hearing.reports import Attention, Cue
from assistant.hearing.voiceprints import KnownVoices
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook


class Gameless:
    def __init__(self, book: PhraseBook, preferences: Preferences, voices: KnownVoices | None = None) -> None:
        intents = tuple(intent for intent, phrase in book.phrases.items() if phrase.say)
        answers = tuple(intent for intent, phrase in book.phrases.items() if phrase.answer)
        arming = Arming(intents, tuple(book.phrases), answers, bare=bool(answers), wake_word=preferences.wake_word)
        self._attention = Attention(book, arming, preferences.sensitivity, voices=voices or KnownVoices())
        self._is_cued = False

    def attention(self) -> Attention:
        return self._attention

    def take(self, report: Report, now: float) -> list[Record]:
        """Each phrase in an utterance, or the question that a game would ask about it."""
        records: list[Record] = []

        def record(kind: str, **fields: object) -> None:
            records.append({"type": kind, "t": round(now, 3), **fields})

        matcher = phrase_finder(self._attention.book, self._attention.arming)
        heard = report.so_far if isinstance(report, Cue) else report
        match, has_sounded = matcher.find(heard.text, whole=heard.whole), self._is_cued
        if isinstance(report, Cue):
            if match and not (has_sounded or heard.unchecked or heard.doubtful):
                self._is_cued = True
                record("tone", name="heard")
            return records
        self._is_cued = False
        while match:
            if report.doubtful or report.unchecked:
                record("said", text=f'Did you say "{match.text}"?')
            else:
                record("heard", intent=match.intent, slots=match.slots, text=match.text, speaker=report.speaker or None)
                if not has_sounded:
                    record("tone", name="heard")
            match, has_sounded = matcher.find(report.text, match.end, whole=False), True
        return records
