"""A request to the assistant by name, in any words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.language import english
from assistant.language.examples import ASIDE, MEND, OTHER_TOPICS, examples_of
from assistant.language.line import Line
from assistant.language.matcher import Match, matcher_for
from assistant.language.meaning import Aside, Meaning, Request, Situation, Unfollowed
from assistant.language.mending import understand_mend
from assistant.language.reading import TEXT, Reader, Reading
from assistant.language.requests import after, changes_game, completed, lacks, requests_of
from assistant.language.texts import text_mentions

# The scores at which it acts, answers a question that changes nothing, and offers a guess.
ACT, ANSWER, OFFER = 0.7, 0.58, 0.42
SURE = 0.85
# A rival as near as this makes it ask.
_TOO_CLOSE = 0.03
# What a command is worth that the rules would not take now, or that needs a value.
_NOT_LEGAL, _REFUSED, _LACKING, _UNFOLLOWED = 0.85, 0.93, 0.93, 0.8
_LAST_RESORT = 0.88
_LEAST_PROMISE = 0.2
# A remark often comes with a request, and the request is what matters.
_ASIDE = 0.15
_MOST_CANDIDATES, _MOST_FORESEEN, _MOST_CUTS, _MOST_ACTIONS = 10, 4, 6, 4
LONGEST_REQUEST = 60


@dataclass(frozen=True)
class Ranked:
    reading: Reading
    requests: list[Request]
    worth: float
    has_rival: bool = False

    @property
    def is_clear(self) -> bool:
        return self.reading.score >= ACT and not (
            self.reading.missed or self.reading.is_thin or self.reading.unfollowed or self.has_rival
        )


def understand_request(line: Line, words: range, situation: Situation, text_from: int) -> Meaning:
    """`text_from` is the word at which the record of what was heard begins."""
    reader = Reader(line, situation)
    plan = _plan(reader, words, _MOST_ACTIONS)
    if not _has_its_own_way(plan, situation) and (
        mend := understand_mend(reader, words, _can_be_done(plan, situation))
    ):
        return mend
    if not plan or plan[0].reading.score < OFFER:
        return Unfollowed()
    if plan[0].reading.intent == ASIDE or _is_about_something_else(reader, plan[0].reading):
        return Aside()
    requests = [request for step in plan for request in step.requests]
    if text_from < words.start:
        first = plan[0].reading
        requests[: len(first.commands)] = [
            replace(one, text=line.quote(text_from, first.end)) for one in requests[: len(first.commands)]
        ]
    if all(step.is_clear for step in plan):
        return completed(requests, situation)
    reading = next(step.reading for step in plan if not step.is_clear)
    if len(plan) == 1 and not changes_game(requests, situation):
        is_denied = any(line.word(at) in english.NEGATIONS for at in reading.unfollowed)
        return completed(
            requests,
            situation,
            sure=reading.score >= ANSWER
            and _is_legal(situation, reading.intent)
            and not (is_denied or reading.is_thin),
        )
    if reading.unfollowed:
        return Unfollowed(_part(line, reading) if reading.score >= ANSWER and not reading.is_thin else "")
    meaning = completed(requests, situation, sure=False)
    lacking = {slot for one in requests for slot in lacks(one, situation)}
    return meaning if not lacking or (reading.score >= ANSWER and TEXT not in lacking) else Unfollowed()


def _is_about_something_else(reader: Reader, reading: Reading) -> bool:
    """ "Who won the football?" asks for no score."""
    times = list(reader.line.idioms(english.ANOTHER_TIME))
    if any(one.start == reading.start and reader.line.word(one.start) == "next" for one in times):
        return True
    if any(TEXT in slots for slots in reading.commands) or not reading.besides:
        return False
    topics = reader.where_said(OTHER_TOPICS)
    clauses = reader.line.clauses(reading.start, reading.end)
    return all(
        not topics.isdisjoint(one) for one in clauses if not (reading.telling - reader.line.glue).isdisjoint(one)
    )


def _has_its_own_way(plan: list[Ranked], situation: Situation) -> bool:
    """Whether the game has a command for this correction, as it has for a roll's ability."""
    return _can_be_done(plan, situation) and bool(situation.book.phrases[plan[0].requests[0].command.intent].follows)


def _can_be_done(plan: list[Ranked], situation: Situation) -> bool:
    if not plan or not plan[0].is_clear or not plan[0].requests:
        return False
    first = plan[0].requests[0]
    return first.is_ending or not (lacks(first, situation) or situation.foresee(first.command).refused)


def _part(line: Line, reading: Reading) -> str:
    """The words that it would have dropped, with the rest of their clause if the command has none of that."""
    clause = next(one for one in line.clauses(reading.start, reading.end) if reading.unfollowed[0] in one)
    start = clause.start if reading.telling.isdisjoint(clause) else reading.unfollowed[0]
    return line.quote(start, max(clause.stop, reading.unfollowed[-1] + 1))


def _plan(reader: Reader, words: range, most: int) -> list[Ranked]:
    """The whole as one command, unless it reads better as one and then others, or as one that replaces another."""
    whole, line = best_reading(reader, words), reader.line
    if most == 1 or len(words) > LONGEST_REQUEST or (whole and _is_all_told(whole, line)):
        return [whole] if whole else []
    inside = {at for one in reader.mentions(whole.reading.intent, words) for at in one.words[1:]} if whole else set()
    for cut in [at for at in _cuts(line, words) if at not in inside][:_MOST_CUTS]:
        head = best_reading(reader, range(words.start, cut))
        if head is None or head.reading.intent == ASIDE or head.reading.score < ACT:
            continue
        opening = _opening(line, cut, words.stop)
        corrects = not line.corrections.isdisjoint(opening) and not english.JOINERS.intersection(
            line.texts[cut : opening.stop]
        )
        later = reader if corrects else Reader(line, after(reader.situation, head.requests))
        tail = _plan(later, range(cut, words.stop), most - 1)
        if not tail or not all(step.is_clear and step.reading.intent != ASIDE for step in tail):
            continue
        if corrects and _replaces(tail[0], head, whole):
            return tail
        if not corrects and _gives_a_reason(reader, opening, head, tail[0], whole):
            return tail
        if not corrects and head.is_clear and _is_better_apart(reader, opening, head, tail[0], whole):
            return [head, *tail]
    return [whole] if whole else []


def _is_all_told(whole: Ranked, line: Line) -> bool:
    reading = whole.reading
    is_dictated = any(TEXT in slots for slots in reading.commands)
    is_joined = not english.JOINERS.isdisjoint(line.texts[reading.start + 1 : reading.end])
    return whole.is_clear and reading.besides == 0 and not (is_dictated or is_joined)


def _cuts(line: Line, words: range) -> Iterator[int]:
    said_something = False
    for at in words:
        if said_something and line.opens_clause(at):
            said_something = False
            yield at
        said_something |= at not in line.glue


def _opening(line: Line, cut: int, stop: int) -> range:
    """The words between two commands: "and then", "no, wait"."""
    passed = english.JOINERS | english.INTERJECTIONS
    return range(
        cut, next((at for at in range(cut, stop) if line.word(at) not in passed and at not in line.corrections), stop)
    )


def _replaces(tail: Ranked, head: Ranked, whole: Ranked | None) -> bool:
    """A corrected value is the whole line's to mend. Another command, or other words, take the first's place."""
    other_words = TEXT in head.reading.commands[0] and TEXT in tail.reading.commands[0]
    mended = whole is not None and whole.is_clear and whole.reading.telling >= tail.reading.telling and not other_words
    return not mended and tail.reading.score >= SURE


def _gives_a_reason(reader: Reader, opening: range, head: Ranked, tail: Ranked, whole: Ranked | None) -> bool:
    """ "I can't think of anything, skip my turn" asks for no idea."""
    is_joined = english.JOINERS.intersection(reader.line.texts[opening.start : opening.stop])
    is_idle = (
        head.reading.intent == "cancel"
        or reader.line.word(min(head.reading.telling) - 1) in ("i", "can")
        or not _is_an_order(reader, head)
    )
    is_taken_for_head = whole is None or whole.reading.intent != tail.reading.intent
    is_wanted = (
        tail.reading.score >= SURE and _is_an_order(reader, tail) and changes_game(tail.requests, reader.situation)
    )
    return (
        is_idle
        and is_taken_for_head
        and is_wanted
        and not is_joined
        and not changes_game(head.requests, reader.situation)
    )


def _is_better_apart(reader: Reader, opening: range, head: Ranked, tail: Ranked, whole: Ranked | None) -> bool:
    line = reader.line
    if [one.command for one in head.requests] == [one.command for one in tail.requests]:
        return False
    least, is_joined = (
        min(head.reading.score, tail.reading.score),
        english.JOINERS.intersection(line.texts[opening.start : opening.stop]),
    )
    if whole is None or not whole.is_clear:
        return bool(is_joined) or least >= SURE
    if any(TEXT in slots for slots in whole.reading.commands):
        is_its_name = tail.reading.commands[0] == {TEXT: whole.reading.commands[0].get(TEXT)} and tail.reading.exact
        if is_its_name or (tail.reading.intent == whole.reading.intent and not tail.reading.commands[0]):
            return False
        return least >= SURE and bool(is_joined or line.gap(opening.start)) and len(tail.reading.telling) > 1
    if is_joined:
        is_one_kind = head.reading.intent == tail.reading.intent == whole.reading.intent
        return least >= whole.reading.score and not (is_one_kind and whole.reading.besides == 0)
    passed_over = head if whole.reading.intent == tail.reading.intent else tail
    is_an_order = _is_an_order(reader, passed_over) and changes_game(passed_over.requests, reader.situation)
    return least >= SURE and (whole.reading.score < SURE or (is_an_order and least > whole.reading.score))


def _is_an_order(reader: Reader, step: Ranked) -> bool:
    """ "Undo that" and "Ben is back" are, even beside another request. "We're done here" only gives a reason."""
    words = range(step.reading.start, max(step.reading.telling) + 1)
    if reader.situation.book.phrases[step.reading.intent].say:
        return True
    return (
        any(step.reading.commands)
        or not {"let", "may", "could"}.isdisjoint(reader.line.texts[words.start : words.stop])
        or not any(map(reader.line.has_subject_at, words))
    )


def best_reading(reader: Reader, words: range) -> Ranked | None:
    exact = _exact(reader, words)
    if exact and _corrects_a_name(reader, exact):
        exact = None
    is_whole = exact is not None and not exact.besides and not exact.unfollowed and len(exact.telling) == len(words)
    if exact and is_whole and not (exact.exact and exact.exact.dictated):
        return _ranked(reader, exact)
    readings = [*([exact] if exact else []), *(_loose(reader, words) if len(words) <= LONGEST_REQUEST else ())]
    if exact and is_whole:
        # "Call it a night" names nothing.
        readings = [one for one in readings if one.score == 1 and TEXT not in one.commands[0]] or [exact]
    readings.sort(key=lambda one: -_worth(reader.situation, one))
    ranked: list[Ranked] = []
    for reading in readings[:_MOST_FORESEEN]:
        if not ranked or _worth(reader.situation, reading) > ranked[0].worth - _TOO_CLOSE:
            ranked = sorted((*ranked, _ranked(reader, reading)), key=lambda one: -one.worth)
    if not ranked:
        return None
    best, commands = ranked[0], [one.command for one in ranked[0].requests]
    rivals = [
        one
        for one in ranked[1:]
        if one.reading.intent != best.reading.intent and [r.command for r in one.requests] != commands
    ]
    is_close = bool(rivals) and best.worth - rivals[0].worth < _TOO_CLOSE and best.reading.score < SURE
    return replace(best, has_rival=is_close)


def _corrects_a_name(reader: Reader, exact: Reading) -> bool:
    """The "no" of "…the Condition Queasy, no, Becky does" is no part of a name."""
    if not (exact.exact and exact.exact.dictated and reader.situation.book.phrases[exact.intent].text_is_a_name):
        return False
    changes = reader.line.idioms(english.CHANGES_OF_MIND, exact.exact.dictated_from + 1)
    return any(reader.line.gap(one.start) and reader.line.gap(one.stop) == 1 for one in changes)


def _exact(reader: Reader, words: range) -> Reading | None:
    line, situation = reader.line, reader.situation
    matcher, text = matcher_for(situation.book, situation.arming), line.before(words.stop)
    match: Match | None = None
    for at in words:
        is_passed_over = (at in line.glue or at in line.corrections) and line.word(at) not in ("out", "of", "from")
        if (match := matcher.request_at(text, at, at)) or not is_passed_over:
            break
    if match is None:
        return None
    reading = reader.read(match.intent, forms_of(situation, match.intent), words, exact=match)
    passed_over = all(at in line.glue or at in line.corrections for at in words if at not in reading.telling)
    return replace(reading, telling=frozenset(words)) if passed_over and not reading.unfollowed else reading


def forms_of(situation: Situation, intent: str) -> Sequence[str]:
    return ("say", "wake", "answer") if intent in situation.arming.answers else ("say", "wake")


def _loose(reader: Reader, words: range) -> Iterator[Reading]:
    situation = reader.situation
    intents = situation.arming.only or [
        intent for intent in reader.examples.intents if intent not in (MEND, OTHER_TOPICS)
    ]
    promises = {intent: reader.promise(intent, forms_of(situation, intent), words) for intent in intents}
    likeliest = sorted(promises, key=lambda intent: -promises[intent])[:_MOST_CANDIDATES]
    for intent in likeliest:
        if promises[intent] > promises[likeliest[0]] * _LEAST_PROMISE:
            forms = forms_of(situation, intent)
            texts = text_mentions(reader, intent, forms, words) if TEXT in reader.examples.intents[intent].takes else ()
            worded = (reader.read(intent, forms, words, text=text) for text in texts)
            readings = (reader.read(intent, forms, words), *(one for one in worded if not one.missed))
            yield max(readings, key=lambda one: _worth(situation, one))


def _is_legal(situation: Situation, intent: str) -> bool:
    return intent in (*situation.arming.legal, *situation.arming.answers, *situation.always_legal, ASIDE)


def _worth(situation: Situation, reading: Reading) -> float:
    """The score, with a little for each thing found, so that the fuller of two perfect readings wins."""
    arming, intent = situation.arming, reading.intent
    is_legal = _is_legal(situation, intent)
    worth = reading.score + 0.03 * min(reading.found, 4) + 0.01 * min(len(reading.telling), 6)
    is_spelt_out = reading.exact or len(reading.telling) == reading.end - reading.start
    worth += 0.02 * (intent in arming.answers) - _ASIDE * (intent == ASIDE)
    worth *= _LAST_RESORT if examples_of(situation.book).intents[intent].is_last_resort and not is_spelt_out else 1
    return worth * (1 if is_legal else _NOT_LEGAL) * (_UNFOLLOWED if reading.unfollowed else 1)


def _ranked(reader: Reader, reading: Reading) -> Ranked:
    situation, worth = reader.situation, _worth(reader.situation, reading)
    if reading.intent == ASIDE:
        return Ranked(reading, [], worth)
    requests = requests_of(reading, reader.line, situation)
    if requests and lacks(requests[0], situation):
        worth *= _LACKING
    elif requests and not requests[0].is_ending and situation.foresee(requests[0].command).refused:
        worth *= _REFUSED
    return Ranked(reading, requests, worth)
