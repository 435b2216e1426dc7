"""How a rule bears on the game as it stands, for a player who asks about it."""

from state_machine.commands import Explain
from state_machine.formulas.rule import BANDS
from state_machine.move_games import throwing
from state_machine.move_games.events import CaseRoll
from state_machine.mysteries import reports as mystery_reports
from state_machine.public_access import keys, moves, phases
from state_machine.public_access.answers import CaseConditions, CaseCorner, CaseKey, CasePhase, CaseXp
from state_machine.public_access.events import Tapes
from state_machine.public_access.state import Latchkey, Turn


def _asker(play: Turn) -> Latchkey | None:
    game, roll = play.state, play.state.last_roll
    if play.seat:
        return game.named(play.seat)
    return game.player(roll.move.player) if roll and roll.move.player is not None else None


def present_case(play: Turn, command: Explain) -> None:
    game, topic, player = play.state, command.rule, _asker(play)
    roll = moves.roll_in_play(game)
    if topic in ("answer", "mysteries"):
        mystery_reports.nearest_question(play)
    elif topic == "phases" and game.step in phases.IN_ORDER:
        play.tell(CasePhase(phases.phase(game)))
    elif topic == "tapes":
        play.tell(Tapes(game.tapes_found, game.tapes_watched))
    elif roll and topic in ("rolls", "advantage", roll.move.name):
        play.tell(throwing.roll_event(CaseRoll, game, roll))
    elif player:
        _own_sheet(play, topic, player)


def _own_sheet(play: Turn, topic: str, player: Latchkey) -> None:
    settings, roll = play.state.settings, keys.roll_to_lift(play.state, player)
    if topic == "keys" and roll and roll.band != BANDS[-1]:
        play.tell(CaseKey(player.name, roll.band))
    elif topic == "conditions":
        play.tell(CaseConditions(player.name, list(player.conditions), settings.condition_slots))
    elif topic == "xp":
        play.tell(CaseXp(player.name, player.xp, settings.xp_per_advancement))
    elif topic == "corner":
        play.tell(CaseCorner(player.name, sum(not item.marked for item in player.corner)))
