"""Who may be listening, and what is left of the Keeper's words for everybody else."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from state_machine.messages import KEEPER, Draft, Facts
from state_machine.state import GameState

# A Keeper who has done nothing private for so long may have company by now.
_SECONDS_ALONE = 600
LEFT_OUT = "…"
_NO_COMMAND = Draft("")


@dataclass(frozen=True)
class Spoken:
    """Whose the line in hand is, if it was said or typed in the room. Each is a seat, or nothing for unknown."""

    # Whose questions, late endings and earphone it goes by.
    seat: str = ""
    # Whom it was taken for. A name in the line, or a question that it answers, makes it another seat's.
    voice: str = ""


@dataclass
class Room:
    # The seat of the page whose line is in hand, if it is a page's.
    page: str | None = None
    spoken: Spoken = Spoken()
    # Nothing may show whose the line in hand is.
    is_anonymous: bool = False
    # From "the Keeper is alone" until play begins. Secrets are read aloud only until the time that follows.
    is_preparing: bool = False
    alone_until: float = -math.inf
    # A Keeper who trusts a phone's earphone is not to be surprised by the loudspeaker when it goes.
    trusts_earphone: bool = False
    # Whom the Keeper was taken for on saying so. Nobody else is there, so that voice is theirs meanwhile.
    keepers_voice: str = ""

    @property
    def seat(self) -> str:
        """Whose the line in hand is, by whichever way it came."""
        return self.spoken.seat if self.page is None else self.page

    @property
    def is_keepers_page(self) -> bool:
        return self.page == KEEPER

    @property
    def is_behind_screen(self) -> bool:
        """Whatever is being said to it may be a secret, even if it is not understood."""
        return self.is_preparing or self.is_keepers_page

    def leave_to_keeper(self, now: float) -> None:
        self.is_preparing, self.alone_until = True, now + _SECONDS_ALONE

    def let_players_in(self) -> None:
        self.is_preparing, self.alone_until = False, -math.inf

    @contextmanager
    def hearing(self, spoken: Spoken, is_anonymous: bool = False) -> Iterator[None]:
        before, self.spoken, self.is_anonymous = (self.spoken, self.is_anonymous), spoken, is_anonymous
        try:
            yield
        finally:
            self.spoken, self.is_anonymous = before

    @contextmanager
    def from_page(self, seat: str) -> Iterator[None]:
        before, self.page = self.page, seat
        if seat != KEEPER:
            self.let_players_in()
        try:
            yield
        finally:
            self.page = before


def without_words(command: Draft) -> Draft:
    """Numbers and kinds give nothing away."""
    kept = {name: value for name, value in command.slots.items() if name == "kind" or isinstance(value, int)}
    return replace(command, slots=kept)


def numbers_in(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if isinstance(value, int)}


def gives_away(line: str, state: GameState[Any], command: Draft = _NO_COMMAND) -> bool:
    """Whether it holds anything that is hidden, or the words of a private command."""
    words = (str(value) for name, value in command.slots.items() if name not in without_words(command).slots)
    texts = filter(None, (*(one.text for one in state.hidden()), *words))
    return any(
        re.search(rf"(?i)(?<!\w){re.escape(text)}(?!\w)", line) for text in texts if text.lower() in line.lower()
    )
