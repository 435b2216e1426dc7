"""What a clerk would take from the talk without being called: an answer, or an action in the step that awaits it."""

from dataclasses import replace

from assistant.language.grammar.matcher import matcher_for
from assistant.language.intent import story
from assistant.language.intent.meaning import Meaning, Request, Situation, Understood, Unfollowed, Unsure
from assistant.language.intent.mending import understand_mend
from assistant.language.intent.ranking import best_reading
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import Parse, read
from assistant.language.intent.requests import after, completed, requests_of
from assistant.language.intent.spotting import forms_in_talk, names_it, next_action
from assistant.language.text import english
from assistant.language.text.line import Line

# With a lower score, a detail that came amid other words is asked about.
_LATE_DETAIL = 0.9
_LONGEST_LIKELY_ANSWER, _LIKELY, _NAMES_ARE_COMMON = 14, 0.52, 0.2


def understand_talk(line: Line, situation: Situation, is_whole: bool) -> Meaning:
    """`is_whole` says that the line is one whole utterance, and so may be an answer."""
    if is_whole and (answer := _exact_answer(line, situation)):
        return completed(requests_of(answer, line, situation), situation)
    reader = Reader(line, situation)
    if is_whole and situation.just_acted and (mend := understand_mend(reader, range(len(line)))):
        return mend
    return _actions(reader, is_whole) or (_likely_answer(reader) if is_whole and situation.just_asked else None)


def _likely_answer(reader: Reader) -> Unsure | None:
    """Straight after a question, a short line that holds an answer among other words is worth asking about."""
    line, situation = reader.line, reader.situation
    if len(line) > _LONGEST_LIKELY_ANSWER or story.tells_a_story(line):
        return None
    readings = [read(reader, intent, ("answer",), range(len(line))) for intent in situation.arming.answers]
    fitting = [one for one in readings if not (one.missed or one.unfollowed or story.runs_on(reader, one))]
    best = max(fitting, key=lambda one: one.score, default=None)
    if (
        best is None
        or best.score < _LIKELY + _NAMES_ARE_COMMON * ("player" in best.commands[0])
        or best.intent in situation.always_legal
    ):
        return None
    requests = tuple(requests_of(best, line, situation))
    return None if situation.foresee(requests[0].command).refused else Unsure(requests)


def _actions(reader: Reader, is_whole: bool) -> Meaning:
    line, situation = reader.line, reader.situation
    requests: list[Request] = []
    previous, sure = None, True
    before_previous, count = reader, 0
    while True:
        if previous and (instead := _second_thought(before_previous, previous, is_whole)):
            return completed((*requests[:count], *instead.requests), situation, sure)
        start = previous.end if previous else 0
        reading = next_action(reader, start, is_whole)
        if previous:
            rest = range(start, reading.start if reading else len(line))
            if fuller := _with_late_detail(before_previous, previous, rest):
                if story.is_taken_back_later(line, fuller.end):
                    return None
                requests[count:] = requests_of(fuller, line, before_previous.situation)
                sure = sure and fuller.score >= _LATE_DETAIL
            elif reading is None and (more := _request_after_and(reader, rest)):
                return completed((*requests, *more), situation, sure)
            elif part := story.loose_end(before_previous, previous, rest):
                return Unfollowed(part)
        if reading is None:
            return completed(requests, situation, sure) if requests else None
        added = requests_of(reading, line, reader.situation)
        before_previous, count, previous = reader, len(requests), reading
        if [one.command for one in added] != [one.command for one in requests[-len(added) :]]:
            requests += added
            if reading.end < len(line):
                reader = reader.after(after(reader.situation, added))


def _exact_answer(line: Line, situation: Situation) -> Parse | None:
    match = matcher_for(situation.book, replace(situation.arming, bare=True)).bare_answer(line.text)
    if match is None or match.dictated or not (situation.just_asked or match.slots or names_it(line, range(len(line)))):
        return None
    return Parse(match.intent, (match.slots,), 0, len(line), 1, 0, 0, frozenset(range(len(line))), (), match)


def _second_thought(reader: Reader, previous: Parse, is_whole: bool) -> Understood | None:
    """What takes an action's place: anything after "no, wait", or another answer to the same question."""
    line, situation, at = reader.line, reader.situation, previous.end
    changes = {one.start: one.stop for one in line.idioms(english.CHANGES_OF_MIND - {("not",)}, at)}
    is_an_answer = (
        previous.intent in situation.arming.answers and not situation.book.phrases[previous.intent].repeatable
    )
    is_taken_back = False
    while at < len(line) and line.word(at) not in ("and", "plus", "also"):
        if (is_taken_back or is_an_answer) and (line.opens_clause(at) or at in changes.values()):
            meaning = _actions(Reader(Line(line.text[line.words[at].start :]), situation), is_whole)
            if isinstance(meaning, Understood) and (is_taken_back or _answers_otherwise(meaning, previous, situation)):
                return _by_the_same_player(meaning, previous)
        if not (at in changes or at in line.glue or at in line.corrections or line.word(at) in ("or", "not")):
            break
        is_taken_back |= at in changes
        at = changes.get(at, at + 1)
    return None


def _by_the_same_player(meaning: Understood, previous: Parse) -> Understood:
    first, kept = meaning.requests[0], {name: value for name, value in previous.commands[0].items() if name == "player"}
    if first.command.intent != previous.intent:
        return meaning
    command = replace(first.command, slots=kept | first.command.slots)
    return Understood((replace(first, command=command), *meaning.requests[1:]))


def _answers_otherwise(meaning: Understood, previous: Parse, situation: Situation) -> bool:
    command = meaning.requests[0].command
    is_fuller = command.slots.keys() >= previous.commands[0].keys()
    return command.intent in situation.arming.answers and is_fuller and command.intent not in situation.always_legal


def _request_after_and(reader: Reader, rest: range) -> list[Request]:
    """ "…and give Ben a point" needs no wake word, since the line's first half was for the assistant."""
    line = reader.line
    if line.word(rest.start) not in english.JOINERS or line.gap(rest.start) == 2 or len(rest) > _LONGEST_LIKELY_ANSWER:
        return []
    if any(map(line.has_subject_at, rest)) or any(line.word(at).endswith("ed") for at in rest):
        return []
    best = best_reading(Reader(Line(line.text, called=True), reader.situation), rest)
    if best is None or not best.is_clear or best.reading.besides or len(best.reading.telling - line.glue) < 2:
        return []
    return best.requests


def _with_late_detail(reader: Reader, reading: Parse, rest: range) -> Parse | None:
    """The action with a detail that came amid other words: "…, and her radio gives her advantage"."""
    late = story.late_details(reader, reading, rest)
    if not late:
        return None
    forms = forms_in_talk(reader.situation, reading.intent, True)
    fuller = read(reader, reading.intent, forms, range(reading.start, late[-1].end), exact=reading.exact)
    return None if fuller.unfollowed or fuller.commands == reading.commands else fuller
