"""The hand-over from the game's thread to the pages. Only the latest is kept, so no browser can hold it up."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from assistant.display.guard import Access
from assistant.display.regions import regions_of
from assistant.display.snapshot import Snapshot
from assistant.files import fault_log

_HEARTBEAT_SECONDS = 3
_GLANCE_SECONDS = 0.001
_LONGEST_YIELD = 0.1


class Feed:
    def __init__(
        self, snapshot: Snapshot, access: Access, is_game_busy: Callable[[], bool], on_failure: Callable[[], None]
    ) -> None:
        self.snapshot = snapshot
        self.status: dict[str, Any] = {}
        self.closed = False
        self._access, self._is_game_busy, self._on_failure = access, is_game_busy, on_failure
        self._has_failed = False
        self._drawn: tuple[Snapshot, dict[str, dict[str, Any]]] = (snapshot, {})
        self._pen = asyncio.Lock()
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

    async def drawn(self, view: str) -> tuple[Snapshot, dict[str, Any]]:
        """A view is drawn once for all its pages. Threads share one interpreter, so that waits for the game to rest."""
        async with self._pen:
            if self.snapshot is not self._drawn[0] or view not in self._drawn[1]:
                await self._give_way()
            snapshot = self.snapshot
            if snapshot is not self._drawn[0]:
                self._drawn = (snapshot, {})
            if view not in self._drawn[1]:
                self._drawn[1][view] = self._draw(snapshot, view)
            return snapshot, self._drawn[1][view]

    async def _give_way(self) -> None:
        patience = time.monotonic() + _LONGEST_YIELD
        await asyncio.sleep(0)
        while self._is_game_busy() and time.monotonic() < patience:
            await asyncio.sleep(_GLANCE_SECONDS)

    def _draw(self, snapshot: Snapshot, view: str) -> dict[str, Any]:
        said = [[one.number, one.text] for one in snapshot.seen_by(snapshot.seat(view)).captions if one.kind == "said"]
        news = {
            "game": snapshot.game.name,
            "edition": snapshot.edition,
            "said": said,
            "memory": snapshot.memory,
        }
        if snapshot.seat(view) is None:
            return news | {"moved": f"/players{self._access.query}"}
        try:
            return news | {"regions": regions_of(snapshot, view, self._access)}
        except Exception:
            fault_log.note_exception("Drawing a page")
            if not self._has_failed:
                self._has_failed = True
                self._on_failure()
            return {"regions": {}}

    async def updates(self, view: str, is_allowed: Callable[[], bool]) -> AsyncGenerator[str, None]:
        """JSON for one page: whenever anything changes, and every few seconds to show that the program is there."""
        self._loop, changed, shown = asyncio.get_running_loop(), asyncio.Event(), None
        self._waiting.add(changed)
        try:
            while not self.closed:
                changed.clear()
                news: dict[str, Any] = {}
                if self.snapshot is not shown:
                    shown, news = await self.drawn(view)
                if not is_allowed():
                    return
                yield json.dumps(self.status | news)
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
        finally:
            self._waiting.discard(changed)
