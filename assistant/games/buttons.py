"""What a seat may do from its page, in terms that name no game. A button is a command, with fields for its slots."""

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
    # Others' taps don't make it stale while it is still offered. For what all do at once, and none can do twice.
    timeless: bool = False
    # Neither the captions nor the save say whose page it came from.
    is_anonymous: bool = False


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


def lead(title: str, *buttons: Button) -> Group:
    return Group(title, buttons, leads=True)


def chance(title: str, *buttons: Button) -> Group:
    return Group(title, buttons, leads=True, is_a_chance=True)


def titled(values: Iterable[str]) -> list[Option]:
    return [Option(value.title(), value) for value in values]


def numbered(values: Iterable[int]) -> list[Option]:
    return [Option(str(value), value) for value in values]


def by_name(players: Iterable[Player]) -> list[Option]:
    return [Option(player.name, player.name) for player in players]
