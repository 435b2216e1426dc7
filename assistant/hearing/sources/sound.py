"""A block of sound, and which microphone heard it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import merge

from assistant.audio.samples import RATE, Samples

LAPTOP = ""
_A_TENTH = RATE // 10


@dataclass(frozen=True)
class Sound:
    samples: Samples
    # When its end came in, on a clock that all the microphones share.
    at: float
    # The phone's owner.
    seat: str = LAPTOP
    # Its owner is holding a button down to talk.
    is_held: bool = False
    # The same block before the assistant's own voice was taken out of it.
    with_echo: Samples | None = None


def recorded(laptop: Iterable[Samples], phones: Mapping[str, Iterable[Samples]] | None = None) -> Iterator[Sound]:
    """Recordings that began together, in the order in which their sound would have come in."""
    sources = {**(phones or {}), LAPTOP: laptop}
    return merge(*(_in_tenths(blocks, seat) for seat, blocks in sources.items()), key=lambda one: one.at)


def _in_tenths(blocks: Iterable[Samples], seat: str) -> Iterator[Sound]:
    count = 0
    for block in blocks:
        for start in range(0, len(block), _A_TENTH):
            count += len(samples := block[start : start + _A_TENTH])
            yield Sound(samples, count / RATE, seat)
