"""The commands for notes, lines and veils, and a table's own words."""

from typing import Literal

from state_machine.messages import Change, GraveChange, Query, Stakes

LimitKind = Literal["line", "veil"]


class AddNote(Change, frozen=True):
    text: str


class ReadNotes(Query, frozen=True):
    number: int | None = None


class RemoveNote(GraveChange, frozen=True):
    number: int | None = None
    # Words that the note holds.
    text: str = ""
    last: bool = False


class RewordNote(GraveChange, frozen=True):
    keeps_sound = True
    text: str
    number: int | None = None
    last: bool = False


class ClearNotes(GraveChange, frozen=True): ...


class AddLimit(Change, frozen=True):
    is_anonymous, keeps_sound = True, False
    kind: LimitKind
    text: str


class ReadLimits(Query, frozen=True): ...


class RemoveLimit(GraveChange, frozen=True):
    is_anonymous = True
    text: str


class ClearLimits(GraveChange, frozen=True):
    is_anonymous = True
    kind: LimitKind | Literal["both"]


class AddWording(Change, frozen=True):
    said: str
    means: str


class ReadWordings(Query, frozen=True): ...


class RemoveWording(GraveChange, frozen=True):
    wording: str


class KeepStory(Change, frozen=True):
    value: bool

    @property
    def stakes(self) -> Stakes:
        return Stakes.GRAVE if self.value else Stakes.CHANGES
