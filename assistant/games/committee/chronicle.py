"""An expedition told afterwards: what each scene came to is gathered here, and chronicle.toml has the words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from assistant.games.chronicle import Chapter, Chronicle, Listing, Scene, Step, faces, free_roll, mid_sentence, told
from assistant.games.committee import views
from state_machine.committee import groups, log
from state_machine.committee.state import Explorer, Tale
from state_machine.messages import Facts, Told

_told = partial(told, Path(__file__).parent)
_BETWEEN_HAZARDS = ("scene", "framing")
_RESULTS = {"won": "won", "scraped_through": "scraped", "fell_short": "lost", "stymied": "lost"}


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
    heard: list[str] = field(default_factory=list)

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
        for event in step.events:
            if event.name in ("set_out", "arrived"):
                place = self._tale.expedition.place(event.facts["location"])
                unnamed = "The site" if event.facts["at_site"] else f"Location {event.facts['location']}"
                self.chapters.append((Chapter(place or unnamed, step.day), []))
                self._new_scene()
            elif self.chapters:
                self._note(event, step)
        if self.chapters and step.before.step in ("timed", "timed_out") and step.intent in ("prevailed", "embarrassed"):
            self._scene.result = "won" if step.intent == "prevailed" else "lost"

    @property
    def _scene(self) -> _Scene:
        return self.chapters[-1][1][-1]

    def _new_scene(self) -> None:
        self.chapters[-1][1].append(_Scene(self._count))
        self._count += 1

    def _name(self, player: Explorer) -> str:
        return self._tale.player(player.id).name_in_story

    def _element(self, label: Facts) -> str:
        key = label["key"]
        return log.find(self._tale, key).name or (f"element {key}" if isinstance(key, int) else f"the {key}")

    def _note(self, event: Told, step: Step[Tale]) -> None:
        facts, after = event.facts, step.after
        if event.name in ("hazard_called", "group_target_rolled") and self._scene.has_hazard:
            self._new_scene()
        player = self._tale.player(step.player_id(facts["player"])) if facts.get("player") else None
        scene, who = self._scene, player.name_in_story if player else ""
        if line := _roll_line(event, who):
            scene.rolls.append(line)
        if player:
            self._note_deed(event, player)
        match event.name:
            case "hazard_called":
                scene.hero, scene.opposition = who, self._name(after.opposition_of(after.hero))
            case "group_target_rolled":
                scene.framer, scene.group = who, after.live_hazard.group or ""
            case "target_rolled":
                scene.difficulty = len(facts["faces"])
            case "desire_rerolled":
                asked = step.before.pending_roll.intent if step.intent == "faces" and step.before.pending_roll else ""
                scene.desire = asked or step.intent
            case "won" | "scraped_through" | "fell_short" | "stymied":
                scene.result, scene.points = _RESULTS[event.name], facts.get("points", 0)
            case "group_won":
                scene.result, scene.closer = "won", self._name(groups.ending_teller(after))
            case "story_heard":
                scene.heard.append(facts["text"])
            case "victory_taken_back":
                scene.result = ""
            case "evening_ended":
                scene.broke_off = scene.has_hazard and not scene.result

    def _note_deed(self, event: Told, player: Explorer) -> None:
        facts, scene, who = event.facts, self._scene, player.name_in_story
        match event.name:
            case "attribute_rolled":
                descriptor = player.descriptors.get(facts["attribute"], "") if facts["descriptor_face"] else ""
                scene.efforts.append({"who": who, "attribute": facts["attribute"], "descriptor": descriptor})
            case "resource_rolled":
                words = player.descriptors.get(facts["resource"], "") if facts["descriptor_face"] else ""
                scene.aids.append({"who": who, "kind": facts["resource"], "words": words})
            case "unattached_rolled":
                scene.aids.append({"who": who, "kind": "talent", "words": facts["text"]})
            case "struck":
                scene.aids = [one for one in scene.aids if (one["who"], one["kind"]) != (who, facts["which"])]
            case "insight":
                scene.insights += [who] * (who not in scene.insights)
            case "nobody_helps":
                scene.unhelped = True
            case "passed":
                scene.passed.append(who)
            case "attribute_raised":
                scene.raised = facts["attribute"]
            case "resolver_chosen":
                scene.resolver = who
            case "resource_lost":
                scene.losses.setdefault(facts["resource"], []).append(who)
            case "applauded":
                scene.applauded += [who] * (who not in scene.applauded)
            case "element_created" if [(one["who"], one["how"]) for one in scene.log[-1:]] == [(who, "created")]:
                scene.log[-1]["elements"].append(self._element(facts["element"]))
            case "element_created" | "element_was_destroyed":
                how = "created" if event.name == "element_created" else "destroyed"
                scene.log.append({"who": who, "how": how, "elements": [self._element(facts["element"])]})
            case "element_reused":
                scene.log.append(
                    {"who": who, "how": facts["how"], "elements": [*map(self._element, facts["elements"])]}
                )


def _roll_line(event: Told, who: str) -> str:
    facts = event.facts
    match event.name:
        case "target_rolled" | "group_target_rolled":
            return f"{facts['target']} to beat, from {faces(facts['faces'])}."
        case "desire_rerolled":
            return f"Desire turned {facts['old']} into {facts['new']}: {facts['target']} to beat."
        case "attribute_rolled" | "resource_rolled" | "descriptor_rolled" | "unattached_rolled":
            trait = (facts.get("attribute") or facts.get("resource") or "").title()
            rolled = [f"{trait}: {faces(facts['faces'])}"] if trait else []
            rolled += [f"a descriptor die: {facts['descriptor_face']}"] if facts["descriptor_face"] else []
            return f"{who} rolled {', and '.join(rolled)}."
        case "put_forward":
            return f"{who} put forward {faces(facts['faces'])}, making {facts['total']}."
        case "insight":
            return f"{who} rerolled {faces(facts['old'])} as {faces(facts['new'])}."
        case "struck":
            return f"A veto struck {who}'s {facts['which'].title() if facts['kind'] == 'resource' else facts['kind']}."
        case "free_roll":
            return free_roll(facts)
    return ""


def _as_scene(scene: _Scene) -> Scene:
    title = {"": scene.hero, "closing": "The last hazard"}.get(scene.group, "The whole company")
    return Scene(title, _told("scene", **asdict(scene)), scene.rolls, scene.heard)


def _meeting(tale: Tale, steps: Sequence[Step[Tale]]) -> list[Chapter]:
    scenes = []
    for player in (one for one in tale.members() if one.introduced):
        known = [one.text for one in player.unattached if one.giver and one.text]
        scenes.append(
            Scene(
                story=_told(
                    "arrival", who=player.name_in_story, known=known, concept=mid_sentence(player.concept).rstrip(".")
                )
            )
        )
    if heard := [
        event.facts["text"] for step in steps if not (step.intent or step.after.turn) for event in step.events
    ]:
        scenes.append(Scene(heard=heard))
    return [Chapter("In the halls of the Committee", steps[0].day if steps else None, scenes)] if scenes else []


def _homecoming(tale: Tale, steps: Sequence[Step[Tale]]) -> list[Chapter]:
    if not tale.over:
        return []
    most = max(one.acclaim for one in tale.members())
    foremost = [one.name_in_story for one in tale.members() if one.acclaim == most]
    story = _told("homecoming", foremost=foremost, acclaim=most, adjourned=not tale.epilogues)
    return [Chapter("The last toast", steps[-1].day if steps else None, [Scene(story=story)])]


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
    took_part = {one.id for step in steps if step.after.turn for one in step.after.present()}
    cast = [one for one in tale.players if one.attendance != "left" or one.id in took_part]
    ranked = sorted(tale.members(), key=lambda one: -one.acclaim)
    return Chronicle(
        title=f"The Expedition to {mid_sentence(plan.site)}" if plan.site else "An Expedition of the Committee",
        opening=" ".join(opening),
        cast=[(one.name_in_story, f"played by {one.name}" if one.character else "") for one in cast],
        chapters=[*_meeting(tale, steps), *(one for one, _ in telling.chapters), *_homecoming(tale, steps)],
        drawing=views.drawing(tale),
        appendices={
            "The explorers": [Listing(one.name_in_story, views.sheet(tale, one.name)[-1].lines) for one in ranked]
        },
    )
