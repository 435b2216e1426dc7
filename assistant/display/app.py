"""The display's routes."""

import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from assistant.conversation.inbox import Inbox, TalkButton, Typed
from assistant.display import pages
from assistant.display.feed import Feed
from assistant.display.guard import Access
from assistant.display.snapshot import KEEPER, TABLE
from assistant.files.text import LONGEST_LINE

_MOST_WAITING = 100


def build_app(feed: Feed, inbox: Inbox, access: Access, phone_address: str) -> Starlette:
    def checked(view: str, request: Request) -> str:
        if view == KEEPER and not access.is_keeper(request):
            raise HTTPException(403, "The Keeper's page needs the Keeper's own address.")
        if view not in (TABLE, KEEPER) and not feed.snapshot.player(view):
            raise HTTPException(404, "No player has that page.")
        return view

    def page_of(view: str, request: Request) -> Response:
        snapshot = feed.snapshot
        html = pages.render(
            "page.html",
            view=checked(view, request),
            game=snapshot.game,
            name="Keeper" if view == KEEPER else snapshot.player(view),
            regions=snapshot.regions(view),
            token=access.keeper_token if view == KEEPER else access.token,
            phone_address=phone_address,
            qr=segno.make(phone_address).svg_data_uri(scale=6, light="#fff") if phone_address else "",
            longest=LONGEST_LINE,
        )
        return HTMLResponse(html)

    async def table(request: Request) -> Response:
        return page_of(TABLE, request)

    async def keeper(request: Request) -> Response:
        return page_of(KEEPER, request)

    async def player(request: Request) -> Response:
        return page_of(str(request.path_params["id"]), request)

    async def seats(request: Request) -> Response:
        snapshot = feed.snapshot
        players = snapshot.state.members()
        return HTMLResponse(pages.render("seats.html", game=snapshot.game, players=players, token=access.token))

    async def events(request: Request) -> Response:
        view = checked(request.query_params.get("view", TABLE), request)
        return StreamingResponse(feed.events(view), media_type="text/event-stream")

    async def theme(request: Request) -> Response:
        return FileResponse(feed.snapshot.game.folder / "theme.css")

    async def say(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > 4 * LONGEST_LINE:
                raise HTTPException(413, f"A line can be {LONGEST_LINE} characters at most.")
        if inbox.qsize() > _MOST_WAITING:
            raise HTTPException(429, "Too many lines at once.")
        inbox.put(TalkButton() if request.url.path == "/talk" else Typed(body.decode(errors="replace")))
        return Response(status_code=204)

    return Starlette(
        routes=[
            Route("/", table),
            Route("/keeper", keeper),
            Route("/players", seats),
            Route("/players/{id:int}", player),
            Route("/events", events),
            Route("/theme.css", theme),
            Route("/say", say, methods=["POST"]),
            Route("/talk", say, methods=["POST"]),
            Mount("/static", StaticFiles(directory=pages.STATIC)),
        ]
    )
