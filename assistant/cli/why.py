"""`why`: how a line would be taken in a saved game's present step, and for what reason."""

import argparse
import json
from typing import Any

from assistant.cli import startup
from assistant.cli.printing import print_document
from assistant.conversation import why
from assistant.conversation.audience import without_words
from assistant.conversation.dry_run import GameDryRun
from assistant.conversation.reasons import Taken
from assistant.conversation.speakers import as_spoken
from assistant.errors import Problem
from assistant.files.text import LONGEST_LINE
from assistant.language.intent.meaning import Story, Understood
from assistant.language.intent.understanding import understand
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import printable
from assistant.saves import save_folder

_ROLES = {
    "name": "calls it by name",
    "small": "a small word, passed over",
    "allowed": "may come with the command",
    "remark": "in a remark, passed over",
    "stray": "not known to the command",
    "left_over": "left over, and stops the command",
    "correction": "corrects the last line",
    "talk": "talk",
}
_FLAWS = {
    "not_now": "not legal in this step",
    "left_over": "leaves words over",
    "incomplete": "lacks part of its example",
    "strays": "has no use for some words",
    "story": "judged to be story",
    "": "fits less well",
}


def run(options: argparse.Namespace) -> None:
    if len(options.line) > LONGEST_LINE or not options.line.strip():
        raise Problem(f"The line must have from 1 to {LONGEST_LINE} characters.")
    ledger = save_folder.open_game(save_folder.find(options.save), read_only=True)
    table = GameDryRun(ledger, startup.preferences_for(options))
    heard = as_spoken(printable(options.line), ledger.state)
    records = table.take(heard, 0)
    taken = table.conversation.reasons.latest
    assert taken is not None
    is_private = table.conversation.discretion.is_private
    commands = [without_words(one.command) if is_private(one.command) else one.command for one in taken.requests]
    account = {
        "type": "why",
        "t": 0,
        "meaning": type(taken.meaning).__name__.lower(),
        "commands": [{"intent": one.intent, "slots": one.slots} for one in commands],
        "replies": [one.get("reason") or one["text"] for one in records if one["type"] in ("said", "refused")],
        "rule": taken.meaning.why.rule,
        "reason": why.sentence(table.conversation, taken) + _if_called(heard, taken),
        "words": [{"word": word, "role": role} for word, role in taken.meaning.why.words],
        "rivals": [one._replace(score=round(one.score, 2))._asdict() for one in taken.meaning.why.rivals],
    }
    print_document((json.dumps(account) if options.json else _in_words(account)) + "\n")


def _if_called(heard: Utterance, taken: Taken) -> str:
    if not isinstance(taken.meaning, Story) or taken.meaning.why.rule != "no_phrase":
        return ""
    called = understand(Utterance(heard.text, called=True), taken.situation)
    if not isinstance(called, Understood):
        return ""
    command = called.requests[0].command
    when = "It does not fit this step, but it" if taken.situation.foresee(command).refused else "With the wake word, it"
    return f" {when} would be {command.intent}."


def _in_words(account: dict[str, Any]) -> str:
    commands = [
        " ".join(
            [
                one["intent"],
                *(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in one["slots"].items()),
            ]
        )
        for one in account["commands"]
    ]
    lines = [f"Meaning: {account['meaning']}", *(f"Command: {one}" for one in commands)]
    lines += [*(f"Reply: {one}" for one in dict.fromkeys(account["replies"])), f"Why: {account['reason']}", "Words:"]
    for one in account["words"]:
        intent, dot, slot = one["role"].partition(".")
        role = _ROLES.get(intent) or (f"the {slot} of {intent or 'the command'}" if dot else f"asks for {intent}")
        lines.append(f"  {one['word']}: {role}")
    rivals = [f"  {one['intent']}, {one['score']:.2f}: {_FLAWS[one['flaw']]}" for one in account["rivals"]]
    return "\n".join([*lines, "Rivals:" if rivals else "Rivals: none", *rivals])
