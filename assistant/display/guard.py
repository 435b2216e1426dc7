"""Who may ask the display for what."""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


@dataclass(frozen=True)
class Access:
    # This machine's own names, each with the port.
    hosts: frozenset[str]
    # Empty on loopback, where the table's pages need none.
    token: str
    keeper_token: str

    def is_keeper(self, request: HTTPConnection) -> bool:
        return compare_digest(request.query_params.get("token", "").encode(), self.keeper_token.encode())

    def objection(self, request: HTTPConnection) -> str:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if host not in self.hosts:
            return "That is not this display's address."
        if origin is not None and origin.lower() != f"http://{host}":
            return "Other sites may not use this display."
        has_token = compare_digest(request.query_params.get("token", "").encode(), self.token.encode())
        if self.token and not (has_token or self.is_keeper(request)):
            return "This address lacks the table's token; scan the code on the table display again."
        return ""


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *_HEADERS]
            await send(message)

        objection = self._access.objection(HTTPConnection(scope))
        await (PlainTextResponse(objection, 403) if objection else self._app)(scope, receive, send_with_headers)
