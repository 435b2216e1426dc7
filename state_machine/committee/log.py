"""The expedition log: story elements, their connections, and the reward for reusing them."""

from state_machine.committee import acclaim
from state_machine.committee.commands.questions import ReadElement
from state_machine.committee.commands.story import Connect, Destroy, NewElement, RenameElement, Reuse, Sever
from state_machine.committee.events.answers import LogRead
from state_machine.committee.events.parts import Entry, Label
from state_machine.committee.events.story import (
    ElementCreated,
    ElementNamed,
    ElementReused,
    ElementWasDestroyed,
    NoReward,
    RewardDue,
    RewardPaid,
)
from state_machine.committee.reasons.story import (
    AlreadyConnected,
    ElementDestroyed,
    NoSuchElement,
    NotConnected,
    OnlyAtSite,
    TwoElementsNeeded,
)
from state_machine.committee.state import Connection, Element, Explorer, Strikable, Tale, Turn
from state_machine.events import NotesRead
from state_machine.messages import Refusal, require

_GROUP_STEPS = ("framing", "untracked_group")


def find(tale: Tale, key: int | str) -> Element:
    for element in tale.elements:
        if element.key == str(key):
            return element
    raise Refusal(NoSuchElement(element=label(Element(str(key), ""))))


def label(element: Element) -> Label:
    return {"key": int(element.key) if element.key.isdigit() else element.key, "name": element.name}


def _standing(tale: Tale, key: int | str) -> Element:
    element = find(tale, key)
    require(not element.destroyed, ElementDestroyed(element=label(element)))
    return element


def create(play: Turn, command: NewElement) -> None:
    tale = play.state
    named = command.player
    player = tale.named_present(named) if named else tale.narrator
    number = sum(element.key.isdigit() for element in tale.elements) + 1
    tale.elements.append(Element(str(number), command.text, player.id, [tale.location]))
    play.tell(ElementCreated(player=player.name, element=label(tale.elements[-1])))


def rename(play: Turn, command: RenameElement) -> None:
    element = find(play.state, command.element)
    element.name = command.text
    play.tell(ElementNamed(element=label(element)))


def _pair(play: Turn, command: Connect) -> tuple[list[Element], Connection | None]:
    ends = [_standing(play.state, command.element), _standing(play.state, command.other)]
    require(ends[0] is not ends[1], TwoElementsNeeded())
    keys = sorted(end.key for end in ends)
    return ends, next((one for one in play.state.connections if one.ends == keys and not one.severed), None)


def connect(play: Turn, command: Connect) -> None:
    ends, existing = _pair(play, command)
    require(existing is None, AlreadyConnected())
    play.state.connections.append(Connection(sorted(end.key for end in ends)))
    _reuse(play, command, "connected", ends)


def sever(play: Turn, command: Sever) -> None:
    ends, existing = _pair(play, command)
    if existing is None:
        raise Refusal(NotConnected())
    existing.severed = True
    _reuse(play, command, "severed", ends)


def reuse(play: Turn, command: Reuse) -> None:
    _reuse(play, command, "reused", [_standing(play.state, command.element)])


def _reuse(play: Turn, command: Reuse, how: str, elements: list[Element]) -> None:
    tale = play.state
    player = tale.named_present(command.player)
    for element in elements:
        if tale.location not in element.locations:
            element.locations.append(tale.location)
    play.tell(ElementReused(player=player.name, how=how, elements=[label(one) for one in elements]))
    created = sum(element.creator == player.id for element in tale.elements)
    if reason := _why_no_reward(tale, player, elements, created):
        play.tell(NoReward(player=player.name, why=reason, created=created, needed=tale.location))
    else:
        tale.reuse_rewards.append(player.id)
        tale.strikable.append(Strikable("reuse", player.id, "pending"))
        play.tell(RewardDue(player=player.name))


def _why_no_reward(tale: Tale, player: Explorer, elements: list[Element], created: int) -> str | None:
    if all(element.creator == player.id for element in elements):
        return "own"
    if not _may_earn(tale, player):
        return "role"
    if created < tale.location:
        return "too_few"
    return "once" if player.id in tale.reuse_rewards else None


def _may_earn(tale: Tale, player: Explorer) -> bool:
    hazard = tale.hazard
    if tale.step in _GROUP_STEPS or (hazard and hazard.group):
        told_ending = hazard and hazard.pieces and hazard.pieces[-1].player == player.id
        return tale.step == "group_reflection" and bool(told_ending)
    return player is tale.opposition_of(tale.hero) or (tale.step == "reflection" and player is tale.hero)


def destroy(play: Turn, command: Destroy) -> None:
    tale, element = play.state, _standing(play.state, command.element)
    player = tale.named_present(command.player)
    at_site = tale.location == tale.expedition.site_number
    require(element.creator is not None or at_site, OnlyAtSite(element=label(element)))
    acclaim.pay_one(tale, player)
    creator = None if element.creator is None else tale.player(element.creator)
    if creator:
        acclaim.gain(tale, creator, 1)
    element.destroyed = True
    paid_to = creator.name if creator else None
    play.tell(ElementWasDestroyed(player=player.name, element=label(element), paid_to=paid_to))


def close_scene(play: Turn) -> None:
    tale = play.state
    tale.strikable = [Strikable("reuse", one, "paid") for one in tale.reuse_rewards]
    if tale.vetoed and tale.vetoed.kind == "reuse" and tale.vetoed.player in tale.reuse_rewards:
        tale.vetoed.which = "paid"
    for one in tale.reuse_rewards:
        player = tale.player(one)
        acclaim.gain(tale, player, 1)
        play.tell(RewardPaid(player=player.name, acclaim=player.acclaim))
    tale.reuse_rewards = []


def describe(tale: Tale, element: Element) -> Entry:
    def linked(severed: bool) -> list[Label]:
        links = [one for one in tale.connections if element.key in one.ends and one.severed == severed]
        return [label(find(tale, key)) for link in links for key in link.ends if key != element.key]

    return {
        **label(element),
        "creator": None if element.creator is None else tale.player(element.creator).name,
        "places": [{"location": one, "place": tale.expedition.place(one)} for one in element.locations],
        "destroyed": element.destroyed,
        "connected": linked(severed=False),
        "severed": linked(severed=True),
    }


def read(play: Turn) -> None:
    play.tell(LogRead(elements=[describe(play.state, element) for element in play.state.elements]))


def read_element(play: Turn, command: ReadElement) -> None:
    element = find(play.state, command.element)
    play.tell(LogRead(elements=[describe(play.state, element)]))
    name = element.name.casefold().removeprefix("the ")
    if notes := [one for one in enumerate(play.state.notes, 1) if name and name in one[1].casefold()]:
        play.tell(NotesRead(notes=notes))
