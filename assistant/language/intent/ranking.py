"""The likeliest command for a stretch of a line that is meant for the assistant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.language.grammar.matcher import Match, matcher_for
from assistant.language.intent.examples import ASIDE, MEND, OTHER_TOPICS, examples_of
from assistant.language.intent.meaning import Request, Situation
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import Parse, read
from assistant.language.intent.requests import changes_game, lacks, requests_of
from assistant.language.intent.texts import text_mentions
from assistant.language.text import english

# The scores at which it acts, and at which it has no doubt.
ACT, SURE = 0.7, 0.85
LONGEST_REQUEST = 60
# A rival as near as this makes it ask.
_TOO_CLOSE = 0.03
# What a command is worth that the rules would not take now, that needs a value, or that drops words.
_NOT_LEGAL, _REFUSED, _LACKING, _UNFOLLOWED, _LAST_RESORT = 0.85, 0.93, 0.93, 0.8, 0.88
# Small words before a phrase that make it another: "out of the tutorial", "we're back".
_PART_OF_A_REQUEST = ("out", "of", "from", "am", "are", "is")
# A remark often comes with a request, and the request is what matters.
_ASIDE = 0.15
# In words, with the wake word.
_SAYS_WHAT_IT_WANTS = 4
_MOST_TRIED, _MOST_CANDIDATES, _MOST_FORESEEN, _LEAST_PROMISE = 28, 8, 4, 0.2


@dataclass(frozen=True)
class Ranked:
    reading: Parse
    requests: list[Request]
    worth: float
    has_rival: bool = False

    @property
    def is_clear(self) -> bool:
        return self.reading.score >= ACT and not (
            self.reading.missed or self.reading.is_thin or self.reading.unfollowed or self.has_rival
        )


def best_reading(reader: Reader, words: range) -> Ranked | None:
    exact = _exact(reader, words)
    if exact and _corrects_a_name(reader, exact):
        exact = None
    is_whole = exact is not None and not exact.besides and not exact.unfollowed and len(exact.telling) == len(words)
    if exact and (takes_the_rest(exact, reader.situation) or (is_whole and not (exact.exact and exact.exact.dictated))):
        return _ranked(reader, exact)
    readings = [*([exact] if exact else []), *(_loose(reader, words, exact) if len(words) <= LONGEST_REQUEST else ())]
    if exact and is_whole:
        # "Call it a night" names nothing.
        readings = [one for one in readings if one.score == 1 and not one.commands[0]] or [exact]
    elif exact and _is_a_question_and_then_talk(reader, exact):
        readings = [one for one in readings if TEXT not in one.commands[0]]
    elif exact and _is_followed_by_its_words(reader, exact):
        readings = [one for one in readings if one.intent == exact.intent and TEXT in one.commands[0]] or readings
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


def takes_the_rest(reading: Parse, situation: Situation) -> bool:
    """A note may hold the words of any command."""
    return (
        bool(reading.exact and reading.exact.dictated) and situation.book.phrases[reading.intent].text_is_all_the_rest
    )


def _corrects_a_name(reader: Reader, exact: Parse) -> bool:
    """The "no" of "…the Condition Queasy, no, Becky does" is no part of a name."""
    if not (exact.exact and exact.exact.dictated and reader.situation.book.phrases[exact.intent].text_is_a_name):
        return False
    changes = reader.line.idioms(english.CHANGES_OF_MIND, exact.exact.dictated_from + 1)
    return any(reader.line.gap(one.start) and reader.line.gap(one.stop) == 1 for one in changes)


def _is_a_question_and_then_talk(reader: Reader, exact: Parse) -> bool:
    """What follows "read Clue two," is no new wording for that Clue."""
    match, situation = exact.exact, reader.situation
    if match is None or match.dictated or len(match.said) < _SAYS_WHAT_IT_WANTS or not reader.line.gap(match.end):
        return False
    return not changes_game(requests_of(exact, reader.line, situation), situation)


def _is_followed_by_its_words(reader: Reader, exact: Parse) -> bool:
    """What follows "add a Clue to mystery one," is that Clue, if it names a thing."""
    match, line = exact.exact, reader.line
    if match is None or match.end >= exact.end or not reader.situation.book.phrases[exact.intent].text_goes_to:
        return False
    return bool(line.gap(match.end)) and line.word(match.end) in ("a", "an", "the", "some")


def _exact(reader: Reader, words: range) -> Parse | None:
    line, situation = reader.line, reader.situation
    matcher, text = matcher_for(situation.book, situation.arming), line.before(words.stop)
    match: Match | None = None
    for at in words:
        is_passed_over = (at in line.glue or at in line.corrections) and line.word(at) not in _PART_OF_A_REQUEST
        if (match := matcher.request_at(text, at, at)) or not is_passed_over:
            break
    if match is None:
        return None
    reading = read(reader, match.intent, _forms_of(situation, match.intent), words, exact=match)
    passed_over = all(at in line.glue or at in line.corrections for at in words if at not in reading.telling)
    return replace(reading, telling=frozenset(words)) if passed_over and not reading.unfollowed else reading


def _forms_of(situation: Situation, intent: str) -> Sequence[str]:
    return ("say", "wake", "answer") if intent in situation.arming.answers else ("say", "wake")


def _loose(reader: Reader, words: range, exact: Parse | None) -> Iterator[Parse]:
    situation = reader.situation
    intents = situation.arming.only or [
        intent for intent in reader.examples.intents if intent not in (MEND, OTHER_TOPICS)
    ]
    promises = {
        intent: reader.promise(intent, _forms_of(situation, intent), words)
        for intent in reader.likeliest(intents, words, _MOST_TRIED)
    }
    likeliest = sorted(promises, key=lambda intent: -promises[intent])[:_MOST_CANDIDATES]
    worth_reading = [intent for intent in likeliest if promises[intent] > promises[likeliest[0]] * _LEAST_PROMISE]
    # The phrase that opens the line may well explain the rest of it too.
    for intent in dict.fromkeys([*worth_reading, *([exact.intent] if exact else [])]):
        forms = _forms_of(situation, intent)
        texts = text_mentions(reader, intent, forms, words) if TEXT in reader.examples.intents[intent].takes else ()
        worded = (read(reader, intent, forms, words, text=text) for text in texts)
        readings = (read(reader, intent, forms, words), *(one for one in worded if not one.missed))
        yield max(readings, key=lambda one: _worth(situation, one))


def is_legal(situation: Situation, intent: str) -> bool:
    return intent in (*situation.arming.legal, *situation.arming.answers, *situation.always_legal, ASIDE)


def _worth(situation: Situation, reading: Parse) -> float:
    """The score, with a little for each thing found, so that the fuller of two perfect readings wins."""
    arming, intent = situation.arming, reading.intent
    worth = reading.score + 0.03 * min(reading.found, 4) + 0.01 * min(len(reading.telling), 6)
    is_spelt_out = reading.exact or len(reading.telling) == reading.end - reading.start
    worth += 0.02 * (intent in arming.answers) - _ASIDE * (intent == ASIDE)
    worth *= _LAST_RESORT if examples_of(situation.book).intents[intent].is_last_resort and not is_spelt_out else 1
    return worth * (1 if is_legal(situation, intent) else _NOT_LEGAL) * (_UNFOLLOWED if reading.unfollowed else 1)


def _ranked(reader: Reader, reading: Parse) -> Ranked:
    situation, worth = reader.situation, _worth(reader.situation, reading)
    if reading.intent == ASIDE:
        return Ranked(reading, [], worth)
    requests = requests_of(reading, reader.line, situation)
    if requests and lacks(requests[0], situation):
        worth *= _LACKING
    elif requests and not requests[0].is_ending and situation.foresee(requests[0].command).refused:
        worth *= _REFUSED
    return Ranked(reading, requests, worth)
