"""Finding the first armed phrase in a run of words. Typed and spoken words both come through here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.graph import Finish
from assistant.language.grammar.slots import clash, combined
from assistant.language.grammar.walker import FILLERS, Path, Walker
from assistant.language.text import context
from assistant.language.text.dictation import could_be_a_name, is_chatter, spelt, split_names, tidy
from assistant.language.text.words import Word, plain_words, split_words

_COURTESIES = (("please",), ("can", "you"), ("could", "you"), ("would", "you"), ("um",), ("uh",))
_LONGEST_OPENING = 4
_SPELLING = frozenset(["spell", "spelled", "rename", "correct"])


@dataclass(frozen=True)
class Match:
    intent: str
    slots: dict[str, Any]
    form: str
    # In words, the wake word included.
    start: int
    end: int
    text: str = ""
    errors: int = 0
    woken: bool = False
    # More words could still lengthen it.
    open_ended: bool = False
    # The slot that takes dictation, and the word at which that begins.
    dictated: str = ""
    dictated_from: int = 0
    # The phrase as the table has it, in plain words.
    said: tuple[str, ...] = ()

    def agrees_with(self, other: "Match") -> bool:
        """The same command, though one may have an ending that the other lacks, or other dictated words."""
        shared = (self.slots.keys() & other.slots.keys()) - {self.dictated}
        is_nested = self.slots.keys() <= other.slots.keys() or other.slots.keys() <= self.slots.keys()
        return self.intent == other.intent and is_nested and all(self.slots[one] == other.slots[one] for one in shared)


class Matcher:
    def __init__(self, book: PhraseBook, arming: Arming, lenient: bool = False) -> None:
        """`lenient` is for a recogniser's raw guess, which something else will check."""
        self.book, self.arming, self._lenient = book, arming, lenient
        self._walker = Walker(book, arming, lenient)
        self._wake_word = plain_words(arming.wake_word)
        self._rank = {intent: rank for rank, intent in enumerate(dict.fromkeys(arming.answers + arming.legal))}
        self._in_talk = set() if arming.dictation == "only" else set(arming.intents)
        self._woken = set(arming.only or book.phrases)

    def find(self, line: str, start: int = 0, whole: bool = True) -> Match | None:
        """The first phrase from word `start` on. `whole` says that the line is one whole utterance."""
        words = _split(line)
        texts = [word.text for word in words]
        answer = self._bare_answer(line, words, texts) if whole and start == 0 else None
        if answer and not answer.dictated:
            return answer
        at = start
        while at < len(words):
            # An ending opens a line, or comes anywhere after the line's last phrase.
            match = self._match_at(line, words, texts, at, may_amend=at == 0 or start > 0)
            if match and (self._lenient or not self._is_story(match, words)):
                return self._with_opening(match, line, words, texts, start)
            # Past the whole of it: the tail of a quoted phrase is no command either.
            at = max(at + 1, (match.dictated_from or match.end) if match else 0)
        return answer or (self._woken_dictation(line, words, texts) if whole and start == 0 else None)

    def _with_opening(self, match: Match, line: str, words: Sequence[Word], texts: list[str], start: int) -> Match:
        """An ending that opens a sentence is that sentence's: "With disadvantage, Ben rolls…"."""
        if match.form == "ending":
            goes_on = match.end < len(words) and words[match.end].gap < 2
            then = self._match_at(line, words, texts, match.end, may_amend=False) if goes_on else None
            if then is None or then.intent != match.intent or then.woken:
                return match
            match = then
        if words[match.start].gap < 2 and self.book.phrases[match.intent].endings:
            for at in range(max(start, match.start - _LONGEST_OPENING), match.start):
                endings = self._matches("ending", {match.intent}, line, words, at) if at == 0 or words[at].gap else ()
                if opening := next((one for one in endings if one.end == match.start and not one.errors), None):
                    text = line[words[at].start : words[match.end - 1].end]
                    return replace(match, slots=combined(opening.slots, match.slots), start=at, text=text)
        return match

    def _woken_dictation(self, line: str, words: Sequence[Word], texts: list[str]) -> Match | None:
        """The last resort for "Narrator, Cairo", while a question wants free text."""
        after = self.after_wake_word(texts, 0)
        if not after or is_chatter(line, texts[after:]) or self.arming.only:
            return None
        matches = self._matches("answer", set(self.arming.answers), line, words, after)
        best = min(
            (match for match in matches if match.dictated and _has_only_names(match)),
            key=self._preference,
            default=None,
        )
        return best and replace(best, start=0, woken=True, text=line.strip())

    def _match_at(self, line: str, words: Sequence[Word], texts: list[str], at: int, may_amend: bool) -> Match | None:
        if after := self.after_wake_word(texts, at):
            return self.request_at(line, after, at)
        found = list(self._matches("say", self._in_talk, line, words, at))
        if may_amend and self.arming.dictation != "only":
            found += self._matches("ending", {self.arming.amendable}, line, words, at)
        best = min(found, key=self._preference, default=None)
        return best and self._with_endings(best, line, words)

    def request_at(self, line: str, at: int, start: int) -> Match | None:
        """The phrase at word `at` of a line that is known to be meant for the assistant from word `start` on."""
        words, answers = _split(line), self._woken & set(self.arming.answers)
        forms = {"wake": self._woken, "say": self._woken, "answer": answers, "ending": {self.arming.amendable}}
        found = [
            replace(match, start=start, woken=True)
            for form, intents in forms.items()
            for match in self._matches(form, intents, line, words, at)
            if not (form == "answer" and (match.dictated or not _ends_clause(words, match.end)))
        ]
        best = min(found, key=self._preference, default=None)
        return best and self._with_endings(best, line, words)

    def after_wake_word(self, texts: list[str], at: int) -> int:
        """Where the command begins, if the wake word stands at `at`; else 0."""
        end = at + len(self._wake_word)
        if tuple(texts[at:end]) != self._wake_word:
            return 0
        for courtesy in _COURTESIES * 2:
            if tuple(texts[end : end + len(courtesy)]) == courtesy:
                end += len(courtesy)
        return end

    def _preference(self, match: Match) -> tuple[Any, ...]:
        spoken_end = match.dictated_from if match.dictated else match.end
        return (
            match.errors - spoken_end,
            match.errors,
            self._rank.get(match.intent, len(self._rank)),
            -match.end,
            -len(match.slots),
        )

    def _is_story(self, match: Match, words: Sequence[Word]) -> bool:
        phrase = self.book.phrases[match.intent]
        runs_on = context.is_story_after(words, match.end, word_set(self.book, phrase.not_before))
        if match.woken:
            return context.is_a_narrator_in_the_story(words, match.start, match.start + len(self._wake_word)) or (
                runs_on and match.form == "wake"
            )
        if phrase.alone:
            return not context.stands_alone(words, match.start, match.end, FILLERS)
        # "Forward four" can be the tail of a sentence in a way that "I put forward a four" can't.
        has_subject = match.said[0] in context.SUBJECTS or "player" in match.slots
        blockers = word_set(self.book, "" if has_subject else phrase.not_after)
        return runs_on or context.is_story_before(words, match.start, blockers)

    def _with_endings(self, match: Match, line: str, words: Sequence[Word]) -> Match:
        has_endings = bool(self.book.phrases[match.intent].endings)
        if has_endings and match.dictated:
            match = self._with_endings_of_text(match, line, words)
        while has_endings and not match.dictated:
            endings = self._matches("ending", {match.intent}, line, words, match.end)
            ending = min(endings, key=self._preference, default=None)
            if ending is None or clash(match.slots, ending.slots):
                break
            match = replace(
                match, slots=combined(match.slots, ending.slots), end=ending.end, said=match.said + ending.said
            )
        text = line[words[match.start].start : words[match.end - 1].end]
        said = self._wake_word + match.said if match.woken else match.said
        return replace(match, text=text, said=said, open_ended=match.open_ended or has_endings)

    def _with_endings_of_text(self, match: Match, line: str, words: Sequence[Word]) -> Match:
        """ "…new move, Hold Fast, with Nerve" names no move "Hold Fast, with Nerve"."""
        ends, slots = {len(words)}, match.slots
        for at in range(len(words) - 1, match.dictated_from, -1):
            endings = self._matches("ending", {match.intent}, line, words, at)
            if whole := [one for one in endings if one.end in ends and not one.errors]:
                text = line[words[match.dictated_from - 1].end : words[at - 1].end]
                ends, slots = ends | {at}, slots | whole[0].slots | {match.dictated: tidy(text)}
        return replace(match, slots=slots)

    def bare_answer(self, line: str) -> Match | None:
        """The answer to the open question, if that is all of the line."""
        return self._bare_answer(line, _split(line), [word.text for word in _split(line)])

    def _bare_answer(self, line: str, words: Sequence[Word], texts: list[str]) -> Match | None:
        if not self.arming.bare or self.arming.dictation == "only":
            return None
        first, last = 0, len(texts)
        while first < last - 1 and texts[first] in FILLERS:
            first += 1
        while last > first + 1 and texts[last - 1] in FILLERS:
            last -= 1
        matches = self._matches("answer", set(self.arming.answers), line, words, first)
        whole = [match for match in matches if match.end >= last]
        if self._wake_word[0] in texts or is_chatter(line, texts):
            whole = [match for match in whole if not match.dictated]
        whole = [match for match in whole if _has_only_names(match)]
        best = min(whole, key=lambda match: (bool(match.dictated), self._preference(match)), default=None)
        return best and replace(best, start=0, end=len(words), text=line.strip())

    def _matches(self, form: str, intents: set[str], line: str, words: Sequence[Word], at: int) -> Iterator[Match]:
        for path in self._walker.walk(self.book.graphs[form], intents, words, at):
            for finish in path.node.finishes:
                if finish.intent in intents and self._walker.survives(finish.intent, form, path):
                    yield _match(finish, form, path, line, words, at)


def _match(finish: Finish, form: str, path: Path, line: str, words: Sequence[Word], start: int) -> Match:
    slots = finish.fixed | dict(path.slots)
    name, dictated_from = path.dictated
    if name:
        text = line[words[dictated_from - 1].end if dictated_from else 0 :] if dictated_from < len(words) else ""
        slots[name] = split_names(text) if name == "names" else tidy(text)
        if name != "names" and not _SPELLING.isdisjoint(path.said):
            slots[name] = spelt(slots[name])
    return Match(
        finish.intent,
        slots,
        form,
        start,
        path.at,
        errors=len(path.edits) + bool(path.guesses),
        open_ended=bool(path.node.words or path.node.slots) or any(isinstance(v, list) for v in slots.values()),
        dictated=name,
        dictated_from=dictated_from,
        said=path.said,
    )


def _has_only_names(match: Match) -> bool:
    return all(map(could_be_a_name, match.slots.get("names", ())))


def _ends_clause(words: Sequence[Word], end: int) -> bool:
    """A one-word answer may be followed by talk, but not by the rest of a command that we lack."""
    return end >= len(words) or bool(words[end].gap) or words[end - 1].text in ("yes", "no")


@lru_cache(maxsize=8)
def _split(line: str) -> Sequence[Word]:
    return split_words(line)


@lru_cache(maxsize=500)
def word_set(book: PhraseBook, template: str) -> frozenset[str]:
    return frozenset(plain_words(said)[0] for said in book.sayings(template))


@lru_cache(maxsize=32)
def matcher_for(book: PhraseBook, arming: Arming, lenient: bool = False) -> Matcher:
    return Matcher(book, arming, lenient)
