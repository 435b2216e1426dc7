"""Which phone holds each seat. The server's thread and the game's both come here, and neither stays long.

A seat's token lasts one run of the program. It goes to the first phone that asks, and to another only once that one
has gone, so neither a flat battery nor a restart locks anybody out.
"""

import secrets
import threading
import time
from collections.abc import Callable, Mapping

import msgspec

from assistant.audio.samples import Samples
from assistant.display.phones.ear import Message, PhoneEar
from assistant.display.phones.packets import Misconduct, Mode, packets_in
from assistant.display.phones.phone import Link, Phone
from assistant.display.tokens import new_token
from state_machine.messages import KEEPER

# Takes a seat, its next samples, their rate, and whether it is held to talk.
HearPhone = Callable[[str, Samples, int, bool], None]
_BARRED_SECONDS = 5.0
# A longer gap between two looks means that this computer stood still.
_STOOD_STILL_SECONDS = 1.0
_DROPPED = {
    "too_much": "This phone sent more than a microphone would, so it was dropped.",
    "nonsense": "What this phone sent was not a microphone's sound, so it was dropped.",
}


class Claim(msgspec.Struct):
    # Milliseconds on the phone's clock.
    at: float
    # The seat's token, if this phone has had it.
    token: str = ""
    # Whose phone it was, if it is coming back by itself. A tap gives none.
    resumes: str = ""


class Refused(Exception):
    def __init__(self, text: str, may_retry: bool = False) -> None:
        self.text, self.may_retry = text, may_retry


class Switchboard:
    def __init__(
        self, hear: HearPhone, tell: Callable[[str, str], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`tell` takes what has become of a phone, and its seat."""
        self._hear, self._tell, self._clock = hear, tell, clock
        self._lock = threading.RLock()
        # By view.
        self._phones: dict[str, Phone] = {}
        self._looked_at = clock()

    def seat(self, seats: Mapping[str, str], is_new_game: bool = False) -> None:
        """Takes each view's seat. A phone follows its player's new name, and never passes to another player."""
        with self._lock:
            before, self._phones = self._phones, {}
            old_names = {phone.seat for phone in before.values()}
            for view, name in seats.items():
                old = before[view].seat if view in before else ""
                is_renamed = bool(old) and not is_new_game and old not in seats.values() and name not in old_names
                # Another game may have another Keeper.
                is_same = old == name and not (is_new_game and name == KEEPER)
                self._phones[view] = before.pop(view) if is_same or is_renamed else Phone(name, self._clock)
                self._phones[view].seat = name
            for phone in before.values():
                phone.release()

    def claim(self, view: str, claim: Claim) -> Link:
        with self._lock:
            now, phone = self._clock(), self._phones.get(view)
            if not self._phones:
                raise Refused("No game has begun. This phone will join when one does.", may_retry=True)
            if phone is None or claim.resumes not in ("", phone.seat):
                raise Refused("This seat has gone, or is now another player's. Open your own page, and start there.")
            is_holder = secrets.compare_digest(claim.token.encode(), phone.token.encode())
            is_newcomer = bool(phone.token) and not is_holder
            if phone.misconduct and (claim.resumes or now - phone.dropped_at < _BARRED_SECONDS):
                raise Refused(self._why_dropped(phone))
            if is_newcomer and claim.resumes:
                raise Refused("Another phone or tab has taken this seat.")
            if is_newcomer and phone.holds_seat(now):
                raise Refused("Another phone has this seat. Stop it there, or switch it off, and then try again.")
            if not phone.claims.covers(1, now):
                raise Refused("This phone has connected too often, and must wait a moment.", may_retry=True)
            if not (claim.resumes and phone.token):
                # A tap in a second tab must shut the first one out too.
                phone.token = new_token()
                phone.release()
            if is_newcomer:
                self._announce("replaced", phone)
            return phone.connect(claim.at / 1000, now)

    def link(self, view: str, link_id: str) -> Link | None:
        with self._lock:
            link = self._phones[view].link if view in self._phones else None
            return link if link and secrets.compare_digest(link.id.encode(), link_id.encode()) else None

    def receive(self, link: Link, message: bytes) -> None:
        with self._lock:
            try:
                self._take(link, message)
            except Misconduct as misconduct:
                self.drop(link, misconduct.kind)

    def _take(self, link: Link, message: bytes) -> None:
        phone, vetting, now = link.phone, link.vetting, self._clock()
        for packet in packets_in(message):
            if not link.is_open:
                return
            vetting.count(now, packet.seconds)
            is_late = vetting.is_late(packet, now)
            phone.note(link, packet, now, is_late)
            if not packet.mode.has_sound:
                vetting.pause()
            elif len(packet.samples) and not is_late and vetting.is_worth_hearing(packet):
                self._hear(phone.seat, packet.samples, packet.rate, packet.mode is Mode.HELD)

    def drop(self, link: Link, misconduct: str) -> None:
        with self._lock:
            if link.is_open:
                link.phone.misconduct, link.phone.dropped_at = misconduct, self._clock()
                link.phone.release()
                self._announce(misconduct, link.phone)

    def hang_up(self, link: Link) -> None:
        with self._lock:
            if link.is_open:
                link.phone.disconnect()

    @staticmethod
    def _why_dropped(phone: Phone) -> str:
        return phone.misconduct and f"{_DROPPED[phone.misconduct]} Wait five seconds, and start it again."

    def messages_for(self, link: Link) -> list[Message]:
        with self._lock:
            phone = link.phone
            if not link.is_open:
                return [{"type": "end", "text": self._why_dropped(phone)}]
            return [{"type": "status", "seat": phone.seat, "trouble": phone.trouble(self._clock())}, *phone.ear.take()]

    def look(self) -> None:
        """Call it several times a second."""
        with self._lock:
            now = self._clock()
            gap, self._looked_at = now - self._looked_at, now
            for phone in self._phones.values():
                if gap > _STOOD_STILL_SECONDS:
                    phone.excuse(gap, now)
                phone.cut_off_if_quiet(now)
                if phone.mode is not Mode.STOPPED and (news := self._news_of(phone, now)):
                    self._announce(news, phone)

    def _announce(self, news: str, phone: Phone) -> None:
        """However often a phone starts and stops, it can't keep the voice busy."""
        if phone.lines.covers(1, self._clock()):
            self._tell(news, phone.seat)

    @staticmethod
    def _news_of(phone: Phone, now: float) -> str:
        trouble = phone.trouble(now)
        if trouble and phone.mode is Mode.MUTED and not phone.wears_earphone:
            return ""  # Nobody relies on it. It may have been put in a pocket.
        news = phone.news.of(trouble, now)
        return "connected" if news == "joined" and phone.mode is not Mode.OPEN else news

    def ear_of(self, seat: str) -> PhoneEar | None:
        with self._lock:
            return next((phone.ear for phone in self._phones.values() if phone.seat == seat), None)

    def standings(self) -> dict[str, list[str]]:
        """The seats whose phones are listening, held, muted, unheard, and worn as an earphone."""
        with self._lock:
            now, phones = self._clock(), self._phones.values()
            kinds = ("listening", "held", "muted", "unheard")
            found = {kind: [one.seat for one in phones if one.standing(now) == kind] for kind in kinds}
            return found | {"worn": [one.seat for one in phones if one.ear.is_worn()]}
