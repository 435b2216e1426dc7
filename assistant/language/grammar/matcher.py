"""Finding exact wordings in a line. Typed and spoken words both come through here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.graph import Finish
from assistant.language.grammar.slots import clash, combined
from assistant.language.grammar.walker import Path, Walker
from assistant.language.text import english, story
from assistant.language.text.dictation import could_be_a_name, is_chatter, spelt, split_names, tidy
from assistant.language.text.line import Line
from assistant.language.text.words import plain_words

_COURTESIES = (("please",), ("can", "you"), ("could", "you"), ("would", "you"), ("um",), ("uh",))
_LONGEST_OPENING, _LONGEST_ENDINGS = 4, 16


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

    def in_talk(self, line: Line, start: int) -> Iterator[Match]:
        """Each phrase from a word on, story or not. None lies inside another, so a quoted one's tail is no command."""
        at = start
        while at < len(line):
            # An ending opens a line, or comes anywhere after the line's last phrase.
            if match := self._match_at(line, at, may_amend=at == 0 or start > 0):
                yield self._with_opening(match, line, start)
            at = max(at + 1, (match.dictated_from or match.end) if match else 0)

    def _with_opening(self, match: Match, line: Line, start: int) -> Match:
        """An ending that opens a sentence is that sentence's: "With disadvantage, Ben rolls…"."""
        if match.form == "ending":
            then = self._match_at(line, match.end, may_amend=False) if line.gap(match.end) < 2 else None
            if then is None or then.intent != match.intent or then.woken:
                return match
            match = then
        if line.gap(match.start) < 2 and self.book.phrases[match.intent].endings:
            for at in filter(line.gap, range(max(start, match.start - _LONGEST_OPENING), match.start)):
                endings = self._matches("ending", {match.intent}, line, at)
                if opening := next((one for one in endings if one.end == match.start and not one.errors), None):
                    slots = combined(opening.slots, match.slots)
                    return replace(match, slots=slots, start=at, text=line.quote(at, match.end))
        return match

    def _match_at(self, line: Line, at: int, may_amend: bool) -> Match | None:
        if after := self.after_wake_word(line, at):
            match = self.request_at(line, after)
            return match and replace(match, start=at, text=line.quote(at, match.end))
        found = list(self._matches("say", self._in_talk, line, at))
        if may_amend and self.arming.amendable and self.arming.dictation != "only":
            found += self._matches("ending", {self.arming.amendable}, line, at)
        best = self._best(found)
        return best and self._with_endings(best, line)

    def request_at(self, line: Line, at: int) -> Match | None:
        """The phrase at a word of a line that is known to be meant for the assistant."""
        answers = self._woken & set(self.arming.answers)
        forms = {"wake": self._woken, "say": self._woken, "answer": answers, "ending": {self.arming.amendable}}
        best = self._best(
            match
            for form, intents in forms.items()
            for match in self._matches(form, intents, line, at)
            # A one-word answer may be followed by talk, but not by the rest of a command that we lack.
            if form != "answer" or (not match.dictated and (line.gap(match.end) or match.said[-1] in ("yes", "no")))
        )
        return best and self._with_endings(replace(best, woken=True), line)

    def after_wake_word(self, line: Line, at: int) -> int:
        """Where the command begins, if the wake word stands at `at`; else 0."""
        end = at + len(self._wake_word)
        if tuple(line.texts[at:end]) != self._wake_word:
            return 0
        for courtesy in _COURTESIES * 2:
            if tuple(line.texts[end : end + len(courtesy)]) == courtesy:
                end += len(courtesy)
        return end

    def _best(self, matches: Iterator[Match] | list[Match]) -> Match | None:
        def preference(match: Match) -> tuple[int, ...]:
            spoken_end = match.dictated_from if match.dictated else match.end
            rank = self._rank.get(match.intent, len(self._rank))
            return match.errors - spoken_end, match.errors, rank, -match.end, -len(match.slots)

        return min(matches, key=preference, default=None)

    def _with_endings(self, match: Match, line: Line) -> Match:
        has_endings = bool(self.book.phrases[match.intent].endings)
        if has_endings and match.dictated:
            match = self._with_endings_of_text(match, line)
        while has_endings and not match.dictated:
            ending = self._best(self._matches("ending", {match.intent}, line, match.end))
            if ending is None or clash(match.slots, ending.slots):
                break
            slots = combined(match.slots, ending.slots)
            match = replace(match, slots=slots, end=ending.end, said=match.said + ending.said)
        said, text = self._wake_word * match.woken + match.said, line.quote(match.start, match.end)
        return replace(match, text=text, said=said, open_ended=match.open_ended or has_endings)

    def _with_endings_of_text(self, match: Match, line: Line) -> Match:
        """ "…new move, Hold Fast, with Nerve" names no move "Hold Fast, with Nerve"."""
        ends, slots = {len(line)}, match.slots
        for at in range(len(line) - 1, max(match.dictated_from, len(line) - _LONGEST_ENDINGS), -1):
            endings = self._matches("ending", {match.intent}, line, at)
            if whole := [one for one in endings if one.end in ends and not one.errors]:
                text = line.text[line.words[match.dictated_from - 1].end : line.words[at - 1].end]
                ends, slots = ends | {at}, slots | whole[0].slots | {match.dictated: tidy(text)}
        return replace(match, slots=slots)

    def bare_answer(self, line: Line) -> Match | None:
        """The answer to the open question, if that is all of the line."""
        if self.arming.dictation == "only" or not len(line):
            return None
        first, last = 0, len(line)
        while first < last - 1 and line.word(first) in english.FILLERS:
            first += 1
        while last > first + 1 and line.word(last - 1) in english.FILLERS:
            last -= 1
        whole = [match for match in self._matches("answer", self.arming.answers, line, first) if match.end >= last]
        if self._wake_word[0] in line.texts or is_chatter(line.text, line.texts):
            whole = [match for match in whole if not match.dictated]
        best = self._best([one for one in whole if not one.dictated] or list(filter(has_only_names, whole)))
        return best and replace(best, start=0, end=len(line), text=line.text[line.words[0].start :].strip())

    def _matches(self, form: str, intents: Collection[str], line: Line, at: int) -> Iterator[Match]:
        for path in self._walker.walk(self.book.graphs[form], set(intents), line, at):
            for finish in path.node.finishes:
                if finish.intent in intents and self._walker.survives(finish.intent, form, path):
                    yield _match(finish, form, path, line, at)


def _match(finish: Finish, form: str, path: Path, line: Line, start: int) -> Match:
    slots = finish.fixed | dict(path.slots)
    name, dictated_from = path.dictated
    if name:
        # "Add a line please, …", "note that, um, …".
        while line.word(dictated_from) in english.HESITATIONS | {"please"} and line.gap(dictated_from + 1) == 1:
            dictated_from += 1
            dictated_from = next(at for at in count(dictated_from) if at not in line.self_talk)
        begins = line.words[dictated_from - 1].end if dictated_from else 0
        text = line.text[begins:] if dictated_from < len(line) else ""
        slots[name] = split_names(text) if name == "names" else tidy(text)
        if name != "names" and not english.SPELLING.isdisjoint(path.said):
            slots[name] = spelt(slots[name])
    errors = len(path.edits) + bool(path.guesses)
    is_open = bool(path.node.words or path.node.slots) or any(isinstance(value, list) for value in slots.values())
    match = Match(finish.intent, slots, form, start, path.at, errors=errors, open_ended=is_open, said=path.said)
    return replace(match, dictated=name, dictated_from=dictated_from) if name else match


def suspect_of(
    book: PhraseBook, intent: str, words: range, telling: frozenset[int], match: Match | None
) -> story.Suspect:
    """Some words that were taken for a command, exactly or loosely, as the judge of story wants them."""
    phrase = book.phrases[intent]
    # "Forward four" can be the tail of a sentence in a way that "I put forward a four" can't.
    is_bare = match is not None and match.said[0] not in english.SUBJECTS and "player" not in match.slots
    return story.Suspect(
        words,
        telling,
        not_after=frozenset(one[0] for one in book.idioms(phrase.not_after if is_bare else "")),
        not_before=frozenset(one[0] for one in book.idioms(phrase.not_before)),
        not_as=book.idioms(phrase.not_as),
        is_key=phrase.key and match is not None,
        is_alone=phrase.alone and match is not None,
        may_ask=match is not None and not phrase.alone,
        is_dictated=bool(match and match.dictated),
    )


def has_only_names(match: Match) -> bool:
    return all(map(could_be_a_name, match.slots.get("names", ())))


@lru_cache(maxsize=32)
def matcher_for(book: PhraseBook, arming: Arming) -> Matcher:
    return Matcher(book, arming)
