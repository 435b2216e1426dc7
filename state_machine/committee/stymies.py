"""A stymie: the glasses, the losses and the way out."""

from state_machine.committee.commands.hazards import HalfFull, Lose, RollForIt, Tied
from state_machine.committee.events.hazards import ResolverChosen, ResourceLost, RollOff, Stymied
from state_machine.committee.reasons.hazards import (
    LossesOwed,
    NoLossOwed,
    NoRollingForIt,
    ResourceGone,
)
from state_machine.committee.state import RESOURCES, Explorer, Stymie, Tale, Turn
from state_machine.messages import Refusal, require
from state_machine.reasons import TwoPlayersNeeded

# The answers to a question about glasses.
Choice = HalfFull | Tied | RollForIt


def begin(play: Turn) -> None:
    play.state.stymie = Stymie()
    play.tell(Stymied())


def chosen_by_glasses(play: Turn, command: Choice) -> Explorer:
    """The player named, or the winner of a roll-off among the tied, or among everyone."""
    tale = play.state
    if isinstance(command, HalfFull):
        return tale.named_present(command.player)
    if isinstance(command, Tied):
        tied = [tale.named_present(name) for name in command.players]
        rivals = [player for player in tale.present() if player in tied]
        require(len(rivals) > 1, TwoPlayersNeeded())
    else:
        require(tale.settings.roll_for_it, NoRollingForIt())
        rivals = tale.present()
    while len(rivals) > 1:
        rolls = list(zip(rivals, play.draw(len(rivals), 6), strict=True))
        best = max(face for _, face in rolls)
        rivals = [rival for rival, face in rolls if face == best]
        play.tell(RollOff(rolls=[{"name": one.name, "face": face} for one, face in rolls], tied=len(rivals) > 1))
    return rivals[0]


def choose_resolver(play: Turn, command: Choice) -> None:
    tale, resolver = play.state, chosen_by_glasses(play, command)
    everyone = tale.from_left_of(resolver.id)
    losers = [player for player in everyone if any(player.ratings[name] for name in RESOURCES)]
    tale.stymie = Stymie(resolver.id, [player.id for player in losers])
    play.tell(ResolverChosen(player=resolver.name, spared=[p.name for p in everyone if p not in losers]))


def losers(tale: Tale) -> list[int]:
    # A rating may have been corrected to nothing since the list was drawn up.
    owed = tale.stymie.losers if tale.stymie else []
    return [one for one in owed if any(tale.player(one).ratings[name] for name in RESOURCES)]


def lose(play: Turn, command: Lose) -> None:
    tale, resource = play.state, command.resource
    following = tale.player(losers(tale)[0])
    player = tale.named(command.player) if command.player else following
    require(player.id in losers(tale), NoLossOwed(player=player.name, expected=following.name))
    require(player.ratings[resource], ResourceGone(player=player.name, resource=resource))
    player.ratings[resource] -= 1
    assert tale.stymie is not None
    tale.stymie.losers.remove(player.id)
    play.tell(ResourceLost(player=player.name, resource=resource, left=player.ratings[resource]))


def losses_still_owed(play: Turn) -> None:
    raise Refusal(LossesOwed(players=play.state.names(losers(play.state))))


def all_have_lost(tale: Tale) -> bool:
    return not losers(tale)


def in_group_hazard(tale: Tale) -> bool:
    return tale.hazard is not None and tale.hazard.group is not None


def in_cliffhanger(tale: Tale) -> bool:
    return tale.hazard is not None and tale.hazard.group == "cliffhanger"
