"""The commands that plan the expedition and make the characters."""

from typing import Literal

from state_machine.committee.state import Attribute, CharacterTopic, PlanTopic, Position
from state_machine.messages import Change, GraveChange


class PlanExpedition(Change, frozen=True): ...


class MakeCharacters(Change, frozen=True):
    player: str = ""


class Revisit(Change, frozen=True):
    topic: PlanTopic | CharacterTopic
    player: str = ""


class PreviousQuestion(Change, frozen=True): ...


class FinishSetUp(Change, frozen=True): ...


class SetEra(Change, frozen=True):
    era: Literal["Victorian", "1930s"]


class SetLength(Change, frozen=True):
    evenings: Literal["one", "several"]


class SetSite(Change, frozen=True):
    text: str


class SetSecret(Change, frozen=True):
    text: str


class SetNemesis(Change, frozen=True):
    text: str


class RemoveNemesis(GraveChange, frozen=True): ...


class AddStop(Change, frozen=True):
    text: str


class InsertStop(Change, frozen=True):
    text: str
    before: Position | None = None
    after: Position | None = None


class RenameStop(Change, frozen=True):
    stop: Position
    text: str


class RemoveStop(GraveChange, frozen=True):
    stop: Position


class SetScenes(Change, frozen=True):
    number: int


class AddIdea(Change, frozen=True):
    text: str


class RenameIdea(Change, frozen=True):
    idea: Position
    text: str


class RemoveIdea(GraveChange, frozen=True):
    idea: Position


class SetOpposition(Change, frozen=True):
    """`player` opposes `other`."""

    player: str
    other: str


class Describe(Change, frozen=True):
    """With no topic or player, it is for the question that stands."""

    text: str
    topic: CharacterTopic | None = None
    player: str = ""


class RemoveAnswer(GraveChange, frozen=True):
    topic: PlanTopic | CharacterTopic
    player: str = ""


class SplitDice(Change, frozen=True):
    faces: list[int] | None = None
    attribute: Attribute | None = None
    number: int | None = None
    player: str = ""


class SetDice(Change, frozen=True):
    """All four attributes at once, whatever is being asked."""

    faces: list[int]
    player: str = ""
