"""The first exact wording in what a recogniser wrote, without working out the whole line's meaning."""

from dataclasses import replace
from functools import lru_cache

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.matcher import Match, Matcher, has_only_names, suspect_of
from assistant.language.text import story
from assistant.language.text.dictation import is_chatter
from assistant.language.text.line import Line

_line_of = lru_cache(maxsize=8)(Line)


class PhraseFinder(Matcher):
    def find(self, text: str, start: int = 0, whole: bool = True) -> Match | None:
        """The first phrase from word `start` on that is no story. `whole` says that the text is one whole utterance."""
        line, is_all = _line_of(text), whole and start == 0
        answer = self.bare_answer(line) if is_all and self.arming.bare else None
        if answer and not answer.dictated:
            return answer
        meant = (one for one in self.in_talk(line, start) if self._lenient or not self._is_story(one, line))
        return next(meant, answer) or (self._woken_dictation(line) if is_all else None)

    def _woken_dictation(self, line: Line) -> Match | None:
        """The last resort for "Narrator, Cairo", while a question wants free text."""
        after = self.after_wake_word(line, 0)
        if not after or is_chatter(line.text, line.texts[after:]) or self.arming.only:
            return None
        matches = self._matches("answer", self.arming.answers, line, after)
        best = self._best(match for match in matches if match.dictated and has_only_names(match))
        return best and replace(best, start=0, woken=True, text=line.text.strip())

    def _is_story(self, match: Match, line: Line) -> bool:
        words = range(match.start, match.end)
        suspect = suspect_of(self.book, match.intent, words, frozenset(words), match)
        if match.woken:
            name = range(match.start, match.start + len(self._wake_word))
            runs_on = match.form == "wake" and story.runs_on(line, match.end, suspect.not_before)
            return runs_on or story.is_only_mentioned(line, name)
        anywhere = self.book.idioms(self.book.phrases[match.intent].anywhere)
        if urgent := next(line.idioms(anywhere, match.start, match.end), None):
            return story.is_no_call_for_help(line, urgent)
        return bool(story.why_story(line, suspect))


@lru_cache(maxsize=32)
def phrase_finder(book: PhraseBook, arming: Arming, lenient: bool = False) -> PhraseFinder:
    return PhraseFinder(book, arming, lenient)
