"""Tables of rules, for a game with mysteries to splice into its own."""

from collections.abc import Callable
from typing import Any

from state_machine.move_games import rolls
from state_machine.move_games.commands import MoveDetail
from state_machine.mysteries import clues, moves, mysteries, preparation, questions
from state_machine.mysteries.commands import (
    AddClue,
    AnswerDetail,
    AnswerQuestion,
    FileClue,
    MoveClue,
    NewMystery,
    NewQuestion,
    PrepareMystery,
    PrepareQuestion,
    PresentMystery,
    ReadAnswer,
    ReadClue,
    ReadClues,
    ReadComplexity,
    ReadMysteries,
    ReadOpportunity,
    RemoveClue,
    RemoveMystery,
    RemoveQuestion,
    RenameMystery,
    ReopenMystery,
    ResolveMystery,
    SetComplexity,
    TakeOpportunity,
    WordAnswer,
    WordClue,
    WordOpportunity,
    WordQuestion,
    WordRewards,
)
from state_machine.mysteries.state import M
from state_machine.procedure import ANY_STEP, AUTO, Rule

ANY_TIME: list[Rule[Any]] = [
    Rule(ANY_STEP, NewMystery, mysteries.begin),
    Rule(ANY_STEP, PrepareMystery, mysteries.prepare),
    Rule(ANY_STEP, PresentMystery, mysteries.present_waiting),
    Rule(ANY_STEP, RenameMystery, mysteries.rename),
    Rule(ANY_STEP, ResolveMystery, mysteries.resolve),
    Rule(ANY_STEP, ReopenMystery, mysteries.reopen),
    Rule(ANY_STEP, RemoveMystery, mysteries.remove),
    Rule(ANY_STEP, NewQuestion, questions.add),
    Rule(ANY_STEP, PrepareQuestion, preparation.prepare_question),
    Rule(ANY_STEP, SetComplexity, questions.set_complexity),
    Rule(ANY_STEP, WordQuestion, questions.word),
    Rule(ANY_STEP, WordAnswer, questions.word_answer),
    Rule(ANY_STEP, RemoveQuestion, questions.remove),
    Rule(ANY_STEP, WordOpportunity, questions.word_opportunity),
    Rule(ANY_STEP, WordRewards, mysteries.word_rewards),
    Rule(ANY_STEP, TakeOpportunity, questions.take_opportunity),
    Rule(ANY_STEP, AddClue, preparation.give_clue),
    Rule(ANY_STEP, WordClue, preparation.give_clue),
    Rule(ANY_STEP, RemoveClue, clues.strike),
    Rule(ANY_STEP, MoveClue, clues.move),
    Rule(ANY_STEP, FileClue, clues.file_loose, when=clues.any_to_file),
    Rule(ANY_STEP, AUTO, clues.file_in_only_mystery, when=clues.one_place_to_file),
    Rule(ANY_STEP, ReadMysteries, preparation.read_mystery),
    Rule(ANY_STEP, ReadComplexity, questions.read_complexity),
    Rule(ANY_STEP, ReadOpportunity, questions.read_opportunity),
    Rule(ANY_STEP, ReadAnswer, questions.read_answer),
    Rule(ANY_STEP, ReadClues, preparation.read_mystery),
    Rule(ANY_STEP, ReadClue, clues.read_one),
]


def calling(move_steps: tuple[str, ...], in_play: Callable[[M], bool]) -> list[Rule[M]]:
    """For the machine of moves: calling an answer, and the details that it or any other move lacks."""
    return [
        Rule(move_steps, AnswerQuestion, moves.call_answer, to="called", when=in_play),
        Rule("called", MoveDetail, rolls.add_detail, when=moves.is_personal),
        Rule("called", AnswerDetail, moves.fill_in_answer, when=moves.is_answer),
    ]
