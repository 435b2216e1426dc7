"""The commands of a scene and its hazard, alone or in a group."""

from typing import Literal

from state_machine.committee.state import Attribute, Resource
from state_machine.messages import Change


class Move(Change, frozen=True):
    """With no name, it is made by whoever is due to make it."""

    player: str = ""


class Challenge(Move, frozen=True): ...


class SkipScene(Move, frozen=True): ...


class EndScene(Move, frozen=True): ...


class Difficulty(Change, frozen=True):
    level: int


class DesireAid(Move, frozen=True): ...


class DesireHarder(Move, frozen=True): ...


class UseAttribute(Move, frozen=True, kw_only=True):
    attribute: Attribute
    descriptor: bool = False


class PutForward(Move, frozen=True):
    """`descriptor_face` says which descriptor die is meant, if not the highest."""

    face: int | Literal["highest", "lowest"] | None = None
    descriptor: bool = False
    descriptor_face: int | None = None


class UseResource(Move, frozen=True, kw_only=True):
    resource: Resource
    descriptor: bool = False


class UseDescriptor(Move, frozen=True, kw_only=True):
    attribute: Attribute


class UseUnattached(Move, frozen=True):
    number: int | None = None


class Prevailed(Move, frozen=True): ...


class RaiseAttribute(Move, frozen=True, kw_only=True):
    attribute: Attribute


class StartSand(Change, frozen=True): ...


class Insight(Move, frozen=True):
    faces: list[int] | None = None


class ChangeTactics(UseAttribute, frozen=True): ...


class RevealAbility(Move, frozen=True):
    text: str = ""


class AnotherUse(Move, frozen=True):
    attribute: Attribute | None = None
    number: int | None = None


class DireNeed(Move, frozen=True): ...


class Help(UseAttribute, frozen=True): ...


class OfferHelp(Move, frozen=True): ...


class CannotHelp(Move, frozen=True): ...


class NobodyHelps(Change, frozen=True): ...


class NoConsequence(Change, frozen=True): ...


class Embarrassed(Move, frozen=True): ...


class HalfFull(Change, frozen=True):
    player: str


class Fullest(HalfFull, frozen=True): ...


class Tied(Change, frozen=True):
    players: list[str]


class RollForIt(Change, frozen=True): ...


class Lose(Move, frozen=True, kw_only=True):
    resource: Resource


class GoesOn(Change, frozen=True): ...


class GroupHazard(Change, frozen=True): ...


class Cliffhanger(Change, frozen=True): ...


class Pass(Move, frozen=True): ...


class Harrowing(Change, frozen=True): ...


class ComplicationElapsed(Change, frozen=True): ...
