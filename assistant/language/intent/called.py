"""A request to the assistant by name: whether to act on it, ask about it, or say that it was not followed."""

from dataclasses import replace

from assistant.language.grammar.book import Examples
from assistant.language.intent.examples import ASIDE, OTHER_TOPICS
from assistant.language.intent.fallback import understand_by_frame
from assistant.language.intent.meaning import Aside, Lacking, Meaning, Request, Situation, Understood, Unfollowed
from assistant.language.intent.mending import understand_mend
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.ranking import Ranked, is_legal, takes_the_rest
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import Parse
from assistant.language.intent.requests import changes_game, completed, lacks
from assistant.language.intent.splitting import plan_of
from assistant.language.text import english
from assistant.language.text.line import Line

# The scores at which it answers a question that changes nothing, and offers a guess.
_ANSWER, _OFFER = 0.58, 0.42


def understand_request(line: Line, words: range, situation: Situation, text_from: int) -> Meaning:
    """`text_from` is the word at which the record of what was heard begins."""
    meaning = _by_examples(line, words, situation, text_from)
    is_clear = isinstance(meaning, Lacking) or (
        isinstance(meaning, Understood) and not _is_a_guess_at_words(meaning, situation)
    )
    return meaning if is_clear else understand_by_frame(line, words, situation, text_from) or meaning


def _is_a_guess_at_words(meaning: Understood, situation: Situation) -> bool:
    """A frame knows better where the dictated words begin and end."""
    first = meaning.requests[0]
    return not first.is_exact and bool(situation.book.examples.get(first.command.intent, Examples()).otherwise)


def _by_examples(line: Line, words: range, situation: Situation, text_from: int) -> Meaning:
    reader = Reader(line, situation)
    plan = plan_of(reader, words)
    can_be_done = _can_be_done(plan, situation)
    # The game may have a command of its own for a correction, as it has for a roll's ability.
    corrects = can_be_done and situation.book.phrases[plan[0].requests[0].command.intent].follows
    if not (corrects or (plan and takes_the_rest(plan[0].reading, situation))) and (
        mend := understand_mend(reader, words, may_be_new=can_be_done)
    ):
        return mend
    if not plan or plan[0].reading.score < _OFFER:
        return Unfollowed()
    if plan[0].reading.intent == ASIDE or _is_about_something_else(reader, plan[0].reading):
        return Aside()
    text = line.quote(text_from, plan[0].reading.end)
    requests = [replace(one, text=text) for one in plan[0].requests]
    requests += [request for step in plan[1:] for request in step.requests]
    if all(step.is_clear for step in plan):
        return completed(requests, situation)
    return _when_unclear(line, plan[0].reading, requests, situation)


def _when_unclear(line: Line, reading: Parse, requests: list[Request], situation: Situation) -> Meaning:
    is_likely = reading.score >= _ANSWER and not reading.is_thin
    if not changes_game(requests, situation):
        is_denied = any(line.word(at) in english.NEGATIONS for at in reading.unfollowed)
        return completed(requests, situation, sure=is_likely and is_legal(situation, reading.intent) and not is_denied)
    if reading.unfollowed:
        return Unfollowed(_part(line, reading) if is_likely else "")
    lacking = {slot for one in requests for slot in lacks(one, situation)}
    if lacking and (reading.score < _ANSWER or TEXT in lacking):
        return Unfollowed()
    return completed(requests, situation, sure=False)


def _is_about_something_else(reader: Reader, reading: Parse) -> bool:
    """ "Who won the football?" asks for no score, and "next time, roll better" for no next step."""
    line = reader.line
    if any(one.start == reading.start and line.word(one.start) == "next" for one in line.idioms(english.ANOTHER_TIME)):
        return True
    if TEXT in reading.commands[0] or not reading.besides:
        return False
    topics, told = reader.where_said(OTHER_TOPICS), reading.telling - line.glue
    return all(topics.intersection(one) for one in line.clauses(reading.start, reading.end) if told.intersection(one))


def _can_be_done(plan: list[Ranked], situation: Situation) -> bool:
    if not plan or not plan[0].is_clear or not plan[0].requests:
        return False
    first = plan[0].requests[0]
    return first.is_ending or not (lacks(first, situation) or situation.foresee(first.command).refused)


def _part(line: Line, reading: Parse) -> str:
    """The words that it would have dropped, with the rest of their clause if the command has none of that."""
    clause = next(one for one in line.clauses(reading.start, reading.end) if reading.unfollowed[0] in one)
    start = clause.start if reading.telling.isdisjoint(clause) else reading.unfollowed[0]
    return line.quote(start, max(clause.stop, reading.unfollowed[-1] + 1))
