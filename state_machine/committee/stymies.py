"""A stymie: the glasses, the losses and the way out."""

from state_machine.committee.state import RESOURCES, Explorer, Stymie, Tale, Turn
from state_machine.messages import require


def begin(play: Turn) -> None:
    play.state.stymie = Stymie()
    play.tell("stymied")


def chosen_by_glasses(play: Turn) -> Explorer:
    """The player named, or the winner of a roll-off among the tied, or among everyone."""
    tale = play.state
    if "player" in play.slots:
        return tale.named_present(play.slots["player"])
    if "players" in play.slots:
        tied = [tale.named_present(name) for name in play.slots["players"]]
        rivals = [player for player in tale.present() if player in tied]
        require(len(rivals) > 1, "two_players_needed")
    else:
        require(tale.settings.roll_for_it, "no_rolling_for_it")
        rivals = tale.present()
    while len(rivals) > 1:
        rolls = list(zip(rivals, play.draw(len(rivals), 6), strict=True))
        best = max(face for _, face in rolls)
        rivals = [rival for rival, face in rolls if face == best]
        play.tell("roll_off", rolls=[{"name": one.name, "face": face} for one, face in rolls], tied=len(rivals) > 1)
    return rivals[0]


def choose_resolver(play: Turn) -> None:
    tale, resolver = play.state, chosen_by_glasses(play)
    everyone = tale.from_left_of(resolver.id)
    losers = [player for player in everyone if any(player.ratings[name] for name in RESOURCES)]
    tale.stymie = Stymie(resolver.id, [player.id for player in losers])
    play.tell("resolver_chosen", player=resolver.name, spared=[p.name for p in everyone if p not in losers])


def losers(tale: Tale) -> list[int]:
    # A rating may have been corrected to nothing since the list was drawn up.
    owed = tale.stymie.losers if tale.stymie else []
    return [one for one in owed if any(tale.player(one).ratings[name] for name in RESOURCES)]


def lose(play: Turn) -> None:
    tale, resource = play.state, play.slots["resource"]
    following = tale.player(losers(tale)[0])
    player = tale.named(play.slots["player"]) if "player" in play.slots else following
    require(player.id in losers(tale), "no_loss_owed", player=player.name, expected=following.name)
    require(player.ratings[resource], "resource_gone", player=player.name, resource=resource)
    player.ratings[resource] -= 1
    assert tale.stymie is not None
    tale.stymie.losers.remove(player.id)
    play.tell("resource_lost", player=player.name, resource=resource, left=player.ratings[resource])


def losses_still_owed(play: Turn) -> None:
    require(False, "losses_owed", players=play.state.names(losers(play.state)))


def all_have_lost(tale: Tale) -> bool:
    return not losers(tale)


def in_group_hazard(tale: Tale) -> bool:
    return tale.hazard is not None and tale.hazard.group is not None


def in_cliffhanger(tale: Tale) -> bool:
    return tale.hazard is not None and tale.hazard.group == "cliffhanger"
