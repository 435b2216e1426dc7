"""Telling an overheard action from the story around it."""

from assistant.language import context, english
from assistant.language.line import Line
from assistant.language.matcher import word_set
from assistant.language.mentions import Mention
from assistant.language.reading import Reader, Reading

# The words that an action needs before "…by the water tower" may follow it.
_TELLING_ENOUGH = 3
_NEAR = 3
_SUPPOSING = frozenset(["if", "unless", "whether", "supposing", "assuming", "once", "when", "whenever", "imagine"])
_LINKS = english.JOINERS | english.REASONS


def is_exact_phrase_story(reader: Reader, reading: Reading) -> bool:
    """The matcher has judged the words before it. This judges those after."""
    line, end, match = reader.line, reading.end, reading.exact
    phrase = reader.situation.book.phrases[reading.intent]
    if match is None or phrase.key or match.dictated:
        return False
    if _is_taken_back_later(line, end):
        return True
    if line.opens_clause(end) or end > match.end:
        return False
    word = line.word(end)
    if word in english.PREPOSITIONS:
        return _is_idiom_of_its_own(reader, reading)
    # "My gear shift", "a five pound note": the term is part of a longer name.
    is_common = word in english.GLUE or word in english.DETERMINERS or word in context.COMMON or end in reader.values
    return end - 1 in reader.values and not (is_common or word.endswith(("ing", "ly")))


def _is_idiom_of_its_own(reader: Reader, reading: Reading) -> bool:
    """Whether the phrase, with the word after it, is an everyday saying: "makes a night move on"."""
    said = " ".join(reader.line.texts[reading.start : reading.end + 1])
    book = reader.situation.book
    return any(said.endswith(ending) for ending in book.sayings(book.phrases[reading.intent].not_as))


def is_loose_reading_story(reader: Reader, reading: Reading) -> bool:
    line, start, end = reader.line, reading.start, reading.end
    book, told = reader.situation.book, reading.telling - line.glue
    is_answer = reading.intent in reader.situation.arming.answers
    if _is_taken_back_later(line, end) or _is_set_up_as_story(line, start):
        return True
    if line.has_question_mark(end - 1) and not is_answer and "you" not in line.texts[start:end]:
        return True
    if not line.opens_clause(end):
        blocked = line.word(end) in word_set(book, book.phrases[reading.intent].not_before)
        enough = len(told) >= (_TELLING_ENOUGH - (line.word(end) == "to"))
        if blocked or not enough or _is_idiom_of_its_own(reader, reading):
            return True
    is_lone = all(at in reader.values or line.word(at) in english.YES_OR_NO for at in told)
    return is_lone and not _stands_alone(reader, reading)


def _stands_alone(reader: Reader, reading: Reading) -> bool:
    """A mere value or a yes opens its sentence, and only a remark of the speaker's may follow it."""
    line, end = reader.line, reading.end
    sentence = line.sentence_around(reading.start)
    if any(at not in line.glue for at in range(sentence.start, reading.start)):
        return False
    if not reading.commands[0]:
        return all(at in line.glue for at in range(len(line)) if not reading.start <= at < end)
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


def _is_taken_back_later(line: Line, end: int) -> bool:
    """A condition, another time or a speaker comes after it: "…if I have to", "…next week", "…, says Marcus"."""
    if line.gap(end) == 2:
        return False
    rest = [at for at in range(end, line.sentence_around(end).stop) if at not in line.courtesies]
    words = [line.word(at) for at in rest[:_NEAR]]
    if not words:
        return False
    other_time = (words[0] in ("next", "last", "every") and words[1:2] != []) or words[0] in english.OTHER_TIMES
    quoted = bool(line.gap(end)) and len(rest) <= _NEAR + 1 and not english.QUOTING.isdisjoint(words)
    return other_time or quoted or words[0] in ("if", "unless", "or", "when", "whenever", "once")


def late_details(reader: Reader, reading: Reading, rest: range) -> list[Mention]:
    """Details that the action has room for, further on in its sentence. A name or a number there is story."""
    line, slots = reader.line, reading.commands[-1]
    if not rest or line.gap(rest.start) == 2:
        return []
    words = range(rest.start, min(rest.stop, line.sentence_around(rest.start).stop))
    wanted = reader.situation.book.ending_slots(reading.intent)
    mentions = reader.mentions(reading.intent, words)
    return [one for one in mentions if wanted.intersection(one.slots.keys() - (slots.keys() - {"modifier"}))]


def loose_end(reader: Reader, reading: Reading, rest: range) -> str:
    """The words after an action, if they ask for more or take it back. Half of that would be worse than none."""
    line = reader.line
    if not rest or (line.gap(rest.start) == 2 and rest.start not in line.corrections):
        return ""
    words = range(rest.start, min(rest.stop, line.sentence_around(rest.start).stop))
    said = [at for at in words if at not in line.glue and at not in line.corrections]
    strange = [at for at in said if at not in reader.values and not line.is_hedge(at)]
    retracts = any(one.start in words for one in line.idioms(english.RETRACTIONS))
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
