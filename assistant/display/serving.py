"""Running the display beside a game, on a thread of its own."""

import secrets
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import psutil
import uvicorn

from assistant.conversation import controls
from assistant.conversation.inbox import Inbox
from assistant.conversation.narration import Record
from assistant.conversation.sitting import Sitting
from assistant.conversation.situation import arming
from assistant.display.app import build_app
from assistant.display.feed import Feed
from assistant.display.guard import Access, Guard
from assistant.display.snapshot import Snapshot
from assistant.errors import Problem, cause_of
from state_machine import clock
from state_machine.messages import Event
from state_machine.rules import copy_of

_CAPTIONS_KEPT, _PHRASES_SHOWN = 12, 5


class _Publisher:
    """Runs on the game's thread, and does no more than copy."""

    def __init__(self, sitting: Sitting) -> None:
        self._conversation = sitting.conversation
        self._captions: deque[tuple[int, str, str]] = deque(maxlen=_CAPTIONS_KEPT)
        self._numbers, self._run = count(1), secrets.token_hex(4)
        self._stale = True
        self.feed = Feed(self._snapshot())
        sitting.narration.listeners.append(self._note)

    def _note(self, record: Record) -> None:
        if record["type"] in ("heard", "said"):
            self._captions.append((next(self._numbers), record["type"], record["text"]))
        self._stale = True

    def _snapshot(self) -> Snapshot:
        conversation = self._conversation
        ledger, narration, prompt = conversation.ledger, conversation.narration, conversation.prompt()
        intents = controls.step_intents(conversation)[:_PHRASES_SHOWN]
        return Snapshot(
            ledger.game,
            copy_of(ledger.state),
            replace(arming(conversation), amendable=""),
            " ".join(narration.items(Event(prompt.name, prompt.facts), "normal")),
            [controls.example(conversation, intent) for intent in intents],
            list(self._captions),
            narration.preferences.push_to_talk,
        )

    def tick(self, listening: bool) -> None:
        conversation, feed = self._conversation, self.feed
        sand = conversation.ledger.state.clock
        status = {
            "run": self._run,
            "seconds": None if sand.sand is None else clock.seconds_left(sand),
            "paused": sand.running and (sand.paused or conversation.asleep or conversation.awaiting_first_words),
            "listening": listening and not conversation.asleep,
        }
        if self._stale or status != feed.status:
            if self._stale:
                feed.snapshot, self._stale = self._snapshot(), False
            feed.status = status
            feed.wake()


def _own_addresses() -> list[str]:
    """This machine's IPv4 addresses, those that look like a home network's first."""
    cards = psutil.net_if_addrs().values()
    found = [one.address for card in cards for one in card if one.family == socket.AF_INET]
    return sorted((one for one in found if not one.startswith("127.")), key=lambda one: not one.startswith("192.168."))


@contextmanager
def serve(
    sitting: Sitting, inbox: Inbox, port: int, lan: bool, note: Callable[[str], None]
) -> Iterator[Callable[[bool], None]]:
    """Gives the function for the game's loop to call on each tick."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        cause = cause_of(error).partition(" (")[0]
        raise Problem(f"I can't serve the display on port {port} ({cause}); give --display another port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port, addresses = listener.getsockname()[1], _own_addresses() if lan else []
    names = ("localhost", "127.0.0.1", *addresses)
    hosts = frozenset(f"{name}:{port}".removesuffix(":80") for name in names)
    access = Access(hosts, secrets.token_urlsafe(12) if lan else "", secrets.token_urlsafe(12))
    query, outside = f"?token={access.token}" if lan else "", f"http://{(*addresses, '127.0.0.1')[0]}:{port}"
    phone_address = f"{outside}/players{query}" if lan else ""
    publisher = _Publisher(sitting)
    app = Guard(build_app(publisher.feed, inbox, access, phone_address), access)
    config = uvicorn.Config(
        app, log_config=None, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="display", daemon=True)
    thread.start()
    note(f"The table display: http://127.0.0.1:{port}/{query}")
    if lan:
        note(f"For phones: {phone_address}")
    game = sitting.ledger.game
    if game.private_panels or not sitting.ledger.save.path:
        note(f"For the Keeper alone: {outside}/keeper?token={access.keeper_token}")
    try:
        yield publisher.tick
    finally:
        publisher.feed.closed = server.should_exit = True
        publisher.feed.wake()
        thread.join(timeout=2)
