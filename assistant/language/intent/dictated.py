"""Where the dictated words stand in a loose request: "put Paranoid down as a Condition for Clara"."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.graph import Node, graph_of
from assistant.language.intent.accounting import is_empty
from assistant.language.intent.examples import Forms
from assistant.language.intent.mentions import TEXT, Mention
from assistant.language.intent.parse import Parse
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.dictation import tidy
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import without_possessive

_MOST_STARTS, _LONGEST_NAME, _LONGEST_CLOSING, _NEAR = 4, 8, 12, 4


def text_mentions(scan: Scan, intent: str, forms: Forms, words: range) -> Iterator[Mention]:
    """Each stretch that may be the text. It holds a word that the command has no other use for."""
    line, allowed = scan.line, scan.allowed(intent, forms)
    phrase = scan.phrase(intent)
    is_name = phrase.text_is_a_name
    strange = [at for at in words if at not in allowed and at not in line.corrections]
    # A value straight after the words is part of them: "the broken compass", though an element is "the compass".
    values = {at for one in scan.mentions(intent, words) for at in one.values if "player" not in one.slots}
    for first in _firsts(line, words, strange, is_name)[:_MOST_STARTS]:
        start = _past_its_lead(line, _start(line, words.start, first, is_name), words.stop, allowed)
        first = max(first, start)
        # Words that open the line or follow "and" are a request, and not what another one dictates.
        follows_and = start > words.start and line.word(start - 1) in english.JOINERS
        if follows_and or (not is_name and _opens(line, words, start)):
            continue
        for end in dict.fromkeys(_ends(line, first, words.stop, strange, is_name)):
            runs_on = end in values or (end == words.stop - 1 and end not in line.glue and not is_name)
            # "What happens if I fail?" asks, and dictates nothing.
            asks = line.word(start) in english.ASKING | english.HELPERS and not phrase.text_is_a_question
            asks &= end < words.stop and not line.is_capitalised(end - 1)
            is_cut_short = asks or (runs_on and not line.gap(end))
            is_cut_short |= NUMBER_WORDS.issuperset(line.texts[start:end])  # The "two" of "make question two harder".
            if not is_cut_short and (not is_name or _could_be_a_name(scan, range(start, end))):
                text = line.written(range(start, end)) if end == len(line) else line.quote(start, end)
                text = text if line.gap(end) else without_possessive(text)
                yield Mention(TEXT, start, end, {TEXT: tidy(text)}, frozenset(range(start, end)))


def _opens(line: Line, words: range, start: int) -> bool:
    is_first = all(at in line.glue or line.is_hedge(at) for at in range(words.start, start))
    return is_first and line.word(start) not in english.ARTICLES


def _could_be_a_name(scan: Scan, words: range) -> bool:
    """A name that nothing announces has a capital, or no word that commands use."""
    line = scan.line
    if len(words) > _LONGEST_NAME:
        return False
    has_a_capital = line.is_capitalised(words[-1]) and words[-1] not in scan.values
    if has_a_capital or line.names_next(words.start - 1) or line.word(words.start - 1) == "condition":
        return True
    known = [at for at in words if at not in line.glue and line.terms[at] in scan.examples.known]
    is_set_off = line.gap(words.start) == 1 and words.stop == len(line)
    return not any(map(line.is_hedge, words)) and (is_set_off or (not known and scan.values.isdisjoint(words)))


def _firsts(line: Line, words: range, strange: list[int], is_name: bool) -> list[int]:
    """The first strange word after "called" and, unless that is a name, of each stretch between the known words."""
    named = [at for at in words if line.names_next(at)]
    firsts, is_open = [at for at in strange if named and at > named[0]][:1], False
    if firsts and is_name:
        return firsts
    for at in words:
        is_open &= not line.opens_clause(at) and line.word(at) not in english.ARTICLES
        if at in strange and not is_open:
            firsts.append(at)
        is_open = at in strange or (is_open and at in line.glue)
    return list(dict.fromkeys(firsts))


def _start(line: Line, earliest: int, first: int, is_name: bool) -> int:
    if leads := [at for at in range(earliest, first) if line.names_next(at)]:
        return next(at for at in range(leads[-1] + 1, first + 1) if line.word(at) not in english.HESITATIONS)
    for at in range(first, max(earliest, first - _NEAR), -1):
        previous = line.word(at - 1)
        is_infinitive = previous == "to" and line.word(at - 2) in ("is", "be", "put", "down")
        is_near = at >= first - 1 and line.word(at) in (line.word(first), *english.ARTICLES)
        leads_text = previous in english.TEXT_LEADS and not is_infinitive and (is_near or not is_name)
        is_led = line.names_next(at - 1) or leads_text
        if is_led or (line.gap(at) and not is_name and not line.has_subject_at(at) and at - 1 not in line.courtesies):
            return at
        if line.word(at) in english.ARTICLES:
            break
    start = first
    while start > earliest + 1 and start - 1 in line.glue and not line.gap(start) and _is_in_a_title(line, start - 1):
        start -= 1
    start -= start > earliest + 1 and line.word(start - 1) in english.SMALL_ADJECTIVES and not line.gap(start)
    return start - (start > earliest and line.word(start - 1) in english.ARTICLES)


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
        is_done &= not (end in line.glue and line.is_capitalised(end)) and (is_name or all(at < end for at in strange))
        if breaks or (is_done and not has_broken):
            yield end
        if breaks and is_name:
            return
        has_broken |= bool(breaks)
    yield last


def _past_its_lead(line: Line, start: int, stop: int, allowed: Collection[int]) -> int:
    """Past the "for later:" of "note for later: the van", and the "for us that" of "remember for us that…"."""
    for at in range(start + 1, min(start + _NEAR + 1, stop)):
        if at - 1 not in allowed:
            break
        is_led = line.word(at - 1) == "that" and at - 1 > start and line.word(start) in english.PREPOSITIONS
        if line.gap(at) == 1 or is_led:
            return at
    return start


def words_after(scan: Scan, intent: str, rest: range) -> Mention | None:
    """What follows "add a Clue to mystery one," is that Clue, unless it is a remark or another request."""
    line, at = scan.line, rest.start
    goes_on = line.word(at) in english.JOINERS | english.REASONS | english.SUBJECTS | english.INTERJECTIONS
    if not rest or not line.gap(at) or goes_on or at in line.corrections | line.courtesies or line.has_subject_at(at):
        return None
    is_a_request = scan.allowed(intent, ("say", "wake")).issuperset(line.clauses(rest)[0])
    if is_a_request and line.word(at) not in english.ARTICLES:
        return None
    return Mention(TEXT, at, rest.stop, {TEXT: tidy(line.written(rest))}, frozenset(rest))


def framed(scan: Scan, words: range) -> Parse | None:
    """The `otherwise` wordings, which would take too much if they came first: "remember…", "who is…"."""
    if scan.situation.arming.only:
        return None
    line, stop = scan.line, words.stop
    while stop > words.start and (stop - 1 in line.courtesies or line.word(stop - 1) == "please"):
        stop -= 1
    first_told = next((at for at in words if at not in line.glue), words.start)
    opening = first_told - (line.word(first_told - 1) in english.ARTICLES)
    found = [
        (start, range(begin, end), finish)
        for start in range(words.start, first_told + 1)
        for begin, node in _frames(scan.situation.book).follow(line.as_said[:stop], start)
        if (TEXT, TEXT) in node.slots and (begin > start or start == opening)
        for end in range(max(begin + 1, stop - _LONGEST_CLOSING), stop + 1)
        for last, closed in node.slots[TEXT, TEXT].follow(line.as_said[:stop], end)
        if last == stop and not is_empty(line, range(begin, end))
        for finish in closed.finishes
    ]
    if not found:
        return None
    # The one with most words of its own.
    start, text, finish = min(found, key=lambda one: one[0] + len(one[1]))
    if not line.gap(text.start):
        text = range(_past_its_lead(line, text.start, text.stop, scan.allowed(finish.intent, ("wake",))), text.stop)
    commands = (finish.fixed | {TEXT: tidy(line.quote(text.start, text.stop))},)
    return Parse(finish.intent, commands, words.start, words.stop, frozenset(range(start, stop)), text=text)


@lru_cache(maxsize=8)
def _frames(book: PhraseBook) -> Node:
    return graph_of(
        (intent, book.notation.parse(one)) for intent, own in book.examples.items() for one in own.otherwise
    )
