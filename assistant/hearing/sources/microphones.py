"""The laptop's microphone and the players' phones, heard as one."""

from collections.abc import Callable, Iterator

from assistant.hearing.listener import Listener, Report
from assistant.hearing.reports import Attention
from assistant.hearing.sources.sound import LAPTOP, Sound


class Microphones:
    """Feed it sound, and it yields reports. After each, give it the game's new attention before going on."""

    def __init__(self, new_listener: Callable[[Attention], Listener], attention: Attention) -> None:
        self.attention, self.laptop = attention, new_listener(attention)

    @property
    def now(self) -> float:
        return self.laptop.buffer.now

    def attend(self, attention: Attention) -> None:
        self.attention = attention
        self.laptop.attend(attention)

    def feed(self, sound: Sound) -> Iterator[Report]:
        if sound.seat == LAPTOP:
            yield from self.laptop.feed(sound.samples)

    def finish(self) -> Iterator[Report]:
        return self.laptop.finish()

    def undecided_since(self) -> float:
        return self.laptop.undecided_since()
