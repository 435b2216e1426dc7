"""The buttons that move the tale from step to step, and those for any time: applause, the veto and the log."""

from collections.abc import Iterator

from assistant.games.buttons import Button, Group, Option, Pick, Words, by_name, lead, titled
from assistant.games.committee.views import element_title
from state_machine.commands import Confirm, Decline
from state_machine.committee import ceremonies, log, prompts
from state_machine.committee.commands.hazards import (
    Challenge,
    Cliffhanger,
    Embarrassed,
    EndScene,
    Fullest,
    GoesOn,
    GroupHazard,
    HalfFull,
    Harrowing,
    Lose,
    NoConsequence,
    Prevailed,
    RaiseAttribute,
    RollForIt,
    SkipScene,
    StartSand,
    Tied,
)
from state_machine.committee.commands.story import (
    Applause,
    Arrival,
    Concur,
    Connect,
    Destroy,
    Knows,
    NewElement,
    Reuse,
    Sever,
    Toast,
    Veto,
)
from state_machine.committee.state import ATTRIBUTES, RESOURCES, Explorer, Strikable, Tale

_TOAST = Button("Raise the toast", Toast.intent, note="To learning, travel, and adventure!")
_PREVAILED = Button("And so I prevailed", Prevailed.intent)
_END_SCENE = Button("End my scene", EndScene.intent)
_HARROWING = Button("End on the cliffhanger", Harrowing.intent, note="A tale for another day")
_DEFEAT = Button("Admit defeat", Embarrassed.intent, note="The expedition is stymied")
# By step, for the player whom its prompt names, or for everyone if it names nobody.
_WHEN_ASKED = {
    "scene": lead("Set your scene", Button("Call the hazard", Challenge.intent, note="Little did I know…")),
    "victory": lead("Finish your story", _PREVAILED),
    "had_finished": lead("Had you finished?", Button("Yes", Confirm.intent), Button("No", Decline.intent)),
    "reflection": lead("Give your reflection", _END_SCENE),
    "no_consequence": lead("Close the scene", Button("It was of no consequence", NoConsequence.intent)),
    "defeat": lead("Tell how the hazard won", _DEFEAT),
    "way_out": lead("Tell the way out", Button("The expedition goes on", GoesOn.intent)),
    "group_reflection": lead("Tell the ending", Button("End the scene", EndScene.intent)),
    "twist": lead("Give the twist", _HARROWING),
    "untimed": lead("Roll your own dice", Button("Turn the hourglass", StartSand.intent)),
    "timed": lead("Tell your story", _PREVAILED, _END_SCENE),
    "timed_out": lead("Settle the hazard", _END_SCENE, _PREVAILED),
    "untracked_group": lead("Roll your own dice", _HARROWING, Button("End the scene", EndScene.intent)),
    "closing_toast": lead("The tale is told", _TOAST),
    "epilogues": lead("Tell your epilogue", Button("End my epilogue", EndScene.intent)),
}
_GLASSES = {
    "glasses": (HalfFull.intent, "My glass is closest to half full"),
    "framing": (Fullest.intent, "My glass is fullest"),
}
_STRUCK = {"descriptor": "new descriptor", "narration": "last die", "reuse": "Acclaim for reuse"}


def leading(tale: Tale, me: Explorer) -> Iterator[Group]:
    step, mine = tale.step, {"player": me.name}
    if prompts.prompt(tale).facts.get("player", me.name) != me.name:
        return
    if step == "reflection" and tale.hazard and tale.hazard.may_raise:
        attribute = Pick("attribute", "Attribute", titled(ATTRIBUTES))
        yield lead("You may raise an attribute", Button("Raise an attribute", RaiseAttribute.intent, mine, [attribute]))
    if step in _WHEN_ASKED:
        yield _WHEN_ASKED[step]
    elif step == "introductions":
        yield from _introductions(tale, me)
    elif step == "losses":
        losses = [Button(f"Lose {name.title()}", Lose.intent, mine | {"resource": name}) for name in RESOURCES]
        yield lead("Tell what you lost", *losses)
    elif step in _GLASSES:
        intent, label = _GLASSES[step]
        yield lead("Look at the glasses", Button(label, intent, mine), Button("Roll for it", RollForIt.intent))
        tied = Pick("players", "Whose glasses are tied", by_name(tale.present()), several=True)
        yield Group("A tie", [Button("Roll off", Tied.intent, fields=[tied])])


def _introductions(tale: Tale, me: Explorer) -> Iterator[Group]:
    if not me.introduced:
        yield lead("Introduce yourself", Button("Arrive at the Committee", Arrival.intent, {"player": me.name}))
    words = Words("text", "And of course all the Committee knows…", optional=True)
    for other in sorted(tale.present(), key=lambda one: one.id != tale.introducing):
        if me.id in ceremonies.yet_to_give_to(tale, other):
            giving = Button("Give the descriptor", Knows.intent, {"other": other.name}, [words])
            yield lead(f"A descriptor for {other.name}", giving)
    yield lead("Set out, when all are ready", _TOAST)


def _struck(tale: Tale, item: Strikable) -> str:
    player = tale.player(item.player)
    words = [one.text for one in player.unattached if item.kind == "descriptor" and one.number == item.which]
    return ", ".join(
        [f"Strikes {player.name}'s {_STRUCK.get(item.kind) or str(item.which).title()}", *filter(None, words)]
    )


def veto_to_second(tale: Tale, me: Explorer) -> Iterator[Group]:
    if tale.vetoed:
        concur = Button(
            "I concur", Concur.intent, {"player": me.name}, note=_struck(tale, tale.vetoed), basis=tale.vetoed
        )
        yield Group("A veto is open", [concur], leads=me.id != tale.vetoed.player)


def at_any_time(tale: Tale, me: Explorer) -> Iterator[Group]:
    mine = {"player": me.name}
    if tale.strikable and not tale.vetoed:
        last = tale.strikable[-1]
        yield Group("Veto", [Button("I daresay not!", Veto.intent, mine, note=_struck(tale, last), basis=last)])
    if not tale.turn:
        return
    others = [one.name for one in tale.present() if one is not me]
    yield Group("Applaud", [Button(f"Acclaim for {name}", Applause.intent, {"player": name}) for name in others])
    yield Group("Write in the log", _log(tale, me))
    if tale.step == "scene" or tale.hazard:
        group = Button("Call a group hazard", GroupHazard.intent, note="When two glasses are empty")
        cliffhanger = Button("Call a cliffhanger", Cliffhanger.intent, note="To end the evening")
        yield Group("Scenes", [group, cliffhanger, Button("Skip my scene", SkipScene.intent)])


def _log(tale: Tale, me: Explorer) -> list[Button]:
    mine = {"player": me.name}
    labels = [log.label(one) for one in tale.elements if not one.destroyed]
    options = [Option(element_title(label), label["key"]) for label in labels]
    one, other = Pick("element", "Element", options), Pick("other", "The other element", options)
    buttons = [
        Button("Add an element", NewElement.intent, mine, [Words("text", "A new story element")]),
        Button("Reuse an element", Reuse.intent, mine, [one]),
    ]
    if len(options) > 1:
        buttons.append(Button("Connect two elements", Connect.intent, mine, [one, other]))
    if any(not link.severed for link in tale.connections):
        buttons.append(Button("Sever a connection", Sever.intent, mine, [one, other]))
    return [*buttons, Button("Destroy an element", Destroy.intent, mine, [one], "Costs 1 Acclaim")]
