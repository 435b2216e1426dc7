"""What happens in the ceremonies, the journey, the veto and the log."""

import msgspec

from state_machine.committee.events.parts import Label, Tally
from state_machine.messages import Event


class Introduced(Event, frozen=True):
    player: str
    character: str


class DescriptorGiven(Event, frozen=True):
    player: str
    number: int
    text: str


class SetOut(Event, frozen=True):
    location: int
    place_name: str
    at_site: bool


class Arrived(SetOut, frozen=True):
    several: bool = False


class SceneEnded(Event, frozen=True):
    player: str


class IdeaOffered(Event, frozen=True):
    tag = "idea"
    text: str


class NoIdeas(Event, frozen=True): ...


class DescriptorsRefreshed(Event, frozen=True): ...


class EpilogueOrder(Event, frozen=True):
    scores: list[Tally]


class Acknowledged(Event, frozen=True): ...


class VetoOpened(Event, frozen=True):
    kind: str
    player: str
    which: int | str
    faces: list[int] = msgspec.field(default_factory=list)
    # Who objected, or who concurred, if that is known.
    by: str = ""


class Struck(VetoOpened, frozen=True):
    total: int | None = None
    short: int | None = None


class VetoLapsed(Event, frozen=True): ...


class Applauded(Event, frozen=True):
    player: str
    acclaim: int


class ElementCreated(Event, frozen=True):
    player: str
    element: Label


class ElementNamed(Event, frozen=True):
    element: Label


class ElementReused(Event, frozen=True):
    player: str
    how: str
    elements: list[Label]


class ElementWasDestroyed(Event, frozen=True):
    player: str
    element: Label
    paid_to: str | None


class NoReward(Event, frozen=True):
    player: str
    why: str
    created: int
    needed: int


class RewardDue(Event, frozen=True):
    player: str


class RewardPaid(Event, frozen=True):
    player: str
    acclaim: int
