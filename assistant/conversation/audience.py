"""Who may be listening, and what is left of the Keeper's words for everybody else."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from state_machine.messages import KEEPER, Draft, Facts
from state_machine.state import GameState

# A Keeper who has done nothing private for so long may have company by now.
SECONDS_ALONE = 600
LEFT_OUT = "…"


@dataclass
class Room:
    # The seat of the page whose line is in hand, if it is a page's.
    page: str | None = None
    alone_until: float = -math.inf

    @property
    def is_keepers_page(self) -> bool:
        return self.page == KEEPER

    @contextmanager
    def from_page(self, seat: str) -> Iterator[None]:
        self.page = seat
        if seat != KEEPER:
            self.alone_until = -math.inf
        try:
            yield
        finally:
            self.page = None


def without_words(command: Draft) -> Draft:
    """Numbers and kinds give nothing away."""
    kept = {name: value for name, value in command.slots.items() if name == "kind" or isinstance(value, int)}
    return replace(command, slots=kept)


def numbers_in(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if isinstance(value, int)}


def gives_away(line: str, state: GameState[Any], command: Draft | None = None) -> bool:
    """Whether it holds anything that is hidden, or the words of a private command."""
    words = (
        [value for name, value in command.slots.items() if name not in without_words(command).slots] if command else []
    )
    texts = (*(one.text for one in state.hidden()), *map(str, words))
    return any(text and text.casefold() in line.casefold() for text in texts)
