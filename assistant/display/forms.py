"""From a button and the values that its page sent, to commands and their words for the captions."""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.errors import Problem
from assistant.games.buttons import Button, Dice, Field, Number, Pick, Switch, Words
from assistant.language.text.dictation import LONGEST_DICTATION
from state_machine.messages import KEEPER, Draft, Facts

Values = Mapping[str, Sequence[str]]


def short_key(value: object) -> str:
    """A name for a thing on a page that holds from one update to the next."""
    return hashlib.blake2s(repr(value).encode(), digest_size=5).hexdigest()


def key_of(button: Button) -> str:
    return short_key((button.intent, button.slots, [field.slot for field in button.fields[:1]]))


def name_of(seat: str) -> str:
    return "The Keeper" if seat == KEEPER else seat


def filled_in(button: Button, values: Values, seat: str) -> tuple[tuple[Draft, ...], str]:
    """Raises Problem for a field that is wrong, and Refusal if the button's own check fails."""
    slots, words = dict(button.slots), [button.label]
    for field in button.fields:
        given, shown = _read(field, values.get(field.slot, ()))
        slots |= given
        words += shown
    commands = button.build(slots) if button.build else [Draft(button.intent, slots)]
    seat = "" if button.is_anonymous else seat
    who = name_of(seat)
    text = f"{who}: {', '.join(words)}" if who else ", ".join(words)
    return tuple(replace(command, author=seat) for command in commands), text


def _read(field: Field, sent: Sequence[str]) -> tuple[Facts, list[str]]:
    """A field's slots, and what is worth telling of it: that which differs from how it was offered."""
    first = next(iter(sent), "")
    match field:
        case Pick():
            return _read_pick(field, sent)
        case Switch():
            return ({field.slot: True}, [field.label.lower()]) if first else ({}, [])
        case Number():
            if not (first.isdecimal() and len(first) < 6 and field.low <= int(first) <= field.high):
                raise Problem(f"“{field.label}” must be a number from {field.low} to {field.high}.")
            return {field.slot: int(first)}, [str(int(first))]
        case Words():
            text = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in first).split())
            if len(text) > LONGEST_DICTATION:
                raise Problem(f"“{field.label}” takes {LONGEST_DICTATION} letters at most.")
            if not (text or field.optional):
                raise Problem(f"Fill in “{field.label}” first.")
            return ({field.slot: text}, [text.rstrip(".")] * (text != field.value)) if text else ({}, [])


def _read_pick(pick: Pick, sent: Sequence[str]) -> tuple[Facts, list[str]]:
    chosen = [option for option in pick.options if short_key(option.value) in sent]
    if not chosen:
        raise Problem(f"Choose “{pick.label}” first.")
    if pick.several:
        return {pick.slot: [one.value for one in chosen]}, [one.label for one in chosen]
    value, label = chosen[0].value, chosen[0].label
    if isinstance(pick, Dice):
        label = f"{chosen[0].note} {label}".strip()
    return value if isinstance(value, dict) else {pick.slot: value}, [label] * (value != pick.chosen)
