"""What "she", "again" and "what did you hear" refer to."""

from dataclasses import dataclass, replace
from typing import Any

from assistant.saves.ledger import Ledger
from state_machine.messages import Draft

# In journal entries. "That" is nothing older.
_FURTHEST_BACK = 6


def own_earlier_entry(ledger: Ledger, author: str) -> int:
    """The number of this author's last entry, if somebody else has acted since. Otherwise 0."""
    save = ledger.save
    if not author or not save.position or save.entry(save.position).author in ("", author):
        return 0
    numbers = range(save.position, max(save.position - _FURTHEST_BACK, 0), -1)
    return next((number for number in numbers if save.entry(number).author == author), 0)


@dataclass(frozen=True)
class Recent:
    text: str = ""
    command: Draft | None = None
    ended: float | None = None
    player: str = ""
    change: Draft | None = None


class Recents:
    """A line whose speaker is unknown may have been anybody's, and one who is unknown may be anybody."""

    def __init__(self, text: str = "") -> None:
        self.of_table = self._of_nobody = Recent(text)
        self._by_seat: dict[str, Recent] = {}

    def of(self, seat: str) -> Recent:
        return self._by_seat.get(seat, self._of_nobody) if seat else self.of_table

    def note(self, seat: str, is_aside: bool = False, **news: Any) -> None:
        """`is_aside`: the table didn't hear the reply."""
        if seat:
            self._by_seat[seat] = replace(self.of(seat), **news)
        else:
            self._of_nobody = replace(self._of_nobody, **news)
            self._by_seat = {seat: replace(one, **news) for seat, one in self._by_seat.items()}
        self.of_table = self.of_table if is_aside else replace(self.of_table, **news)
