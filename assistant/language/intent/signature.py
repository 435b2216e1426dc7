"""A speaker's name in their own line: "this is Dell, …", "Dell here, …" and "Dell says…"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import Entries
from assistant.language.grammar.slots import SlotReader
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.words import plain_words


@dataclass(frozen=True)
class Signature:
    name: str
    # The line without it.
    rest: str
    # A report may be story, and "it's Dell" may answer "who?".
    form: Literal["plain", "report", "ambiguous"]
    # There it may be the end of dictated words.
    closes_the_line: bool = False


def introduced(line: Line, arming: Arming) -> str:
    """Whom the line's "I" stands for."""
    if english.FIRST_PERSON.isdisjoint(line.texts):
        return ""
    found = _introductions(line, dict(arming.lists).get("player", ()), [at + 1 for at in line.ignored])
    name, words = next(((name, words) for name, words in found if line.gap(words.stop)), ("", line.whole))
    return name * line.has(line.whole[words.stop :], english.FIRST_PERSON)


def signature_in(text: str, names: Entries, wake_word: str) -> Signature | None:
    """It opens the line, follows the wake word, or closes the line as a clause of its own."""
    line = Line(text)
    calls = [*line.idioms(frozenset([plain_words(wake_word)]))]
    starts = {0, line.first_said(line.whole), *(one.stop for one in calls[:1])}
    for name, own in _introductions(line, names, starts):
        words = _with_denial(line, names, own)
        is_last = words.stop == len(line) and line.gap(words.start)
        if (words.start in starts or is_last) and _ends_there(line, words.stop):
            speaks = line.word(own.stop - 1) in english.AFTER_OWN_NAME or line.word(own.start) != "it"
            is_plain = speaks or line.has(line.whole[words.stop :], english.FIRST_PERSON)
            return Signature(
                name, _without(line, words), "plain" if is_plain else "ambiguous", words.start not in starts
            )
    for at in sorted(starts):
        for name, end in _names_at(line, names, at):
            if line.word(end) in english.PASSING_ON and end + 1 < len(line):
                return Signature(name, _without(line, range(at, end + 1)), "report")
    return None


def _introductions(line: Line, names: Entries, starts: list[int] | set[int]) -> Iterator[tuple[str, range]]:
    leads = (one for one in line.idioms(english.INTRODUCTIONS) if one.start in starts or line.opens_clause(one.start))
    openings = {at: at for at in (0, *starts)} | {one.stop: one.start for one in leads}
    for at, start in sorted(openings.items()):
        for name, end in _names_at(line, names, at):
            is_here = line.word(end) in english.AFTER_OWN_NAME
            if is_here or start < at:
                yield name, range(start, end + is_here)


def _with_denial(line: Line, names: Entries, words: range) -> range:
    """ "I'm not Ben, I'm Alice" and "this is Alice, not Ben" say no more than who speaks."""

    def ends_of_denial(at: int) -> list[int]:
        return [end for _, end in _names_at(line, names, at + 1)] if line.word(at) == "not" else []

    leads = (one.start for one in line.idioms(english.INTRODUCTIONS) if words.start in ends_of_denial(one.stop))
    ends = (end for end in ends_of_denial(words.stop) if _ends_there(line, end))
    return range(next(leads, words.start), next(ends, words.stop))


def _names_at(line: Line, names: Entries, at: int) -> Iterator[tuple[str, int]]:
    found = SlotReader({}, {"player": names}).read("player", line.texts, at, by_sound=False) if at < len(line) else ()
    return ((str(name), end) for name, end, _ in sorted(found, key=lambda one: -one[1]))


def _ends_there(line: Line, at: int) -> bool:
    """ "This is Dell's turn" and "Dell here is closest" go on. A recogniser may leave the comma out."""
    if line.gap(at):
        return True
    return not (line.words[at - 1].contracted or "'" in line.quote(at - 1, at) or line.word(at) in english.BEING)


def _without(line: Line, words: range) -> str:
    after = words.stop + (line.word(words.stop) == "and")
    rest = line.text[line.words[after].start :] if after < len(line) else ""
    return f"{line.before(words.start)}{rest}".strip(" ,")
