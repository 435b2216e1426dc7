"""The secure port's own routes: claiming a seat, and sound both ways, by WebSocket or else by POST."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.status import WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect

from assistant.display.guard import Access, body_of
from assistant.display.phones.packets import LONGEST_MESSAGE
from assistant.display.phones.phone import Link
from assistant.display.phones.switchboard import Claim, Refused, Switchboard

_HEARTBEAT_SECONDS = 1
_LONGEST_CLAIM = 1024
_STEPS = {"slower": -1, "same": 0, "faster": 1}


class _Routes:
    def __init__(self, switchboard: Switchboard, access: Access, try_earphone: Callable[[str, int], int]) -> None:
        self._switchboard, self._access, self._try_earphone = switchboard, access, try_earphone

    def _link(self, request: HTTPConnection) -> Link | None:
        view, link = (request.query_params.get(name, "") for name in ("view", "link"))
        return self._switchboard.link(view, link) if self._access.may_see(view, request) else None

    def _required_link(self, request: Request) -> Link:
        if link := self._link(request):
            return link
        raise HTTPException(403, "This phone does not hold that seat.")

    async def claim(self, request: Request) -> Response:
        view = request.query_params.get("view", "")
        self._access.require_view(view, request)
        try:
            claim = msgspec.json.decode(await body_of(request, _LONGEST_CLAIM), type=Claim)
            link = self._switchboard.claim(view, claim)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise HTTPException(400, "That is no claim to a seat.") from error
        except Refused as refusal:
            raise HTTPException(503 if refusal.may_retry else 409, refusal.text) from refusal
        return JSONResponse({"token": link.phone.token, "link": link.id, "seat": link.phone.seat})

    async def exchange(self, request: Request) -> Response:
        link = self._required_link(request)
        self._switchboard.receive(link, await body_of(request, LONGEST_MESSAGE))
        return Response(msgspec.json.encode(self._switchboard.messages_for(link)), media_type="application/json")

    async def earphone(self, request: Request) -> Response:
        link = self._required_link(request)
        if (step := _STEPS.get(request.query_params.get("pace", ""))) is None:
            raise HTTPException(400, "The pace is slower, same or faster.")
        # The page's state comes with it, since its socket may not yet have told that the earphone is worn.
        self._switchboard.receive(link, await body_of(request, _LONGEST_CLAIM))
        if not link.is_open:
            raise HTTPException(403, "This phone does not hold that seat.")
        return JSONResponse({"rate": self._try_earphone(link.phone.seat, step)})

    async def socket(self, socket: WebSocket) -> None:
        link = self._link(socket)
        if link and link.has_socket:
            self._switchboard.drop(link, "too_much")
        if not (link and link.is_open):
            await socket.close()
            return
        link.has_socket = True
        await socket.accept()
        try:
            async with asyncio.TaskGroup() as tasks:
                reading = tasks.create_task(self._read(socket, link))
                await self._write(socket, link)
                reading.cancel()
        finally:
            self._switchboard.hang_up(link)

    async def _read(self, socket: WebSocket, link: Link) -> None:
        while link.is_open:
            message = await socket.receive()
            if message["type"] == "websocket.receive":
                # Text is no packet, and nor is nothing.
                self._switchboard.receive(link, message.get("bytes") or b"")
            elif message.get("code") == WS_1009_MESSAGE_TOO_BIG:
                self._switchboard.drop(link, "too_much")
            else:
                self._switchboard.hang_up(link)

    async def _write(self, socket: WebSocket, link: Link) -> None:
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(changed.set)

        link.wake = wake
        # The second is uvicorn's, if it has just closed the socket itself for too large a message.
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                changed.clear()
                messages = self._switchboard.messages_for(link)
                await socket.send_text(msgspec.json.encode(messages).decode())
                if messages[0]["type"] == "end":
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
            await socket.close()


def phone_routes(switchboard: Switchboard, access: Access, try_earphone: Callable[[str, int], int]) -> list[BaseRoute]:
    """`try_earphone` changes a seat's rate by some steps, says a sample, and gives the rate."""
    routes = _Routes(switchboard, access, try_earphone)
    return [
        Route("/phone/sound", routes.exchange, methods=["POST"]),
        WebSocketRoute("/phone/sound", routes.socket),
        Route("/phone/claim", routes.claim, methods=["POST"]),
        Route("/phone/earphone", routes.earphone, methods=["POST"]),
    ]
