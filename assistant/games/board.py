"""What a game shows on a page, in terms that name no game. Each part carries the question that gets it aloud."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    ask: str
    # It is about the last roll, and leaves the page when that is some minutes old.
    fades: bool = False
    is_of_a_roll: bool = False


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
    # The Keeper's page has the same among its buttons.
    is_on_the_desk: bool = False
    # A phone has no need of it.
    is_for_television: bool = False


@dataclass(frozen=True)
class Term:
    value: int
    source: str = ""


def sum_of(terms: Sequence[Term], total: int) -> str:
    """Whatever the terms leave unexplained was put right by hand, and is shown as that."""
    rest = Term(total - sum(one.value for one in terms), "corrected")
    shown = [one for one in (*terms, rest) if one.value or (one.source and one is not rest)]
    parts = (
        f"{'−' if one.value < 0 else '+'} {abs(one.value)}" + f" ({one.source})" * bool(one.source) for one in shown
    )
    return f"{' '.join(parts).removeprefix('+ ')} = {total}"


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
