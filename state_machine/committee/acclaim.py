"""Earning and paying Acclaim."""

from state_machine.committee.commands.story import Applause
from state_machine.committee.events.story import Applauded
from state_machine.committee.reasons.hazards import NoAcclaim
from state_machine.committee.state import Explorer, Hazard, Tale, Turn
from state_machine.messages import require, require_range

MOST_ACCLAIM = 999


def gain(tale: Tale, player: Explorer, points: int) -> int:
    """Add or take away, stopping at the floor. Gives the change that was made."""
    before = player.acclaim
    player.acclaim = max(tale.settings.lowest_acclaim, before + points)
    return player.acclaim - before


def can_pay(tale: Tale, player: Explorer) -> bool:
    return player.acclaim > tale.settings.lowest_acclaim


def pay_one(tale: Tale, player: Explorer) -> None:
    require(can_pay(tale, player), NoAcclaim(player=player.name))
    player.acclaim -= 1


def dice_counted(hazard: Hazard, player_id: int | None = None) -> int:
    """Dice put forward, by one player or by all; descriptor dice earn nothing."""
    pieces = [piece for piece in hazard.pieces if player_id in (None, piece.player)]
    return sum(not die.descriptor for piece in pieces for die in piece.dice)


def for_dice(tale: Tale, count: int) -> int:
    table = [0, *tale.settings.acclaim_for_dice]
    return table[count] if count < len(table) else table[-1] + count - len(table) + 1


def applaud(play: Turn, command: Applause) -> None:
    player = play.state.named(command.player)
    gain(play.state, player, require_range(command.number, 1, MOST_ACCLAIM))
    play.tell(Applauded(player=player.name, acclaim=player.acclaim))
