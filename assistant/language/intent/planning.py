"""Whether a request is one command, several, or one that takes the place of another."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.language.intent.examples import ASIDE
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.parse import Parse, parse
from assistant.language.intent.ranking import ACT, LONGEST_REQUEST, SURE, Ranked, best_parse, is_legal
from assistant.language.intent.requests import after, changes_game, drafts_of, requests_of
from assistant.language.intent.scan import Overworked, Scan
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS

_MOST_CUTS, _MOST_ACTIONS = 6, 5
_LIKELY = 0.55


def plan_of(scan: Scan, words: range, most: int = _MOST_ACTIONS) -> list[Ranked]:
    whole = best_parse(scan, words)
    if whole is None or most == 1 or len(words) > LONGEST_REQUEST or _is_all_told(scan, whole):
        return [whole] if whole else []
    try:
        return _parted(scan, words, whole, most)
    except Overworked:
        if most < _MOST_ACTIONS or not (whole.is_clear and whole.parse.exact and whole.parse.text):
            raise
        # A dictation that is too tangled to search for more requests is kept whole, as a longer one would be.
        scan.trace.allow_an_ending()
        return [whole]


def _parted(scan: Scan, words: range, whole: Ranked, most: int) -> list[Ranked]:
    line = scan.line
    inside = {at for one in whole.parse.mentions if one.source not in ("", "text") for at in one.words[1:]}
    if (phrase := scan.request_at(words.start, words.stop)) and not phrase.dictated:
        # The "plus" of "takes plus one forward" is no "and".
        inside |= {at for at in range(phrase.start + 1, phrase.end) if line.word(at) == "plus" and not line.gap(at)}
    for cut in [at for at in _cuts(line, words) if at not in inside][:_MOST_CUTS]:
        opening = _opening(line, cut, words.stop)
        is_joined = cut in line.purposes or line.has(opening, english.JOINERS | {"but"})
        corrects = not (is_joined or line.corrections.isdisjoint(opening))
        is_dictated = whole.is_clear and cut in whole.parse.text
        if is_dictated and not (is_joined or corrects or line.gap(cut) == 2 or _is_a_name(scan, whole)):
            continue
        head = best_parse(scan, range(words.start, cut))
        if head is None or head.parse.intent == ASIDE or head.parse.score < (_LIKELY if is_joined else ACT):
            continue
        later = scan if corrects else scan.after(after(scan.situation, head.requests))
        tail = plan_of(later, range(cut, words.stop), most - 1)
        if not tail or any(step.parse.intent == ASIDE for step in tail):
            only_tells = len(tail) == 1 and tail[0].is_clear and line.gap(cut) and line.has_subject_at(cut)
            if only_tells and head.is_clear and not (whole.is_clear or head.parse.text):
                return [head]  # "…, the pizza's in the oven" names no timer.
            continue
        if _takes_anothers_words(scan, head, tail[0]):
            continue
        if is_dictated or (head.parse.text and head.parse.text.stop == cut and not corrects):
            plan = _after_dictation(scan, whole, head, tail, is_joined, corrects)
        elif corrects:
            plan = tail if _replaces(tail, head, whole) else []
        elif (
            not (is_joined or is_legal(scan.situation, head.parse.intent))
            and whole.is_clear
            and is_legal(scan.situation, whole.parse.intent)
        ):
            plan = []  # "Ben passes, skip his scene", where nobody can pass.
        elif not is_joined and _is_an_excuse(later, head, tail):
            plan = [head]
        elif not is_joined and _is_a_reason(scan, head, tail, whole):
            plan = tail
        else:
            plan = [head, *tail] if _is_better_apart(scan, is_joined, head, tail, whole) else []
        if plan:
            is_asked_twice = plan[1:] and drafts_of(plan[1].requests) == drafts_of(head.requests)
            return tail if is_asked_twice and not changes_game(head.requests, scan.situation) else plan
    return [whole]


def _is_all_told(scan: Scan, whole: Ranked) -> bool:
    one, phrase = whole.parse, scan.phrase(whole.parse.intent)
    if one.text and one.exact and phrase.text_is_all_the_rest and not phrase.repeatable:
        return True
    is_joined = any(scan.line.word(at) in english.JOINERS or at in scan.line.purposes for at in one.words[1:])
    opening = scan.request_at(one.start, one.end)
    is_joined |= bool(opening and opening.intent != one.intent and opening.end < one.end and scan.line.gap(opening.end))
    is_one_phrase = bool(one.commands[2:]) or (one.exact is not None and one.exact.end == one.end)
    return whole.is_clear and not (one.left.cost or one.text or (is_joined and not is_one_phrase))


def _cuts(line: Line, words: range) -> Iterator[int]:
    said_something = False
    for at in words:
        if said_something and line.opens_clause(at):
            said_something = False
            yield at
        said_something |= at not in line.glue


def _opening(line: Line, cut: int, stop: int) -> range:
    """The words between two commands: "and then", "no, wait"."""
    passed = english.JOINERS | english.INTERJECTIONS | {"but"}
    ends = (at for at in range(cut, stop) if line.word(at) not in passed and at not in line.corrections)
    return range(cut, next(ends, stop))


def _is_a_name(scan: Scan, step: Ranked) -> bool:
    return scan.phrase(step.parse.intent).text_is_a_name


def _takes_anothers_words(scan: Scan, head: Ranked, following: Ranked) -> bool:
    """In "new mystery, the Red Van, and add a Clue", what stands before the "and" is for the first to name."""
    line, second = scan.line, following.parse
    if head.parse.text or TEXT not in scan.examples.intents[head.parse.intent].takes:
        return False
    own = min(second.telling.difference(second.text, line.glue), default=second.start)
    between = range(line.first_said(second.words), own)
    return any(line.word(at) in english.JOINERS or line.gap(at + 1) == 2 for at in between)


def _after_dictation(
    scan: Scan, whole: Ranked, head: Ranked, tail: list[Ranked], is_joined: bool, corrects: bool
) -> list[Ranked]:
    """No part of a dictation is obeyed unasked. Only a name, which is a few words, ends by itself at an "and"."""
    first, second, phrase = head.parse, tail[0].parse, scan.phrase(head.parse.intent)
    is_the_same = second.intent == first.intent and bool(second.text)
    # "…, and that one's complexity four" is one more detail.
    detail = parse(scan, first.intent, ("say", "wake"), second.words)
    is_new = detail.commands[0] and detail.commands[0].keys().isdisjoint(first.commands[0])
    is_a_phrase_of_its_own = second.exact and second.intent != first.intent
    if is_joined and is_new and not (detail.left.cost or tail[1:] or is_a_phrase_of_its_own):
        commands, telling = (first.commands[0] | detail.commands[0],), first.telling | detail.telling
        fuller = replace(first, commands=commands, end=second.end, telling=telling)
        return [replace(head, parse=fuller, requests=requests_of(scan, fuller))]
    least = ACT if phrase.text_is_a_name and is_joined and scan.line.gap(second.start) else SURE
    if not (
        head.is_clear and all(step.is_clear for step in tail) and second.score >= least and len(second.telling) > 1
    ):
        return []
    if corrects:
        return tail if is_the_same or (_is_a_name(scan, head) and _is_an_order(scan, tail[0])) else []
    if (phrase.text_is_all_the_rest and not is_the_same) or (second.intent == first.intent and not second.commands[0]):
        return []
    if not _is_an_order(scan, tail[0]) or (second.text and second.intent == phrase.text_goes_to and not first.text):
        return [head, *tail] if second.intent == phrase.text_goes_to else []
    if not first.text or ((is_joined or not whole.parse.text) and _is_a_name(scan, head)):
        return [head, *tail]
    return [replace(head, otherwise=whole.requests if whole.parse.exact and whole.parse.text else []), *tail]


def _replaces(tail: list[Ranked], head: Ranked, whole: Ranked) -> bool:
    """A corrected value is the whole line's to mend. Another command, or other words, take the first's place."""
    first = tail[0].parse
    mended = whole.is_clear and whole.parse.telling >= first.telling and not (head.parse.text and first.text)
    return not mended and first.score >= SURE and all(step.is_clear for step in tail)


def _is_an_excuse(later: Scan, head: Ranked, tail: list[Ranked]) -> bool:
    """ "Scratch Ben, he's not coming": what follows the order only tells, and could add nothing to it."""
    line, one = later.line, tail[0].parse
    tells = line.word(one.start) in english.SUBJECTS and not (one.exact or tail[1:] or later.is_an_order(one.words))
    if not (tells and head.is_clear and later.is_an_order(head.parse.words) and later.values.isdisjoint(one.words)):
        return False
    return one.intent in later.situation.always_legal or bool(
        later.situation.foresee(tail[0].requests[0].command).refused
    )


def _is_a_reason(scan: Scan, head: Ranked, tail: list[Ranked], whole: Ranked) -> bool:
    """ "I'm lost, so move to Dusk" and "never mind, redo it" each ask for one thing."""
    second = tail[0]
    is_one = whole.is_clear and (whole.parse.intent == second.parse.intent or bool(whole.parse.text))
    if is_one or not all(step.is_clear for step in tail):
        return False
    is_the_same = drafts_of(head.requests) == drafts_of(second.requests)
    is_a_change = head.parse.exact and _can_change(scan, head)
    is_idle = head.parse.intent == "cancel" or not (_is_an_order(scan, head) or is_a_change)
    is_why = scan.line.word(second.parse.start) == "so" and not scan.is_an_order(head.parse.words)
    is_wanted = second.parse.score >= SURE and _is_an_order(scan, second)
    # The "no" of "no, take that back" answers no question.
    objects = scan.line.padding.issuperset(head.parse.words) and second.parse.intent in scan.situation.always_legal
    return is_the_same or (is_wanted and (is_why or is_idle or (objects and head.parse.intent != "decline")))


def _is_better_apart(scan: Scan, is_joined: bool, head: Ranked, tail: list[Ranked], whole: Ranked) -> bool:
    first, second, one = head.parse, tail[0].parse, whole.parse
    least = min(first.score, second.score)
    if not all(step.is_clear for step in (head, *tail)):
        # Both halves are then offered, as a guess.
        is_whole = not any(step.parse.left.unfollowed or step.parse.score < _LIKELY for step in (head, *tail))
        return is_joined and is_whole and bool(one.left.unfollowed) and _is_an_order(scan, tail[0])
    is_said_again = not is_joined and head.requests[0].command == tail[0].requests[0].command
    if is_said_again or scan.line.word(second.start) in english.REASONS - {"but", "so"}:
        return False
    if first.exact and not changes_game(whole.requests, scan.situation) and _can_change(scan, head):
        return True  # "Ben is back, what did he miss?"
    if whole.is_clear and whole.parse.intent == first.intent and _is_an_ending(scan, first, second):
        return False
    if not whole.is_clear:
        return is_joined or least >= SURE
    # The second half of "Tom has Hard two and Cool minus one" is no modifier to his roll.
    is_of_a_kind = second.intent == one.intent or scan.phrase(second.intent).follows
    values = {at for at in second.telling if at in scan.names or scan.line.word(at) in NUMBER_WORDS}
    if first.intent == one.intent and is_of_a_kind and values and one.telling >= values and not one.text:
        return False
    if is_joined:
        drops_one = not {first.intent, second.intent} <= {one.intent} and least >= SURE and _is_an_order(scan, tail[0])
        return least >= one.score or drops_one
    passed_over = head if one.intent == second.intent else tail[0]
    if least < SURE or least <= one.score or not _is_an_order(scan, passed_over):
        return False
    return one.score < SURE or changes_game(passed_over.requests, scan.situation)


def _can_change(scan: Scan, step: Ranked) -> bool:
    outlook = scan.situation.foresee(step.requests[0].command)
    return outlook.changes and not outlook.refused


def _is_an_ending(scan: Scan, first: Parse, second: Parse) -> bool:
    """ "…, but with Nerve"."""
    details = second.commands[0].keys() - {"player"}
    return bool(details) and details <= scan.situation.book.ending_slots(first.intent) - first.commands[0].keys()


def _only_needs(line: Line, clause: range) -> bool:
    """ "…, I need to take this call" gives a reason, where "and I need a break" asks."""
    return "need" in line.texts[clause.start : clause.stop] and line.word(clause.start) not in english.JOINERS


def _is_an_order(scan: Scan, step: Ranked) -> bool:
    """ "Undo that" and "Ben is back" are, even beside another request. "We're done here" only gives a reason."""
    line, one = scan.line, step.parse
    if any(one.commands) or (scan.phrase(one.intent).say and not _only_needs(line, one.words)):
        return True
    told = [clause for clause in line.clauses(one.words) if not (one.telling - line.glue).isdisjoint(clause)]
    return any(
        not line.has_a_subject(clause) or (scan.is_an_order(clause) and not _only_needs(line, clause))
        for clause in told or [one.words]
    )
