"""The one judge of story: whether words that could be a command are only talk, by the words around them."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.language.text import english
from assistant.language.text.line import Line, is_past

_NEAR = 3
# How far back a condition reaches, in words, with commas to go by and without.
_REACH = {True: 12, False: 5}


@dataclass(frozen=True)
class Suspect:
    """Some words of a line that could be a command, and what that command's table says of its neighbours."""

    words: range
    # Those that say what is wanted, and those of the whole line that are names, numbers or the game's terms.
    telling: frozenset[int]
    values: frozenset[int] = frozenset()
    not_after: frozenset[str] = frozenset()
    not_before: frozenset[str] = frozenset()
    not_as: english.Idioms = frozenset()
    # A key phrase is so long that only the words next to it can make it story.
    is_key: bool = False
    # It counts only as a sentence by itself.
    is_alone: bool = False
    # An answer may be given as a question. So may an exact wording, since punctuation is no part of one.
    may_ask: bool = False
    is_dictated: bool = False


def why_story(line: Line, suspect: Suspect) -> str:
    """The name of the first rule that makes it story. Nothing, if it is meant."""
    start, end = _first_word(line, suspect.words), suspect.words.stop
    if suspect.is_alone:
        is_part_of_a_question = line.has_question_mark(start) and not (
            suspect.may_ask or line.padding.union(suspect.words).issuperset(line.whole)
        )
        return "not_alone" if is_part_of_a_question or not _stands_alone(line, suspect.words) else ""
    verdicts = [*_next_to_it(line, start, end, suspect)]
    if not (suspect.is_key or suspect.is_dictated):
        verdicts += _around_it(line, start, end, suspect)
    return next((rule for rule, holds in verdicts if holds), "")


def _first_word(line: Line, words: range) -> int:
    """Past the "suppose" of "suppose I…", so that this is judged as a neighbour."""
    subjects = (at for at in words[1:_NEAR] if line.has_subject_at(at) and line.word(at - 1) in english.SUPPOSING)
    return next((at for at in subjects if at - 1 not in line.courtesies), words.start)


def _next_to_it(line: Line, start: int, end: int, suspect: Suspect) -> Iterator[tuple[str, bool]]:
    last, second, third = _leading(line, start, across=0)
    is_said_lightly, subjects = start - 1 in line.courtesies, english.SUBJECTS | {"it"}
    # "I prevailed upon the Captain": a name doesn't make the words before it the command's own.
    ends_in_a_name, own = end - 1 in suspect.values and not line.gap(end - 1), suspect.telling - suspect.values
    inside = (at for at in range(max(start + 1, end - _NEAR), end - 1) if at - 1 in own and at not in suspect.telling)
    ends = [end, *(at for at in inside if ends_in_a_name and line.word(at) in suspect.not_before)]
    introduces = last in ("that", "the", "a") and second in english.SUPPOSING | english.QUOTING
    yield "quoted", is_quoted(line, start)
    yield "supposed", (last in english.SUPPOSING and not is_said_lightly) or introduces
    yield "another_time", any(one.stop == start for one in _other_times(line, start - 2, start) if last)
    # "Why don't we watch a tape", but not "I could not. I put forward…"
    yield "denied", last == "not" and third not in subjects and not is_said_lightly
    # "Should we…", but not "I did what I could I put forward…". "Do Alice and Ben share…" has no command at "Ben".
    asks_of_both = last == "and" and third in english.HELPERS | english.SUPPOSING and line.word(start) not in subjects
    yield "asked", (last in english.HELPERS and second not in subjects and not is_said_lightly) or asks_of_both
    yield "asked", last in ("it", "that") and second in english.INVERTING and third not in subjects
    yield "part_of_a_sentence", last in suspect.not_after or any(runs_on(line, at, suspect.not_before) for at in ends)


def _around_it(line: Line, start: int, end: int, suspect: Suspect) -> Iterator[tuple[str, bool]]:
    inside, values = range(start, end), suspect.values
    yield "supposed", _has_a_condition(line, start)
    after_values = (at for at in inside[1:] if at - 1 in values)
    yield "supposed", not suspect.may_ask and line.has(after_values, ("would", "might"))
    speaks = (at for at in inside if line.word(at) in english.QUOTING and line.word(at).endswith("s"))
    yield "quoted", any(at - 1 in values and at not in suspect.telling for at in speaks) or _is_in_quotes(line, inside)
    is_reported = not line.gap(start) and line.word(start - 1) in english.REPORTING
    yield "quoted", is_reported and start - 1 not in line.courtesies
    yield "taken_back", is_taken_back(line, end)
    first = next(at for at in range(start, -1, -1) if line.gap(at) or line.word(at) in english.REASONS)
    stop = next(at for at in range(end, len(line) + 1) if line.opens_clause(at))
    near = _other_times(line, max(first, start - 2 * _NEAR), min(stop, end + 2 * _NEAR))
    yield "another_time", any(suspect.telling.isdisjoint(one) for one in near)
    yield "saying", is_a_saying(line, suspect)
    openers = english.INVERTING | ({"should"} if suspect.may_ask else {"should", "do"})
    inverted = any(line.word(at) in openers and at + 1 in values for at in (first, start))
    is_marked = line.has_question_mark(end - 1) and not any(line.idioms(english.POLITE_ORDERS, start, end))
    yield "asked", inverted or (is_marked and not suspect.may_ask)
    # "My gear shift", "a five pound note": the term is part of a longer name.
    word = line.word(end)
    is_common = word in english.GLUE or word in english.COMMON or word in english.PREPOSITIONS or end in values
    goes_on = not (line.opens_clause(end) or is_common or word.endswith(("ing", "ly")))
    yield "part_of_a_sentence", goes_on and end - 1 in values


def _leading(line: Line, start: int, across: int) -> list[str]:
    """The three words just before `start`, nearest first, as far as a break."""
    before: list[str] = []
    while len(before) < _NEAR and line.gap(start) <= across:
        start -= 1
        before.append(line.word(start))
    return before + [""] * (_NEAR - len(before))


def _other_times(line: Line, start: int, end: int) -> Iterator[range]:
    return (one for one in line.idioms(english.ANOTHER_TIME, max(start, 0), end) if one.start not in line.courtesies)


def is_quoted(line: Line, start: int) -> bool:
    last, second, _ = _leading(line, start, across=1)
    if last == "say" and (second in ("i", "dare", "us") or start - 1 in line.courtesies):
        return False  # "I say!" is an exclamation.
    is_named = (last in english.NAMING and not line.gap(start)) or (second, last) == ("you", "mean")
    return is_named or last in english.QUOTING or (last in english.OBJECTS and second in english.QUOTING)


def _is_in_quotes(line: Line, words: range) -> bool:
    """With a speaker named outside them."""
    is_open = sum(map(line.text[: line.words[words.start].start].count, '"“”')) % 2
    return bool(is_open) and not english.QUOTING.isdisjoint(line.texts)


def _has_a_condition(line: Line, start: int) -> bool:
    """ "If Ben helps, …" has. "When the rope snapped, …" tells what happened."""
    opening = line.sentence_around(start).start
    first = max(opening, start - _REACH[line.is_punctuated or line.word(opening) in english.CONDITIONS])
    for at in reversed(range(first, start)):
        if line.word(at) in english.CONDITIONS and at not in line.courtesies:
            is_told = any(is_past(line.word(one)) and line.word(one - 1) != "have" for one in range(at, start))
            return not (is_told and line.word(at) in ("when", "once", "whenever"))
        if line.word(at) in english.REASONS or (line.word(at) == "and" and line.gap(at)):
            break
    return False


def runs_on(line: Line, end: int, blockers: frozenset[str]) -> bool:
    """The next word shows that the sentence is another: "I back down the steps", "the key of the child's box"."""
    if line.gap(end):
        return False
    owns_it = line.words[end - 1].contracted and line.word(end - 1) != "is"
    return owns_it or line.word(end) in blockers or line.word(end) in ("us", "them", "him")


def is_a_saying(line: Line, suspect: Suspect) -> bool:
    """Whether a telling word is part of an everyday saying: "that's genius", "for some reason"."""
    told = suspect.telling - line.glue
    # "The Day Move on Vitality" has no "move on".
    leads_on = {at for at in told if line.word(at - 1) in english.PREPOSITIONS}
    sayings = (one for one in line.idioms(suspect.not_as) if one.stop not in leads_on and not told.isdisjoint(one))
    return any(one.start - 1 not in told or one.start in told for one in sayings)


def is_taken_back(line: Line, end: int) -> bool:
    """A condition, another time or a speaker comes after it: "…if I have to", "…next week", "…, says Marcus"."""
    if line.gap(end) == 2:
        return False
    rest = [at for at in range(end, line.sentence_around(end).stop) if at not in line.courtesies | line.corrections]
    words = [line.word(at) for at in rest[:_NEAR]] or [""]
    other_time = (words[0] in ("next", "last", "every") and words[1:2] != []) or words[0] in english.OTHER_TIMES
    quoted = bool(line.gap(end)) and len(rest) <= _NEAR + 1 and not english.QUOTING.isdisjoint(words)
    quoted &= words[0] not in english.JOINERS  # "…, then somebody screamed" is what happened next.
    is_a_choice = words[0] == "or" and not line.has_subject_at(rest[0] + 1)
    return other_time or quoted or is_a_choice or words[0] in english.CONDITIONS


def _stands_alone(line: Line, words: range) -> bool:
    """It is a sentence by itself. With several words, a clause that ends a sentence will do."""
    start, end, least_gap = words.start, words.stop, 1 if len(words) > 1 else 2
    while line.gap(start) < least_gap and (line.word(start - 1) in english.FILLERS or start - 1 in line.courtesies):
        start -= 1
    while line.gap(end) < 2 and line.word(end) in english.FILLERS:
        end += 1
    return line.gap(start) >= least_gap and line.gap(end) == 2 and not is_quoted(line, start)


def is_only_mentioned(line: Line, name: range) -> bool:
    """The wake word is only being talked about: "the narrator stops", "you say Narrator, undo"."""
    is_a_thing = not line.gap(name.start) and line.word(name.start - 1) in english.BEFORE_A_THING
    # "Before we do this Narrator, what are the odds?": a recogniser leaves out the first comma.
    is_a_thing &= not (line.word(name.start - 1) == "this" and name.stop < len(line) and line.gap(name.stop))
    is_an_owner = not line.gap(name.stop) and line.words[name.stop - 1].contracted
    return is_a_thing or is_an_owner or is_quoted(line, name.start)


def is_no_call_for_help(line: Line, words: range) -> bool:
    """The X-card is being explained or remembered. Any other mention may be a call for it."""
    if any(map(line.gap, words[1:])):
        return True
    start = next(at for at in range(words.start, -1, -1) if line.gap(at))
    end = next(at for at in range(words.stop, len(line) + 1) if line.gap(at))
    before = [line.word(at) for at in range(start, words.start) if at not in line.courtesies]
    asks_about_it = any(word in ("what", "explain") for word in before)
    asks_about_it |= "how" in before and line.has(range(words.stop, end), english.WORKING)
    is_a_hint = line.word(words.start - 1) == "say" and not english.FIRST_PERSON.intersection(before)
    asks_about_it |= "ever" in before and line.has_question_mark(words.start)
    return asks_about_it or is_a_hint or any(line.word(one.start) == "last" for one in _other_times(line, start, end))
