"""How a rule bears on the game as it stands, for a player who asks about it."""

from state_machine.public_access import keys, moves, mysteries, phases
from state_machine.public_access.state import Latchkey, Turn
from state_machine.two_dice import rolls, sheets
from state_machine.two_dice.state import BANDS


def _asker(play: Turn) -> Latchkey | None:
    game, roll = play.state, play.state.last_roll
    if play.seat:
        return game.named(play.seat)
    return game.player(roll.move.player) if roll and roll.move.player is not None else None


def present_case(play: Turn) -> None:
    game, topic, player = play.state, play.slots["rule"], _asker(play)
    roll = moves.roll_in_play(game)
    if topic in ("answer", "mysteries"):
        _nearest_question(play)
    elif topic == "phases" and game.step in phases.IN_ORDER:
        play.tell("case_phase", phase=phases.phase(game))
    elif topic == "tapes":
        play.tell("tapes", found=game.tapes_found, watched=game.tapes_watched)
    elif roll and topic in ("rolls", "advantage", roll.move.name):
        play.tell("case_roll", **rolls.roll_facts(game, roll))
    elif player:
        _own_sheet(play, topic, player)


def _nearest_question(play: Turn) -> None:
    game = play.state
    questions = [one for number in game.active_numbers() for one in mysteries.facts(game, number)["questions"]]
    if unanswered := [one for one in questions if not one["answered"]]:
        nearest = min(unanswered, key=lambda one: one["needed"] - one["found"])
        play.tell("case_question", several=len(game.active_numbers()) > 1, **nearest)


def _own_sheet(play: Turn, topic: str, player: Latchkey) -> None:
    settings, roll = play.state.settings, keys.roll_to_lift(play.state, player)
    if topic == "keys" and roll and roll.band != BANDS[-1]:
        play.tell("case_key", player=player.name, band=roll.band)
    elif topic == "conditions":
        play.tell("case_conditions", slots=settings.condition_slots, **sheets.facts(player))
    elif topic == "xp":
        play.tell("case_xp", needed=settings.xp_per_advancement, **sheets.facts(player))
    elif topic == "corner":
        play.tell("case_corner", player=player.name, unmarked=sum(not item.marked for item in player.corner))
