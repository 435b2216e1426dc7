"""A request to the assistant by name: whether to act on it, ask about it, or say that it was not followed."""

from dataclasses import replace

from assistant.language.intent.dictated import framed
from assistant.language.intent.examples import ASIDE, OTHER_TOPICS
from assistant.language.intent.meaning import Aside, Lacking, Meaning, Request, Understood, Unfollowed, Unsure, Why
from assistant.language.intent.mending import understand_mend
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.parse import Parse, roles_in
from assistant.language.intent.planning import plan_of
from assistant.language.intent.ranking import ACT, LONGEST_REQUEST, SURE, Ranked, is_legal
from assistant.language.intent.requests import after, changes_game, completed, lacks, own_words, requests_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from state_machine.messages import Stakes

# The scores at which it answers a question that changes nothing, offers a guess, and names the nearest command.
_ANSWER, _OFFER, _NEAREST = 0.58, 0.42, 0.33
_MOST_PREAMBLES = 2


def understand_request(scan: Scan, words: range, text_from: int) -> Meaning:
    """`text_from` is the word at which the record of what was heard begins."""
    line, first = scan.line, scan.request_at(words.start, words.stop)
    if len(words) > LONGEST_REQUEST and not (first and first.dictated):
        # The talk has run on. Whatever was asked is in the first sentences.
        end = max((at for at in words[1:LONGEST_REQUEST] if line.gap(at) == 2), default=0)
        if not end:
            return Unfollowed(Why("too_long"))
        words = range(words.start, end)
    meaning = _understand_whole(scan, words, text_from)
    is_lost = isinstance(meaning, Unfollowed) and meaning.why.rule != "other_topic"
    return (_after_a_preamble(scan, words, text_from) if is_lost else None) or meaning


def _after_a_preamble(scan: Scan, words: range, text_from: int) -> Understood | Unsure | None:
    """A plain request after words that it can't follow: "you've got his name wrong, it's Hugh, not Hugo"."""
    line = scan.line
    for start in [at for at in words[1:-1] if line.gap(at) and at > line.first_said(words)][:_MOST_PREAMBLES]:
        if line.has(set(range(words.start, start)) - line.padding, english.CONDITIONS | english.OTHER_TIMES):
            return None
        meaning = _understand_whole(scan, range(start, words.stop), text_from)
        if isinstance(meaning, Understood) and not any(one.is_guess for one in meaning.requests):
            return Unsure(meaning.requests, Why("passed_over"))
    return None


def _understand_whole(scan: Scan, words: range, text_from: int) -> Meaning:
    plan = plan_of(scan, words)
    meaning = _of_plan(scan, words, plan, text_from)
    if isinstance(meaning, Understood | Unsure) and meaning.why.rule in ("correction", "sealed"):
        return meaning
    frame = None if plan and _is_beyond_frames(scan, meaning, plan) else framed(scan, words)
    if frame is None or (plan and plan[0].parse.intent != frame.intent and _is_likelier(scan, meaning, plan[0].parse)):
        return meaning
    return Understood(tuple(requests_of(scan, frame, text_from)), Why("frame"))


def _is_beyond_frames(scan: Scan, meaning: Meaning, plan: list[Ranked]) -> bool:
    """A frame knows better than a loose parse where the dictated words begin and end."""
    one = plan[0].parse
    is_a_guess_at_words = not (one.exact or plan[1:]) and scan.situation.book.examples[one.intent].otherwise
    is_done = isinstance(meaning, Understood) and not (one.left.unfollowed or is_a_guess_at_words)
    return is_done or (isinstance(meaning, Lacking) and one.score >= SURE)


def _is_likelier(scan: Scan, meaning: Meaning, rival: Parse) -> bool:
    """ "Put down Ben's desire as…" may be no note."""
    if rival.left.unfollowed or not is_legal(scan.situation, rival.intent):
        return False
    if isinstance(meaning, Understood):
        return not rival.text or bool(rival.commands[0].keys() - {TEXT})
    return isinstance(meaning, Unsure) and rival.score >= ACT and bool(rival.text or not rival.left.strays)


def same_question(scan: Scan, words: range) -> Understood | None:
    """ "And Ben's?", "what about Ben?": the last question, of another player."""
    line, last, names = scan.line, scan.situation.last_query, [scan.names[at] for at in words if at in scan.names]
    said = set(words).difference(line.glue, *line.idioms(english.FOLLOW_UPS), *(one.words for one in names))
    if last is None or "player" not in last.slots or said or not names or line.word(words.start) in english.NOES:
        return None
    text = line.quote(words.start, words.stop)
    requests = tuple(Request(replace(last, slots=last.slots | one.slots), text) for one in names)
    return Understood(requests, Why("same_question"))


def _of_plan(scan: Scan, words: range, plan: list[Ranked], text_from: int) -> Meaning:
    situation, best = scan.situation, plan[0] if plan else None
    is_new = best is not None and _can_be_done(scan, best)
    # The game may have a command of its own for a correction, as it has for a roll's ability.
    is_its_own = is_new and (scan.phrase(plan[0].parse.intent).follows or plan[1:])
    is_sealed = best and best.parse.text and best.parse.exact and best.parse.exact.start == words.start
    if not (is_its_own or is_sealed) and (mend := understand_mend(scan, words, best, is_new)):
        return mend
    if not plan:
        return Unfollowed(Why("no_match"))
    one = plan[0].parse
    scan.trace.roles = roles_in(scan, one)
    other_times = scan.line.idioms(english.ANOTHER_TIME, one.start, one.start + 2)
    if not one.text and any(scan.line.word(found.start) == "next" for found in other_times):
        return Aside(Why("aside"))  # "Next time, roll better" asks for no next step.
    if _is_about_something_else(scan, one):
        return Unfollowed(Why("other_topic"))
    asks_for_something = one.left.drops_an_order or (one.left.strays and scan.is_an_order(one.words))
    if one.intent == ASIDE and one.score >= _OFFER and not asks_for_something and scan.values.isdisjoint(one.words):
        return Aside(Why("aside"))
    if one.intent == ASIDE or (one.score < _OFFER and not one.left.is_opposed):
        return Unfollowed(Why("no_match"), nearest=_nearest(scan, one))
    text = own_words(scan.line, range(text_from, one.end), scan.trace.roles)
    requests = [replace(each, text=text) for each in plan[0].requests]
    requests += [each for step in plan[1:] for each in step.requests]
    if asked := [step for step in plan if step.otherwise is not None]:
        earlier = [each for step in plan[: plan.index(asked[0])] for each in step.requests]
        otherwise = asked[0].otherwise or []
        return Unsure(tuple(requests), Why("sealed"), (*earlier, *otherwise) if otherwise else ())
    if all(step.is_clear for step in plan):
        return completed(requests, situation)
    return _when_unclear(scan, one, requests)


def _when_unclear(scan: Scan, one: Parse, requests: list[Request]) -> Meaning:
    line, situation, unfollowed = scan.line, scan.situation, one.left.unfollowed
    is_likely = one.score >= _ANSWER and not one.is_thin
    drops_a_number = line.has(unfollowed, NUMBER_WORDS - {"one"})
    if not (changes_game(requests, situation) or drops_a_number):
        is_denied = line.has(unfollowed, english.NEGATIONS)
        return completed(requests, situation, sure=is_likely and is_legal(situation, one.intent) and not is_denied)
    if unfollowed:
        is_named = is_likely or one.left.is_opposed or (not one.missed and (drops_a_number or one.found > 1))
        return Unfollowed(Why("left_over"), _part(line, one) if is_named else "", _nearest(scan, one))
    if requests[1:] and not lacks(requests[-1], situation):
        refusal = after(situation, requests[:-1]).foresee(requests[-1].command).refused
        if refusal and not refusal.asks_for:
            return Unfollowed(Why("no_match"), nearest=_nearest(scan, one))  # A yes could do nothing.
    if one.missed and one.left.strays and situation.foresee(requests[0].command).stakes is Stakes.GRAVE:
        return Unfollowed(Why("no_match"))  # "Ben drops his voice" has no word for erasing it.
    lacking = {slot for each in requests for slot in lacks(each, situation)}
    if (lacking and (not is_likely or TEXT in lacking)) or not (is_likely or is_legal(situation, one.intent)):
        return Unfollowed(Why("no_match"), nearest=_nearest(scan, one))
    return completed(requests, situation, sure=False)


def _nearest(scan: Scan, one: Parse) -> str:
    """Only a command that shares a word of its own with the request is worth naming."""
    shares_a_word = any(map(scan.is_rare, one.telling - scan.line.glue - scan.values))
    is_near = shares_a_word and one.score >= _NEAREST and one.intent != ASIDE
    return one.intent if is_near and is_legal(scan.situation, one.intent) else ""


def _is_about_something_else(scan: Scan, one: Parse) -> bool:
    """ "Who won the football?" asks for no score."""
    topics, clauses = scan.places(scan.examples.intents[OTHER_TOPICS].vocabulary["wake"]), scan.line.clauses(one.words)
    topics = {at for at in topics if not scan.line.words[at].by_sound}
    if one.intent == ASIDE or one.score < _OFFER:
        return any(scan.is_an_order(clause) and not topics.isdisjoint(clause) for clause in clauses)
    told, strange = one.telling - scan.line.glue, topics.intersection(one.left.strays)
    own = (clause for clause in clauses if told.intersection(clause))
    return not one.text and bool(strange) and all(map(strange.intersection, own))


def _can_be_done(scan: Scan, step: Ranked) -> bool:
    if not (step.is_clear and step.requests):
        return False
    first = step.requests[0]
    return first.is_ending or not (lacks(first, scan.situation) or scan.situation.foresee(first.command).refused)


def _part(line: Line, one: Parse) -> str:
    """The words that it would have dropped, with the rest of their clause if the command has none of that."""
    unfollowed = one.left.unfollowed
    clause = next(clause for clause in line.clauses(one.words) if unfollowed[0] in clause)
    start = clause.start if one.telling.isdisjoint(clause) else unfollowed[0]
    return line.quote(start, max(clause.stop, unfollowed[-1] + 1))
