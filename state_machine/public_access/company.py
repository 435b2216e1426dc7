"""Who is at the table: the Keeper, and players who come and go."""

from state_machine import evenings, roster, settings
from state_machine.messages import require
from state_machine.public_access import latchkeys, moves, phases, reports
from state_machine.public_access.state import ALLOWED, Turn


def add_players(play: Turn) -> None:
    require("thekeeper" not in map(roster.name_key, play.slots["names"]), "keeper_comes_later")
    before = [player.id for player in play.state.present()]
    roster.seat_all(play, play.slots["names"], latchkeys.deal)
    phases.join_focus_queue(play.state, before)


def come_back(play: Turn) -> None:
    before = [player.id for player in play.state.present()]
    roster.come_back(play)
    phases.join_focus_queue(play.state, before)


def name_keeper(play: Turn) -> None:
    """A Keeper who was counted among the players at set-up gives the Latchkey back."""
    game, name = play.state, play.slots["text"]
    seated = len(game.players)
    if game.step == "keeper":
        game.players = [one for one in game.players if roster.name_key(one.name) != roster.name_key(name)]
        roster.check_enough_players(play)
    roster.check_new_name(game, name)
    game.keeper = name
    play.tell("keeper_named", text=name, was_seated=len(game.players) < seated)


def change_setting(play: Turn) -> None:
    settings.change(ALLOWED, play, play.slots["setting"], play.slots["value"])


def begin_evening(play: Turn) -> None:
    evenings.begin_evening(play)
    moves.settle_rolls(play.state)
    reports.recap(play)
