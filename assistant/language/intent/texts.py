"""Where the dictated words stand in a loose request: "put Paranoid down as a Condition for Clara"."""

import re
from collections.abc import Collection, Iterator

from assistant.language.intent.mentions import TEXT, Mention
from assistant.language.intent.reader import Reader
from assistant.language.text import english
from assistant.language.text.dictation import tidy
from assistant.language.text.line import Line

_NAMING = frozenset(["called", "named", "titled"])
_LEADS = _NAMING | {
    "as",
    "is",
    "are",
    "was",
    "be",
    "reads",
    "read",
    "says",
    "say",
    "put",
    "write",
    "to",
    "about",
    "by",
    "that",
}
_ARTICLES = frozenset(["a", "an", "the", "some", "another"])
_MOST_STARTS, _LONGEST_NAME, _NEAR = 4, 8, 4


def text_mentions(reader: Reader, intent: str, forms: Collection[str], words: range) -> Iterator[Mention]:
    """Each stretch that may be the text. It holds a word that the command has no other use for."""
    line, allowed = reader.line, reader.allowed(intent, forms)
    is_name = reader.situation.book.phrases[intent].text_is_a_name
    strange = [at for at in words if at not in allowed and at not in line.corrections]
    # A value straight after the words is part of them: "the broken compass", though an element is "the compass".
    values = {at for one in reader.mentions(intent, words) for at in one.values if "player" not in one.slots}
    for first in _firsts(line, words, strange)[:_MOST_STARTS]:
        start = _start(line, words.start, first, is_name)
        # Words that open the line or follow "and" are a request, and not what another one dictates.
        if (start > words.start and line.word(start - 1) in english.JOINERS) or (
            not is_name and _opens(line, words, start)
        ):
            continue
        for end in dict.fromkeys(_ends(line, first, words.stop, strange, is_name)):
            runs_on = end in values or (end == words.stop - 1 and end not in line.glue and not is_name)
            is_cut_short = runs_on and not line.gap(end)
            if not is_cut_short and (not is_name or _could_be_a_name(reader, range(start, end))):
                text = line.before(end)[line.words[start].start :] if end == len(line) else line.quote(start, end)
                text = re.sub(r"['’]s$", "", text) if end < len(line) and not line.gap(end) else text
                yield Mention(TEXT, start, end, {TEXT: tidy(text)}, frozenset(range(start, end)))


def _opens(line: Line, words: range, start: int) -> bool:
    is_first = all(at in line.glue or line.is_hedge(at) for at in range(words.start, start))
    return is_first and line.word(start) not in _ARTICLES


def _could_be_a_name(reader: Reader, words: range) -> bool:
    """A name that nothing announces has a capital, or no word that commands use."""
    line = reader.line
    if len(words) > _LONGEST_NAME:
        return False
    if line.word(words.start - 1) in _NAMING | {"condition"} or line.is_capitalised(words[-1]):
        return True
    known = [at for at in words if at not in line.glue and line.terms[at] in reader.examples.known]
    is_set_off = line.gap(words.start) == 1 and words.stop == len(line)
    return not any(map(line.is_hedge, words)) and (is_set_off or (not known and reader.values.isdisjoint(words)))


def _firsts(line: Line, words: range, strange: list[int]) -> list[int]:
    """The first strange word after "called", or else of each stretch between the command's own words."""
    named = [at for at in words if line.word(at) in _NAMING or line.texts[at - 1 : at + 1] == ["call", "it"]]
    if later := [at for at in strange if named and at > named[0]]:
        return later[:1]
    firsts, is_open = [], False
    for at in words:
        is_open &= not line.opens_clause(at) and line.word(at) not in _ARTICLES
        if at in strange and not is_open:
            firsts.append(at)
        is_open = at in strange or (is_open and at in line.glue)
    return firsts


def _start(line: Line, earliest: int, first: int, is_name: bool) -> int:
    for at in range(first, max(earliest, first - _NEAR), -1):
        previous = line.word(at - 1)
        is_infinitive = previous == "to" and line.word(at - 2) in ("is", "be")
        is_near = at >= first - 1 and line.word(at) in (line.word(first), *_ARTICLES)
        is_led = previous in _NAMING or (previous in _LEADS and not is_infinitive and (is_near or not is_name))
        if is_led or (line.gap(at) and not is_name and not line.has_subject_at(at) and at - 1 not in line.courtesies):
            return at
        if line.word(at) in _ARTICLES:
            break
    start = first
    while start > earliest + 1 and start - 1 in line.glue and not line.gap(start) and _is_in_a_title(line, start - 1):
        start -= 1
    return start - (start > earliest and line.word(start - 1) in _ARTICLES)


def _is_in_a_title(line: Line, at: int) -> bool:
    """The small words of "Out of Breath"."""
    return any(line.is_capitalised(one) and one in line.glue for one in (at, at - 1))


def _ends(line: Line, first: int, stop: int, strange: list[int], is_name: bool) -> Iterator[int]:
    last = stop
    while last > first + 1 and (line.word(last - 1) in ("please", "thanks") or last - 1 in line.courtesies):
        last -= 1
    has_broken = False
    for end in range(first + 1, last):
        breaks = line.gap(end) or (is_name and line.opens_clause(end))
        is_done = (end - 1 in strange or line.is_capitalised(end - 1)) and end not in strange
        is_done = (
            is_done
            and not (end in line.glue and line.is_capitalised(end))
            and (is_name or not any(at >= end for at in strange))
        )
        if breaks or (is_done and not has_broken):
            yield end
        if breaks and is_name:
            return
        has_broken |= bool(breaks)
    yield last
