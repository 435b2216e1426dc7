"""What a phone sends, by socket or by POST: one packet or more, each with its state and perhaps some sound.

static/phone-link.js writes them.
"""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np

from assistant.audio.samples import Samples

# Milliseconds on the phone's clock, the sample rate, how many 16-bit samples follow, the mode and the flags.
_HEADER = struct.Struct("<dIHBB")
_WORN, _HIDDEN = 1, 2
_RATES = range(8_000, 192_001)
# A POST carries all that came while the last was on its way.
LONGEST_MESSAGE = 128 * 1024


class Mode(IntEnum):
    OFF = 0  # The phone is only an earphone.
    OPEN = 1
    MUTED = 2
    UNHELD = 3
    HELD = 4
    FAILED = 5  # Its system has taken the microphone away.
    STOPPED = 6  # Its owner has given the seat up.

    @property
    def has_sound(self) -> bool:
        return self in (Mode.OPEN, Mode.HELD)


class Misconduct(Exception):
    def __init__(self, kind: Literal["too_much", "nonsense"]) -> None:
        self.kind = kind


@dataclass(frozen=True)
class Packet:
    # When its last sample was captured, in seconds on the phone's clock.
    at: float
    rate: int
    mode: Mode
    is_worn: bool
    is_hidden: bool
    samples: Samples

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


def packets_in(message: bytes) -> Iterator[Packet]:
    if len(message) > LONGEST_MESSAGE:
        raise Misconduct("too_much")
    start = 0
    while True:
        try:
            at, rate, count, number, flags = _HEADER.unpack_from(message, start)
            mode, pcm = Mode(number), np.frombuffer(message, "<i2", count, start + _HEADER.size)
        except (struct.error, ValueError) as error:
            raise Misconduct("nonsense") from error
        if rate not in _RATES or not math.isfinite(at) or flags > _WORN | _HIDDEN or (count and not mode.has_sound):
            raise Misconduct("nonsense")
        samples = pcm.astype(np.float32) / np.float32(32768)
        yield Packet(at / 1000, rate, mode, bool(flags & _WORN), bool(flags & _HIDDEN), samples)
        start += _HEADER.size + pcm.nbytes
        if start == len(message):
            return
