"""The one step from an utterance to its meaning: commands, a question back, or story."""

from dataclasses import replace

from assistant.language.intent.called import understand_request
from assistant.language.intent.examples import ASIDE
from assistant.language.intent.filling import fill
from assistant.language.intent.meaning import (
    Aside,
    Lacking,
    Meaning,
    Request,
    Situation,
    Understood,
    Unfollowed,
    Unsure,
)
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.overheard import understand_talk
from assistant.language.intent.ranking import LONGEST_REQUEST, SURE, best_reading
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import read
from assistant.language.intent.requests import after, commands_of, completed, requests_of
from assistant.language.intent.text_answers import text_wanted, understand_text
from assistant.language.intent.wording import takes_a_number
from assistant.language.text import context, english
from assistant.language.text.line import Line
from assistant.language.text.numbers import read_number
from assistant.language.text.words import plain_words

_LONGEST_BARE_COMMAND = 8
_PASSES = 0.62


def understand(text: str, situation: Situation, is_whole: bool = True, is_called: bool = False) -> Meaning:
    """`is_whole`: the text is one whole utterance. `is_called`: it is for the assistant, with or without its name."""
    line = Line(text)
    calls = _calls(line, situation)
    if calls:
        return _understand_call(line, calls, situation, is_whole)
    if situation.arming.only or not len(line):
        return None
    meaning = understand_talk(line, situation, is_whole)
    if is_whole and text_wanted(situation):
        return _command_or_text(line, meaning, situation, is_called)
    if is_called and not isinstance(meaning, Understood):
        return _understand_call(line, [range(0)], situation, is_whole)
    return meaning


def _calls(line: Line, situation: Situation) -> list[range]:
    name = plain_words(situation.arming.wake_word)
    return [
        found
        for found in line.idioms({name})
        if not context.is_a_narrator_in_the_story(line.words, found.start, found.stop)
    ]


def _understand_call(talk: Line, calls: list[range], situation: Situation, is_whole: bool) -> Meaning:
    call, names = calls[0], {at for one in calls for at in one}
    line = Line(talk.text, called=True, ignored=names)
    said = [at for at in range(len(line)) if line.word(at) not in english.INTERJECTIONS and at not in line.courtesies]
    said_before, said_after = any(at < call.start for at in said), any(at >= call.stop for at in said)
    if not (said_before or said_after):
        meaning = understand_request(line, range(len(line)), situation, 0) if len(line) > len(call) else None
        return (
            meaning
            if isinstance(meaning, Understood)
            else _awake(Aside(name_alone=call.stop == len(line) <= len(call) + 1), situation)
        )
    if not said_after:
        line = Line(talk.before(call.start), called=True)
        start = max(0, len(line) - LONGEST_REQUEST)
        return _request_or_text(line, range(start, len(line)), start, situation, talk.text)
    if not said_before:
        return _request_or_text(line, range(call.stop, len(line)), call.start, situation, talk.text)
    return _understand_call_amid_talk(line, call, situation, is_whole)


def _understand_call_amid_talk(line: Line, call: range, situation: Situation, is_whole: bool) -> Meaning:
    """What comes before its name is an action of its own, story, or the request's first half."""
    earlier = None if situation.arming.only else understand_talk(Line(line.before(call.start)), situation, is_whole)
    first = earlier.requests if isinstance(earlier, Understood) else ()
    meaning = _request_or_text(line, range(call.stop, len(line)), call.start, after(situation, first), line.text)
    if not first and not isinstance(meaning, Understood):
        start = line.sentence_around(call.start - 1).start
        whole = _request_or_text(line, range(start, len(line)), start, situation, line.text)
        meaning = whole if isinstance(whole, Understood) or isinstance(meaning, Unfollowed) else meaning
    if isinstance(meaning, Understood | Unsure | Lacking):
        return replace(meaning, requests=(*first, *meaning.requests))
    if isinstance(meaning, Aside) or not line.gap(call.start):
        return earlier
    return meaning


def _request_or_text(line: Line, words: range, text_from: int, situation: Situation, heard: str) -> Meaning:
    meaning = understand_request(line, words, situation, text_from)
    if text_wanted(situation) and not _is_plain_command(meaning):
        text = line.text[line.words[words.start].start :]
        return _passes_the_question(Line(text), situation) or understand_text(text, situation, True, heard) or meaning
    return meaning if isinstance(meaning, Understood) else _awake(meaning, situation)


def _awake(meaning: Meaning, situation: Situation) -> Meaning:
    return None if situation.arming.only else meaning


def _is_plain_command(meaning: Meaning) -> bool:
    return isinstance(meaning, Understood) and not any(request.is_guess for request in meaning.requests)


def _command_or_text(talk: Line, overheard: Meaning, situation: Situation, is_called: bool) -> Meaning:
    """While a question takes any words, a command needs no wake word: it must never be stored as the answer."""
    text = understand_text(talk.text, situation, is_called, talk.text)
    if isinstance(overheard, Understood) and (text is None or _covers(overheard.requests, talk, situation)):
        return _with_text_before(talk, overheard, situation)
    if text and (passed := _passes_the_question(talk, situation)):
        return passed
    command = understand_bare_command(talk.text, situation) if situation.arming.bare or text or is_called else None
    if text and isinstance(command, Understood) and command.requests[0].command.slots == text.requests[0].command.slots:
        return text  # "Let's call it the Ivory Steps" answers, and corrects nothing.
    return command or text or (Unfollowed() if is_called else None)


def _with_text_before(talk: Line, overheard: Understood, situation: Situation) -> Understood:
    """ "Ann and Ben, and that's everyone"."""
    head = talk.text.partition(overheard.requests[0].text)[0]
    is_key = situation.book.phrases[overheard.requests[0].command.intent].key
    text = None if is_key else understand_text(head, situation, False, head)
    return Understood((*text.requests, *overheard.requests)) if text else overheard


def _passes_the_question(talk: Line, situation: Situation) -> Meaning:
    """ "Nah, we don't need one" is no name for anything."""
    reader, words = Reader(talk, situation), range(len(talk))
    readings = [read(reader, intent, ("answer",), words) for intent in situation.arming.answers]
    whole = [one for one in readings if not (one.missed or one.commands[0]) and len(one.telling) > 1]
    best = max(whole, key=lambda one: one.score, default=None)
    return completed(requests_of(best, talk, situation), situation) if best and best.score >= _PASSES else None


def understand_bare_command(text: str, situation: Situation) -> Meaning:
    """A command that is beyond doubt, though its wake word is left out."""
    line = Line(text, called=True)
    best = best_reading(Reader(line, situation), range(len(line))) if len(line) <= _LONGEST_BARE_COMMAND else None
    if best is None or best.reading.intent == ASIDE or not best.is_clear or best.reading.score < SURE:
        return None
    meaning = completed(best.requests, situation)
    is_plain = best.reading.exact is not None or TEXT not in best.reading.commands[0]
    if not is_plain or not isinstance(meaning, Understood):
        return None
    is_out_of_place = bool(situation.arming.dictation and situation.foresee(meaning.requests[0].command).refused)
    return None if is_out_of_place else meaning


def _covers(requests: tuple[Request, ...], talk: Line, situation: Situation) -> bool:
    """A key phrase is found anywhere. Any other must be the whole line, as in "No one has returned" it is not."""
    said = sum(len(plain_words(text)) for text in dict.fromkeys(one.text for one in requests))
    phrases = [situation.book.phrases[one.command.intent] for one in requests]
    return said >= len(talk) - len(talk.glue) or any(phrase.key for phrase in phrases)


def understand_value(text: str, lacking: Lacking, situation: Situation) -> Meaning:
    """The answer to "Who is that for?" and the like."""
    line = Line(text, called=True, ignored={at for call in _calls(Line(text), situation) for at in call})
    reader, words, requests = Reader(line, situation), range(len(line)), list(lacking.requests)
    index = next(index for index, one in enumerate(requests) if lacking.slot not in one.command.slots)
    command = requests[index].command
    takes, repeatable = reader.examples.intents[command.intent].takes, situation.book.phrases[command.intent].repeatable
    filling = fill(line, reader.mentions(command.intent, words), takes, repeatable, 0)
    allowed = reader.allowed(command.intent, ("say", "wake")) | filling.explained
    if not filling.commands[0] and takes_a_number(situation.book, command.intent, lacking.slot):
        said = [at for at in words if at not in allowed]
        if said and (number := read_number(line.texts, said[0])):
            filling.commands, allowed = [{lacking.slot: number[0]}], allowed.union(range(said[0], number[1]))
    if filling.left_over or not allowed.issuperset(words) or not filling.commands[0].keys() - command.slots.keys():
        return None
    requests[index : index + 1] = [
        Request(each, f"{requests[index].text}, {text.strip()}")
        for slots in filling.commands
        for each in commands_of(command.intent, command.slots | slots, situation)
    ]
    return completed(requests, situation)
