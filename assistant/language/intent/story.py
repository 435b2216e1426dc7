"""Telling an overheard action from the story around it."""

from functools import lru_cache

from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.matcher import word_set
from assistant.language.intent.mentions import Mention
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import Parse
from assistant.language.text import context, english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words

# The words that an action needs before "…by the water tower" may follow it.
_TELLING_ENOUGH = 3
_NEAR = 3
_SUPPOSING = frozenset(["if", "unless", "whether", "supposing", "assuming", "once", "when", "whenever", "imagine"])
_ASKING = frozenset(["do", "does", "did", "has", "is", "are"])
_LINKS = english.JOINERS | english.REASONS


def is_exact_phrase_story(reader: Reader, reading: Parse) -> bool:
    """The matcher has judged the words before it. This judges those after."""
    line, end, match = reader.line, reading.end, reading.exact
    phrase = reader.situation.book.phrases[reading.intent]
    if match is None or phrase.key or match.dictated:
        return False
    if phrase.alone:
        return line.has_question_mark(match.start) and len(line) > match.end - match.start
    if is_taken_back_later(line, end) or _is_of_another_time(line, reading) or is_a_saying(reader, reading):
        return True
    if match.form == "ending" and line.has_subject_at(end) and line.word(end + 1) in english.MODALS:
        return True  # "With advantage I'd have made that".
    if line.opens_clause(end) or end > match.end:
        return False
    word = line.word(end)
    if word in english.PREPOSITIONS:
        return False
    # "My gear shift", "a five pound note": the term is part of a longer name.
    is_common = word in english.GLUE or word in english.DETERMINERS or word in context.COMMON or end in reader.values
    return end - 1 in reader.values and not (is_common or word.endswith(("ing", "ly")))


def is_a_saying(reader: Reader, reading: Parse) -> bool:
    """Whether a telling word is part of an everyday saying: "that's genius", "for some reason"."""
    book = reader.situation.book
    sayings = _sayings(book, book.phrases[reading.intent].not_as)
    told = reading.telling - reader.line.glue
    # "The Day Move on Vitality" has no "move on".
    leads_on = {at for at in told if reader.line.word(at - 1) in english.PREPOSITIONS}
    return any(not told.isdisjoint(found) and found.stop not in leads_on for found in reader.line.idioms(sayings))


def runs_on(reader: Reader, reading: Parse) -> bool:
    """Whether the words next to its last make it story: "I back down the steps", "the two exits"."""
    line, book, after = reader.line, reader.situation.book, max(reading.telling, default=0) + 1
    blocked = line.word(after) in word_set(book, book.phrases[reading.intent].not_before)
    counts = line.word(after - 1) in NUMBER_WORDS and line.word(after).endswith("s")
    return is_a_saying(reader, reading) or (not line.gap(after) and (blocked or counts))


@lru_cache(maxsize=500)
def _sayings(book: PhraseBook, template: str) -> frozenset[tuple[str, ...]]:
    return frozenset(map(plain_words, book.sayings(template)))


def tells_a_story(line: Line) -> bool:
    """A question, a quotation or the past, anywhere in the line."""
    told = english.QUOTING - {"say"} | english.PAST | _SUPPOSING | {"wish", "hate"}
    words = [word for at, word in enumerate(line.texts) if at not in line.courtesies]
    return "?" in line.text or any(word in told or (word.endswith("ed") and len(word) > 4) for word in words)


def _is_of_another_time(line: Line, reading: Parse) -> bool:
    """ "Last time you gave me difficulty three", "Ben always uses Genius"."""
    start = next(at for at in range(reading.start, -1, -1) if line.gap(at) or line.word(at) in english.REASONS)
    end = next(at for at in range(reading.end, len(line) + 1) if line.opens_clause(at))
    near = range(max(start, reading.start - 2 * _NEAR), min(end, reading.end + 2 * _NEAR))
    dictated = str(reading.commands[0].get("text", "")).lower()
    found = line.idioms(english.ANOTHER_TIME, near.start, near.stop)
    return any(one.start not in line.courtesies and line.word(one[-1]) not in dictated for one in found)


def is_loose_reading_story(reader: Reader, reading: Parse) -> bool:
    line, start, end = reader.line, reading.start, reading.end
    book, told = reader.situation.book, reading.telling - line.glue
    is_answer = reading.intent in reader.situation.arming.answers
    if is_taken_back_later(line, end) or _is_set_up_as_story(line, start):
        return True
    if _is_of_another_time(line, reading) or is_a_saying(reader, reading):
        return True
    opening = next(at for at in range(start, -1, -1) if at == 0 or line.gap(at))
    if any(line.word(at) in _ASKING and at + 1 in reader.values for at in (opening, start)) and not is_answer:
        return True  # "Do Alice and Ben share it" asks, with or without its question mark.
    if (
        any(line.word(at) in ("would", "might") and at - 1 in reader.values for at in range(start + 1, end))
        and not is_answer
    ):
        return True  # "Alice would roll it" only supposes.
    if line.has_question_mark(end - 1) and not is_answer and not any(line.idioms(english.POLITE_ORDERS, start, end)):
        return True
    blocked = line.word(end) in word_set(book, book.phrases[reading.intent].not_before) and not line.gap(end)
    if blocked and (not line.opens_clause(end) or line.word(end) == "but"):
        return True
    if not line.opens_clause(end):
        enough = len(told) >= (_TELLING_ENOUGH - (line.word(end) == "to"))
        if not enough:
            return True
    is_lone = all(at in reader.values or line.word(at) in english.YES_OR_NO for at in told)
    return is_lone and len(reading.telling - reader.values) < _TELLING_ENOUGH and not _stands_alone(reader, reading)


def _stands_alone(reader: Reader, reading: Parse) -> bool:
    """A mere value or a yes opens its sentence, and only a remark of the speaker's may follow it."""
    line, end = reader.line, reading.end
    sentence = line.sentence_around(reading.start)
    is_a_name = not {"player", "players"}.isdisjoint(reading.commands[0])
    others = set(sentence) - set(range(reading.start, end))
    if reader.situation.just_asked and reading.commands[0] and not is_a_name and others.isdisjoint(reader.values):
        # "He's climbing, so Vitality", "Five, and good luck to you".
        return end == sentence.stop or (reading.start == sentence.start and line.word(end) not in english.PREPOSITIONS)
    if any(at not in line.glue for at in range(sentence.start, reading.start)):
        return False
    if not reading.commands[0]:
        details = reader.values - {at for one in reader.details.get("player", ()) for at in one.words}
        return all(
            at in line.glue or (at >= end and at in details) for at in range(len(line)) if not reading.start <= at < end
        )
    remark = end + (line.word(end) in english.REASONS)
    return line.gap(end) == 2 or (line.has_subject_at(remark) and line.word(remark) != "you")


def _is_set_up_as_story(line: Line, start: int) -> bool:
    earlier = [at for at in range(line.sentence_around(start).start, start) if at not in line.courtesies]
    if not earlier:
        return False
    if any(line.word(at) in _SUPPOSING for at in earlier) or context.is_story_before(line.words, start, frozenset()):
        return True
    if any(line.word(at) in english.QUOTING for at in earlier[-_NEAR:]):
        return True
    if not (line.gap(start) or line.word(start) in _LINKS or line.word(start - 1) in _LINKS):
        # A clause inside another: "I bet I'll roll a one".
        return line.word(start - 1) in context.SUPPOSING | context.REPORTING or line.is_punctuated
    first = start + (line.word(start) in _LINKS)
    return not line.has_subject_at(first) and not line.gap(start) and any(map(line.is_hedge, earlier))


def is_taken_back_later(line: Line, end: int) -> bool:
    """A condition, another time or a speaker comes after it: "…if I have to", "…next week", "…, says Marcus"."""
    if line.gap(end) == 2:
        return False
    rest = [at for at in range(end, line.sentence_around(end).stop) if at not in line.courtesies | line.corrections]
    words = [line.word(at) for at in rest[:_NEAR]]
    if not words:
        return False
    other_time = (words[0] in ("next", "last", "every") and words[1:2] != []) or words[0] in english.OTHER_TIMES
    quoted = bool(line.gap(end)) and len(rest) <= _NEAR + 1 and not english.QUOTING.isdisjoint(words)
    return other_time or quoted or words[0] in ("if", "unless", "or", "when", "whenever", "once")


def late_details(reader: Reader, reading: Parse, rest: range) -> list[Mention]:
    """Details that the action has room for, further on in its sentence. A name or a number there is story."""
    line, slots = reader.line, reading.commands[-1]
    if not rest or line.gap(rest.start) == 2:
        return []
    words = range(rest.start, min(rest.stop, line.sentence_around(rest.start).stop))
    wanted = reader.situation.book.ending_slots(reading.intent)
    mentions = reader.mentions(reading.intent, words)
    return [one for one in mentions if wanted.intersection(one.slots.keys() - (slots.keys() - {"modifier"}))]


def loose_end(reader: Reader, reading: Parse, rest: range) -> str:
    """The words after an action, if they ask for more or take it back. Half of that would be worse than none."""
    line = reader.line
    if not rest or (line.gap(rest.start) == 2 and rest.start not in line.corrections):
        return ""
    words = range(rest.start, min(rest.stop, line.sentence_around(rest.start).stop))
    said = [at for at in words if at not in line.glue and at not in line.corrections]
    strange = [at for at in said if at not in reader.values and not line.is_hedge(at)]
    retracts = any(one.start in words and one.start not in line.courtesies for one in line.idioms(english.RETRACTIONS))
    values = [at for at in said if at in reader.values]
    is_joined = line.word(rest.start) in english.JOINERS | {"but", "minus"} or rest.start in line.corrections
    asks_for_more = bool(values) and len(strange) <= is_joined and (is_joined or not line.opens_clause(rest.start))
    asks_for_more |= line.word(rest.start) in english.MULTIPLES
    takes_back = retracts and not strange and not values and line.word(rest.start) not in english.SUBJECTS
    return (
        line.quote(words.start, words.stop)
        if asks_for_more or takes_back or late_details(reader, reading, rest)
        else ""
    )
