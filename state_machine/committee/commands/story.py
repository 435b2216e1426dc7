"""The commands of the ceremonies, the veto and the log."""

from state_machine.messages import Change


class Arrival(Change, frozen=True):
    player: str = ""


class Knows(Change, frozen=True):
    """Of the newest arrival, unless an `other` is named."""

    text: str = ""
    other: str = ""


class Toast(Change, frozen=True): ...


class Idea(Change, frozen=True):
    """A change, because the next one asked for is another."""


class Veto(Change, frozen=True):
    player: str = ""


class Concur(Change, frozen=True):
    player: str = ""


class VetoElapsed(Change, frozen=True): ...


class Applause(Change, frozen=True):
    player: str
    number: int = 1


class NewElement(Change, frozen=True):
    text: str = ""
    player: str = ""


class RenameElement(Change, frozen=True):
    element: int | str
    text: str


class Reuse(Change, frozen=True):
    player: str
    element: int | str


class Connect(Reuse, frozen=True):
    other: int | str


class Sever(Connect, frozen=True): ...


class Destroy(Change, frozen=True):
    player: str
    element: int | str
