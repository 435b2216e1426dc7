"""What --microphones adds to the display: the secure port, and the phones' part in the game."""

import asyncio
import queue
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.routing import BaseRoute

from assistant.conversation.clerk import Clerk
from assistant.conversation.inbox import Inbox, Notice
from assistant.conversation.phones import answer_about_phones
from assistant.display.forms import name_of
from assistant.display.guard import Access
from assistant.display.phones.routes import phone_routes
from assistant.display.phones.switchboard import HearPhone, Switchboard
from assistant.display.snapshot import KEEPER_VIEW
from assistant.errors import cause_of
from assistant.files import folders
from assistant.speaking.phone_earphones import PhoneEarphones
from assistant.speaking.voice import Speech
from state_machine.messages import KEEPER

_LOOK_SECONDS = 0.25
_RATE_STEP = 30
# These wait their turn. The rest cut in, after the tone for trouble.
_GOOD_NEWS = ("joined", "connected", "back")


@contextmanager
def certificate_for(addresses: Collection[str], note: Callable[[str], None]) -> Iterator[Path]:
    """Its file, which may last no longer than the block."""
    from assistant.display.phones import certificate  # Imported late: a display alone needs no cryptography.

    try:
        certificate.ensure(folders.certificate(), addresses)
    except OSError as error:
        note(f"I can't keep the phones' certificate ({cause_of(error)}), so they will warn of it again at a restart.")
    else:
        yield folders.certificate()
        return
    with tempfile.TemporaryDirectory() as folder:
        certificate.ensure(path := Path(folder) / "certificate.pem", addresses)
        yield path


class PhoneService:
    def __init__(self, clerk: Clerk, inbox: Inbox, hear: HearPhone) -> None:
        self._clerk, self._inbox, self._narration = clerk, inbox, clerk.narration
        self._switchboard = Switchboard(hear, self._tell)
        self._earphones = PhoneEarphones(
            self._switchboard.ear_of, clerk.narration.preferences, lambda: inbox.put(Notice("phone_voice_failed"))
        )
        self._for_the_game = queue.SimpleQueue[Callable[[], None]]()
        self._ledger, self._seats = clerk.ledger, dict[str, str]()
        self._shown: tuple[dict[str, list[str]], str] = ({}, "")
        clerk.narration.earphones = self._earphones
        answer_about_phones(clerk.conversation, self._standings)
        self._seat_phones()

    def routes(self, access: Access) -> list[BaseRoute]:
        return phone_routes(self._switchboard, access, self._try_earphone)

    async def watch(self) -> None:
        """On the server's thread, where it can tell a quiet phone from a computer that was too busy to listen."""
        while True:
            self._switchboard.look()
            await asyncio.sleep(_LOOK_SECONDS)

    def tick(self) -> str:
        """On the game's thread. Gives the pages' line about the phones."""
        self._seat_phones()
        while not self._for_the_game.empty():
            self._for_the_game.get()()
        standings = self._standings()
        standings["worn"] = []  # A television has little room.
        if standings != self._shown[0]:
            self._shown = (standings, self._narration.words("phones_listening", **standings))
        return self._shown[1]

    def close(self) -> None:
        self._switchboard.seat({})
        self._earphones.close()

    def _seat_phones(self) -> None:
        ledger = self._clerk.ledger
        seats = {str(player.id): player.name for player in ledger.state.members()}
        seats |= {KEEPER_VIEW: KEEPER} if ledger.game.has_keeper else {}
        if seats != self._seats or ledger is not self._ledger:
            self._switchboard.seat(seats, is_new_game=ledger is not self._ledger)
            self._ledger, self._seats = ledger, seats

    def _standings(self) -> dict[str, list[str]]:
        return {kind: [*map(name_of, seats)] for kind, seats in self._switchboard.standings().items()}

    def _tell(self, news: str, seat: str) -> None:
        name, narration = f"phone_{news}", self._narration
        if news in _GOOD_NEWS:
            # "Repeat that" is still for the game's last reply.
            self._for_the_game.put(lambda: narration.say(narration.words(name, owner=name_of(seat)), remember=False))
        else:
            self._inbox.put(Notice(name, {"owner": name_of(seat)}))

    def _try_earphone(self, seat: str, steps: int) -> int:
        if steps:
            self._earphones.set_rate(seat, self._earphones.rate_of(seat) + steps * _RATE_STEP)
        rate = self._earphones.rate_of(seat)

        def say_sample() -> None:
            self._earphones.stop(seat)
            self._earphones.say(seat, Speech(self._narration.words("phone_sample", rate=rate, is_changed=bool(steps))))

        self._for_the_game.put(say_sample)
        return rate
