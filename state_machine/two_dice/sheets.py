"""Conditions, and reading a sheet."""

from dataclasses import asdict
from typing import Any

from state_machine import roster
from state_machine.messages import Facts, Refusal, require
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule
from state_machine.two_dice.rolls import G
from state_machine.two_dice.state import C, Character, GameOfMoves

MOST_XP_AT_ONCE = 30


def _held(player: Character, text: str) -> list[str]:
    return [one for one in player.conditions if roster.name_key(one) == roster.name_key(text)]


def take_condition(play: Play[G], slots: int) -> bool:
    """False if all the player's slots are full."""
    player, text = play.state.named_present(play.slots["player"]), play.slots["text"]
    require(not _held(player, text), "condition_held", player=player.name, text=text)
    if len(player.conditions) >= slots:
        return False
    player.conditions.append(text)
    play.tell("condition_taken", player=player.name, text=text, count=len(player.conditions))
    return True


def _clear_condition(play: Play[G]) -> None:
    player = play.state.named(play.slots["player"])
    if "number" in play.slots:
        meant = player.conditions[play.slots["number"] - 1 :][:1] if play.slots["number"] else []
    else:
        meant = _held(player, play.slots["text"]) if "text" in play.slots else player.conditions
    require(len(meant) == 1, "which_condition", player=player.name, conditions=list(player.conditions))
    text = meant[0]
    player.conditions.remove(text)
    play.tell("condition_cleared", player=player.name, text=text)


def name_character(play: Play[G]) -> None:
    player = play.state.named(play.slots["player"])
    roster.check_new_name(play.state, play.slots["text"], owner=player)
    player.character = play.slots["text"]
    play.tell("noted", text=player.character)


def facts(player: Character) -> Facts:
    return asdict(player) | {"player": player.name}


def subject(game: GameOfMoves[C], slots: Facts) -> C:
    """The player who is asked about: the one named, or else the last to roll."""
    if "player" in slots:
        return game.named(slots["player"])
    move = game.latest_move
    if move is None or move.player is None:
        raise Refusal("whose")
    return game.player(move.player)


def _read_sheet(play: Play[G]) -> None:
    play.tell("sheet", **facts(subject(play.state, play.slots)))


def _read_conditions(play: Play[G]) -> None:
    play.tell("conditions", **facts(subject(play.state, play.slots)))


def _read_score(play: Play[G]) -> None:
    play.tell("score", players=[facts(player) for player in play.state.members()])


def _read_keeper(play: Play[G]) -> None:
    play.tell("keeper_is", text=play.state.keeper)


RULES: list[Rule[Any]] = [
    Rule(ANY_STEP, "clear_condition", _clear_condition),
    Rule(ANY_STEP, "read_sheet", _read_sheet),
    Rule(ANY_STEP, "read_conditions", _read_conditions),
    Rule(ANY_STEP, "read_keeper", _read_keeper),
    Rule(ANY_STEP, "score", _read_score),
]
