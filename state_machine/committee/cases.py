"""How a rule bears on the tale as it stands, for a player who asks about it."""

from state_machine import clock
from state_machine.committee import hazards, reports
from state_machine.committee.state import ATTRIBUTES, Explorer, Turn

_PAID_FOR = ("acclaim", "gambles", "insight", "tactics", "ability", "help")


def present_case(play: Turn) -> None:
    tale, topic = play.state, play.slots["rule"]
    player, hazard = tale.named(play.seat) if play.seat else reports.asker(tale), tale.hazard
    if not tale.turn or tale.over or player is None:
        return
    if topic in ("hazard", "group", "cliffhanger", "complication") and hazard:
        play.tell("standing", target=hazard.target, total=hazard.total, short=max(0, hazard.target - hazard.total))
    elif topic == "hourglass" and hazard and tale.clock.running:
        clock.tell_time(play)
        play.tell("case_time_out", rolled_total=hazards.rolled_total(tale), target=hazard.target)
    elif topic == "difficulty":
        play.tell("case_difficulty", player=tale.hero.name, levels=hazards.open_difficulties(tale))
    else:
        _own_sheet(play, topic, player)


def _own_sheet(play: Turn, topic: str, player: Explorer) -> None:
    tale, name = play.state, player.name
    if topic in _PAID_FOR:
        play.tell("case_acclaim", player=name, acclaim=player.acclaim)
    elif topic == "opposition":
        play.tell("opposition_set", player=name, opposition=tale.opposition_of(player).name)
    elif topic == "desire":
        play.tell("case_desire", player=name, aid_open=player.aid_open)
    elif topic in ("resources", "stymie"):
        play.tell(
            "case_resources", player=name, gear=player.ratings["gear"], associations=player.ratings["associations"]
        )
    elif topic == "descriptor":
        play.tell("case_descriptors", player=name, usable=[one for one in ATTRIBUTES if player.uses_left(one)])
    elif topic == "log":
        created = sum(one.creator == player.id for one in tale.elements)
        play.tell("case_log", player=name, created=created, needed=tale.location)
