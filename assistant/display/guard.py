"""Who may ask the display for what."""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from assistant.display.snapshot import KEEPER_VIEW
from assistant.display.tokens import Tokens
from assistant.files import fault_log

POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
_HEADERS = {"x-content-type-options": "nosniff", "referrer-policy": "same-origin", "cache-control": "no-store"}


def is_secure(request: HTTPConnection) -> bool:
    return request.scope["scheme"] in ("https", "wss")


async def body_of(request: Request, longest: int) -> bytes:
    """It stops reading once that is too long."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > longest:
                break
    except ClientDisconnect as error:
        raise HTTPException(400, "That request was cut short.") from error
    return bytes(body[: longest + 1])


@dataclass
class Access:
    # This machine's own names, each with the port.
    hosts: frozenset[str]
    tokens: Tokens
    # The address that phones use. Empty on loopback, where the table's pages need no token.
    lan_origin: str
    # This machine's other addresses, the likeliest first, in case phones can't reach that one.
    other_origins: tuple[str, ...] = ()
    # 0 unless phones may be microphones.
    secure_port: int = 0

    @property
    def token(self) -> str:
        return self.tokens.table if self.lan_origin else ""

    @property
    def query(self) -> str:
        return f"?token={self.token}" if self.token else ""

    @property
    def phone_address(self) -> str:
        return self.lan_origin and f"{self.lan_origin}/players{self.query}"

    @property
    def other_phone_addresses(self) -> list[str]:
        return [f"{origin}/players{self.query}" for origin in self.other_origins]

    def is_keeper(self, request: HTTPConnection) -> bool:
        return compare_digest(request.query_params.get("token", "").encode(), self.tokens.keeper.encode())

    def may_see(self, view: str, request: HTTPConnection) -> bool:
        return view != KEEPER_VIEW or self.is_keeper(request)

    def require_view(self, view: str, request: HTTPConnection) -> None:
        if not self.may_see(view, request):
            raise HTTPException(403, "The Keeper's page needs the Keeper's own address.")

    def objection(self, request: HTTPConnection) -> str:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if host not in self.hosts:
            return "That is not this display's address."
        if origin is not None and origin.lower() != f"{'https' if is_secure(request) else 'http'}://{host}":
            return "Other sites may not use this display."
        has_token = compare_digest(request.query_params.get("token", "").encode(), self.token.encode())
        if self.token and not (has_token or self.is_keeper(request)):
            return "This address lacks the table's token; scan the code on the table display again."
        return ""


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, answer = HTTPConnection(scope), self._app
        if objection := self._access.objection(request):
            answer = WebSocketClose() if scope["type"] == "websocket" else PlainTextResponse(objection, 403)
        # Older Safaris don't take 'self' to cover a WebSocket.
        scheme = "wss" if is_secure(request) else "ws"
        policy = POLICY if objection else f"{POLICY}; connect-src 'self' {scheme}://{request.headers['host']}"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("content-security-policy", policy)
            await send(message)

        try:
            await answer(scope, receive, send_with_headers)
        except Exception:
            fault_log.note_exception("Answering a page")
            raise
