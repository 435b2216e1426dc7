"""The roll that answers a Question, and what any roll does to the mysteries."""

from typing import Any

from state_machine.formulas.rule import BANDS
from state_machine.messages import Prompt, require
from state_machine.move_games import rolls, secrets, throwing
from state_machine.move_games.commands import CancelMove
from state_machine.move_games.reasons import NoEdgeOnAnswers
from state_machine.mysteries import clues, mysteries, questions
from state_machine.mysteries.commands import AnswerDetail, AnswerQuestion
from state_machine.mysteries.events import AnswerResult, ClueTakenBack, OpportunityOpens
from state_machine.mysteries.reasons import AlreadyAnswered, MoreThanFound, NoMystery, TooFewClues
from state_machine.mysteries.state import ANSWER, GameOfMysteries, M, MysteryMove, MysteryRoll
from state_machine.play import Play


def call_answer(play: Play[M], command: AnswerQuestion) -> None:
    require(play.state.active_numbers(), NoMystery())
    if play.state.move and not play.state.move.is_personal:
        play.state.move = None
    rolls.set_aside(play)
    play.state.move = play.state.move_type(ANSWER, is_answer=True)
    fill_in_answer(play, command)


def fill_in_answer(play: Play[M], command: AnswerDetail) -> None:
    game, move = play.state, play.state.called
    require((command.advantage, command.disadvantage) == (None, None), NoEdgeOnAnswers())
    given = {"mystery": command.mystery, "question": command.question, "clues": command.clues}
    if command.number is not None:
        given[missing_detail(game)] = command.number
    if given["mystery"] is not None or (not move.mystery and len(game.active_numbers()) == 1):
        move.mystery = mysteries.meant(game, given["mystery"])
    move.clues = move.clues if given["clues"] is None else given["clues"]
    move.question = move.question if given["question"] is None else given["question"]
    rolls.check_extra_dice(game, move, command.boost, command.modifier)
    rolls.set_modifier(move, command.modifier)
    if not move.mystery:
        return
    if given["question"] is None and not move.question:
        if len(game.mysteries[move.mystery - 1].questions) > 1:
            return
        move.question = 1
    _check_answer(game, move)


def _check_answer(game: GameOfMysteries[Any], move: MysteryMove) -> None:
    question, found = (
        mysteries.question_of(game, move.mystery, move.question),
        len(game.clues_of(move.mystery)),
    )
    require(not question.answered, AlreadyAnswered(move.question))
    needed = question.clues_needed
    require(found >= needed, TooFewClues(question.complexity, needed, found))
    require((move.clues or 0) <= found, MoreThanFound(found))


def missing_detail(game: GameOfMysteries[Any]) -> str:
    move = game.called
    if move.is_personal:
        return rolls.missing_detail(game)
    wanted = {"mystery": move.mystery, "question": move.question, "clues": move.clues is not None}
    return next((name for name, known in wanted.items() if not known), "")


def is_answer(game: GameOfMysteries[Any]) -> bool:
    return not game.called.is_personal


def is_personal(game: GameOfMysteries[Any]) -> bool:
    return game.called.is_personal


def ready_to_roll(game: GameOfMysteries[Any]) -> bool:
    return not missing_detail(game)


def ask_for_detail(game: GameOfMysteries[Any]) -> Prompt:
    if is_personal(game):
        return rolls.ask_for_detail(game)
    facts = {"mysteries": mysteries.active_labels(game)}
    return Prompt(f"ask_{missing_detail(game)}", facts, (AnswerDetail.intent, CancelMove.intent))


def roll_called(play: Play[M]) -> MysteryRoll:
    game, move, bonus = play.state, play.state.called, 0
    if not move.is_personal:
        _check_answer(game, move)
        question = mysteries.question_of(game, move.mystery, move.question)
        bonus = (move.clues or 0) - question.complexity
        if question.attempt:
            # Those were the words of an answer that proved wrong.
            question.theory = ""
    game.clue_is_fresh, game.preparing = False, 0
    rolls.roll_called(play, bonus)
    return game.rolls()[-1]


def apply_band(play: Play[M], roll: MysteryRoll, before: str | None) -> None:
    """Tell the result of an answer or a table's move, and bring the game in line with it, if it is new or has moved."""
    if not roll.move.is_personal:
        _settle_question(play, roll, before)
        return
    rolls.tell_result(play, roll, before)
    if (own := play.state.table_move(roll.move.name)) and own.finds_clue:
        find_or_take_back(play, roll, before)


def _is_a_new_hit(roll: MysteryRoll, before: str | None) -> bool:
    return not roll.is_miss and (before is None or roll.rule.is_miss(before))


def _settle_question(play: Play[M], roll: MysteryRoll, before: str | None) -> None:
    game = play.state
    questions.note_attempt(game, roll)
    if roll.band == before:
        return
    play.tell(throwing.roll_event(AnswerResult, game, roll))
    question = mysteries.question_of(game, roll.move.mystery, roll.move.question)
    question.answered, question.big_man = not roll.is_miss, roll.band == BANDS[-1]
    if question.opportunity and _is_a_new_hit(roll, before):
        play.tell(OpportunityOpens(question.opportunity))


def find_or_take_back(play: Play[M], roll: MysteryRoll, before: str | None) -> None:
    """For a move that finds a Clue on any hit."""
    game = play.state
    if _is_a_new_hit(roll, before):
        roll.clue = clues.find_by_move(play, roll.move.player or 0, roll.clue_text)
        secrets.offer_clues(play, game.active_numbers())
    elif roll.is_miss and roll.clue:
        roll.clue_text = clues.remove(game, roll.clue)
        play.tell(ClueTakenBack())
