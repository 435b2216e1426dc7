"""The words that a reading has no use for: what they cost, and which of them can't be passed over."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.language.intent.mentions import Mention
from assistant.language.intent.reader import Reader
from assistant.language.text import english
from assistant.language.text.line import Line

# What a word costs: the command's own, another command's (by its weight), one that none has, and a dictated one.
_OWN_WORD, _OTHERS_WORD, _UNKNOWN_WORD, _DICTATED_WORD = 0.05, 0.8, 0.5, 0.02
# A clause that only remarks on the request, such as "we're ordering pizza", costs this share.
_REMARK = 0.2
_COMMAND_AS_TEXT = 0.2


class Leftovers(NamedTuple):
    cost: float
    unfollowed: list[int]
    # One of them stands in the same clause as the command's own words.
    has_a_stray_word: bool


def leftovers(reader: Reader, words: range, telling: set[int], accounted: set[int], familiar: set[int]) -> Leftovers:
    """`familiar` are the words of the command's other examples."""
    line, cost, unfollowed, has_a_stray_word, remark_goes_on = reader.line, 0.0, [], False, False
    for clause in line.clauses(words.start, words.stop):
        rest = [at for at in clause if at not in accounted]
        strange = [at for at in rest if at not in familiar and at not in line.corrections]
        is_apart = (telling - line.glue).isdisjoint(clause) and bool(telling)
        cost += _OWN_WORD * (len(rest) - len(strange))
        cost += (_REMARK if is_apart else 1) * sum(_cost(reader, at) for at in strange)
        if not is_apart:
            has_a_stray_word |= bool(strange)
            unfollowed += [at for at in rest if line.is_hedge(at) or (at in reader.values and at in strange)]
        elif not (remark_goes_on and reader.values.isdisjoint(clause)):
            unfollowed += clause if _asks_for_more(reader, clause, rest, strange, min(telling)) else ()
        remark_goes_on = is_apart and bool(strange) and line.word(clause.stop) == "and"
    return Leftovers(cost, unfollowed, has_a_stray_word)


def _cost(reader: Reader, at: int) -> float:
    term = reader.terms[at]
    return _OTHERS_WORD * reader.examples.weight(term) if term in reader.examples.known else _UNKNOWN_WORD


def _asks_for_more(reader: Reader, clause: range, rest: Sequence[int], strange: Sequence[int], first_told: int) -> bool:
    """A clause apart is a remark, unless it sets a condition, takes the request back or adds a second one."""
    line = reader.line
    if any(line.is_hedge(at) and line.word(at) in english.CONDITIONS | {"or", "except"} for at in rest):
        return True
    if clause.start <= first_told:
        return False
    says_nothing = all(at in line.glue or at in line.corrections or line.is_hedge(at) for at in clause)
    if says_nothing and any(one.start in rest for one in line.idioms(english.RETRACTIONS)):
        return True
    has_subject = any(map(line.has_subject_at, clause)) or any(line.word(at) in english.BEING for at in clause[1:])
    if not has_subject and any(line.is_hedge(at) or at in reader.values for at in strange):
        return True
    if any(english.is_past(line.word(at)) for at in clause[1:]) and reader.values.isdisjoint(clause):
        return False  # "…and then the floor gave way" is the story going on.
    return bool(strange) and not english.JOINERS.isdisjoint((line.word(clause.start), line.word(clause.start - 1)))


def denials(line: Line, words: range, telling: set[int], explained: set[int]) -> list[int]:
    """Each "no" that takes the request back and corrects no value, though another example may have a use for it."""
    first, spoken_for = min(telling - line.glue, default=words.stop), telling | explained | line.courtesies
    noes = (at for at in words if at > first and line.word(at) in ("no", "nope", "nah"))
    return [at for at in noes if at not in spoken_for and not line.is_hedge(at)]


def is_cut_short(line: Line, text: Mention, words: range, telling: set[int]) -> bool:
    """Dictated words run on to a break, unless the command itself goes on after them."""
    if text.end >= words.stop or line.opens_clause(text.end) or text.end in line.courtesies:
        return False
    if line.words[text.end - 1].contracted:
        return False
    clause = line.clauses(text.end, words.stop)[0]
    return telling.isdisjoint(clause) and line.word(text.end) not in english.AFTERWORDS


def text_cost(reader: Reader, text: Mention, is_a_question: bool) -> float:
    """Words that commands use are more likely a command than a name, unless they have a name's capital."""
    line, known = reader.line, reader.examples.known
    is_all_known = all(reader.terms[at] in known or at in line.glue for at in text.words)
    opens_as_a_command = reader.terms[text.start] in known and text.start not in line.glue
    signs = 0 if is_a_question or line.is_capitalised(text.end - 1) else is_all_known + opens_as_a_command
    return _DICTATED_WORD * len(text.words) + _COMMAND_AS_TEXT * signs
