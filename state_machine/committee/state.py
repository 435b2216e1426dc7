"""Everything that an expedition keeps track of."""

from dataclasses import dataclass, field
from typing import Literal

from state_machine import settings
from state_machine.clock import LONGEST_HOURGLASS
from state_machine.play import Play
from state_machine.state import GameState, Player, Settings

ATTRIBUTES = ("daring", "genius", "instinct", "charisma")
RESOURCES = ("gear", "associations")
TRAITS = ATTRIBUTES + RESOURCES

Attribute = Literal["daring", "genius", "instinct", "charisma"]
Resource = Literal["gear", "associations"]
PlanTopic = Literal["era", "length", "site", "secret", "route", "scenes", "ideas", "nemesis", "seats", "opposition"]
CharacterTopic = Literal["character", "concept", "background", "desire", "dice", Attribute, Resource]
# In a list that counts from 1.
Position = int | Literal["last"]
GroupKind = Literal["group", "cliffhanger", "closing"]


@dataclass
class HouseRules(Settings):
    opposition: str = "right"
    roll_for_it: bool = True
    starting_acclaim: int = 3
    lowest_acclaim: int = 0
    hourglass: int = 180
    complication_seconds: int = 15
    veto_seconds: int = 20
    group_target: str = "multiplied"
    hourglass_only: bool = False
    # Gear and Associations, by the character's highest attribute.
    resources: dict[str, list[int]] = field(default_factory=lambda: {name: [2, 2] for name in ATTRIBUTES})
    # Acclaim for one die, two dice and so on. Past its end, each further die earns one more.
    acclaim_for_dice: list[int] = field(default_factory=list)


ALLOWED: dict[str, settings.Allowed] = settings.COMMON | {
    "opposition": ("right", "left"),
    "roll_for_it": settings.ON_OFF,
    "starting_acclaim": range(100),
    "lowest_acclaim": range(-99, 1),
    "hourglass": range(LONGEST_HOURGLASS + 1),
    "complication_seconds": range(121),
    "veto_seconds": range(1, 301),
    "group_target": ("multiplied", "rolled"),
    "hourglass_only": settings.ON_OFF,
}


@dataclass
class Unattached:
    number: int
    text: str
    uses: int = 1
    giver: int | None = None


@dataclass
class Explorer(Player):
    concept: str = ""
    background: str = ""
    desire: str = ""
    acclaim: int = 3
    ratings: dict[str, int] = field(default_factory=dict)
    own_resources: bool = False
    descriptors: dict[str, str] = field(default_factory=dict)
    descriptor_uses_spent: dict[str, int] = field(default_factory=dict)
    unattached: list[Unattached] = field(default_factory=list)
    aid_open: bool = True
    difficulties_used: dict[str, list[int]] = field(default_factory=dict)
    opposition: int | None = None
    # None takes the table's hourglass, and 0 is no hourglass.
    hourglass: int | None = None
    introduced: bool = False

    def uses_left(self, attribute: str) -> int:
        return max(0, self.ratings[attribute] - self.descriptor_uses_spent.get(attribute, 0))


@dataclass
class Die:
    id: int
    face: int
    source: str
    descriptor: bool = False


@dataclass
class Hand:
    """One player's dice in a hazard."""

    player: int
    unused: list[Die] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    resources: list[str] = field(default_factory=list)
    out: bool = False

    def faces(self) -> list[int]:
        return sorted((die.face for die in self.unused), reverse=True)


@dataclass
class Piece:
    """A piece of narration, and the dice put forward with it."""

    id: int
    player: int
    dice: list[Die]


@dataclass
class Hazard:
    target_dice: list[int]
    target: int
    narrator: int
    group: GroupKind | None = None
    hands: list[Hand] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    correction: int = 0
    last_id: int = 0
    desire_called: bool = False
    # Who has yet to answer a call for aid, or to pick an attribute in a group hazard.
    waiting: list[int] = field(default_factory=list)
    may_raise: bool = False
    awards: dict[int, int] = field(default_factory=dict)
    # A cliffhanger taken up again is never over before the evening's first die.
    first_die_owed: bool = False

    @property
    def faces_played(self) -> list[int]:
        return [die.face for piece in self.pieces for die in piece.dice]

    @property
    def total(self) -> int:
        return self.correction + sum(self.faces_played)

    @property
    def short(self) -> int:
        return max(0, self.target - self.total)

    def hand(self, player_id: int) -> Hand | None:
        return next((hand for hand in self.hands if hand.player == player_id), None)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id


@dataclass
class Stymie:
    resolver: int | None = None
    losers: list[int] = field(default_factory=list)


@dataclass
class Element:
    key: str  # Its number, or "secret" or "nemesis".
    name: str
    creator: int | None = None
    locations: list[int] = field(default_factory=list)
    destroyed: bool = False


@dataclass
class Connection:
    ends: list[str]
    severed: bool = False


@dataclass
class Strikable:
    """Something that a veto can strike."""

    kind: Literal["descriptor", "narration", "resource", "reuse"]
    player: int
    which: int | str = 0


@dataclass
class Expedition:
    era: str = "Victorian"
    evenings: str = "one"
    site: str = ""
    route: list[str] = field(default_factory=lambda: ["", ""])
    scenes: int = 1
    ideas: list[str] = field(default_factory=list)
    ideas_offered: int = 0

    @property
    def site_number(self) -> int:
        return len(self.route) + 1

    def place(self, location: int) -> str:
        return [*self.route, self.site][location - 1]


@dataclass
class Interview:
    """Where the set-up conversation stands."""

    topic: str = ""
    players: list[int] = field(default_factory=list)
    route: list[str] = field(default_factory=list)
    dice: dict[str, int] = field(default_factory=dict)
    characters_follow: bool = False
    one_question: bool = False
    return_to: str = "introductions"
    # Whoever joins is asked for a character too.
    for_everyone: bool = False
    # The question to come back to, after this one has been asked out of turn.
    standing: "Interview | None" = None


@dataclass
class Tale(GameState[Explorer]):
    settings: HouseRules = field(default_factory=HouseRules)
    expedition: Expedition = field(default_factory=Expedition)
    interview: Interview = field(default_factory=Interview)
    introducing: int | None = None
    location: int = 1
    round: int = 1
    turn: int = 0
    # Those who have had their scene in this round, once the seats have changed in it. Until then the order tells.
    had_scene: list[int] | None = None
    scenes_done: bool = False
    hazard: Hazard | None = None
    stymie: Stymie | None = None
    groups_called: list[GroupKind] = field(default_factory=list)
    elements: list[Element] = field(default_factory=lambda: [Element("secret", "")])
    connections: list[Connection] = field(default_factory=list)
    reuse_rewards: list[int] = field(default_factory=list)
    strikable: list[Strikable] = field(default_factory=list)
    veto_step: str = "no_veto"
    vetoed: Strikable | None = None
    # Who opened the veto, if that is known.
    objector: int | None = None
    over: bool = False
    epilogues: list[int] = field(default_factory=list)
    # The latest outcomes, for the recap: name, place and result.
    lately: list[list[str]] = field(default_factory=list)

    @property
    def live_hazard(self) -> Hazard:
        assert self.hazard is not None
        return self.hazard

    @property
    def hero(self) -> Explorer:
        """The player whose scene it is."""
        return self.player(self.turn)

    @property
    def narrator(self) -> Explorer:
        """Whoever puts dice forward next."""
        return self.player(self.hazard.narrator if self.hazard else self.turn)

    def left_of(self, player: Explorer) -> Explorer:
        return self.from_left_of(player.id)[0]

    def opposition_of(self, player: Explorer) -> Explorer:
        others = [other for other in self.from_left_of(player.id) if other is not player] or [player]
        chosen = [other for other in others if other.id == player.opposition]
        return chosen[0] if chosen else others[-1 if self.settings.opposition == "right" else 0]


Turn = Play[Tale]
