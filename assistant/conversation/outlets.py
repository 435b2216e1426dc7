"""Where a reply can go: to the table, or into one seat's earphone. Each keeps its own place in what it was told."""

from dataclasses import dataclass, field

from assistant.conversation.history import History
from assistant.conversation.pager import Pager


@dataclass
class Outlet:
    # Nothing for the table's.
    seat: str = ""
    history: History = field(default_factory=History)
    pager: Pager = field(default_factory=Pager)
    # Its wearer has said "stop" since it last spoke, so another "stop" is for the table.
    is_stopped: bool = False
    # What it last said was one of the table's lines again.
    has_the_tables: bool = False


class Outlets:
    def __init__(self) -> None:
        self.table = self.current = Outlet()
        self._ears: dict[str, Outlet] = {}
        # The ears that have spoken since the table last did, the newest last.
        self._ahead: list[str] = []

    def of(self, seat: str) -> Outlet:
        return self._ears.setdefault(seat, Outlet(seat)) if seat else self.table

    def note_speech(self, seat: str) -> None:
        self._ahead = [*(one for one in self._ahead if one != seat), seat] if seat else []
        self.of(seat).is_stopped = self.of(seat).has_the_tables = False

    def spoke_last(self, seat: str) -> bool:
        """What this seat last heard was in its own ear."""
        return seat in self._ahead

    def ahead(self) -> list[str]:
        """The seats for which that holds, the newest first."""
        return self._ahead[::-1]

    def being_read_to(self) -> list[str]:
        return [seat for seat, ear in self._ears.items() if ear.pager.current]

    def has_own_list(self, seat: str) -> bool:
        """This seat's "more" is for a list in its own ear."""
        return seat in self.being_read_to() and (self.spoke_last(seat) or not self.table.pager.current)

    def close_lists(self) -> None:
        for one in (self.table, *self._ears.values()):
            one.pager.close()

    def forget(self) -> None:
        self.close_lists()
        for one in (self.table, *self._ears.values()):
            one.history = History()
        self._ahead = []
