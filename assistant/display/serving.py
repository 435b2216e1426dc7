"""Running the display beside a game, on a thread of its own."""

import asyncio
import gc
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from assistant.conversation.clerk import Clerk
from assistant.conversation.inbox import Inbox, Notice
from assistant.display import tokens
from assistant.display.addresses import own_adapters, ranked
from assistant.display.app import LONGEST_MESSAGE, build_app
from assistant.display.feed import Feed
from assistant.display.guard import Access, Guard
from assistant.display.phone_service import PhoneService, certificate_for
from assistant.display.phones import packets
from assistant.display.phones.secure_socket import listen
from assistant.display.phones.switchboard import HearPhone
from assistant.display.publisher import Publisher
from assistant.errors import Problem, cause_of
from assistant.files import fault_log
from assistant.saves import save_folder
from assistant.saves.ledger import Ledger


@dataclass(frozen=True)
class Options:
    port: int
    lan: bool
    renew_tokens: bool
    # If phones may be microphones.
    hear_phone: HearPhone | None = None


class _Server(uvicorn.Server):
    """The secure port shares its loop, since the pages of both have one feed."""

    secure: tuple[uvicorn.Server, socket.socket, PhoneService] | None = None

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        if self.secure is None:
            return await super().serve(sockets)
        server, listener, phones = self.secure
        with listener:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(server.serve([listener]))
                watching = tasks.create_task(phones.watch())
                await super().serve(sockets)
                server.should_exit = True
                watching.cancel()


def _config(app: ASGIApp, longest_message: int, certificate: Path | None = None) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="critical",
        # On Windows's usual loop, a phone that resets its connection can stop all others from connecting.
        loop="asyncio:SelectorEventLoop",
        lifespan="off",
        proxy_headers=False,
        ssl_certfile=certificate,
        ws="websockets-sansio",
        ws_max_size=longest_message,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    if certificate:
        config.load()
    return config


def _listen(options: Options, last_port: int) -> socket.socket:
    host = "0.0.0.0" if options.lan else "127.0.0.1"
    if not options.port:
        with suppress(OSError):
            return socket.create_server((host, last_port))
    try:
        return socket.create_server((host, options.port))
    except OSError as error:
        cause = cause_of(error).partition(" (")[0]
        raise Problem(
            f"I can't serve the display on port {options.port} ({cause}); give --display another port."
        ) from error


def _first_tokens(ledger: Ledger, save: Path | None, renew: bool) -> tokens.Tokens:
    is_new_game = bool(ledger.save.path) and not ledger.is_resumed
    kept = tokens.load(None if is_new_game else save)
    return tokens.Tokens(port=kept.port, secure_port=kept.secure_port) if renew else kept


def _take_up(ledger: Ledger, access: Access, note: Callable[[str], None]) -> None:
    if ledger.game.has_keeper:
        origin = access.lan_origin or f"http://127.0.0.1:{access.tokens.port}"
        note(f"For the Keeper alone: {origin}/keeper?token={access.tokens.keeper}")
    try:
        if ledger.save.path:
            tokens.keep(access.tokens, ledger.save.path)
    except OSError as error:
        note(f"I can't keep the display's tokens ({cause_of(error)}), so its addresses will change at a restart.")


def _spare_the_grammar(clerk: Clerk) -> None:
    """Drawing pages brings on full collections of garbage, and one that goes through the grammar takes 0.15 s."""
    clerk.warm_up()
    gc.unfreeze()
    gc.collect()
    gc.freeze()


@contextmanager
def serve(
    clerk: Clerk, inbox: Inbox, options: Options, note: Callable[[str], None], is_game_busy: Callable[[], bool]
) -> Iterator[Callable[[bool], None]]:
    """Gives the function for the game's loop to call on each tick."""
    ledger = clerk.ledger
    # The game whose tokens are in use. While it asks which game, the last one's hold, so that its pages can resume it.
    owner = ledger.save.path.resolve() if ledger.save.path else save_folder.last_played()
    kept = _first_tokens(ledger, owner, options.renew_tokens)
    listener = _listen(options, kept.port)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    secure_listener = listen(kept.secure_port * (port == kept.port), port + 1) if options.hear_phone else None
    secure_port = secure_listener.getsockname()[1] if secure_listener else 0
    kept.port, kept.secure_port = port, secure_port
    adapters = own_adapters() if options.lan else []
    addresses = [one.address for one in adapters]
    names = ("localhost", "127.0.0.1", *addresses)
    hosts = frozenset(f"{name}:{one}".removesuffix(":80") for name in names for one in (port, secure_port) if one)
    origin, *other_origins = (f"http://{one}:{port}" for one in ranked(adapters) or ["127.0.0.1"])
    access = Access(hosts, kept, origin if options.lan else "", tuple(other_origins), secure_port)
    publisher = Publisher(clerk)
    feed = Feed(publisher.snapshot(), access, is_game_busy, lambda: inbox.put(Notice("display_failed")))
    server = _Server(_config(Guard(build_app(feed, inbox, access, publisher.snapshot), access), LONGEST_MESSAGE))
    phones = PhoneService(clerk, inbox, options.hear_phone) if options.hear_phone else None
    if phones and secure_listener:
        app = Guard(build_app(feed, inbox, access, publisher.snapshot, phones.routes(access)), access)
        with certificate_for([*addresses, "127.0.0.1"], note) as certificate:
            server.secure = (
                uvicorn.Server(_config(app, packets.LONGEST_MESSAGE, certificate)),
                secure_listener,
                phones,
            )

    @contextmanager
    def at_its_own_cost() -> Iterator[None]:
        try:
            yield
        except Exception:
            fault_log.note_exception("The display")
            inbox.put(Notice("display_stopped"))
            stop()

    def stop() -> None:
        feed.closed = server.should_exit = True
        feed.wake()

    def run() -> None:
        with listener, at_its_own_cost():
            server.run([listener])

    thread = threading.Thread(target=run, name="display", daemon=True)
    thread.start()
    note(f"The table display: http://127.0.0.1:{port}/{access.query}")
    if options.lan:
        note(f"For phones: {access.phone_address}")
    if access.other_origins:
        note(f"If phones can't reach that, try: {' or '.join(access.other_phone_addresses)}")
    if secure_port:
        note(f"Each player's page leads to its microphone, which uses HTTPS on port {secure_port}.")
    _take_up(ledger, access, note)
    _spare_the_grammar(clerk)

    def tick(listening: bool) -> None:
        nonlocal ledger, owner
        if clerk.ledger is not ledger:
            ledger = clerk.ledger
            if ledger.save.path and (ledger.save.path.resolve() != owner or not ledger.is_resumed):
                # The phones in the room play on, but the last game's Keeper may be a player in this one.
                owner, is_known = ledger.save.path.resolve(), ledger.is_resumed and not options.renew_tokens
                access.tokens.keeper = tokens.load(owner if is_known else None).keeper
            _take_up(ledger, access, note)
            _spare_the_grammar(clerk)
        if not feed.closed:
            with at_its_own_cost():
                publisher.publish(feed, listening, phones.tick() if phones else "")

    try:
        yield tick
    finally:
        stop()
        thread.join(timeout=2)
        if phones:
            phones.close()
        gc.unfreeze()
