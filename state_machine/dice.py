"""Fair dice whose position is part of the state, so that undo never rerolls."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

MOST_DICE = 100
MOST_SIDES = 100
MOST_EXPLOSIONS = 20
# In the queue, and as they are reported, a Fate die's faces are 1 for minus, 2 for blank and 3 for plus.
FATE_SIDES = 3
# Why more dice are rolled, if it is not for the roll itself.
Purpose = Literal["", "exploded", "against"]


@dataclass
class Dice:
    seed: int = 0
    drawn: int = 0
    # The queue only grows and `taken` moves, so undo puts faces back ahead of ones queued since.
    queued: list[int] = field(default_factory=list)
    taken: int = 0

    def take_queued(self) -> int | None:
        if self.taken >= len(self.queued):
            return None
        self.taken += 1
        return self.queued[self.taken - 1]

    def draw(self, sides: int) -> int:
        # A hash, unlike the random module, gives the same faces under every version of Python.
        digest = hashlib.sha256(f"{self.seed}:{self.drawn}".encode()).digest()
        self.drawn += 1
        return int.from_bytes(digest) % sides + 1


class FacesNeeded(Exception):
    """The table rolls real dice, and has yet to say what they show."""

    def __init__(self, count: int, sides: int, is_fate: bool = False, purpose: Purpose = "") -> None:
        super().__init__(count, sides)
        self.count, self.sides, self.is_fate, self.purpose = count, sides, is_fate, purpose
