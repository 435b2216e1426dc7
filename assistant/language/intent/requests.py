"""From a reading to the commands that it asks for, with "I", "everyone" and "again" filled in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Lacking, Request, Situation, Understood, Unsure
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.reading import SUBJECT_DETAILS, Parse
from assistant.language.intent.wording import missing_slots
from assistant.language.text.dictation import as_a_name, split_names, with_capitals
from assistant.language.text.line import Line
from state_machine.messages import KEEPER, Draft

AGAIN, EVERYONE, TIMES = "again", "everyone", "times"
_NO_GUESS = 0.9


def requests_of(reading: Parse, line: Line, situation: Situation, text_from: int | None = None) -> list[Request]:
    text = line.quote(reading.start if text_from is None else text_from, reading.end)
    is_ending = reading.exact is not None and reading.exact.form == "ending"
    is_guess = reading.exact is None and reading.score < _NO_GUESS
    return [
        Request(command, text, is_ending, is_guess, is_exact=reading.exact is not None)
        for slots in reading.commands
        for command in commands_of(reading.intent, _as_written(reading.intent, slots, line, situation), situation)
    ]


def _as_written(intent: str, slots: dict[str, Any], line: Line, situation: Situation) -> dict[str, Any]:
    """A name gets capitals if its line came from a recogniser that gives neither those nor commas."""
    is_plain = line.text.islower() and not line.is_punctuated
    if is_plain and situation.book.phrases[intent].text_is_a_name and TEXT in slots:
        return slots | {TEXT: with_capitals(as_a_name(slots[TEXT]))}
    return slots


def commands_of(intent: str, slots: dict[str, Any], situation: Situation) -> list[Draft]:
    if intent == AGAIN and (last := situation.last_command):
        intent, slots = last.intent, last.slots | slots
    if TIMES in slots:
        once = {name: value for name, value in slots.items() if name != TIMES}
        return commands_of(intent, once, situation) * int(slots[TIMES])
    if slots.get("player") == EVERYONE and EVERYONE not in situation.present:
        return [command_of(intent, slots | {"player": name}, situation) for name in situation.present]
    if (worded_by := situation.book.phrases[intent].text_goes_to) and TEXT in slots:
        rest = {name: value for name, value in slots.items() if name != TEXT}
        return [command_of(intent, rest, situation), command_of(worded_by, {TEXT: slots[TEXT]}, situation)]
    return [command_of(intent, slots, situation)]


def command_of(intent: str, slots: dict[str, Any], situation: Situation) -> Draft:
    book, author = situation.book, situation.author
    if book.phrases[intent].text_is_a_name and TEXT in slots:
        slots = slots | {TEXT: as_a_name(slots[TEXT])}
    if isinstance(slots.get("names"), str):
        slots = slots | {"names": split_names(slots["names"])}
    speaks_for_self = author and author != KEEPER and "player" not in slots
    if speaks_for_self and examples_of(book).intents[intent].takes.keys() & SUBJECT_DETAILS:
        slots = slots | {"player": author}
    return Draft(intent, slots, author)


def lacks(request: Request, situation: Situation) -> list[str]:
    command = request.command
    if request.is_ending:
        return []
    return missing_slots(situation.book, command.intent, command.slots, command.intent in situation.arming.answers)


def after(situation: Situation, requests: Iterable[Request]) -> Situation:
    for request in requests:
        if not (request.is_ending or lacks(request, situation)):
            situation = situation.foresee(request.command).situation()
    return situation


def changes_game(requests: Iterable[Request], situation: Situation) -> bool:
    return any(one.is_ending or lacks(one, situation) or situation.foresee(one.command).changes for one in requests)


def completed(requests: Sequence[Request], situation: Situation, sure: bool = True) -> Understood | Unsure | Lacking:
    """A second action's player is the first's, and words that are left out may be dictated later."""
    done: list[Request] = []
    for index, request in enumerate(requests):
        missing, command = lacks(request, situation), request.command
        given = {"player": situation.last_player} if "player" in missing and done and situation.last_player else {}
        given |= {name: "" for name in missing if name == TEXT}
        done.append(replace(request, command=replace(command, slots=command.slots | given)))
        if wanted := [name for name in missing if name not in given]:
            return Lacking((*done, *requests[index + 1 :]), wanted[0])
        if index + 1 < len(requests):
            situation = after(situation, done[-1:])
    return Understood(tuple(done)) if sure else Unsure(tuple(done))
