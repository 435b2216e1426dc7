"""Whether a request is one command, several, or one that takes the place of another."""

from collections.abc import Iterator

from assistant.language.intent.examples import ASIDE
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.ranking import ACT, LONGEST_REQUEST, SURE, Ranked, best_reading, takes_the_rest
from assistant.language.intent.reader import Reader
from assistant.language.intent.requests import after, changes_game
from assistant.language.text import english
from assistant.language.text.line import Line

_MOST_CUTS, _MOST_ACTIONS = 6, 4


def plan_of(reader: Reader, words: range, most: int = _MOST_ACTIONS) -> list[Ranked]:
    whole, line = best_reading(reader, words), reader.line
    if whole is None or most == 1 or len(words) > LONGEST_REQUEST or _is_all_told(whole, line):
        return [whole] if whole else []
    if takes_the_rest(whole.reading, reader.situation):
        return [whole]
    inside = {at for one in reader.mentions(whole.reading.intent, words) for at in one.words[1:]}
    for cut in [at for at in _cuts(line, words) if at not in inside][:_MOST_CUTS]:
        head = best_reading(reader, range(words.start, cut))
        if head is None or head.reading.intent == ASIDE or head.reading.score < ACT:
            continue
        opening = _opening(line, cut, words.stop)
        is_joined = any(line.word(at) in english.JOINERS for at in opening)
        corrects = not (is_joined or line.corrections.isdisjoint(opening))
        later = reader if corrects else reader.after(after(reader.situation, head.requests))
        tail = plan_of(later, range(cut, words.stop), most - 1)
        if not tail or not all(step.is_clear and step.reading.intent != ASIDE for step in tail):
            continue
        if corrects and _replaces(tail[0], head, whole):
            return tail
        if not (corrects or is_joined) and _is_a_reason(reader, head, tail[0], whole):
            return tail
        if not corrects and head.is_clear and _is_better_apart(reader, is_joined, head, tail[0], whole):
            return [head, *tail]
    return [whole]


def _is_all_told(whole: Ranked, line: Line) -> bool:
    reading = whole.reading
    is_dictated = any(TEXT in slots for slots in reading.commands)
    is_joined = not english.JOINERS.isdisjoint(line.texts[reading.start + 1 : reading.end])
    is_one_phrase = reading.exact is not None and reading.exact.end == reading.end
    return whole.is_clear and reading.besides == 0 and not (is_dictated or (is_joined and not is_one_phrase))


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


def _replaces(tail: Ranked, head: Ranked, whole: Ranked) -> bool:
    """A corrected value is the whole line's to mend. Another command, or other words, take the first's place."""
    other_words = TEXT in head.reading.commands[0] and TEXT in tail.reading.commands[0]
    mended = whole.is_clear and whole.reading.telling >= tail.reading.telling and not other_words
    return not mended and tail.reading.score >= SURE


def _is_a_reason(reader: Reader, head: Ranked, tail: Ranked, whole: Ranked) -> bool:
    """ "I'm lost, so move to Dusk" and "never mind, redo it" each ask for one thing."""
    if (whole.is_clear and whole.reading.intent == tail.reading.intent) or changes_game(
        head.requests, reader.situation
    ):
        return False
    is_idle = head.reading.intent == "cancel" or not _is_an_order(reader, head)
    is_wanted = tail.reading.score >= SURE and _is_an_order(reader, tail)
    return is_idle and is_wanted and changes_game(tail.requests, reader.situation)


def _is_better_apart(reader: Reader, is_joined: bool, head: Ranked, tail: Ranked, whole: Ranked) -> bool:
    if [one.command for one in head.requests] == [one.command for one in tail.requests]:
        return False
    first, second, one = head.reading, tail.reading, whole.reading
    least = min(first.score, second.score)
    if not whole.is_clear:
        return is_joined or (least >= SURE and TEXT not in first.commands[0])
    if TEXT in one.commands[0]:
        names_it = second.exact is not None and second.commands[0] == {TEXT: one.commands[0][TEXT]}
        says_it_again = second.intent == one.intent and not second.commands[0]
        stands_apart = (is_joined or reader.line.gap(second.start) > 0) and len(second.telling) > 1
        return least >= SURE and stands_apart and not (names_it or says_it_again)
    if is_joined:
        # The second half of "Tom has Hard two and Cool minus one" is no modifier to his roll.
        corrects_another = reader.situation.book.phrases[second.intent].follows and len(one.commands) > 1
        has_both = second.intent == one.intent or corrects_another
        return least >= one.score and not (first.intent == one.intent and has_both and one.besides == 0)
    passed_over = head if one.intent == second.intent else tail
    would_be_lost = _is_an_order(reader, passed_over) and changes_game(passed_over.requests, reader.situation)
    return least >= SURE and (one.score < SURE or (would_be_lost and least > one.score))


def _is_an_order(reader: Reader, step: Ranked) -> bool:
    """ "Undo that" and "Ben is back" are, even beside another request. "We're done here" only gives a reason."""
    line, reading = reader.line, step.reading
    if reader.situation.book.phrases[reading.intent].say or any(reading.commands):
        return True
    words = range(reading.start, max(reading.telling, default=reading.start) + 1)
    return any(line.word(at) in ("let", "may", "could") for at in words) or not any(map(line.has_subject_at, words))
