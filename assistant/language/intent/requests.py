"""From a parse to the commands that it asks for, with "I", "everyone" and "again" filled in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from assistant.language.intent import secrecy
from assistant.language.intent.examples import examples_of
from assistant.language.intent.meaning import Lacking, Request, Situation, Understood, Unsure, Why
from assistant.language.intent.mentions import EVERYONE, SOMEONE, SUBJECT_DETAILS, TEXT
from assistant.language.intent.parse import Parse, roles_in
from assistant.language.intent.scan import Scan
from assistant.language.intent.wording import missing_slots
from assistant.language.text import english
from assistant.language.text.dictation import (
    as_a_name,
    as_loose_words,
    split_names,
    with_capitals,
    with_name_set_off,
)
from assistant.language.text.line import Line
from state_machine.messages import Draft

AGAIN, BUT, TIMES = "again", "but", "times"
_NO_GUESS = 0.9
# The roles of words that are no part of a command, and of those that may stand anywhere.
TALK_ROLES, _FILLING = {"remark", "stray"}, {"small", "allowed"}


def requests_of(scan: Scan, one: Parse, text_from: int | None = None) -> list[Request]:
    line, situation, match = scan.line, scan.situation, one.exact
    roles = roles_in(scan, one)
    text = own_words(line, range(one.start if text_from is None else text_from, one.end), roles)
    outside = (at for at in one.words if match and not match.start <= at < match.end and at not in line.ignored)
    is_plain = all(line.word(at) in english.POLITENESS for at in outside)
    is_respelt = any(line.words[at].by_sound for at in one.words if at not in one.text)
    request = Request(
        Draft(""),
        text,
        is_ending=match is not None and match.form == "ending",
        is_guess=match is None and one.score < _NO_GUESS,
        is_exact=match is not None,
        is_verbatim=match is not None and is_plain and not (match.errors or is_respelt),
        roles=roles,
    )
    adds = line.has((at for at in one.words if at not in one.text), english.ADDING)
    return [
        replace(request, command=_without_implied_player(scan, one, command))
        for slots in one.commands
        for command in commands_of(
            one.intent, _as_written(scan, one, slots) | secrecy.asked_around(scan, one), situation, adds
        )
    ]


def own_words(line: Line, words: range, roles: Mapping[int, str]) -> str:
    """Without the clauses of talk around and among them, since these words are saved."""

    def is_talk(clause: range) -> bool:
        kinds = {roles.get(line.words[at].start, "small") for at in clause}
        return not kinds.isdisjoint(TALK_ROLES) and kinds <= TALK_ROLES | _FILLING

    talk = {at for clause in line.clauses(words) if is_talk(clause) for at in clause if at not in line.ignored}
    runs = ([*run] for is_left_out, run in groupby(words, talk.__contains__) if not is_left_out)
    return ", ".join(line.quote(run[0], run[-1] + 1) for run in runs) or line.quote(words.start, words.stop)


def _without_implied_player(scan: Scan, one: Parse, command: Draft) -> Draft:
    """ "…and she goes through with it" is "I go through with it", so the two give equal slots."""
    situation, is_implied = scan.situation, all(each.is_weak for each in one.mentions if "player" in each.slots)
    is_an_answer = command.intent in situation.arming.answers
    if situation.author or not (is_implied and is_an_answer and "player" in command.slots):
        return command
    bare = replace(command, slots={name: value for name, value in command.slots.items() if name != "player"})
    if lacks(Request(bare, ""), situation) or situation.foresee(command).refused:
        return command
    return bare if situation.foresee(bare).state == situation.foresee(command).state else command


def _as_written(scan: Scan, one: Parse, slots: dict[str, Any]) -> dict[str, Any]:
    """A name gets capitals if its line came from a recogniser that gives neither those nor commas."""
    if TEXT not in slots:
        return slots
    text = slots[TEXT].rstrip("?") if _only_the_request_asks(scan, one) else slots[TEXT]
    text = text if one.exact else as_loose_words(text, scan.phrase(one.intent).text_is_all_the_rest)
    is_plain = scan.line.text.islower() and not scan.line.is_punctuated
    return slots | {
        TEXT: with_capitals(as_a_name(text)) if is_plain and scan.phrase(one.intent).text_is_a_name else text
    }


def _only_the_request_asks(scan: Scan, one: Parse) -> bool:
    """The question mark of "can you note that…?" is no part of the note."""
    line = scan.line
    if not one.text or scan.phrase(one.intent).text_is_a_question or "please" in line.texts:
        return False
    is_polite = any(line.idioms(english.POLITE_ORDERS, one.start, one.text.start))
    return is_polite and line.word(one.text.start) not in english.ASKING | english.HELPERS


def commands_of(intent: str, slots: dict[str, Any], situation: Situation, adds: bool = False) -> list[Draft]:
    """`adds`: the line says "another", or the like."""
    rest = _without(slots, TIMES, BUT)
    if intent == AGAIN and (last := situation.last_command):
        return commands_of(last.intent, last.slots | slots, situation)
    if TIMES in slots:
        return commands_of(intent, rest, situation, adds=True) * int(slots[TIMES])
    if slots.get("player") == EVERYONE and EVERYONE not in situation.present:
        names = [name for name in situation.present if name not in slots.get(BUT, ())]
        drafts = [command_of(intent, rest | {"player": name}, situation) for name in names]
        # Whoever has none to lose is passed over.
        return [one for one in drafts if slots.get("step") != -1 or not situation.foresee(one).refused] or drafts
    if (worded_by := situation.book.phrases[intent].text_goes_to) and TEXT in slots:
        words = command_of(worded_by, rest, situation)
        is_found_already = situation.awaits_words == worded_by and not adds
        if is_found_already or words.intent != worded_by:
            return [words]
        return [
            command_of(intent, _without(rest, TEXT), situation),
            command_of(worded_by, {TEXT: rest[TEXT]}, situation),
        ]
    return [command_of(intent, slots, situation), *([] if slots else secrecy.read_with(intent, situation))]


def command_of(intent: str, slots: dict[str, Any], situation: Situation) -> Draft:
    book, speaker = situation.book, situation.arming.speaker
    command = secrecy.if_asked(Draft(intent, slots), situation)
    intent, slots = command.intent, {name: value for name, value in command.slots.items() if value != SOMEONE}
    if book.phrases[intent].text_is_a_name and TEXT in slots:
        slots[TEXT] = as_a_name(slots[TEXT])
    if book.phrases[intent].text_opens_with_a_name and TEXT in slots:
        slots[TEXT] = with_name_set_off(slots[TEXT])
    if isinstance(slots.get("names"), str):
        slots["names"] = split_names(slots["names"])
    if speaker and examples_of(book).intents[intent].takes.keys() & SUBJECT_DETAILS:
        slots.setdefault("player", speaker)
    return Draft(intent, slots, situation.author)


def _without(slots: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in slots.items() if name not in names}


def drafts_of(requests: Iterable[Request]) -> list[Draft]:
    return [one.command for one in requests]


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
    """What a second action lacks is the first's, unless the speaker meant themselves. Words may be dictated later."""
    done: list[Request] = []
    for index, request in enumerate(requests):
        missing, command = lacks(request, situation), request.command
        earlier = done[-1].command.slots if done and done[-1].command.intent == command.intent else {}
        earlier = {"player": situation.last_player} | earlier if done else {}
        speaks = not english.FIRST_PERSON.isdisjoint(request.text.lower().split())
        given = {name: earlier[name] for name in missing if earlier.get(name) and not (speaks and name == "player")}
        given |= {name: "" for name in missing if name == TEXT}
        done.append(replace(request, command=replace(command, slots=command.slots | given)))
        if wanted := [name for name in missing if name not in given]:
            return Lacking((*done, *requests[index + 1 :]), Why("lacking"), wanted[0], index)
        if index + 1 < len(requests):
            situation = after(situation, done[-1:])
    if not sure:
        return Unsure(tuple(done), Why("guess"))
    return Understood(tuple(done), Why("exact" if all(one.is_exact for one in done) else "example"))
