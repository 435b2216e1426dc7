"""Planning the expedition and making a character: as whole forms, or a question at a time as it is asked aloud."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from assistant.games.buttons import (
    Button,
    Field,
    Group,
    Number,
    Option,
    Pick,
    Words,
    by_name,
    identities,
    lead,
    numbered,
)
from state_machine.commands import Confirm, Decline, MoveSeat, Next
from state_machine.committee import characters, interview
from state_machine.committee.commands.set_up import (
    AddIdea,
    AddStop,
    Describe,
    FinishSetUp,
    Revisit,
    SetEra,
    SetLength,
    SetNemesis,
    SetOpposition,
    SetScenes,
    SetSecret,
    SetSite,
    SplitDice,
)
from state_machine.committee.state import ATTRIBUTES, TRAITS, Explorer, Tale
from state_machine.committee.steps import BEFORE_TOAST
from state_machine.messages import Command, Draft, Facts, Refusal

_ERAS = [Option("Victorian", "Victorian"), Option("The 1930s", "1930s")]
_LENGTHS = [Option("One evening", "one"), Option("Several evenings", "several")]
_PLACES = {"site": "The site", "secret": "Its secret", "nemesis": "The nemesis"}
_SETS: dict[str, type[Command]] = {"site": SetSite, "secret": SetSecret, "nemesis": SetNemesis}
_PARTS = {
    "character": "Character's name",
    "concept": "Who they are",
    "background": "Background",
    "desire": "Desire",
    **{trait: f"{trait.title()} descriptor" for trait in TRAITS},
}


def leading(tale: Tale, me: Explorer) -> Iterator[Group]:
    if tale.step == "offer_set_up":
        note = "You can plan the expedition and make your character below, until the toast"
        onward = Button("On to the introductions", Decline.intent, note=note)
        yield lead(
            "Everyone has a ready-made character", onward, Button("Ask us, a question at a time", Confirm.intent)
        )
    elif tale.step == "interview" and tale.interview.players[:1] in ([], [me.id]):
        is_checking = interview.asks_if_right(tale)
        onward = Button("That is right" if is_checking else "Next question", Next.intent)
        answers = [onward, _answer(tale, me)] if is_checking else [_answer(tale, me), onward]
        yield lead("The set-up", *answers, Button("Finish the set-up", FinishSetUp.intent))


def _answer(tale: Tale, me: Explorer) -> Button:
    topic, mine = tale.interview.topic, {"player": me.name}
    if topic == "dice":
        return Button("Split the dice", SplitDice.intent, mine, _dice(me), build=lambda slots: [_split(slots)])
    if topic in _PARTS:
        return Button("Answer", Describe.intent, mine | {"topic": topic}, [Words("text", _PARTS[topic])])
    if interview.asks_if_right(tale):
        return _my_seat(tale, me) if topic == "seats" else _my_opposition(tale, me)
    fewest, most = interview.SCENES_EACH[tale.expedition.evenings]
    questions: dict[str, tuple[str, Field]] = {
        "era": (SetEra.intent, Pick("era", "Era", _ERAS)),
        "length": (SetLength.intent, Pick("evenings", "Length", _LENGTHS)),
        "route": (AddStop.intent, Words("text", "The next stop")),
        "scenes": (SetScenes.intent, Pick("number", "Scenes each", numbered(range(fewest, most + 1)))),
        "ideas": (AddIdea.intent, Words("text", "A hazard that you might meet")),
        **{place: (_SETS[place].intent, Words("text", label)) for place, label in _PLACES.items()},
    }
    intent, asked = questions[topic]
    return Button("Answer", intent, fields=[asked])


def forms(tale: Tale, me: Explorer) -> Iterator[Group]:
    # These lead through the spoken questions, and would lose the place of any that are being asked.
    is_open = tale.step in BEFORE_TOAST and tale.step != "interview" and not tale.turn
    if is_open:
        idea = Button("Add a hazard", AddIdea.intent, fields=[Words("text", "A hazard that you might meet")])
        yield Group("Plan the expedition", [_plan(tale), _route(tale), idea])
        yield Group("My seat", [_my_seat(tale, me), _my_opposition(tale, me)])
    written = _as_written(me)
    fields = [Words(part, label, written[part], optional=True) for part, label in _PARTS.items()]
    buttons = [Button("Save my character", Describe.intent, fields=fields, build=partial(_described, me))]
    if is_open:
        again = Draft(Revisit.intent, {"topic": "dice", "player": me.name})
        note = "Eleven in all, with one attribute above the rest"
        buttons.append(
            Button("Save my dice", Revisit.intent, again.slots, _dice(me), note, lambda slots: [again, _split(slots)])
        )
    yield Group("Change my character" if tale.turn else "Make my character", buttons)


def _as_written(me: Explorer) -> dict[str, str]:
    return {part: me.descriptors.get(part, "") if part in TRAITS else getattr(me, part) for part in _PARTS}


def _described(me: Explorer, slots: Facts) -> list[Draft]:
    return [
        Draft(Describe.intent, {"player": me.name, "topic": part, "text": slots[part]})
        for part, old in _as_written(me).items()
        if slots.get(part, old) != old
    ]


def _dice(me: Explorer) -> list[Field]:
    most = characters.ATTRIBUTE_DICE - len(ATTRIBUTES) + 1
    return [Number(name, f"{name.title()} dice", 1, most, me.ratings[name]) for name in ATTRIBUTES]


def _split(slots: Facts) -> Draft:
    if problem := characters.problem_with({name: slots[name] for name in ATTRIBUTES}):
        raise Refusal(problem)
    return Draft(SplitDice.intent, {"player": slots["player"], "faces": [slots[name] for name in ATTRIBUTES]})


def _plan(tale: Tale) -> Button:
    plan = tale.expedition
    names = {"site": plan.site} | {one.key: one.name for one in tale.elements}
    fields: list[Field] = [
        *(Words(place, label, names.get(place, ""), optional=True) for place, label in _PLACES.items()),
        Pick("era", "Era", _ERAS, plan.era),
        Pick("evenings", "Length", _LENGTHS, plan.evenings),
        Pick("number", "Scenes each, at a location", numbered(range(1, 5)), plan.scenes),
    ]

    def changes(slots: Facts) -> list[Draft]:
        worded = [place for place in _PLACES if slots.get(place) not in (None, names.get(place))]
        picked = [
            (SetEra.intent, "era", plan.era),
            (SetLength.intent, "evenings", plan.evenings),
            (SetScenes.intent, "number", plan.scenes),
        ]
        return [
            *(Draft(_SETS[place].intent, {"text": slots[place]}) for place in worded),
            *(Draft(intent, {slot: slots[slot]}) for intent, slot, old in picked if slots[slot] != old),
        ]

    return Button("Save the expedition", SetEra.intent, fields=fields, build=changes)


def _route(tale: Tale) -> Button:
    fewest, most = interview.ROUTE_LENGTH[tale.expedition.evenings]
    route, blanks = [*tale.expedition.route, *[""] * most][:most], count(1)
    # A field goes by its stop's words, since others may remove or move a stop while one is being reworded.
    stops = {text + "'" * turn if text else f"new_{next(blanks)}": text for text, turn in identities(route)}
    fields = [
        Words(slot, f"Stop {n} on the route", stop, n > fewest, n > fewest)
        for n, (slot, stop) in enumerate(stops.items(), 1)
    ]

    def commands(slots: Facts) -> list[Draft]:
        added = [Draft(AddStop.intent, {"text": stop}) for stop in slots.values()]
        return [Draft(Revisit.intent, {"topic": "route"}), *added, *[Draft(Next.intent)] * (len(added) < most)]

    return Button("Save the route", Revisit.intent, fields=fields, build=commands, identity="the route")


def _others(tale: Tale, me: Explorer) -> list[Option]:
    return by_name(one for one in tale.present() if one is not me)


def _my_seat(tale: Tale, me: Explorer) -> Button:
    neighbour = Pick("other", "I sit to the left of", _others(tale, me))
    return Button("Change my seat", MoveSeat.intent, {"player": me.name}, [neighbour])


def _my_opposition(tale: Tale, me: Explorer) -> Button:
    opponent = Pick("player", "My Opposition", _others(tale, me), tale.opposition_of(me).name)
    return Button("Change my Opposition", SetOpposition.intent, {"other": me.name}, [opponent])
