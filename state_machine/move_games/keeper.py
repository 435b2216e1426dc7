"""Naming the Keeper, and mending a mix-up between the Keeper and a player."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from state_machine import roster
from state_machine.messages import require
from state_machine.move_games.events import KeeperIs, KeeperNamed, KeeperRemoved
from state_machine.move_games.reasons import KeeperHasASheet
from state_machine.move_games.rolls import G
from state_machine.move_games.state import Character, GameOfMoves
from state_machine.play import Play

Deal = Callable[[Any, int, str], Character]


def _has_not_played(game: GameOfMoves[Any], player: Character, deal: Deal) -> bool:
    as_dealt = replace(deal(game, player.id, player.name), character=player.character, sounds_like=player.sounds_like)
    return player == as_dealt and all(roll.move.player != player.id for roll in game.rolls())


def name(play: Play[G], text: str, deal: Deal) -> None:
    """A Keeper who was seated by mistake gives the seat back. One whose sheet is in use must leave it first."""
    game = play.state
    seated = next((one for one in game.members() if roster.name_key(one.name) == roster.name_key(text)), None)
    if seated:
        require(game.is_setting_up or _has_not_played(game, seated, deal), KeeperHasASheet(seated.name))
        seated.attendance = "left"
        game.focus = [one for one in game.focus if one != seated.id]
        if game.step != "names":
            roster.check_enough_players(play)
    roster.check_new_name(game, text)
    game.keeper, game.keeper_is_new = text, True
    play.tell(KeeperNamed(text, was_seated=seated is not None))


def remove(play: Play[G]) -> None:
    play.tell(KeeperRemoved(play.state.keeper))
    play.state.keeper, play.state.keeper_is_new = "", False


def step_down_to_play(play: Play[G], names: list[str]) -> bool:
    """True if one of these newcomers has only just been made the Keeper, and now is not."""
    is_mistake = play.state.keeper_is_new and roster.name_key(play.state.keeper) in map(roster.name_key, names)
    if is_mistake:
        remove(play)
    return is_mistake


def read(play: Play[G]) -> None:
    play.tell(KeeperIs(play.state.keeper))
