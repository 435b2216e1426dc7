"""The words that a parse has no use for: what they cost, and which of them can't be passed over."""

from dataclasses import dataclass, field
from itertools import pairwise, starmap
from typing import NamedTuple

from assistant.language.intent.mentions import Mention
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.line import Line, is_past

# What a word costs: the command's own, another command's (by its weight), one that none has, and a dictated one.
_OWN_WORD, _OTHERS_WORD, _UNKNOWN_WORD, _DICTATED_WORD = 0.05, 0.8, 0.5, 0.02
# The share that a clause apart costs: one that only tells ("we're ordering pizza"), and one that asks for something.
_REMARK, _ORDER = 0.12, 0.45
_ALL_REMARKS = 0.3
_COMMAND_AS_TEXT, _PLAIN_CUE = 0.2, 0.6


@dataclass
class Leftovers:
    cost: float = 0.0
    # Words that mean something, and that the parse would drop.
    unfollowed: list[int] = field(default_factory=list)
    # Words that it has no use for: in the same clause as its own, and in others.
    strays: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)
    # One of them says that something else is wanted.
    is_opposed: bool = False
    # One of the other clauses asks for something.
    drops_an_order: bool = False
    # The words that it does use leave open what is wanted.
    is_vague: bool = False


class Uses(NamedTuple):
    """What a command makes of the words, by their places."""

    telling: set[int]
    accounted: set[int]
    # The words of its other examples, those that ask for something else, and those straight after its numbers.
    familiar: set[int]
    opposed: set[int]
    units: set[int]


def leftovers(scan: Scan, words: range, uses: Uses) -> Leftovers:
    line, left, remarks, remark_goes_on = scan.line, Leftovers(), 0.0, False
    telling, accounted, familiar, opposed, units = uses
    told = telling - line.glue or telling
    # "…for getting away with it" is a remark too.
    reasons = (at for at in words[1:] if line.word(at) == "for" and line.word(at + 1).endswith("ing"))
    starts = {clause.start for clause in line.clauses(words)} | {at for at in reasons if at + 1 not in telling}
    for clause in starmap(range, pairwise((*sorted(starts), words.stop))):
        rest = [at for at in clause if at not in accounted]
        strange = [at for at in rest if at not in familiar and at not in line.corrections]
        cost, is_apart = sum(_cost(scan, at) for at in strange), told.isdisjoint(clause) and bool(telling)
        left.cost += _OWN_WORD * (len(rest) - len(strange))
        if not is_apart:
            left.cost += cost
            left.strays += strange
            left.is_opposed |= not opposed.isdisjoint(clause)
            is_a_unit = {at for at in units if not line.gap(at) and line.word(at) not in english.COMMON}
            weighty = opposed | (scan.values | is_a_unit).intersection(strange)
            left.unfollowed += [at for at in clause if at in weighty or (at in rest and line.is_hedge(at))]
        elif strange and scan.is_an_order(clause):
            left.cost, left.drops_an_order = left.cost + _ORDER * cost, True
        else:
            remarks += _REMARK * cost
        if is_apart and not (remark_goes_on and scan.values.isdisjoint(clause)):
            is_told = line.has_a_subject(set(range(words.start, clause.start)) - line.courtesies)
            is_opposed = not strange and not opposed.isdisjoint(clause)
            if is_opposed or _asks_for_more(scan, clause, rest, strange, min(telling), is_told):
                left.unfollowed += clause
        left.remarks += clause if is_apart and strange else ()
        remark_goes_on = is_apart and bool(strange) and line.word(clause.stop) == "and"
    left.cost += min(remarks, _ALL_REMARKS)
    return left


def _cost(scan: Scan, at: int) -> float:
    term = scan.terms[at]
    return _OTHERS_WORD * scan.examples.weight(term) if term in scan.examples.known else _UNKNOWN_WORD


def _asks_for_more(scan: Scan, clause: range, rest: list[int], strange: list[int], first: int, is_told: bool) -> bool:
    """A clause apart is a remark, unless it sets a condition, takes the request back or adds a second one.

    `is_told` says that the request was a statement, which the clause may simply go on with: "…and grab some food".
    """
    line = scan.line
    sets_terms = english.CONDITIONS | {"until", "before", "after", "or", "except"}
    if any(line.is_hedge(at) and line.word(at) in sets_terms for at in rest):
        return True
    if clause.start <= first:
        return line.word(clause.stop) in english.JOINERS and len(scan.values.intersection(clause)) > 1 and bool(strange)
    says_nothing = all(at in line.padding or line.is_hedge(at) for at in clause)
    if says_nothing and any(one.start in rest for one in line.idioms(english.RETRACTIONS)):
        return True
    has_subject = line.has_a_subject(clause) or line.has(clause[1:], english.BEING)
    has_subject |= any(line.words[at].contracted and at + 1 in strange for at in clause)
    if not has_subject and any(line.is_hedge(at) or at in scan.values for at in strange):
        return True
    goes_on = has_subject or is_told or any(is_past(line.word(at)) for at in clause[1:])
    if goes_on and scan.values.isdisjoint(clause) and not scan.is_an_order(clause):
        return False  # "…and then the floor gave way" is the story going on.
    return bool(strange) and not english.JOINERS.isdisjoint((line.word(clause.start), line.word(clause.start - 1)))


def denials(line: Line, words: range, telling: set[int], explained: set[int]) -> list[int]:
    """Each "no" that takes the request back and corrects no value, though another example may have a use for it."""
    first, spoken_for = min(telling - line.glue, default=words.stop), telling | explained | line.courtesies
    noes = (at for at in words if at > first and line.word(at) in english.NOES)
    return [at for at in noes if at not in spoken_for and not line.is_hedge(at)]


def is_cut_short(line: Line, text: Mention, words: range, telling: set[int], is_a_name: bool) -> bool:
    """Dictated words run on to a break, unless the command itself goes on after them."""
    is_at_a_break = line.gap(text.end) or (is_a_name and line.opens_clause(text.end))
    if text.end >= words.stop or is_at_a_break or text.end in line.courtesies:
        return False
    goes_on = line.words[text.end - 1].contracted or line.word(text.end) in english.AFTERWORDS
    return not goes_on and telling.isdisjoint(line.clauses(range(text.end, words.stop))[0])


def is_denied(line: Line, start: int, is_a_name: bool) -> bool:
    """ "The Clue isn't a key" and "her name is not Jo" dictate nothing."""
    return line.word(start) == "not" and (is_a_name or line.words[start].start == line.words[start - 1].start)


def is_empty(line: Line, text: range) -> bool:
    """ "Remember all this next week" holds nothing to keep."""
    return not set(text).difference(line.glue, *line.idioms(english.ANOTHER_TIME)) and line.has_question_mark(
        text.start
    )


def may_be_no_dictation(scan: Scan, text: Mention, telling: set[int], cue_weight: float, is_a_name: bool) -> bool:
    """The words are a question to the assistant, or only an everyday verb announces them: "give Ben the last word"."""
    line = scan.line
    leads = text.start <= min(telling - line.glue - scan.values, default=text.start)
    asks = leads and (line.word(text.start) in english.ASKING | english.HELPERS or line.has_question_mark(text.start))
    is_led = line.gap(text.start) or line.word(text.start - 1) in english.TEXT_LEADS
    asks |= is_empty(line, text.words)
    # "Not in the oven, in the crib: change that Clue" gives only a part of its words.
    is_a_part = leads and line.has(range(text.start), english.NEGATIONS)
    is_a_thing = is_a_name and line.word(text.start) in english.ARTICLES and line.word(text.start - 1) != "condition"
    return (
        asks
        or is_a_part
        or ((cue_weight < _PLAIN_CUE or is_a_thing) and not (is_led or line.is_capitalised(text.end - 1)))
    )


def text_cost(scan: Scan, text: Mention, is_a_question: bool) -> float:
    """Words that commands use are more likely a command than a name, unless they have a name's capital."""
    line, known = scan.line, scan.examples.known
    is_all_known = all(scan.terms[at] in known or at in line.glue for at in text.words)
    opens_as_a_command = scan.terms[text.start] in known and text.start not in line.glue
    signs = 0 if is_a_question or line.is_capitalised(text.end - 1) else is_all_known + opens_as_a_command
    return _DICTATED_WORD * min(len(text.words), 10) + _COMMAND_AS_TEXT * signs
