"""Turning to the companions for aid."""

from state_machine import clock
from state_machine.committee import acclaim, hands
from state_machine.committee.commands.hazards import DireNeed, Help
from state_machine.committee.events.hazards import GamblePaid, HelperTookOver, NobodyHelped
from state_machine.committee.reasons.hazards import NobodyToAsk, NotAsked, OneHelper
from state_machine.committee.state import Explorer, Tale, Turn
from state_machine.messages import require


def possible_helpers(tale: Tale) -> list[Explorer]:
    left_out = (tale.hero, tale.opposition_of(tale.hero))
    return [player for player in tale.from_left_of(tale.turn) if player not in left_out]


def has_helper(tale: Tale) -> bool:
    return tale.live_hazard.narrator != tale.turn


def ask(play: Turn, command: DireNeed) -> None:
    tale = play.state
    require(not has_helper(tale), OneHelper(helper=tale.narrator.name))
    player, _ = hands.narrate(play, command)
    helpers = possible_helpers(tale)
    require(helpers, NobodyToAsk())
    acclaim.pay_one(tale, player)
    tale.live_hazard.waiting = [helper.id for helper in helpers]
    play.tell(GamblePaid(player=player.name, acclaim=player.acclaim))


def _answering(play: Turn) -> Explorer:
    tale, waiting = play.state, play.state.live_hazard.waiting
    player = tale.named(play.actor) if play.actor else tale.player(waiting[0])
    require(player.id in waiting, NotAsked(player=player.name, asked=tale.player(waiting[0]).name))
    clock.carry_on(play)
    return player


def decline(play: Turn) -> None:
    play.state.live_hazard.waiting.remove(_answering(play).id)


def offer(play: Turn) -> None:
    """A yes that has yet to name its attribute."""
    play.state.live_hazard.waiting = [_answering(play).id]


def take_over(play: Turn, command: Help) -> None:
    helper, hazard = _answering(play), play.state.live_hazard
    hazard.waiting, hazard.narrator = [], helper.id
    play.tell(HelperTookOver(player=helper.name, hero=play.state.hero.name))
    hands.roll_attribute(play, command, helper)


def all_declined(tale: Tale) -> bool:
    return not tale.live_hazard.waiting


def go_on_alone(play: Turn) -> None:
    play.state.live_hazard.waiting = []
    play.tell(NobodyHelped(player=play.state.hero.name))
