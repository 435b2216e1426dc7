"""The questions that only this game has."""

from typing import Literal

from state_machine.commands import Where
from state_machine.committee.state import Attribute, Position, Resource
from state_machine.messages import Query


class WhereExactly(Where, frozen=True):
    intent = "where"
    part: Literal["target", "total", "short"] | None = None


class ReadExpedition(Query, frozen=True):
    part: Literal["site", "era", "next_stop", "ideas", "scenes"] | None = None
    stop: Position | None = None


class ReadPart(Query, frozen=True):
    """The part "opposition" is who opposes the player, and "opposed" is whom the player opposes."""

    part: Literal["descriptors", "attributes", "desire", "opposition", "opposed", "character", "background"]
    player: str = ""
    trait: Attribute | Resource | None = None


class ReadOpposition(Query, frozen=True): ...


class ReadLog(Query, frozen=True): ...


class ReadElement(Query, frozen=True):
    element: int | str


class CanMakeIt(Query, frozen=True): ...
