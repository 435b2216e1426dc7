"""One seat's phone: what it last said of itself, and what is wrong with it."""

import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.display.phones.ear import PhoneEar
from assistant.display.phones.news import News
from assistant.display.phones.packets import Mode, Packet
from assistant.display.phones.vetting import Allowance, Vetting

# A page sends four packets a second even with no sound. After this long with none, a reply would be lost on it.
_UNSURE_SECONDS = 2.0
_LOST_SECONDS = 3.0
_CUT_OFF_SECONDS = 5.0


@dataclass(eq=False)
class Link:
    """One connection of a seat's holder. Its id is as secret as the seat's token."""

    phone: "Phone"
    vetting: Vetting
    id: str = field(default_factory=secrets.token_urlsafe)
    has_socket: bool = False
    # On the phone's clock. A POST may overtake the socket.
    state_at: float = -math.inf
    # Tells its socket, from any thread, that there is something to send.
    wake: Callable[[], None] = lambda: None

    @property
    def is_open(self) -> bool:
        return self.phone.link is self


class Phone:
    def __init__(self, seat: str, clock: Callable[[], float]) -> None:
        self.seat, self._clock = seat, clock
        self.token = ""
        self.link: Link | None = None
        self.ear = PhoneEar(self._is_worn, self._wake)
        self.news, self.claims, self.lines = News(), Allowance(1, 10), Allowance(0.05, 6)
        self.mode, self.wears_earphone, self._is_hidden = Mode.STOPPED, False, False
        # Why it was dropped, until its owner starts it again.
        self.misconduct, self.dropped_at = "", -math.inf
        self.claimed_at = self._word_at = self._sound_at = -math.inf

    def _wake(self) -> None:
        if link := self.link:
            link.wake()

    def _is_worn(self) -> bool:
        is_there = self.link is not None and self._clock() - self._word_at < _UNSURE_SECONDS
        return is_there and self.wears_earphone and not self._is_hidden

    def connect(self, phones_time: float, now: float) -> Link:
        self.disconnect()
        self.link, self.claimed_at, self.misconduct = Link(self, Vetting(phones_time, now)), now, ""
        return self.link

    def disconnect(self) -> None:
        link, self.link = self.link, None
        if link:
            link.wake()

    def release(self) -> None:
        self.mode, self.wears_earphone, self._is_hidden, self.claimed_at = Mode.STOPPED, False, False, -math.inf
        self.disconnect()
        self.ear.hush()
        self.news.start_over()

    def note(self, link: Link, packet: Packet, now: float, is_late: bool) -> None:
        if packet.mode is Mode.STOPPED:
            self.release()
            return
        was_worn = self.wears_earphone and not self._is_hidden
        if not is_late:
            self._word_at = now
        if not self.mode.has_sound or (len(packet.samples) and not is_late):
            self._sound_at = now
        if packet.at < link.state_at:
            return
        if self.mode is Mode.OFF and packet.mode is not Mode.OFF:
            self.news.start_over()  # The table is told of every microphone.
        link.state_at = packet.at
        self.mode, self.wears_earphone, self._is_hidden = packet.mode, packet.is_worn, packet.is_hidden
        if was_worn and (self._is_hidden or not self.wears_earphone):
            self.ear.hush()

    def excuse(self, seconds: float, now: float) -> None:
        """This computer was the one that stood still."""
        self._word_at, self._sound_at = min(now, self._word_at + seconds), min(now, self._sound_at + seconds)

    def cut_off_if_quiet(self, now: float) -> None:
        """A new connection starts with empty queues. Replies that have waited this long are no longer wanted."""
        if self.link and now - max(self._word_at, self.claimed_at) > _CUT_OFF_SECONDS:
            self.disconnect()
        if now - self._word_at > _CUT_OFF_SECONDS and self.wears_earphone:
            self.ear.hush()

    def holds_seat(self, now: float) -> bool:
        is_there = self.mode is not Mode.STOPPED and now - self._word_at < _LOST_SECONDS
        return is_there or now - self.claimed_at < _LOST_SECONDS

    def trouble(self, now: float) -> str:
        if self.mode is Mode.STOPPED:
            return ""
        if now - self._word_at > _LOST_SECONDS:
            return "locked" if self._is_hidden else "lost"
        deafness = self._deafness(now)
        return "locked" if self._is_hidden and (deafness or self.wears_earphone) else deafness

    def _deafness(self, now: float) -> str:
        if self.mode is Mode.FAILED or (self.mode.has_sound and now - self._sound_at > _LOST_SECONDS):
            return "stalled"
        if self.link and self.link.vetting.is_silent:
            return "silent"
        return "drifting" if self.link and self.link.vetting.is_drifting else ""

    def standing(self, now: float) -> str:
        """Where the list of phones has it, if anywhere."""
        if self.misconduct:
            return "unheard"
        if self.mode in (Mode.STOPPED, Mode.OFF):
            return ""
        if self.mode is Mode.MUTED:
            return "muted"
        if now - self._word_at > _LOST_SECONDS or self._deafness(now):
            return "unheard"
        return "listening" if self.mode is Mode.OPEN else "held"
