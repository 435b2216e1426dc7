"""From a page's request to a button's commands, and back with a receipt."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from assistant.conversation.events import TapChangesNothing, TapIsStale
from assistant.conversation.inbox import Inbox, Press, Receipt, Tap
from assistant.display import forms
from assistant.display.menus import ASKED, Menu
from assistant.display.snapshot import Snapshot
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.speaking.sentences import Manner
from state_machine.messages import Draft, Event, Refusal, require

_SECONDS_TO_WAIT = 8


class Pressed(msgspec.Struct):
    # The keys of the button, and of its basis as it was drawn.
    button: str
    basis: str = ""
    values: dict[str, list[str]] = {}
    # The fields that the user has left as they were drawn. Somebody else may have changed them since.
    untouched: list[str] = []
    # The caution that the user has said yes to.
    heeded: str = ""


def press(snapshot: Snapshot, view: str, pressed: Pressed) -> Press | Receipt:
    """A receipt if it gets no further. This runs on the game's thread, which a fault in a page must not stop."""
    try:
        return _press(snapshot, view, pressed)
    except Problem as problem:
        return Receipt(False, str(problem))
    except Refusal as refusal:
        return Receipt(False, _words(snapshot, refusal.reason))
    except Exception:
        fault_log.note_exception("Taking a tap")
        return Receipt(False, "That button failed, and nothing was done. The cause is in my fault log.")


def _press(snapshot: Snapshot, view: str, pressed: Pressed) -> Press | Receipt:
    """Only a button that this view is offered can be pressed."""
    seat = snapshot.seat(view)
    button = None if seat is None else Menu(snapshot, seat).find(pressed.button)
    if seat is None or button is None or pressed.basis != forms.basis_of(button):
        raise Refusal(TapIsStale())
    commands, text = forms.filled_in(button, pressed.values, pressed.untouched, seat)
    require(commands, TapChangesNothing())
    caution = button.caution or _losses(snapshot, commands)
    if caution and pressed.heeded != caution:
        return Receipt(False, caution, asks=True)
    return Press(commands, text, settles_guess=ASKED in button.slots)


def _losses(snapshot: Snapshot, commands: Sequence[Draft]) -> str:
    state, losses = snapshot.state, list[str]()
    with suppress(Refusal):  # The game will say why.
        for command in (one for one in commands if one.intent not in snapshot.controls):
            outcome = snapshot.game.rules.apply(state, command)
            state, losses = outcome.state, losses + [_words(snapshot, one) for one in outcome.events if one.is_a_loss]
    return f"If you do this: {' '.join(losses)}" if losses else ""


def _words(snapshot: Snapshot, event: Event) -> str:
    told = event.as_told()
    return " ".join(snapshot.game.sentences.items(told.name, told.facts, Manner(wake_word=snapshot.wake_word)))


async def deliver(tap: Tap, inbox: Inbox) -> Receipt:
    inbox.put(tap)
    receipt = asyncio.wrap_future(tap.receipt)
    await asyncio.wait([receipt], timeout=_SECONDS_TO_WAIT)
    if tap.receipt.cancel():
        return Receipt(False, "The Narrator is busy, so that did nothing. Try again.")
    return await receipt
