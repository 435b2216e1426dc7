"""The veto: one player objects, another concurs."""

from state_machine.committee import acclaim
from state_machine.committee.events.parts import Vetoed
from state_machine.committee.events.story import Struck, VetoLapsed, VetoOpened
from state_machine.committee.reasons.story import NothingToVeto, OwnVeto
from state_machine.committee.state import Explorer, Strikable, Tale, Turn
from state_machine.messages import require

TIMER = "veto"


def describe(tale: Tale, item: Strikable) -> Vetoed:
    pieces = tale.hazard.pieces if tale.hazard and item.kind == "narration" else []
    faces = [die.face for piece in pieces if piece.id == item.which for die in piece.dice]
    return {"kind": item.kind, "player": tale.player(item.player).name, "which": item.which, "faces": faces}


def object_to_latest(play: Turn) -> None:
    tale = play.state
    require(tale.strikable, NothingToVeto())
    item = tale.strikable[-1]
    # Said again by a voice that is not known, it is still the first objector's, who must not count twice.
    earlier = tale.objector if tale.vetoed == item else None
    tale.vetoed = Strikable(item.kind, item.player, item.which)
    tale.objector = tale.named(play.actor).id if play.actor else earlier
    tale.clock.timers[TIMER] = float(tale.settings.veto_seconds)
    play.tell(VetoOpened(by=play.actor, **describe(tale, item)))


def out_of_reach(tale: Tale) -> bool:
    return tale.vetoed not in tale.strikable or TIMER not in tale.clock.timers


def lapse(play: Turn) -> None:
    _close(play.state)
    play.tell(VetoLapsed())


def strike(play: Turn) -> None:
    tale, item = play.state, play.state.vetoed
    assert item is not None
    require(not play.actor or tale.named(play.actor).id != tale.objector, OwnVeto(player=play.actor))
    struck = describe(tale, item)
    tale.strikable.remove(item)
    _close(tale)
    _STRIKES[item.kind](tale, tale.player(item.player), item.which)
    dice_moved = tale.hazard if item.kind in ("narration", "resource") else None
    total, short = (dice_moved.total, dice_moved.short) if dice_moved else (None, None)
    play.tell(Struck(total=total, short=short, by=play.actor, **struck))


def _close(tale: Tale) -> None:
    tale.vetoed = tale.objector = None
    tale.clock.timers.pop(TIMER, None)


def _strike_descriptor(tale: Tale, player: Explorer, number: int | str) -> None:
    player.unattached = [one for one in player.unattached if one.number != number]


def _strike_narration(tale: Tale, player: Explorer, piece_id: int | str) -> None:
    hazard = tale.live_hazard
    piece = next(piece for piece in hazard.pieces if piece.id == piece_id)
    hand = hazard.hand(player.id)
    assert hand is not None
    hazard.pieces.remove(piece)
    hand.unused += piece.dice
    tale.clock.timers.pop("complication", None)
    if hazard.group and not hand.out:
        hazard.narrator = player.id


def _strike_resource(tale: Tale, player: Explorer, resource: int | str) -> None:
    hazard = tale.live_hazard
    hand = hazard.hand(player.id)
    assert hand is not None
    hand.resources.remove(str(resource))
    hand.unused = [die for die in hand.unused if die.source != resource]
    # Its dice may have gone forward while the veto waited for a second.
    for piece in [piece for piece in hazard.pieces if piece.player == player.id]:
        piece.dice = [die for die in piece.dice if die.source != resource]
        if not piece.dice:
            hazard.pieces.remove(piece)
            tale.strikable = [one for one in tale.strikable if one != Strikable("narration", player.id, piece.id)]


def _strike_reuse(tale: Tale, player: Explorer, stage: int | str) -> None:
    if stage == "paid":
        acclaim.gain(tale, player, -1)
    else:
        tale.reuse_rewards.remove(player.id)


_STRIKES = {
    "descriptor": _strike_descriptor,
    "narration": _strike_narration,
    "resource": _strike_resource,
    "reuse": _strike_reuse,
}
