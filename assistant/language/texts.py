"""Where the dictated words stand in a loose request: "put Paranoid down as a Condition for Clara"."""

import re
from collections.abc import Collection, Iterator

from assistant.language import english
from assistant.language.dictation import tidy
from assistant.language.line import Line
from assistant.language.mentions import Mention
from assistant.language.reading import TEXT, Reader

_NAMING = frozenset(["called", "named", "titled"])
_LEADS = _NAMING | {"as", "is", "are", "was", "be", "reads", "says", "put", "write"}
_TRAILS = frozenset(["for", "to", "as", "down", "on", "in", "under", "into", "is", "condition", "off", "now", "a"])
_MOST_STARTS, _LONGEST_NAME, _NEAR = 4, 8, 4


def text_mentions(reader: Reader, intent: str, forms: Collection[str], words: range) -> Iterator[Mention]:
    """Each stretch that may be the text. It holds a word that the command has no other use for."""
    line, allowed = reader.line, reader.allowed(intent, forms)
    is_name = reader.situation.book.phrases[intent].text_is_a_name
    strange = [at for at in words if at not in allowed and at not in line.corrections]
    for first in _firsts(line, words, strange)[:_MOST_STARTS]:
        start = _start(line, words.start, first, is_name)
        if start > words.start and line.word(start - 1) in english.JOINERS:
            continue  # A second request, and not the first one's words.
        for end in dict.fromkeys(_ends(line, first, words.stop, strange, is_name)):
            if not is_name or end - start <= _LONGEST_NAME:
                text = line.before(end)[line.words[start].start :] if end == len(line) else line.quote(start, end)
                text = re.sub(r"['’]s$", "", text) if end < len(line) and not line.gap(end) else text
                yield Mention(TEXT, start, end, {TEXT: tidy(text)}, frozenset(range(start, end)))


def _firsts(line: Line, words: range, strange: list[int]) -> list[int]:
    """The first strange word after "called", or else of each stretch between the command's own words."""
    named = [at for at in words if line.word(at) in _NAMING]
    if later := [at for at in strange if named and at > named[0]]:
        return later[:1]
    firsts, is_open = [], False
    for at in words:
        is_open &= not line.opens_clause(at)
        if at in strange and not is_open:
            firsts.append(at)
        is_open = at in strange or (is_open and at in line.glue)
    return firsts


def _start(line: Line, earliest: int, first: int, is_name: bool) -> int:
    for at in range(first, max(earliest, first - _NEAR), -1):
        previous = line.word(at - 1)
        is_led = previous in _NAMING or (previous in _LEADS and not (is_name and at < first - 1))
        if is_led or (line.gap(at) and not is_name and not line.has_subject_at(at) and at - 1 not in line.courtesies):
            return at
    start = first
    while start > earliest + 1 and start - 1 in line.glue and not line.gap(start) and _is_in_a_title(line, start - 1):
        start -= 1
    return start - (start > earliest and line.word(start - 1) in ("a", "an", "the", "some", "another"))


def _is_in_a_title(line: Line, at: int) -> bool:
    """The small words of "Out of Breath"."""
    return any(line.is_capitalised(one) and one in line.glue for one in (at, at - 1))


def _ends(line: Line, first: int, stop: int, strange: list[int], is_name: bool) -> Iterator[int]:
    last = stop
    while last > first + 1 and (line.word(last - 1) in ("please", "thanks") or last - 1 in line.courtesies):
        last -= 1
    for end in range(first + 1, last):
        breaks = line.gap(end) or (is_name and line.opens_clause(end))
        is_done = end - 1 in strange and end not in strange and (is_name or not any(at >= end for at in strange))
        if breaks or (is_done and (is_name or line.word(end) in _TRAILS or end not in line.glue)):
            yield end
        if breaks and is_name:
            return
    yield last
