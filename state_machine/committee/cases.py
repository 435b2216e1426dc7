"""How a rule bears on the tale as it stands, for a player who asks about it."""

from state_machine import clock
from state_machine.commands import Explain
from state_machine.committee import hazards, reports
from state_machine.committee.events.advice import (
    CaseAcclaim,
    CaseDescriptors,
    CaseDesire,
    CaseDifficulty,
    CaseLog,
    CaseResources,
    CaseSums,
    CaseTimeOut,
)
from state_machine.committee.events.set_up import OppositionSet
from state_machine.committee.state import ATTRIBUTES, Explorer, Turn

_PAID_FOR = ("acclaim", "gambles", "insight", "tactics", "ability", "help")


def present_case(play: Turn, command: Explain) -> None:
    tale, topic = play.state, command.rule
    player, hazard = tale.named(play.seat) if play.seat else reports.asker(tale), tale.hazard
    if not tale.turn or tale.over or player is None:
        return
    if topic in ("hazard", "group", "cliffhanger", "complication") and hazard:
        play.tell(reports.standing(hazard))
    elif topic == "hourglass" and hazard and tale.clock.running:
        clock.tell_time(play)
        play.tell(CaseTimeOut(rolled_total=hazards.rolled_total(tale), target=hazard.target))
    elif topic == "difficulty":
        play.tell(CaseDifficulty(player=tale.hero.name, levels=hazards.open_difficulties(tale)))
        if hazard:
            play.tell(CaseSums(hazard.target, hazard.target_dice, hazard.total, hazard.faces_played))
    else:
        _own_sheet(play, topic, player)


def _own_sheet(play: Turn, topic: str, player: Explorer) -> None:
    tale, name = play.state, player.name
    if topic in _PAID_FOR:
        play.tell(CaseAcclaim(player=name, acclaim=player.acclaim))
    elif topic == "opposition":
        play.tell(OppositionSet(player=name, opposition=tale.opposition_of(player).name))
    elif topic == "desire":
        play.tell(CaseDesire(player=name, aid_open=player.aid_open))
    elif topic in ("resources", "stymie"):
        play.tell(CaseResources(player=name, gear=player.ratings["gear"], associations=player.ratings["associations"]))
    elif topic == "descriptor":
        play.tell(CaseDescriptors(player=name, usable=[one for one in ATTRIBUTES if player.uses_left(one)]))
    elif topic == "log":
        created = sum(one.creator == player.id for one in tale.elements)
        play.tell(CaseLog(player=name, created=created, needed=tale.location))
