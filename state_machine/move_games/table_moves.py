"""The moves that a table adds for itself."""

from typing import Any, TypeVar

from state_machine.formulas.rule import BANDS, DiceRule
from state_machine.messages import ListFull, require
from state_machine.move_games.commands import NewMove, ReadMoves, RemoveMove, RenameMove, SetMoveAbility, WordResult
from state_machine.move_games.events import (
    DiceExplained,
    MoveAbilitySet,
    MoveAdded,
    MoveRemoved,
    MoveRenamed,
    ResultWorded,
    TableMoveRead,
    TableMoves,
)
from state_machine.move_games.reasons import FacesFirst, NoSuchResult, NoTableMoves, TermTaken, WhichMove
from state_machine.move_games.rolls import G, drop_all
from state_machine.move_games.state import ANY_HIT, GameOfMoves, TableMove
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule
from state_machine.reasons import BadName
from state_machine.roster import LONGEST_NAME, term_key

MOST_MOVES = 60
M = TypeVar("M", bound=TableMoveRead)


def check_new_term(game: GameOfMoves[Any], name: str, replacing: str = "") -> None:
    """A move, an ability and a player must each be known by name alone."""
    require(term_key(name) and len(name) <= LONGEST_NAME, BadName(LONGEST_NAME))
    for taken in (*game.terms(), "XP", "advantage", "disadvantage", *(one.name for one in game.members())):
        require(taken == replacing or term_key(taken) != term_key(name), TermTaken(name, taken))


def add(game: GameOfMoves[Any], move: TableMove) -> None:
    check_new_term(game, move.name)
    require(len(game.table_moves) < MOST_MOVES, ListFull(MOST_MOVES))
    game.table_moves.append(move)


def _event(kind: type[M], game: GameOfMoves[Any], move: TableMove) -> M:
    owner = "" if move.player is None else game.player(move.player).name
    bands = bands_to_word(game.rule_of(move))
    results = {band: move.results[band] for band in bands if band in move.results}
    return kind(move.name, move.ability, owner, results, bands, move.finds_clue)


def _new(play: Play[G], command: NewMove) -> None:
    game = play.state
    add(game, TableMove(command.text, command.ability, game.named(command.owner).id if command.owner else None))
    play.tell(_event(MoveAdded, game, game.table_moves[-1]))


def _meant(game: GameOfMoves[Any], name: str) -> TableMove:
    """The move that is named, or else the newest."""
    moves = [one for one in game.table_moves if name in ("", one.name)]
    require(moves, NoTableMoves())
    return moves[-1]


def _set_ability(play: Play[G], command: SetMoveAbility) -> None:
    move = _meant(play.state, command.move)
    move.ability = command.ability
    play.tell(_event(MoveAbilitySet, play.state, move))


def _word_result(play: Play[G], command: WordResult) -> None:
    move = _meant(play.state, command.move)
    band = _band_meant(play.state.rule_of(move), move, command.band)
    move.results[band] = command.text
    play.tell(ResultWorded(move.name, dict(move.results), band, command.text))


def bands_to_word(rule: DiceRule) -> list[str]:
    return [BANDS[0], ANY_HIT, *BANDS[1:]] if rule.has_usual_bands else rule.names


def _band_meant(rule: DiceRule, move: TableMove, band: str) -> str:
    named = [one for one in bands_to_word(rule) if one.casefold() == band.casefold()]
    require(named, NoSuchResult(move.name, rule.names))
    return named[0]


def _rename(play: Play[G], command: RenameMove) -> None:
    game, move = play.state, _meant(play.state, command.move)
    check_new_term(game, command.text, replacing=move.name)
    require(not game.pending_roll, FacesFirst())
    for called in (*game.moves(), *(roll.move for roll in game.rolls())):
        if called.name == move.name:
            called.name = command.text
    play.tell(MoveRenamed(move.name, command.text))
    move.name = command.text


def _remove(play: Play[G], command: RemoveMove) -> None:
    game, move = play.state, _meant(play.state, command.move)
    require(command.move or command.last, WhichMove())
    game.table_moves.remove(move)
    play.tell(MoveRemoved(move.name))
    drop_all(play, move.name)


def _read(play: Play[G], command: ReadMoves) -> None:
    game = play.state
    if command.move:
        play.tell(_event(TableMoveRead, game, move := _meant(game, command.move)))
        if move.roll_rule:
            play.tell(DiceExplained(move.roll_rule))
    else:
        play.tell(TableMoves([_event(TableMoveRead, game, one) for one in game.table_moves]))


RULES: list[Rule[Any]] = [
    Rule(ANY_STEP, NewMove, _new),
    Rule(ANY_STEP, SetMoveAbility, _set_ability),
    Rule(ANY_STEP, WordResult, _word_result),
    Rule(ANY_STEP, RenameMove, _rename),
    Rule(ANY_STEP, RemoveMove, _remove),
    Rule(ANY_STEP, ReadMoves, _read),
]
