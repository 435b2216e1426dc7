"""What happens in a hazard, alone or in a group."""

from state_machine.committee.events.parts import Award, Roll, Tally
from state_machine.messages import Event


class HazardCalled(Event, frozen=True):
    player: str


class TargetRolled(Event, frozen=True):
    target: int
    faces: list[int]
    player: str = ""


class DesireRerolled(Event, frozen=True):
    target: int
    old: int
    new: int


class DiceRolled(Event, frozen=True):
    player: str
    faces: list[int]
    descriptor_face: int | None


class AttributeRolled(DiceRolled, frozen=True):
    attribute: str


class ResourceRolled(DiceRolled, frozen=True):
    resource: str


class DescriptorRolled(DiceRolled, frozen=True):
    attribute: str = ""


class UnattachedRolled(DiceRolled, frozen=True):
    text: str


class SandStarted(Event, frozen=True):
    seconds: int


class DicePutForward(Event, frozen=True):
    tag = "put_forward"
    player: str
    faces: list[int]
    total: int
    short: int
    was_descriptor: bool = False
    opposition: str = ""
    hand_empty: bool = False


class ComplicationOver(Event, frozen=True): ...


class Won(Event, frozen=True):
    points: int
    winners: list[Tally]


class VictoryTakenBack(Event, frozen=True): ...


class AttributeRaised(Event, frozen=True):
    player: str
    attribute: str
    dice: int


class GamblePaid(Event, frozen=True):
    player: str
    acclaim: int


class InsightHad(Event, frozen=True):
    tag = "insight"
    player: str
    old: list[int]
    new: list[int]
    acclaim: int


class AbilityRevealed(Event, frozen=True):
    player: str
    number: int
    text: str


class UseGained(Event, frozen=True):
    """`which` is an attribute, or an unattached descriptor's number."""

    uses: int
    player: str = ""
    which: int | str = ""


class HelperTookOver(Event, frozen=True):
    player: str
    hero: str


class NobodyHelped(Event, frozen=True):
    tag = "nobody_helps"
    player: str


class TimeUp(Event, frozen=True): ...


class ScrapedThrough(Event, frozen=True):
    player: str
    rolled_total: int
    target: int
    lost: int
    acclaim: int


class FellShort(Event, frozen=True):
    player: str
    rolled_total: int
    target: int


class Stymied(Event, frozen=True): ...


class RollOff(Event, frozen=True):
    rolls: list[Roll]
    tied: bool


class ResolverChosen(Event, frozen=True):
    player: str
    spared: list[str]


class ResourceLost(Event, frozen=True):
    player: str
    resource: str
    left: int


class GroupWaits(Event, frozen=True):
    kind: str


class GroupTargetRolled(Event, frozen=True):
    player: str
    target: int
    base: int
    faces: list[int]
    times: int
    stop: int | None = None


class CliffhangerStops(Event, frozen=True):
    stop: int


class Passed(Event, frozen=True):
    player: str
    cost: int
    acclaim: int


class GroupWon(Event, frozen=True):
    awards: list[Award]
    highest: list[str]
    before_last: list[str]
