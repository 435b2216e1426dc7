"""The buttons of a hazard, alone or in a group, from its difficulty to the last die."""

from collections.abc import Iterable, Iterator

from assistant.games.buttons import Button, Dice, Field, Group, Option, Pick, Switch, lead, numbered
from state_machine.committee import acclaim, gambles, hands, hazards, reports
from state_machine.committee.commands.hazards import (
    AnotherUse,
    CannotHelp,
    ChangeTactics,
    DesireAid,
    DesireHarder,
    Difficulty,
    DireNeed,
    Embarrassed,
    Help,
    Insight,
    NobodyHelps,
    Pass,
    PutForward,
    RevealAbility,
    UseAttribute,
    UseDescriptor,
    UseResource,
    UseUnattached,
)
from state_machine.committee.commands.story import Idea
from state_machine.committee.state import ATTRIBUTES, RESOURCES, Explorer, Hand, Tale
from state_machine.committee.steps import WITH_DICE


def groups(tale: Tale, me: Explorer) -> Iterator[Group]:
    step, mine, hazard = tale.step, {"player": me.name}, tale.hazard
    is_asked = hazard is not None and hazard.waiting[:1] == [me.id]
    if step == "difficulty" and me is tale.opposition_of(tale.hero):
        levels = [Button(f"Difficulty {n}", Difficulty.intent, {"level": n}) for n in hazards.open_difficulties(tale)]
        ideas = [Button("Give me an idea", Idea.intent)] if tale.expedition.ideas else []
        yield lead(f"Frame {tale.hero.name}'s hazard", *levels, *ideas)
    elif step == "attribute" and me is tale.hero:
        yield lead("Meet the hazard", Button("Roll", UseAttribute.intent, mine, _attribute(me)))
        aid = Button("Call on it for aid", DesireAid.intent, mine, note="Rerolls the target's highest die")
        harder = Button("It makes this harder", DesireHarder.intent, mine, note="Rerolls the target's lowest die")
        yield Group("My desire", [aid, harder])
    elif step == "group_attributes" and me.id in tale.live_hazard.waiting:
        yield lead("Meet the hazard together", Button("Roll", UseAttribute.intent, mine, _attribute(me)))
    elif step in ("asking", "helper_attribute") and is_asked:
        helping = Button("I will help", Help.intent, mine, _attribute(me))
        yield lead(f"{tale.hero.name} asks for aid", helping, Button("I cannot help", CannotHelp.intent, mine))
    elif step == "asking" and me is tale.hero:
        yield Group("Waiting for aid", [Button("Go on alone", NobodyHelps.intent)])
    elif step in WITH_DICE and me is tale.narrator:
        yield from _with_dice(tale, me, tale.live_hazard.hand(me.id) or Hand(me.id))


def _attribute(me: Explorer, among: Iterable[str] = ATTRIBUTES) -> list[Field]:
    options = [Option(name.title(), name, _dice_of(me, name)) for name in among]
    return [Pick("attribute", "Attribute", options), Switch("descriptor", "With its descriptor")]


def _dice_of(me: Explorer, trait: str) -> str:
    return f"{me.ratings[trait]} {'die' if me.ratings[trait] == 1 else 'dice'}"


def _with_dice(tale: Tale, me: Explorer, hand: Hand) -> Iterator[Group]:
    mine, resources = {"player": me.name}, _resources(me, hand)
    if tale.step == "group_narrating":
        giving_up = Button("Pass", Pass.intent, mine, note="Costs 1 Acclaim" if hand.unused else "")
    else:
        giving_up = Button("Admit defeat", Embarrassed.intent, mine, note="The expedition is stymied")
    if hand.unused:
        yield lead(
            "Tap a die to put it forward",
            Button("Put forward", PutForward.intent, mine, _dice(hand), basis=hand.unused),
        )
    yield Group("Bring in more dice", resources, leads=not hand.unused)
    if acclaim.can_pay(tale, me):
        yield Group("Gamble 1 Acclaim", _gambles(tale, me, hand))
    yield Group("Give up", [giving_up], leads=not hand.unused)


def _dice(hand: Hand) -> list[Field]:
    held = reports.hand_facts(hand)
    ordinary, extras = held["faces"], held["descriptor_faces"]
    values = {face: {"descriptor": True, "descriptor_face": face} for face in extras}
    faces = numbered(ordinary)
    dice = Dice("face", "Your dice", [*faces, *(Option(str(face), values[face], "descriptor") for face in extras)])
    if not (ordinary and extras):
        return [dice]
    along = [Option("Alone", {}), *(Option(f"With descriptor die {face}", value) for face, value in values.items())]
    return [Pick("along", "The die goes", along, {}), dice]


def _resources(me: Explorer, hand: Hand) -> list[Button]:
    mine = {"player": me.name}
    held = [name for name in RESOURCES if me.ratings[name] and name not in hand.resources]
    fields: list[Field] = [
        Pick("resource", "Resource", [Option(name.title(), name, _dice_of(me, name)) for name in held]),
        Switch("descriptor", "With its descriptor"),
    ]
    buttons = [Button("Bring in a resource", UseResource.intent, mine, fields)]
    for name in ATTRIBUTES:
        slots, note = mine | {"attribute": name}, me.descriptors.get(name, "")
        buttons.append(Button(f"{name.title()} descriptor", UseDescriptor.intent, slots, note=note))
    for one in hands.usable_unattached(me, hand):
        label = f"Unattached descriptor {one.number}"
        buttons.append(Button(label, UseUnattached.intent, mine | {"number": one.number}, note=one.text))
    return buttons


def _gambles(tale: Tale, me: Explorer, hand: Hand) -> list[Button]:
    mine = {"player": me.name}
    untried = [name for name in ATTRIBUTES if name not in hand.attributes and gambles.complication_given(tale)]
    spent = [Option(name.title(), {"attribute": name}) for name in ATTRIBUTES if not me.uses_left(name)]
    spent += [
        Option(one.text or f"Unattached {one.number}", {"number": one.number}) for one in me.unattached if not one.uses
    ]
    return [
        Button("Sudden insight", Insight.intent, mine, note="Rerolls your two lowest dice"),
        Button("Ask for aid", DireNeed.intent, mine, note="A companion may take over"),
        Button("Unknown ability", RevealAbility.intent, mine, note="A new descriptor, good for one die"),
        Button("Change tactics", ChangeTactics.intent, mine, _attribute(me, untried)),
        Button("One more use", AnotherUse.intent, mine, [Pick("spent", "A descriptor that is spent", spent)]),
    ]
