"""The moves that a table adds for itself."""

import re
from typing import Any

from state_machine.messages import Facts, Refusal, require
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule
from state_machine.roster import LONGEST_NAME, name_key
from state_machine.two_dice.rolls import G, drop
from state_machine.two_dice.state import GameOfMoves, TableMove

MOST_MOVES = 60


def _key(name: str) -> str:
    return name_key(re.sub(r"(?i)^the | move$", "", name))


def check_new_term(game: GameOfMoves[Any], name: str) -> None:
    """A move, an ability and a player must each be known by name alone."""
    require(0 < len(_key(name)) <= len(name) <= LONGEST_NAME, "bad_name", longest=LONGEST_NAME)
    for taken in (*game.terms(), "XP", "advantage", "disadvantage", *(one.name for one in game.members())):
        require(_key(taken) != _key(name), "term_taken", text=name, taken=taken)


def add(game: GameOfMoves[Any], move: TableMove) -> None:
    check_new_term(game, move.name)
    require(len(game.table_moves) < MOST_MOVES, "list_full", most=MOST_MOVES)
    game.table_moves.append(move)


def facts(game: GameOfMoves[Any], move: TableMove) -> Facts:
    owner = "" if move.player is None else game.player(move.player).name
    return {"move": move.name, "ability": move.ability, "owner": owner, "results": dict(move.results)}


def _new(play: Play[G]) -> None:
    game, slots = play.state, play.slots
    owner = game.named(slots["owner"]).id if "owner" in slots else None
    add(game, TableMove(slots["text"], slots.get("ability", ""), owner))
    play.tell("move_added", **facts(game, game.table_moves[-1]))


def _meant(play: Play[G]) -> TableMove:
    """The move that is named, or else the newest."""
    moves = [one for one in play.state.table_moves if play.slots.get("move") in (None, one.name)]
    if not moves:
        raise Refusal("no_table_moves")
    return moves[-1]


def _set_ability(play: Play[G]) -> None:
    move = _meant(play)
    move.ability = play.slots["ability"]
    play.tell("move_ability_set", **facts(play.state, move))


def _word_result(play: Play[G]) -> None:
    move, band = _meant(play), play.slots["band"]
    move.results[band] = play.slots["text"]
    play.tell("result_worded", band=band, text=play.slots["text"], **facts(play.state, move))


def _remove(play: Play[G]) -> None:
    game, move = play.state, _meant(play)
    if game.move and game.move.name == move.name:
        drop(play)
    if game.pending_roll and game.pending_roll.slots.get("move") == move.name:
        game.pending_roll = None
    game.table_moves.remove(move)
    play.tell("move_removed", move=move.name)


def _read(play: Play[G]) -> None:
    game = play.state
    if "move" in play.slots:
        play.tell("table_move", **facts(game, _meant(play)))
    else:
        play.tell("table_moves", moves=[facts(game, one) for one in game.table_moves])


RULES: list[Rule[Any]] = [
    Rule(ANY_STEP, "new_move", _new),
    Rule(ANY_STEP, "set_move_ability", _set_ability),
    Rule(ANY_STEP, "word_result", _word_result),
    Rule(ANY_STEP, "remove_move", _remove),
    Rule(ANY_STEP, "read_moves", _read),
]
