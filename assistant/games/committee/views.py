"""An expedition as JSON, as lists for its phrases, and as a page."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from assistant.games import seating
from assistant.games.board import Board, Circle, DieFace, Drawing, Figure, Line, Panel, Term, sum_of
from assistant.games.game import Lore
from assistant.language.grammar.book import Entries
from state_machine.committee import ceremonies, groups, log, reports
from state_machine.committee.events.parts import Entry, Label
from state_machine.committee.state import ATTRIBUTES, RESOURCES, TRAITS, Explorer, Hazard, Tale
from state_machine.committee.steps import IN_STYMIE
from state_machine.evenings import step_in_play

_NEWEST_ELEMENTS = 40
_DICE_ARE_SPENT = ("reflection", "group_reflection", *IN_STYMIE)


def public_state(tale: Tale) -> dict[str, Any]:
    first = [player.name for player in tale.present()[:1]]
    return {
        "step": tale.step,
        "location": tale.location,
        "turn": tale.hero.name if tale.turn else next(iter(first), None),
        "over": tale.over,
        "players": {
            player.name: {"acclaim": player.acclaim} | {trait: player.ratings[trait] for trait in TRAITS}
            for player in tale.members()
        },
        "hazard": tale.hazard and _public_hazard(tale, tale.hazard),
    }


def _public_hazard(tale: Tale, hazard: Hazard) -> dict[str, Any]:
    hand, sand = hazard.hand(hazard.narrator), tale.clock.sand
    return {
        "target": hazard.target,
        "total": hazard.total,
        "unused": hand.faces() if hand else [],
        "seconds_left": None if sand is None else int(sand) if sand.is_integer() else round(sand, 1),
    }


def moment(tale: Tale) -> object:
    talk = tale.interview
    return tale.step, tale.location, tale.round, tale.turn, talk.topic, talk.players[:1], tale.epilogues[:1]


def _callable(text: str) -> str:
    return re.sub(r"^(i am |i['’]m |i was |i use )?(a |an |the |my )?", "", text, flags=re.IGNORECASE)


def lists(tale: Tale) -> dict[str, Entries]:
    player = reports.asker(tale)
    descriptors = player.descriptors if player else {}
    named = [element for element in tale.elements if element.name][-_NEWEST_ELEMENTS:]
    return {
        "attribute_descriptor": tuple((_callable(descriptors[a]), a) for a in ATTRIBUTES if a in descriptors),
        "resource_descriptor": tuple((_callable(descriptors[r]), r) for r in RESOURCES if r in descriptors),
        "unattached": tuple((_callable(u.text), u.number) for u in (player.unattached if player else []) if u.text),
        "element_name": _by_name((element.name, log.label(element)["key"]) for element in named),
        "stop_name": _by_name((name, number) for number, name in enumerate(tale.expedition.route, 1)),
        "idea_name": _by_name((name, number) for number, name in enumerate(tale.expedition.ideas, 1)),
    }


def _by_name(named: Iterable[tuple[str, int | str]]) -> Entries:
    return tuple((said, key) for name, key in named if name for said in (_callable(name), f"the {_callable(name)}"))


def _dice(tale: Tale, player_id: int) -> list[Panel]:
    hand = tale.hazard.hand(player_id) if tale.hazard else None
    if hand is None or step_in_play(tale) in _DICE_ARE_SPENT:
        return []
    name = tale.player(player_id).name
    dice = sorted(hand.unused, key=lambda die: (die.descriptor, -die.face))
    faces = [DieFace(die.face, "descriptor" if die.descriptor else "") for die in dice]
    return [Panel(f"{name}'s dice", f"what are {name}'s dice", [] if faces else ["No dice left"], faces)]


def _sums(tale: Tale, hazard: Hazard) -> Panel:
    rolled = [Term(face) for face in hazard.target_dice]
    if hazard.group:
        times = tale.location if tale.settings.group_target == "multiplied" else 1
        rolled = [Term(times * sum(hazard.target_dice), f"{times} × the roll")] if times > 1 else rolled
        base = hazard.target - sum(one.value for one in rolled)
        rolled.append(Term(base - base % groups.TARGET_PER_PLAYER, "for the company"))
    played = [Term(face) for face in hazard.faces_played]
    lines = [f"Target: {sum_of(rolled, hazard.target)}"]
    lines += [f"Put forward: {sum_of(played, hazard.total)}"] if played[1:] or hazard.correction else []
    return Panel("The sums", "explain difficulty", lines)


def _in_brief(tale: Tale, player: Explorer) -> Panel:
    """In a group hazard, the dice that a player holds for their turn matter more than their sheet."""
    held = _dice(tale, player.id) if tale.hazard and tale.hazard.group and player is not tale.narrator else []
    if held:
        panel = held[0]
        faces = ", ".join(f"{die.note} {die.face}".strip() for die in panel.dice)
        return Panel(panel.title, panel.ask, panel.lines or [faces], column=1, is_for_television=True)
    ratings = ", ".join(f"{trait.title()}\N{NO-BREAK SPACE}{player.ratings[trait]}" for trait in TRAITS)
    return Panel(player.name, f"read {player.name}'s sheet", [ratings], column=1, is_for_television=True)


def board(tale: Tale) -> Board:
    hazard = None if tale.stymie else tale.hazard
    figures = []
    if hazard:
        figures = [
            Figure("To beat", str(hazard.target), "where are we"),
            Figure("Total", str(hazard.total), "where are we"),
        ]
        if hazard.group == "cliffhanger":
            figures.insert(1, Figure("Stops at", str(groups.stopping_point(hazard)), "where are we"))
    ranked = sorted(tale.members(), key=lambda player: -player.acclaim)
    score = Panel("Acclaim", "what's the score", [f"{player.name}: {player.acclaim}" for player in ranked], column=1)
    if not tale.turn:
        score = seating.seats_panel(tale)
    place = tale.expedition.place(tale.location)
    setting = f"Location {tale.location} of {tale.expedition.site_number}" + (f", {place}" if place else "")
    return Board(
        headline=_headline(tale),
        setting=setting if tale.turn and not tale.over else "",
        figures=figures,
        panels=[
            *([*_dice(tale, hazard.narrator), _sums(tale, hazard)] if hazard else []),
            *([score] if ranked else []),
            *(_in_brief(tale, one) for one in tale.present() if tale.turn),
        ],
        drawing=drawing(tale),
    )


def _headline(tale: Tale) -> str:
    fixed = {"evening_over": "Until next evening", "closing_toast": "The toast", "finished": "Adjourned"}
    if tale.step in fixed or not tale.turn:
        return fixed.get(tale.step, "Introductions" if tale.step == "introductions" else "Setting out")
    if tale.over:
        return f"{ceremonies.epilogue_teller(tale).name}'s epilogue"
    kind = tale.groups_called[0] if tale.step in ("framing", "untracked_group") else tale.hazard and tale.hazard.group
    if kind:
        return "Cliffhanger" if kind == "cliffhanger" else "Group hazard"
    return f"{tale.hero.name}'s scene"


def element_title(element: Label) -> str:
    title = f"Element {element['key']}" if isinstance(element["key"], int) else f"The {element['key']}"
    return f"{title}, {element['name']}" if element["name"] else title


def _log_line(element: Entry) -> str:
    places = " and ".join(one["place"] or f"location {one['location']}" for one in element["places"])
    line = element_title(element) + (f", by {element['creator']}" if element["creator"] else "")
    line += (f", at {places}." if places else ".") + " Destroyed." * bool(element["destroyed"])
    line += "".join(f" Connected to {other['name'] or element_title(other)}." for other in element["connected"])
    return line + "".join(f" Severed from {other['name'] or element_title(other)}." for other in element["severed"])


def drawing(tale: Tale) -> Drawing | None:
    if not any(one.name or one.key.isdigit() for one in tale.elements):
        return None
    return Drawing(
        "The expedition log",
        "read the log",
        [Circle(one.key, one.name, one.destroyed) for one in tale.elements],
        [Line((one.ends[0], one.ends[1]), one.severed) for one in tale.connections],
        [_log_line(log.describe(tale, one)) for one in tale.elements],
    )


def lore(tale: Tale) -> Iterator[Lore]:
    for element in (one for one in tale.elements if one.name):
        yield Lore("The log", _log_line(log.describe(tale, element)))
    yield from (Lore("The site", tale.expedition.site), *(Lore("On the route", one) for one in tale.expedition.route))
    for player in tale.members():
        name = player.name_in_story
        yield from (Lore(f"{name}'s {key}", getattr(player, key), name) for key in ("background", "desire"))
        yield from (Lore(f"It is known of {name}", one.text, name) for one in player.unattached)


def sheet(tale: Tale, name: str) -> list[Panel]:
    player = tale.named(name)
    facts = reports.sheet_of(tale, player)
    lines = [*filter(None, [player.concept]), f"Acclaim: {player.acclaim}"]
    for trait in facts.traits:
        spent = trait["uses"] not in (None, trait["dice"])
        notes = [
            trait["descriptor"],
            f"{trait['uses']} {'use' if trait['uses'] == 1 else 'uses'} left" if spent else "",
        ]
        lines.append(", ".join([f"{trait['name'].title()}: {trait['dice']}", *filter(None, notes)]))
    lines += [f"Unattached descriptor {one['number']}: {one['text']}".rstrip(": ") for one in facts.unattached]
    written = {"Background": facts.background, "Desire": facts.desire, "Opposition": facts.opposition}
    lines += [f"{title}: {text}" for title, text in written.items() if text]
    lines += [] if player.aid_open else ["The desire's aid is spent"]
    return [*_dice(tale, player.id), Panel(player.name_in_story, f"read {name}'s sheet", lines)]
