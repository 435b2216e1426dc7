"""A game told afterwards, in terms that name no game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Generic

from assistant.games.board import Drawing
from assistant.speaking.sentences import Manner, Sentences
from state_machine.events import NoteKept
from state_machine.messages import Event, Facts, Told
from state_machine.play import S


class StoryHeard(Event, frozen=True):
    text: str


@dataclass(frozen=True)
class Step(Generic[S]):
    """One command of the save's journal, or a passage of kept story, whose one event is StoryHeard."""

    intent: str
    events: Sequence[Told]
    day: date | None
    before: S
    after: S

    def player_id(self, name: str) -> int:
        """Of a player whom one of its events names, and who may have just left or been renamed."""
        seated = (*self.after.members(), *self.before.members(), *self.after.players)
        return int(next(one.id for one in seated if one.name == name))


@dataclass
class Margin:
    """The table's own words beside a scene, in the order in which they came."""

    notes: list[NoteKept] = field(default_factory=list)
    # The narration as the assistant heard it, if the table had it kept.
    heard: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.notes or self.heard)

    def take_from(self, step: Step[Any]) -> None:
        for saved in step.events:
            if note := saved.read_as(NoteKept):
                self.notes.append(note)
            elif passage := saved.read_as(StoryHeard):
                self.heard.append(passage.text)


@dataclass
class Scene:
    title: str = ""
    story: list[str] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    margin: Margin = field(default_factory=Margin)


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


@cache
def _sentences(folder: Path) -> Sentences:
    return Sentences(folder / "chronicle.toml")


def told(folder: Path, name: str, /, **facts: Any) -> list[str]:
    """The paragraphs of one entry in a game's chronicle.toml."""
    items = _sentences(folder).items(name, facts, Manner())
    # A full stop stands inside a closing quotation mark, as the `quoted` filter puts it.
    return [re.sub(r"([.?!…]?)”\.", lambda end: f"{end[1] or '.'}”", item) for item in items]


def mid_sentence(name: str) -> str:
    return re.sub(r"^(The|An?) ", lambda article: article[0].lower(), name)


def paragraphs(sentences: Sequence[str]) -> list[str]:
    return [" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)]


def faces(dice: Sequence[int]) -> str:
    return ", ".join(map(str, dice))


def free_roll(facts: Facts) -> str:
    return f"A roll of the table's own came to {facts['total']}."
