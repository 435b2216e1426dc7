"""A game told afterwards, in terms that name no game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Generic

from assistant.games.board import Drawing
from state_machine.messages import Event, Facts
from state_machine.play import S


@dataclass(frozen=True)
class Step(Generic[S]):
    """One command of the save's journal."""

    intent: str
    events: Sequence[Event]
    day: date | None
    before: S
    after: S


@dataclass
class Scene:
    title: str = ""
    story: list[str] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)


@dataclass
class Chapter:
    title: str
    day: date | None
    scenes: list[Scene] = field(default_factory=list)


@dataclass(frozen=True)
class Listing:
    title: str
    lines: list[str]
    # Clues, which go by their numbers.
    numbered: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Chronicle:
    title: str
    opening: str = ""
    # A character, and who played them.
    cast: Sequence[tuple[str, str]] = ()
    chapters: Sequence[Chapter] = ()
    drawing: Drawing | None = None
    # What stands at the end, such as the sheets, by heading.
    appendices: dict[str, list[Listing]] = field(default_factory=dict)


def mid_sentence(name: str) -> str:
    return re.sub(r"^(The|An?) ", lambda article: article[0].lower(), name)


def faces(dice: Sequence[int]) -> str:
    return ", ".join(map(str, dice))


def free_roll(facts: Facts) -> str:
    return f"A roll of the table's own came to {facts['total']}."
