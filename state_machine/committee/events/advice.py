"""The answers to questions about what can be done, and about how a rule applies."""

from state_machine.committee.events.parts import Talent, Trait
from state_machine.messages import Event


class AttributeOptions(Event, frozen=True):
    player: str
    traits: list[Trait]
    harder: bool
    aid: bool


class DiceOptions(Event, frozen=True):
    tag = "options"
    player: str
    faces: list[int]
    descriptor_faces: list[int]
    resources: list[str]
    descriptors: list[str]
    unattached: list[Talent]
    acclaim: int
    can_pay: bool
    insight: bool
    tactics: list[str]
    aid: bool
    may_pass: bool


class StepOptions(Event, frozen=True):
    step: str
    player: str
    may_raise: bool
    levels: list[int]


class IntroductionOptions(Event, frozen=True):
    """`may_describe` is the newcomer whom the player may still give a descriptor."""

    player: str
    may_arrive: bool
    may_describe: str


class Meanwhile(Event, frozen=True):
    player: str
    awaited: str
    complicates: bool
    may_concur: bool
    may_veto: bool
    has_set_out: bool


class AwayOptions(Event, frozen=True):
    player: str


class WithinReach(Event, frozen=True):
    faces: list[int]
    together: bool
    # Whose dice they are, if another player asked.
    player: str = ""


class OutOfReach(Event, frozen=True):
    missing: int
    together: bool
    player: str = ""


class CaseTimeOut(Event, frozen=True):
    rolled_total: int
    target: int


class CaseSums(Event, frozen=True):
    target: int
    target_dice: list[int]
    total: int
    played: list[int]


class CaseDifficulty(Event, frozen=True):
    player: str
    levels: list[int]


class CaseAcclaim(Event, frozen=True):
    player: str
    acclaim: int


class CaseDesire(Event, frozen=True):
    player: str
    aid_open: bool


class CaseResources(Event, frozen=True):
    player: str
    gear: int
    associations: int


class CaseDescriptors(Event, frozen=True):
    player: str
    usable: list[str]


class CaseLog(Event, frozen=True):
    player: str
    created: int
    needed: int
