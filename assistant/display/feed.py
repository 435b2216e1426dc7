"""The hand-over from the game's thread to the pages. Only the latest is kept, so no browser can hold it up."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from assistant.display.snapshot import Snapshot

_HEARTBEAT_SECONDS = 5


class Feed:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.status: dict[str, Any] = {}
        self.closed = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting: set[asyncio.Event] = set()

    def wake(self) -> None:
        """Safe from any thread."""
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake_all)

    def _wake_all(self) -> None:
        for waiting in self._waiting:
            waiting.set()

    async def events(self, view: str) -> AsyncIterator[str]:
        """Server-sent events for one page."""
        self._loop, changed, shown = asyncio.get_running_loop(), asyncio.Event(), None
        self._waiting.add(changed)
        try:
            while not self.closed:
                changed.clear()
                update, snapshot = dict(self.status), self.snapshot
                if snapshot is not shown:
                    said = [[number, text] for number, kind, text in snapshot.captions if kind == "said"]
                    update |= {"regions": snapshot.regions(view), "said": said, "game": snapshot.game.name}
                    shown = snapshot
                yield f"data: {json.dumps(update)}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
        finally:
            self._waiting.discard(changed)
