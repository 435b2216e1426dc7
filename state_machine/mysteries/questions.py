"""A mystery's Questions, with their answers and Opportunities."""

from typing import Any

from state_machine.messages import require, require_range
from state_machine.mysteries import mysteries
from state_machine.mysteries.answers import AnswerRead, Complexities, Opportunities
from state_machine.mysteries.commands import (
    NewQuestion,
    ReadAnswer,
    ReadComplexity,
    ReadOpportunity,
    RemoveQuestion,
    SetComplexity,
    TakeOpportunity,
    WordAnswer,
    WordOpportunity,
    WordQuestion,
)
from state_machine.mysteries.events import (
    AnswerWorded,
    OpportunityTaken,
    OpportunityWorded,
    QuestionAdded,
    QuestionRemoved,
    QuestionWorded,
)
from state_machine.mysteries.mysteries import question_facts, question_of
from state_machine.mysteries.reasons import (
    NoMystery,
    NoOpportunity,
    NoSuchQuestion,
    WhatComplexity,
    WhichMystery,
    WhichOpportunity,
    WhichQuestion,
)
from state_machine.mysteries.state import Attempt, GameOfMysteries, M, MysteryMove, MysteryRoll, Question
from state_machine.play import Play

MOST_COMPLEXITY = 20
# A mystery's number, and its Question's.
Place = tuple[int, int]


def meant(game: GameOfMysteries[Any], mystery: int | None, number: int | None) -> Place:
    """With no number, the mystery's newest."""
    mystery = mysteries.to_change(game, mystery)
    place = mystery, len(game.mysteries[mystery - 1].questions) if number is None else number
    question_of(game, *place)
    return place


def _fitting(game: GameOfMysteries[Any], mystery: int | None, number: int | None) -> list[Place]:
    """The one that is named, or else all those of the mystery or of every active one."""
    if number is not None:
        return [meant(game, mysteries.meant(game, mystery, active=False), number)]
    named = mysteries.named_or_active(game, mystery)
    places = [(one["mystery"], one["number"]) for each in named for one in each["questions"]]
    require(named, NoMystery())
    require(places, NoSuchQuestion(named[0]["number"], 0))
    return places


def _only(game: GameOfMysteries[Any], places: list[Place]) -> Place:
    numbers = sorted({mystery for mystery, _ in places})
    require(len(numbers) == 1, WhichMystery([mysteries.label(game, one) for one in numbers]))
    require(len(places) == 1, WhichQuestion(numbers[0], len(game.mysteries[numbers[0] - 1].questions)))
    return places[0]


def _tell_complexity(play: Play[M], mystery: int, number: int) -> None:
    question, found = question_of(play.state, mystery, number), len(play.state.clues_of(mystery))
    play.tell(QuestionAdded(mystery, number, question.text, question.complexity, question.clues_needed, found))


def add(play: Play[M], command: NewQuestion) -> None:
    mystery = mysteries.to_change(play.state, command.mystery, active=True)
    require(command.complexity is not None, WhatComplexity())
    questions = play.state.mysteries[mystery - 1].questions
    questions.append(Question(command.text, require_range(command.complexity or 0, 1, MOST_COMPLEXITY)))
    _tell_complexity(play, mystery, len(questions))


def set_complexity(play: Play[M], command: SetComplexity) -> None:
    place = meant(play.state, command.mystery, command.question)
    question_of(play.state, *place).complexity = require_range(command.complexity, 1, MOST_COMPLEXITY)
    _tell_complexity(play, *place)


def word(play: Play[M], command: WordQuestion) -> None:
    place = meant(play.state, command.mystery, command.question)
    question_of(play.state, *place).text = command.text
    play.tell(QuestionWorded(*place, command.text))


def word_opportunity(play: Play[M], command: WordOpportunity) -> None:
    place = meant(play.state, command.mystery, command.question)
    question = question_of(play.state, *place)
    question.opportunity = command.text
    if question.answered:
        play.go_public()
    play.tell(OpportunityWorded(*place, command.text))


def remove(play: Play[M], command: RemoveQuestion) -> None:
    game = play.state
    mystery, number = meant(game, command.mystery, command.question)
    questions = game.mysteries[mystery - 1].questions
    require(command.question is not None or command.last, WhichQuestion(mystery, len(questions)))
    mysteries.drop_answers(play, mystery, number)
    for move in (roll.move for roll in game.rolls() if roll.move.mystery == mystery):
        move.question -= move.question > number
    for secret in (one for one in game.secrets if one.mystery == mystery):
        if secret.question == number:
            # The Keeper's words have no place to be revealed into, and stay as a note.
            secret.kind, secret.question = "note", 0
        secret.question -= secret.question > number
    text = questions.pop(number - 1).text
    play.tell(QuestionRemoved(mystery, number, text, are_renumbered=number <= len(questions)))


def _order(question: Question) -> int:
    return question.attempt.order if question.attempt else 0


def note_attempt(game: GameOfMysteries[Any], roll: MysteryRoll) -> None:
    order = 1 + max(_order(one) for mystery in game.mysteries for one in mystery.questions)
    attempt = Attempt(roll.total, roll.band, roll.move.clues or 0, order)
    question_of(game, roll.move.mystery, roll.move.question).attempt = attempt


def word_answer(play: Play[M], command: WordAnswer) -> None:
    """Unless one is named, for the Question at hand, or else the only one that can be answered."""
    game, move, roll = play.state, play.state.latest_move, play.state.last_roll
    places = _fitting(game, command.mystery, command.question)
    at_hand = [one for one in places if isinstance(move, MysteryMove) and one == (move.mystery, move.question)]
    is_just_rolled = bool(
        at_hand and not game.move and roll and not roll.chosen and not question_of(game, *at_hand[0]).theory
    )
    ready = [one for one in places if one in mysteries.ready_questions(game)]
    unanswered = [one for one in places if not question_of(game, *one).answered]
    place = _only(game, (at_hand if game.move or is_just_rolled else []) or ready or unanswered or places)
    question = question_of(game, *place)
    if not question.answered and not is_just_rolled:
        # A new answer has yet to be put to the dice.
        question.attempt = None
    question.theory = command.text
    play.tell(AnswerWorded(*place, command.text))


def read_answer(play: Play[M], command: ReadAnswer) -> None:
    """Unless one is named, of the Question that was last tried, even if its mystery is resolved."""
    game = play.state
    known = [(one, n + 1) for one in game.known_numbers() for n in range(len(game.mysteries[one - 1].questions))]
    named = [one for one in known if command.mystery in (None, one[0]) and command.question in (None, one[1])]
    tried = [one for one in named if question_of(game, *one).attempt or question_of(game, *one).answered]
    worded = [one for one in named if question_of(game, *one).theory]
    if tried:
        place = max(tried, key=lambda one: _order(question_of(game, *one)))
    else:
        place = _only(game, worded or _fitting(game, command.mystery, command.question))
    question = question_of(game, *place)
    play.tell(AnswerRead(question_facts(game, *place), question.theory, question.attempt))


def read_complexity(play: Play[M], command: ReadComplexity) -> None:
    places = _fitting(play.state, command.mystery, command.question)
    play.tell(Complexities([question_facts(play.state, *one) for one in places]))


def read_opportunity(play: Play[M], command: ReadOpportunity) -> None:
    asked = [question_facts(play.state, *one) for one in _fitting(play.state, command.mystery, command.question)]
    play.tell(Opportunities([one for one in asked if command.question or (one["answered"] and not one["taken"])]))


def take_opportunity(play: Play[M], command: TakeOpportunity) -> None:
    fitting = [
        (mystery, number)
        for mystery, number in mysteries.open_opportunities(play.state)
        if command.mystery in (None, mystery) and command.question in (None, number)
    ]
    require(fitting, NoOpportunity())
    require(len(fitting) == 1, WhichOpportunity())
    question = question_of(play.state, *fitting[0])
    question.opportunity_taken = True
    play.tell(OpportunityTaken(*fitting[0], question.opportunity, question.big_man))
