"""What a game shows on a page, in terms that name no game. Each part carries the question that gets it aloud."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    ask: str
    # It is about the last roll, and leaves the page when that is some minutes old.
    fades: bool = False


@dataclass(frozen=True)
class DieFace:
    face: int
    note: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    ask: str
    lines: list[str] = field(default_factory=list)
    dice: list[DieFace] = field(default_factory=list)
    fades: bool = False
    # Panels with the same number share a column of the television. The first column is for what is going on.
    column: int = 0
    # Its lines pile up through the game, so the newest are the ones to show.
    grows: bool = False


@dataclass(frozen=True)
class Circle:
    key: str
    label: str
    crossed_out: bool = False


@dataclass(frozen=True)
class Line:
    ends: tuple[str, str]
    crossed_out: bool = False


@dataclass(frozen=True)
class Drawing:
    title: str
    ask: str
    circles: list[Circle]
    lines: list[Line]
    # The same facts as text.
    facts: list[str]


@dataclass(frozen=True)
class Board:
    headline: str
    setting: str = ""
    figures: list[Figure] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    drawing: Drawing | None = None
