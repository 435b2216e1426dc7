"""The display's routes."""

import asyncio
import base64
import hashlib
import mimetypes
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from dataclasses import asdict

import msgspec
import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.status import WS_1000_NORMAL_CLOSURE, WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect

from assistant.conversation.inbox import Inbox, TalkButton, Tap, Typed
from assistant.display import chronicle, pages
from assistant.display.feed import Feed
from assistant.display.forms import name_of
from assistant.display.guard import POLICY, Access, body_of, is_secure
from assistant.display.snapshot import KEEPER_VIEW, SEATS_VIEW, TABLE_VIEW, Snapshot
from assistant.display.tapping import Pressed, deliver, press
from assistant.errors import Problem
from assistant.files.text import LONGEST_LINE

_MOST_WAITING, _LONGEST_ID = 100, 64
# A page sends nothing over its socket.
LONGEST_MESSAGE = 1024


class _Routes:
    def __init__(self, feed: Feed, inbox: Inbox, access: Access, game_now: Callable[[], Snapshot]) -> None:
        """`game_now` may be called only on the game's thread."""
        self._feed, self._inbox, self._access, self._game_now = feed, inbox, access, game_now

    def _seat(self, view: str, request: Request) -> str:
        self._access.require_view(view, request)
        if (seat := self._feed.snapshot.seat(view)) is None:
            raise HTTPException(404, "No player has that page.")
        return seat

    async def page(self, request: Request) -> Response:
        named = {"/": TABLE_VIEW, "/players": SEATS_VIEW, "/keeper": KEEPER_VIEW}
        view, access = named.get(request.url.path) or str(request.path_params["id"]), self._access
        seat = self._seat(view, request)
        snapshot, news = await self._feed.drawn(view)
        addresses = filter(None, [access.phone_address, *access.other_phone_addresses]) if view == TABLE_VIEW else ()
        html = pages.render(
            {TABLE_VIEW: "table.html", SEATS_VIEW: "seats.html"}.get(view, "seat.html"),
            view=view,
            game=snapshot.game,
            memory=snapshot.memory,
            has_game=snapshot.has_game,
            name=name_of(seat),
            regions=news.get("regions", {}),
            token=access.tokens.keeper if view == KEEPER_VIEW else access.token,
            table_query=access.query,
            codes=[(one, segno.make(one).svg_data_uri(scale=6, border=3, light="#fff")) for one in addresses],
            longest=LONGEST_LINE,
            is_secure=is_secure(request),
            secure_address=access.secure_port and request.url.replace(scheme="https", port=access.secure_port),
        )
        return HTMLResponse(html)

    async def live(self, socket: WebSocket) -> None:
        """A browser gives one site six connections in all its tabs together, and WebSockets don't count."""
        view = socket.query_params.get("view", TABLE_VIEW)
        if not self._access.may_see(view, socket):
            await socket.close()
            return
        await socket.accept()
        sending = asyncio.create_task(self._send_updates(view, socket))
        reading = asyncio.create_task(_until_closed_or_too_long(socket))
        try:
            done, _ = await asyncio.wait([sending, reading], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            reading.cancel()
        with suppress(WebSocketDisconnect):
            if code := done.pop().result():
                await socket.close(code)

    async def _send_updates(self, view: str, socket: WebSocket) -> int:
        """Gives the code to close with."""
        async with aclosing(self._feed.updates(view, lambda: self._access.may_see(view, socket))) as updates:
            async for update in updates:
                await socket.send_text(update)
        return WS_1000_NORMAL_CLOSURE

    async def events(self, request: Request) -> Response:
        """The same updates for a script, which needs no more than curl."""
        view = request.query_params.get("view", TABLE_VIEW)
        self._seat(view, request)
        updates = self._feed.updates(view, lambda: self._access.may_see(view, request))
        return StreamingResponse((f"data: {update}\n\n" async for update in updates), media_type="text/event-stream")

    async def _posted(self, request: Request) -> tuple[str, str, bytes]:
        """The seat, the tap's id and the body."""
        body = await body_of(request, 4 * LONGEST_LINE)
        if len(body) > 4 * LONGEST_LINE:
            raise HTTPException(413, f"A line can be {LONGEST_LINE} characters at most.")
        if self._inbox.qsize() > _MOST_WAITING:
            raise HTTPException(429, "Too many lines at once.")
        seat = self._seat(request.query_params.get("view", TABLE_VIEW), request)
        return seat, request.query_params.get("id", "")[:_LONGEST_ID], body

    async def tap(self, request: Request) -> Response:
        seat, tap_id, body = await self._posted(request)
        try:
            pressed = msgspec.json.decode(body, type=Pressed)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise HTTPException(400, f"That is no tap ({error}).") from error
        if not tap_id:
            raise HTTPException(400, "A tap needs an id.")
        view = request.query_params.get("view", TABLE_VIEW)
        tap = Tap(tap_id, seat, button=lambda: press(self._game_now(), view, pressed))
        return JSONResponse(asdict(await deliver(tap, self._inbox)))

    async def say(self, request: Request) -> Response:
        seat, tap_id, body = await self._posted(request)
        line = body.decode(errors="replace")
        if tap_id:
            return JSONResponse(asdict(await deliver(Tap(tap_id, seat, line), self._inbox)))
        self._inbox.put(TalkButton() if request.url.path == "/talk" else Typed(line, seat=seat))
        return Response(status_code=204)

    async def chronicle(self, request: Request) -> Response:
        snapshot = self._feed.snapshot
        if snapshot.save is None:
            raise HTTPException(404, "No game has begun.")
        try:
            html = await run_in_threadpool(chronicle.of_game_in_play, snapshot.save)
        except Problem as problem:
            raise HTTPException(503, str(problem)) from problem
        # Its style and script are inside it, so that it can be kept as one file.
        style, script = (
            base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
            for text in (chronicle.style_of(snapshot.game), chronicle.script())
        )
        policy = f"{POLICY}; style-src 'sha256-{style}'; script-src 'sha256-{script}'"
        return HTMLResponse(html, headers={"content-security-policy": policy})

    async def theme(self, request: Request) -> Response:
        return FileResponse(self._feed.snapshot.game.folder / "theme.css")


async def _until_closed_or_too_long(socket: WebSocket) -> int | None:
    """The secure port's own limit is for sound, and too high for this socket."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        return None
    if len(message.get("bytes") or message.get("text") or "") > LONGEST_MESSAGE:
        return WS_1009_MESSAGE_TOO_BIG
    # Nothing more is read, so a page that keeps sending costs no time.
    return await asyncio.Future[int]()


def build_app(
    feed: Feed, inbox: Inbox, access: Access, game_now: Callable[[], Snapshot], more: Sequence[BaseRoute] = ()
) -> Starlette:
    # Windows takes these from its registry, where .js may be plain text, which a browser won't run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = _Routes(feed, inbox, access, game_now)
    return Starlette(
        routes=[
            *more,
            *(Route(path, routes.page) for path in ("/", "/keeper", "/players", "/players/{id:int}")),
            Route("/chronicle", routes.chronicle),
            WebSocketRoute("/live", routes.live),
            Route("/events", routes.events),
            Route("/tap", routes.tap, methods=["POST"]),
            Route("/say", routes.say, methods=["POST"]),
            Route("/talk", routes.say, methods=["POST"]),
            Route("/theme.css", routes.theme),
            Mount("/static", StaticFiles(directory=pages.STATIC)),
        ]
    )
