"""From a page's request to a tap in the game's inbox, and back with its receipt."""

import asyncio

import msgspec

from assistant.conversation.events import TapChangesNothing, TapIsStale
from assistant.conversation.inbox import Inbox, Receipt, Tap
from assistant.display import forms
from assistant.display.menus import menu_for
from assistant.display.snapshot import Snapshot
from assistant.display.table_matters import X_CARD
from assistant.errors import Problem
from assistant.speaking.sentences import Manner
from state_machine.messages import Reason, Refusal

_SECONDS_TO_WAIT = 8


class Pressed(msgspec.Struct):
    button: str
    stamp: str
    values: dict[str, list[str]] = {}


def tap_for(snapshot: Snapshot, seat: str, tap_id: str, pressed: Pressed) -> Tap | Receipt:
    """A receipt if it gets no further. Only a button that this seat is offered can be pressed."""

    def refused(reason: Reason) -> Receipt:
        told = reason.as_told()
        return Receipt(
            False, " ".join(snapshot.game.sentences.items(told.name, told.facts, Manner(wake_word=snapshot.wake_word)))
        )

    offered = (X_CARD, *(one for group in menu_for(snapshot, seat) for one in group.buttons))
    button = next((one for one in offered if forms.key_of(one) == pressed.button), None)
    if button is None or not (button.timeless or pressed.stamp == snapshot.stamp):
        return refused(TapIsStale())
    try:
        commands, text = forms.filled_in(button, pressed.values, seat)
    except Problem as problem:
        return Receipt(False, str(problem))
    except Refusal as refusal:
        return refused(refusal.reason)
    if not commands:
        return refused(TapChangesNothing())
    return Tap(tap_id, commands[0].author, text, commands, "" if button.timeless else snapshot.stamp)


async def deliver(tap: Tap, inbox: Inbox) -> Receipt:
    inbox.put(tap)
    receipt = asyncio.wrap_future(tap.receipt)
    await asyncio.wait([receipt], timeout=_SECONDS_TO_WAIT)
    if tap.receipt.cancel():
        return Receipt(False, "The Narrator is busy, so that did nothing. Try again.")
    return await receipt
