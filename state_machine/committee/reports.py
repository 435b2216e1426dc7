"""Answers to the table's questions. None of them changes the state."""

from dataclasses import asdict

from state_machine import clock
from state_machine.commands import HowIs, MyDice, ReadSheet, ReadStat
from state_machine.committee import groups, log, route, scenes
from state_machine.committee.commands.questions import ReadExpedition, ReadPart, WhereExactly
from state_machine.committee.events.answers import (
    CliffhangerStands,
    DescriptorRead,
    ExpeditionRead,
    Faring,
    HandRead,
    HouseRulesRead,
    IdeasRead,
    NoDice,
    NoTarget,
    NotRolled,
    NotSetOut,
    Opposes,
    Oppositions,
    OutOfTime,
    RecapRead,
    ScoreRead,
    Sheet,
    SheetAttributes,
    SheetBackground,
    SheetCharacter,
    SheetDescriptors,
    SheetDesire,
    SheetOpposition,
    ShortRead,
    Standing,
    StopRead,
    TotalRead,
    WhereaboutsRead,
)
from state_machine.committee.events.hazards import CliffhangerStops, Stymied
from state_machine.committee.events.parts import Held, Talent, Trait
from state_machine.committee.events.set_up import PlanSet, ScenesSet, StatSet
from state_machine.committee.events.story import NoIdeas
from state_machine.committee.state import ATTRIBUTES, RESOURCES, TRAITS, Explorer, Hand, Hazard, Tale, Turn, Unattached
from state_machine.committee.steps import IN_STYMIE, SAND_RUNNING, UNDECIDED
from state_machine.messages import DoesNotFit, Refusal, Whose, require

_OUT_OF_TIME = ("no_consequence", "defeat")
_FIRST = {"target": Standing, "total": TotalRead, "short": ShortRead}
_PARTS: dict[str, type[Sheet]] = {
    "descriptors": SheetDescriptors,
    "attributes": SheetAttributes,
    "desire": SheetDesire,
    "opposition": SheetOpposition,
    "character": SheetCharacter,
    "background": SheetBackground,
}


def asker(tale: Tale) -> Explorer | None:
    """Who "I" most likely is."""
    if tale.interview.players:
        return tale.player(tale.interview.players[0])
    if tale.step == "group_attributes":
        return tale.player(tale.live_hazard.waiting[0])
    return tale.narrator if tale.turn else None


def subject(tale: Tale, name: str) -> Explorer:
    player = tale.named(name) if name else asker(tale)
    if player is None:
        raise Refusal(Whose())
    return player


def standing(hazard: Hazard, kind: type[Standing] = Standing) -> Standing:
    return kind(hazard.target, hazard.total, hazard.short)


def where_exactly(play: Turn, command: WhereExactly) -> None:
    if command.part is None:
        where(play)
    elif hazard := play.state.hazard:
        play.tell(standing(hazard, _FIRST[command.part]))
    else:
        play.tell(NoTarget())


def where(play: Turn) -> None:
    tale = play.state
    if not tale.turn or tale.over:
        return
    hero = tale.hero.name if tale.step in ("difficulty", *SAND_RUNNING, "victory") else None
    play.tell(
        WhereaboutsRead(
            round=tale.round,
            rounds=scenes.scenes_here(tale),
            hero=hero,
            locations=tale.expedition.site_number,
            **scenes.whereabouts(tale),
        )
    )
    if tale.step in IN_STYMIE:
        play.tell(Stymied())
    elif tale.step in _OUT_OF_TIME:
        play.tell(OutOfTime())
    elif hazard := tale.hazard:
        play.tell(standing(hazard))
        if hazard.group == "cliffhanger":
            play.tell(CliffhangerStops(stop=groups.stopping_point(hazard)))
    if tale.step == "narrating":
        dice(play, MyDice())
    if tale.clock.running:
        clock.tell_time(play)


def hand_facts(hand: Hand) -> Held:
    return {
        "faces": sorted((die.face for die in hand.unused if not die.descriptor), reverse=True),
        "descriptor_faces": sorted((die.face for die in hand.unused if die.descriptor), reverse=True),
    }


def dice(play: Turn, command: MyDice) -> None:
    hazard = play.state.hazard
    if hazard is None:
        play.tell(NoDice())
        if play.state.present():
            part_of_sheet(play, ReadPart(part="attributes", player=command.player))
        return
    player = subject(play.state, command.player)
    hand = hazard.hand(player.id)
    if hand is None or not hand.attributes:
        play.tell(NotRolled(player.name))
        return
    play.tell(HandRead(player.name, **hand_facts(hand)))


def traits(player: Explorer) -> list[Trait]:
    return [
        Trait(
            name=name,
            dice=player.ratings[name],
            descriptor=player.descriptors.get(name, ""),
            uses=player.uses_left(name) if name in ATTRIBUTES else None,
        )
        for name in TRAITS
    ]


def talent(one: Unattached) -> Talent:
    return Talent(number=one.number, text=one.text, uses=one.uses, giver=one.giver)


def sheet_of(tale: Tale, player: Explorer, kind: type[Sheet] = Sheet) -> Sheet:
    return kind(
        player=player.name,
        character=player.character,
        concept=player.concept,
        background=player.background,
        desire=player.desire,
        acclaim=player.acclaim,
        aid_open=player.aid_open,
        opposition=tale.opposition_of(player).name,
        hourglass=player.hourglass,
        traits=traits(player),
        unattached=[talent(one) for one in player.unattached if one.uses],
    )


def sheet(play: Turn, command: ReadSheet) -> None:
    play.tell(sheet_of(play.state, subject(play.state, command.player)))


def part_of_sheet(play: Turn, command: ReadPart) -> None:
    tale, player = play.state, subject(play.state, command.player)
    if command.trait:
        require(command.part == "descriptors", DoesNotFit())
        play.tell(DescriptorRead(player.name, traits(player)[TRAITS.index(command.trait)]))
    elif command.part == "opposed":
        play.tell(Opposes(player.name, [one.name for one in tale.present() if tale.opposition_of(one) is player]))
    else:
        play.tell(sheet_of(tale, player, _PARTS[command.part]))


def oppositions(play: Turn) -> None:
    play.tell(Oppositions([(one.name, play.state.opposition_of(one).name) for one in play.state.present()]))


def how_is(play: Turn, command: HowIs) -> None:
    tale, player = play.state, subject(play.state, command.player)
    hazard = tale.hazard if tale.step in UNDECIDED else None
    hand = hazard.hand(player.id) if hazard else None
    gear, associations = (player.ratings[name] for name in RESOURCES)
    is_out = hand is not None and hand.out
    play.tell(Faring(player.name, player.acclaim, gear, associations, player.attendance != "present", is_out))
    if hazard and not is_out and (hand or hazard.group or player is tale.hero):
        play.tell(standing(hazard))
        if hand:
            play.tell(HandRead(player.name, **hand_facts(hand)))


def stat_of(player: Explorer, name: str) -> int:
    require(name in ("acclaim", *TRAITS), DoesNotFit())
    return player.acclaim if name == "acclaim" else player.ratings[name]


def stat(play: Turn, command: ReadStat) -> None:
    player = subject(play.state, command.player)
    play.tell(StatSet(player.name, command.stat, stat_of(player, command.stat)))


def score(play: Turn) -> None:
    ranked = sorted(play.state.members(), key=lambda player: -player.acclaim)
    play.tell(ScoreRead(scores=[{"name": player.name, "acclaim": player.acclaim} for player in ranked]))


def expedition(play: Turn, command: ReadExpedition) -> None:
    tale, plan = play.state, play.state.expedition
    if command.stop is not None:
        number = route.number_of(tale, command.stop)
        play.tell(StopRead(number, plan.place(number), is_next=False, at_site=False))
    elif command.part == "next_stop":
        number = tale.location + 1 if tale.turn else 1
        text = plan.place(min(number, plan.site_number))
        play.tell(StopRead(number, text, is_next=number <= plan.site_number, at_site=number >= plan.site_number))
    elif command.part in ("site", "era"):
        play.tell(PlanSet(command.part, plan.site if command.part == "site" else plan.era))
    elif command.part == "scenes":
        play.tell(ScenesSet(plan.scenes))
    elif command.part == "ideas":
        play.tell(IdeasRead(list(plan.ideas)) if plan.ideas else NoIdeas())
    else:
        nemesis = [element.name for element in tale.elements if element.key == "nemesis"]
        play.tell(ExpeditionRead(secret=log.find(tale, "secret").name, nemesis=nemesis, **asdict(plan)))


def recap(play: Turn) -> None:
    tale = play.state
    if not tale.turn:
        play.tell(NotSetOut())
        return
    named = [log.label(one) for one in tale.elements if one.key.isdigit() and not one.destroyed]
    nemesis = [one.name for one in tale.elements if one.key == "nemesis" and not one.destroyed]
    play.tell(
        RecapRead(
            elements=named[-3:],
            site=tale.expedition.site,
            nemesis=nemesis,
            lately=tale.lately,
            notes=list(tale.notes),
            locations=tale.expedition.site_number,
            **scenes.whereabouts(tale),
        )
    )
    score(play)
    if (hazard := tale.hazard) and hazard.first_die_owed:
        play.tell(CliffhangerStands(target=hazard.target, total=hazard.total))


def house_rules(play: Turn) -> None:
    play.tell(HouseRulesRead(**asdict(play.state.settings)))
