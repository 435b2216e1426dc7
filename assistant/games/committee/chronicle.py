"""An expedition told afterwards: what each scene came to is gathered here, and chronicle.toml has the words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from assistant.games.chronicle import (
    Chapter,
    Chronicle,
    Listing,
    Margin,
    Scene,
    Step,
    faces,
    free_roll,
    mid_sentence,
    told,
)
from assistant.games.committee import views
from assistant.games.hindsight import credit, who_played
from state_machine.commands import Faces
from state_machine.committee import groups
from state_machine.committee.commands.hazards import Embarrassed, Prevailed
from state_machine.committee.events.hazards import (
    AttributeRaised,
    AttributeRolled,
    DescriptorRolled,
    DesireRerolled,
    DicePutForward,
    FellShort,
    GroupTargetRolled,
    GroupWon,
    HazardCalled,
    InsightHad,
    NobodyHelped,
    Passed,
    ResolverChosen,
    ResourceLost,
    ResourceRolled,
    ScrapedThrough,
    Stymied,
    TargetRolled,
    UnattachedRolled,
    VictoryTakenBack,
    Won,
)
from state_machine.committee.events.parts import Label
from state_machine.committee.events.story import (
    Applauded,
    Arrived,
    ElementCreated,
    ElementReused,
    ElementWasDestroyed,
    SetOut,
    Struck,
)
from state_machine.committee.state import Explorer, Tale
from state_machine.events import EveningEnded, FreeRoll
from state_machine.messages import Event, Facts

_told = partial(told, Path(__file__).parent)
_BETWEEN_HAZARDS = ("scene", "framing")
_CHRONICLED: tuple[type[Event], ...] = (
    *(SetOut, Arrived, HazardCalled, TargetRolled, GroupTargetRolled, DesireRerolled, DicePutForward),
    *(AttributeRolled, ResourceRolled, DescriptorRolled, UnattachedRolled, InsightHad, NobodyHelped, Passed),
    *(Won, GroupWon, ScrapedThrough, FellShort, Stymied, VictoryTakenBack, Struck, AttributeRaised),
    *(ResolverChosen, ResourceLost, Applauded, ElementCreated, ElementWasDestroyed, ElementReused),
    *(EveningEnded, FreeRoll),
)
_KINDS = {kind.tag: kind for kind in _CHRONICLED}


@dataclass
class _Scene:
    """Each name is a character's."""

    # Its place in the tale, which varies the wording.
    number: int
    hero: str = ""
    opposition: str = ""
    group: str = ""
    framer: str = ""
    difficulty: int = 0
    desire: str = ""
    # Who rolled which attribute, in order.
    efforts: list[Facts] = field(default_factory=list)
    aids: list[Facts] = field(default_factory=list)
    insights: list[str] = field(default_factory=list)
    unhelped: bool = False
    passed: list[str] = field(default_factory=list)
    broke_off: bool = False
    result: str = ""
    points: int = 0
    closer: str = ""
    raised: str = ""
    losses: dict[str, list[str]] = field(default_factory=dict)
    resolver: str = ""
    log: list[Facts] = field(default_factory=list)
    applauded: list[str] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    margin: Margin = field(default_factory=Margin)

    @property
    def has_hazard(self) -> bool:
        return bool(self.hero or self.group)


class _Telling:
    def __init__(self, tale: Tale) -> None:
        # Names and words are taken from the end, where any that were misheard have been put right.
        self._tale = tale
        self.chapters: list[tuple[Chapter, list[_Scene]]] = []
        self._count = 0

    def follow(self, step: Step[Tale]) -> None:
        if self.chapters and step.before.step in _BETWEEN_HAZARDS and self._scene.has_hazard:
            self._new_scene()
        for saved in step.events:
            event = saved.read_as(_KINDS[saved.name]) if saved.name in _KINDS else None
            if isinstance(event, SetOut):
                place = self._tale.expedition.place(min(event.location, self._tale.expedition.site_number))
                unnamed = "The site" if event.at_site else f"Location {event.location}"
                self.chapters.append((Chapter(place or unnamed, step.day), []))
                self._new_scene()
            elif self.chapters and event is not None:
                self._note(event, step)
        if self.chapters and not step.before.over:
            self._scene.margin.take_from(step)
        if (
            self.chapters
            and step.before.step in ("timed", "timed_out")
            and step.intent in (Prevailed.intent, Embarrassed.intent)
        ):
            self._scene.result = "won" if step.intent == Prevailed.intent else "lost"

    @property
    def _scene(self) -> _Scene:
        return self.chapters[-1][1][-1]

    def _new_scene(self) -> None:
        self.chapters[-1][1].append(_Scene(self._count))
        self._count += 1

    def _name(self, player: Explorer) -> str:
        return self._tale.player(player.id).name_in_story

    def _element(self, label: Label) -> str:
        key = label["key"]
        name = next((one.name for one in self._tale.elements if one.key == str(key)), label["name"])
        return name or (f"element {key}" if isinstance(key, int) else f"the {key}")

    def _note(self, event: Event, step: Step[Tale]) -> None:
        after, name = step.after, getattr(event, "player", "")
        if isinstance(event, HazardCalled | GroupTargetRolled) and self._scene.has_hazard:
            self._new_scene()
        player = self._tale.player(step.player_id(name)) if name else None
        scene, who = self._scene, player.name_in_story if player else ""
        if line := _roll_line(event, who):
            scene.rolls.append(line)
        if player:
            self._note_deed(event, player)
        match event:
            case HazardCalled():
                scene.hero, scene.opposition = who, self._name(after.opposition_of(after.hero))
            case GroupTargetRolled():
                scene.framer, scene.group = who, after.live_hazard.group or ""
            case TargetRolled():
                scene.difficulty = len(event.faces)
            case DesireRerolled():
                asked = (
                    step.before.pending_roll.intent if step.intent == Faces.intent and step.before.pending_roll else ""
                )
                scene.desire = asked or step.intent
            case Won():
                scene.result, scene.points = "won", event.points
            case ScrapedThrough() | FellShort() | Stymied():
                scene.result, scene.points = "scraped" if isinstance(event, ScrapedThrough) else "lost", 0
            case GroupWon():
                scene.result, scene.closer = "won", self._name(groups.ending_teller(after))
            case VictoryTakenBack():
                scene.result = ""
            case EveningEnded():
                scene.broke_off = scene.has_hazard and not scene.result

    def _note_deed(self, event: Event, player: Explorer) -> None:
        scene, who = self._scene, player.name_in_story
        match event:
            case AttributeRolled():
                descriptor = player.descriptors.get(event.attribute, "") if event.descriptor_face else ""
                scene.efforts.append({"who": who, "attribute": event.attribute, "descriptor": descriptor})
            case ResourceRolled():
                words = player.descriptors.get(event.resource, "") if event.descriptor_face else ""
                scene.aids.append({"who": who, "kind": event.resource, "words": words})
            case UnattachedRolled():
                scene.aids.append({"who": who, "kind": "talent", "words": event.text})
            case Struck():
                scene.aids = [one for one in scene.aids if (one["who"], one["kind"]) != (who, event.which)]
            case InsightHad():
                scene.insights += [who] * (who not in scene.insights)
            case NobodyHelped():
                scene.unhelped = True
            case Passed():
                scene.passed.append(who)
            case AttributeRaised():
                scene.raised = event.attribute
            case ResolverChosen():
                scene.resolver = who
            case ResourceLost():
                scene.losses.setdefault(event.resource, []).append(who)
            case Applauded():
                scene.applauded += [who] * (who not in scene.applauded)
            case ElementCreated() if [(one["who"], one["how"]) for one in scene.log[-1:]] == [(who, "created")]:
                scene.log[-1]["elements"].append(self._element(event.element))
            case ElementCreated() | ElementWasDestroyed():
                how = "created" if isinstance(event, ElementCreated) else "destroyed"
                scene.log.append({"who": who, "how": how, "elements": [self._element(event.element)]})
            case ElementReused():
                scene.log.append({"who": who, "how": event.how, "elements": [*map(self._element, event.elements)]})


def _roll_line(event: Event, who: str) -> str:
    match event:
        case TargetRolled() | GroupTargetRolled():
            return f"{event.target} to beat, from {faces(event.faces)}."
        case DesireRerolled():
            return f"Desire turned {event.old} into {event.new}: {event.target} to beat."
        case AttributeRolled(attribute=trait) | ResourceRolled(resource=trait):
            extra = f", and a descriptor die: {event.descriptor_face}" if event.descriptor_face else ""
            return f"{who} rolled {trait.title()}: {faces(event.faces)}{extra}."
        case DescriptorRolled() | UnattachedRolled():
            return f"{who} rolled a descriptor die: {event.descriptor_face}."
        case DicePutForward():
            return f"{who} put forward {faces(event.faces)}, making {event.total}."
        case InsightHad():
            return f"{who} rerolled {faces(event.old)} as {faces(event.new)}."
        case Struck():
            return f"A veto struck {who}'s {str(event.which).title() if event.kind == 'resource' else event.kind}."
        case FreeRoll():
            return free_roll(event.as_told().facts)
    return ""


def _as_scene(scene: _Scene) -> Scene:
    title = {"": scene.hero, "closing": "The last hazard"}.get(scene.group, "The whole company")
    return Scene(title, _told("scene", **vars(scene)), scene.rolls, scene.margin)


def _arrival(player: Explorer) -> Scene:
    """From the sheet, because a descriptor may be given after somebody else has arrived."""
    known = [one.text for one in player.unattached if one.giver and one.text]
    concept = mid_sentence(player.concept).rstrip(".")
    return Scene(story=_told("arrival", who=player.name_in_story, known=known, concept=concept))


def _meeting(cast: list[Explorer], steps: Sequence[Step[Tale]]) -> list[Chapter]:
    arrivals = {one.id: _arrival(one) for one in cast if one.introduced}
    scenes = [Scene()]
    for step in (one for one in steps if not one.after.turn):
        scenes += [arrivals.pop(one.id) for one in step.after.players if one.introduced and one.id in arrivals]
        scenes[-1].margin.take_from(step)
    scenes += arrivals.values()
    return [Chapter("In the halls of the Committee", steps[0].day if steps else None, scenes)]


def _homecoming(tale: Tale, steps: Sequence[Step[Tale]]) -> list[Chapter]:
    if not tale.over:
        return []
    most = max(one.acclaim for one in tale.members())
    foremost = [one.name_in_story for one in tale.members() if one.acclaim == most]
    story = _told("homecoming", foremost=foremost, acclaim=most, adjourned=not tale.epilogues)
    scene = Scene(story=story)
    for step in (one for one in steps if one.before.over):
        scene.margin.take_from(step)
    return [Chapter("The last toast", steps[-1].day if steps else None, [scene])]


def _has_begun(tale: Tale) -> bool:
    return bool(tale.turn) or any(one.introduced for one in tale.players)


def tell(tale: Tale, steps: Sequence[Step[Tale]]) -> Chronicle:
    telling, plan = _Telling(tale), tale.expedition
    for step in steps:
        telling.follow(step)
    for chapter, scenes in telling.chapters:
        chapter.scenes = [*map(_as_scene, scenes)]
    named = {one.key: one.name for one in tale.elements}
    opening = _told(
        "opening",
        era=plan.era,
        site=mid_sentence(plan.site),
        route=[mid_sentence(stop) for stop in plan.route if stop],
        secret=named["secret"],
        nemesis=mid_sentence(named.get("nemesis", "")),
    )
    last_seen = who_played(tale, steps, _has_begun)
    cast = [*map(tale.player, last_seen)]
    sheets = [
        Listing(one.name_in_story, views.sheet(last_seen[one.id], one.name)[-1].lines)
        for one in sorted(cast, key=lambda one: -one.acclaim)
    ]
    return Chronicle(
        title=f"The Expedition to {mid_sentence(plan.site)}" if plan.site else "An Expedition of the Committee",
        opening=" ".join(opening),
        cast=[*map(credit, cast)],
        chapters=[*_meeting(cast, steps), *(one for one, _ in telling.chapters), *_homecoming(tale, steps)],
        drawing=views.drawing(tale),
        appendices={"The explorers": sheets},
    )
