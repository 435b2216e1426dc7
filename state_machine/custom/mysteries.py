"""How mysteries fit into a game that may well have none."""

from state_machine.custom.state import Story, Turn
from state_machine.move_games import secrets
from state_machine.move_games.state import Secret
from state_machine.mysteries import machine, moves, mysteries, preparation, reports
from state_machine.mysteries.commands import Odds
from state_machine.procedure import ANY_STEP, Rule


def roll(play: Turn) -> None:
    game, made = play.state, moves.roll_called(play)
    moves.apply_band(play, made, None)
    # Where no move is for finding Clues, the Keeper may give one for any.
    if made.move.is_personal and not (made.is_miss or game.moves_find_clues):
        secrets.offer_clues(play, game.active_numbers())


def _put_in_place(play: Turn, secret: Secret) -> bool:
    """With no mysteries, a prepared Clue is told as any secret is."""
    return play.state.has_mysteries and preparation.put_in_place(play, secret)


def a_question_is_ready(game: Story) -> bool:
    return bool(mysteries.ready_questions(game))


RULES: list[Rule[Story]] = [
    *machine.ANY_TIME,
    *secrets.rules(preparation.mystery_of, _put_in_place),
    # A bare "what are the odds" is about the dice until a Question is ready.
    Rule(ANY_STEP, Odds, reports.odds, when=a_question_is_ready),
    Rule(ANY_STEP, Odds, reports.odds, listened_for=False),
]
