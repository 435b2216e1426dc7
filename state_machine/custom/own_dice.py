"""What a game needs if its dice are the table's own: a difficulty to give, the odds, and an explanation."""

from dataclasses import replace
from typing import Any

from state_machine.formulas.formula import ABILITY, DIFFICULTY
from state_machine.formulas.odds import chances
from state_machine.messages import Event, Refusal, Whose
from state_machine.move_games import rolls, sheets, throwing
from state_machine.move_games.commands import GiveDifficulty, RollOdds
from state_machine.move_games.events import CaseRoll, DiceExplained
from state_machine.move_games.reasons import WhichAbility, WhichDifficulty
from state_machine.move_games.rolls import G
from state_machine.move_games.state import NO_ABILITY, GameOfMoves, Move
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule

_ASKING = {"player": Whose(), ABILITY: WhichAbility(), DIFFICULTY: WhichDifficulty()}


class RollOddsRead(Event, frozen=True):
    player: str
    move: str
    ability: str
    edge: int
    modifier: int
    boosts: dict[str, int]
    difficulty: int | None
    # Of each result that can come up.
    percents: dict[str, float]


class AdvantageExplained(DiceExplained, frozen=True): ...


def _move_meant(play: Play[G], command: RollOdds) -> Move:
    game = play.state
    own = [one for one in (*game.moves()[::-1], *(roll.move for roll in game.rolls()[::-1])) if one.is_personal]
    name = command.player or play.seat
    latest = next((one for one in own if not name or one.player in (None, game.named(name).id)), None)
    if latest and not command.move and (not command.ability or (latest in game.moves() and not latest.ability)):
        move = replace(latest)
    else:
        table_move = game.table_move(command.move)
        move = Move(command.move or command.ability, table_move.player if table_move else None)
        move.ability = table_move.ability if table_move else ""
    if name or move.player is None:
        move.player = sheets.subject(play, name).id
    if not game.player(move.player).abilities:
        move.ability = NO_ABILITY
    rolls.set_details(game, move, command)
    return move


def tell_odds(play: Play[G], command: RollOdds) -> None:
    game, move = play.state, _move_meant(play, command)
    if lacking := rolls.lacks(game, move):
        raise Refusal(_ASKING[lacking])
    roll, name = throwing.unrolled(game, move), game.player(move.player or 0).name
    percents = {band: 100 * chance for band, chance in chances(throwing.dice_for(game, roll)).items() if chance}
    facts = game.title_of(move), move.ability, roll.move.edge, move.modifier, roll.boosts, move.difficulty
    play.tell(RollOddsRead(name, *facts, percents))


def present_case(play: Play[G], subject: str) -> None:
    game = play.state
    if not game.roll_rule.is_usual and (kind := {"rolls": DiceExplained, "advantage": AdvantageExplained}.get(subject)):
        play.tell(kind(game.roll_rule))
    if subject == "rolls" and game.last_roll:
        play.tell(throwing.roll_event(CaseRoll, game, game.last_roll))


def _takes_a_difficulty(game: GameOfMoves[Any]) -> bool:
    return game.rule_for(game.called).uses(DIFFICULTY)


RULES: list[Rule[Any]] = [Rule(ANY_STEP, RollOdds, tell_odds)]
MOVES: list[Rule[Any]] = [Rule("called", GiveDifficulty, rolls.add_detail, when=_takes_a_difficulty)]
