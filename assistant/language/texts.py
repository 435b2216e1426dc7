"""Where the dictated words stand in a loose request: "put Paranoid down as a Condition for Clara"."""

from collections.abc import Collection, Iterator

from assistant.language import english
from assistant.language.dictation import tidy
from assistant.language.line import Line
from assistant.language.mentions import Mention
from assistant.language.reading import TEXT, Reader

_LEADS = frozenset(["called", "named", "titled", "as", "is", "are", "was", "be", "reads", "says"])
_TRAILS = frozenset(["for", "to", "as", "down", "on", "in", "under", "into", "is", "condition", "off", "now", "a"])
_MOST_STARTS, _LONGEST_NAME, _NEAR = 3, 8, 4


def text_mentions(reader: Reader, intent: str, forms: Collection[str], words: range) -> Iterator[Mention]:
    """Each stretch that may be the text. It holds a word that the command has no other use for."""
    line, allowed = reader.line, reader.allowed(intent, forms)
    is_name = reader.situation.book.phrases[intent].text_is_a_name
    strange = [at for at in words if at not in allowed and at not in line.corrections]
    firsts = [
        next(at for at in clause if at in strange)
        for clause in line.clauses(words.start, words.stop)
        if set(clause) & set(strange)
    ]
    for first in firsts[:_MOST_STARTS]:
        start = _start(line, words.start, first, is_name)
        if start > words.start and line.word(start - 1) in english.JOINERS:
            continue  # A second request, and not the first one's words.
        for end in _ends(line, first, words.stop, strange, is_name):
            if not is_name or end - start <= _LONGEST_NAME:
                text = line.before(end)[line.words[start].start :] if end == len(line) else line.quote(start, end)
                yield Mention(TEXT, start, end, {TEXT: tidy(text)}, frozenset(range(start, end)))


def _start(line: Line, earliest: int, first: int, is_name: bool) -> int:
    for at in range(first, max(earliest, first - _NEAR), -1):
        is_led = line.word(at - 1) in _LEADS and not (is_name and at < first - 1)
        if is_led or (line.gap(at) and not is_name and not line.has_subject_at(at) and at - 1 not in line.courtesies):
            return at
    return first - (first > earliest and line.word(first - 1) in english.DETERMINERS - {"that", "this", "her", "his"})


def _ends(line: Line, first: int, stop: int, strange: list[int], is_name: bool) -> Iterator[int]:
    last = stop
    while last > first + 1 and (line.word(last - 1) in ("please", "thanks") or last - 1 in line.courtesies):
        last -= 1
    for end in range(first + 1, last):
        breaks = line.gap(end) or (is_name and line.opens_clause(end))
        if breaks or (line.word(end) in _TRAILS and (is_name or not any(at >= end for at in strange))):
            yield end
        if breaks and is_name:
            return
    yield last
