"""Who is at the table: the Keeper, and players who come and go."""

from state_machine import evenings, roster, settings
from state_machine.commands import AddPlayers, Join, SetSetting
from state_machine.messages import require
from state_machine.move_games import keeper
from state_machine.move_games.commands import NameKeeper
from state_machine.public_access import latchkeys, moves, phases, reports
from state_machine.public_access.reasons import KeeperComesLater
from state_machine.public_access.state import ALLOWED, Campaign, Turn


def add_players(play: Turn, command: AddPlayers | Join) -> None:
    game = play.state
    require("thekeeper" not in map(roster.name_key, command.names), KeeperComesLater())
    before = [player.id for player in game.present()]
    if keeper.step_down_to_play(play, command.names) and (game.step, game.day) == ("day_mystery", 1):
        game.step = "keeper"
    roster.seat_all(play, command.names, latchkeys.deal)
    phases.join_focus_queue(game, before)


def come_back(play: Turn) -> None:
    before = [player.id for player in play.state.present()]
    roster.come_back(play)
    phases.join_focus_queue(play.state, before)


def name_keeper(play: Turn, command: NameKeeper) -> None:
    keeper.name(play, command.text, latchkeys.deal)


def has_keeper(game: Campaign) -> bool:
    return bool(game.keeper)


def change_setting(play: Turn, command: SetSetting) -> None:
    settings.change(ALLOWED, play, command.setting, command.value)


def begin_evening(play: Turn) -> None:
    evenings.begin_evening(play)
    moves.settle_rolls(play.state)
    play.state.preparing = 0
    reports.recap(play)
