"""What a seat may do from its page, in terms that name no game. A button is a command, with fields for its slots."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from state_machine.messages import Draft, Facts
from state_machine.state import Player


@dataclass(frozen=True)
class Option:
    label: str
    # A dict sets several slots, or none.
    value: Any
    note: str = ""
    # What it stands for, if its value is only a place in a list.
    identity: object = None


@dataclass(frozen=True)
class Pick:
    slot: str
    label: str
    options: Sequence[Option]
    chosen: Any = None
    # Any number may be chosen, and the slot takes them as a list.
    several: bool = False


@dataclass(frozen=True)
class Dice(Pick):
    """Tapping one of these chooses it and presses the button."""


@dataclass(frozen=True)
class Switch:
    slot: str
    label: str


@dataclass(frozen=True)
class Words:
    slot: str
    label: str
    value: str = ""
    optional: bool = False
    # Its value is taken away by emptying it. Any other that is emptied is refused.
    can_be_cleared: bool = False


@dataclass(frozen=True)
class Number:
    slot: str
    label: str
    low: int
    high: int
    value: int | None = None


Field = Pick | Switch | Words | Number


@dataclass(frozen=True)
class Button:
    label: str
    intent: str
    slots: Facts = field(default_factory=dict)
    fields: Sequence[Field] = ()
    note: str = ""
    # Makes the commands from the slots, where that is more than filling one in. It may refuse.
    build: Callable[[Facts], Sequence[Draft]] | None = None
    # Neither the captions nor the save say whose page it came from.
    is_anonymous: bool = False
    # What it acts on, if its slots give only a place in a list. It is the same button for as long as this is the same.
    # A string names it outright, at any step and whichever command it gives.
    identity: object = None
    # What it depends on, besides being offered. A tap is stale if this has changed since it was drawn.
    basis: object = None
    # What it would cost for nothing, or for good. The page says so, and asks, before anything is done.
    caution: str = ""


@dataclass(frozen=True)
class Item:
    """A thing that is shown with the buttons that mend it."""

    label: str
    # None for one that has no use for words.
    text: str | None = None
    standing: str = ""
    buttons: Sequence[Button] = ()
    # Within its group, if its label may change.
    identity: object = None


@dataclass(frozen=True)
class Group:
    """Buttons that the rules would refuse or that stand higher up are left out, and then any group that is empty."""

    title: str
    buttons: Sequence[Button]
    # The table is waiting for it, so it stands open at the top. The first such group holds the main action.
    leads: bool = False
    # It stands open for the moment, but nobody waits for it, so it is never the main action.
    is_a_chance: bool = False
    # It is about the last roll, and folds away when that is some minutes old.
    fades: bool = False
    items: Sequence[Item] = ()
    # If its title may change.
    identity: object = None
    standing: str = ""
    # It holds what the Keeper has prepared, and stands apart from the rest.
    is_on_the_desk: bool = False
    # It is unfolded until the user folds it.
    is_open: bool = False

    @property
    def every_button(self) -> list[Button]:
        return [*self.buttons, *(one for item in self.items for one in item.buttons)]


def identities(texts: Iterable[str]) -> list[tuple[str, int]]:
    """Each goes by its words, and among the same words by its turn. One with no words has only its place."""
    seen, found = Counter[str](), []
    for place, text in enumerate(texts):
        found.append((text, seen[text] if text else place))
        seen[text] += 1
    return found


def lead(title: str, *buttons: Button) -> Group:
    return Group(title, buttons, leads=True)


def chance(title: str, *buttons: Button) -> Group:
    return Group(title, buttons, leads=True, is_a_chance=True)


def titled(values: Iterable[str]) -> list[Option]:
    return [Option(value.title(), value) for value in values]


def numbered(values: Iterable[int]) -> list[Option]:
    return [Option(str(value), value) for value in values]


def by_name(players: Iterable[Player]) -> list[Option]:
    return [Option(player.name, player.name, identity=player.id) for player in players]
