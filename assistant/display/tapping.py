"""From a page's request to a button's commands, and back with a receipt."""

import asyncio

import msgspec

from assistant.conversation.events import TapChangesNothing, TapIsStale
from assistant.conversation.inbox import Inbox, Press, Receipt, Tap
from assistant.display import forms
from assistant.display.menus import ASKED, Menu
from assistant.display.snapshot import Snapshot
from assistant.errors import Problem
from assistant.speaking.sentences import Manner
from state_machine.messages import Reason, Refusal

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
    """A receipt if it gets no further. Only a button that this view is offered can be pressed."""

    def refused(reason: Reason) -> Receipt:
        told = reason.as_told()
        return Receipt(
            False, " ".join(snapshot.game.sentences.items(told.name, told.facts, Manner(wake_word=snapshot.wake_word)))
        )

    seat = snapshot.seat(view)
    button = None if seat is None else Menu(snapshot, seat).find(pressed.button)
    if seat is None or button is None or pressed.basis != forms.basis_of(button):
        return refused(TapIsStale())
    try:
        commands, text = forms.filled_in(button, pressed.values, pressed.untouched, seat)
    except Problem as problem:
        return Receipt(False, str(problem))
    except Refusal as refusal:
        return refused(refusal.reason)
    if not commands:
        return refused(TapChangesNothing())
    if button.caution and pressed.heeded != button.caution:
        return Receipt(False, button.caution, asks=True)
    return Press(commands, text, settles_guess=ASKED in button.slots)


async def deliver(tap: Tap, inbox: Inbox) -> Receipt:
    inbox.put(tap)
    receipt = asyncio.wrap_future(tap.receipt)
    await asyncio.wait([receipt], timeout=_SECONDS_TO_WAIT)
    if tap.receipt.cancel():
        return Receipt(False, "The Narrator is busy, so that did nothing. Try again.")
    return await receipt
