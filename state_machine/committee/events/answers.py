"""The answers to questions about the tale and its sheets."""

from state_machine.committee.events.parts import Entry, Label, Talent, Tally, Trait
from state_machine.messages import Event


class WhereaboutsRead(Event, frozen=True):
    tag = "whereabouts"
    location: int
    place_name: str
    at_site: bool
    locations: int
    round: int
    rounds: int
    hero: str | None


class Standing(Event, frozen=True):
    target: int
    total: int
    short: int


class TotalRead(Standing, frozen=True): ...


class ShortRead(Standing, frozen=True): ...


class NoTarget(Event, frozen=True): ...


class OutOfTime(Event, frozen=True): ...


class NoDice(Event, frozen=True): ...


class NotRolled(Event, frozen=True):
    player: str


class HandRead(Event, frozen=True):
    tag = "hand"
    player: str
    faces: list[int]
    descriptor_faces: list[int]


class Sheet(Event, frozen=True):
    player: str
    character: str
    concept: str
    background: str
    desire: str
    acclaim: int
    aid_open: bool
    opposition: str
    hourglass: int | None
    traits: list[Trait]
    unattached: list[Talent]


class SheetDescriptors(Sheet, frozen=True): ...


class SheetAttributes(Sheet, frozen=True): ...


class SheetDesire(Sheet, frozen=True): ...


class SheetOpposition(Sheet, frozen=True): ...


class SheetCharacter(Sheet, frozen=True): ...


class SheetBackground(Sheet, frozen=True): ...


class DescriptorRead(Event, frozen=True):
    player: str
    trait: Trait


class Opposes(Event, frozen=True):
    player: str
    opposed: list[str]


class Oppositions(Event, frozen=True):
    """Each player, with their Opposition."""

    seats: list[tuple[str, str]]


class Faring(Event, frozen=True):
    player: str
    acclaim: int
    gear: int
    associations: int
    is_away: bool
    is_out: bool


class ScoreRead(Event, frozen=True):
    tag = "score"
    scores: list[Tally]


class ExpeditionRead(Event, frozen=True):
    tag = "expedition"
    era: str
    evenings: str
    site: str
    route: list[str]
    scenes: int
    ideas: list[str]
    ideas_offered: int
    secret: str
    nemesis: list[str]


class StopRead(Event, frozen=True):
    number: int
    text: str
    is_next: bool
    at_site: bool


class IdeasRead(Event, frozen=True):
    ideas: list[str]


class NotSetOut(Event, frozen=True): ...


class RecapRead(Event, frozen=True):
    tag = "recap"
    location: int
    place_name: str
    at_site: bool
    locations: int
    site: str
    nemesis: list[str]
    lately: list[list[str]]
    notes: list[str]
    elements: list[Label]


class CliffhangerStands(Event, frozen=True):
    target: int
    total: int


class LogRead(Event, frozen=True):
    tag = "log"
    elements: list[Entry]


class HouseRulesRead(Event, frozen=True):
    tag = "house_rules"
    physical_dice: bool
    fewest_players: int
    most_players: int
    coming_and_going: bool
    opposition: str
    roll_for_it: bool
    starting_acclaim: int
    lowest_acclaim: int
    hourglass: int
    complication_seconds: int
    veto_seconds: int
    group_target: str
    hourglass_only: bool
    resources: dict[str, list[int]]
    acclaim_for_dice: list[int]
