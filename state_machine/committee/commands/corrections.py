"""The commands that set a number by hand."""

from state_machine.committee.state import Attribute
from state_machine.messages import Change


class SetUses(Change, frozen=True):
    player: str
    attribute: Attribute
    number: int


class SetTarget(Change, frozen=True):
    number: int


class SetTotal(Change, frozen=True):
    number: int


class SetLocation(Change, frozen=True):
    number: int


class SetTurn(Change, frozen=True):
    player: str


class SetHourglass(Change, frozen=True):
    minutes: int = 0
    seconds: int = 0
    player: str = ""


class SetResourceTable(Change, frozen=True):
    attribute: Attribute
    gear: int
    associations: int


class SetAcclaimTable(Change, frozen=True):
    count: int
    number: int
