"""From a button and the values that its page sent, to commands and their words for the captions."""

import hashlib
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from assistant.errors import Problem
from assistant.games.buttons import Button, Dice, Field, Number, Option, Pick, Switch, Words
from assistant.language.text.dictation import LONGEST_DICTATION
from state_machine.messages import KEEPER, Draft, Facts

Values = Mapping[str, Sequence[str]]


def short_key(value: object) -> str:
    """A name for a thing on a page that holds from one update to the next."""
    return hashlib.blake2s(repr(value).encode(), digest_size=5).hexdigest()


def key_of(button: Button) -> str:
    if isinstance(button.identity, str):
        return short_key(button.identity)
    thing = button.slots if button.identity is None else button.identity
    return short_key((button.intent, thing, [field.slot for field in button.fields[:1]]))


def basis_of(button: Button) -> str:
    return "" if button.basis is None else short_key(button.basis)


def option_key(option: Option) -> str:
    return short_key(option.value if option.identity is None else option.identity)


def name_of(seat: str) -> str:
    return "The Keeper" if seat == KEEPER else seat


def filled_in(button: Button, values: Values, untouched: Collection[str], seat: str) -> tuple[tuple[Draft, ...], str]:
    """Raises Problem for a field that is wrong, and Refusal if the button's own check fails."""
    slots, words = dict(button.slots), [button.label]
    if values.keys() - untouched - {field.slot for field in button.fields}:
        raise Problem("Somebody else has just changed that part of the form. Look, and send it again.")
    for field in button.fields:
        sent, is_touched = values.get(field.slot, ()), field.slot in values and field.slot not in untouched
        given, shown = _read(field, sent if is_touched else _as_it_stands(field, sent))
        slots |= given
        words += shown
    commands = button.build(slots) if button.build else [Draft(button.intent, slots)]
    seat = "" if button.is_anonymous else seat
    who = name_of(seat)
    text = f"{who}: {', '.join(words)}" if who else ", ".join(words)
    return tuple(replace(command, author=seat) for command in commands), text


def _as_it_stands(field: Field, sent: Sequence[str]) -> Sequence[str]:
    """So that one who changes one field doesn't put back what another has changed in the next."""
    if isinstance(field, Words | Number):
        return [str(field.value or "")]
    if isinstance(field, Pick) and not field.several and set(sent) <= set(map(option_key, field.options)):
        return [option_key(one) for one in field.options if one.value == field.chosen] or sent
    return sent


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
            if field.value and not (text or field.can_be_cleared):
                raise Problem(f"“{field.label}” can't be left empty. Type what it should be.")
            if not (text or field.optional):
                raise Problem(f"Fill in “{field.label}” first.")
            return ({field.slot: text}, [text.rstrip(".")] * (text != field.value)) if text else ({}, [])


def _read_pick(pick: Pick, sent: Sequence[str]) -> tuple[Facts, list[str]]:
    chosen = [option for option in pick.options if option_key(option) in sent]
    if len({*map(option_key, chosen)}) < len(set(sent) - {""}):
        raise Problem(f"What you chose for “{pick.label}” is gone or has changed. Choose again.")
    if not chosen:
        raise Problem(f"Choose “{pick.label}” first.")
    if pick.several:
        return {pick.slot: [one.value for one in chosen]}, [one.label for one in chosen]
    value, label = chosen[0].value, chosen[0].label
    if isinstance(pick, Dice):
        label = f"{chosen[0].note} {label}".strip()
    return value if isinstance(value, dict) else {pick.slot: value}, [label] * (value != pick.chosen)
