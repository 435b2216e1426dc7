"""Mysteries and their Rewards, and how each stands."""

from typing import Any

from state_machine.messages import ListFull, require
from state_machine.move_games import rolls
from state_machine.mysteries.commands import (
    AnswerDetail,
    AnswerQuestion,
    NewMystery,
    PrepareMystery,
    PresentMystery,
    RemoveMystery,
    RenameMystery,
    ReopenMystery,
    ResolveMystery,
    WordRewards,
)
from state_machine.mysteries.events import (
    MysteryBegun,
    MysteryPrepared,
    MysteryRemoved,
    MysteryRenamed,
    MysteryReopened,
    MysteryResolved,
    RewardsWorded,
)
from state_machine.mysteries.facts import Label, MysteryFacts, QuestionFacts
from state_machine.mysteries.reasons import (
    MysteryIsResolved,
    NoMystery,
    NoneWaiting,
    NoSuchMystery,
    NoSuchQuestion,
    NotPresented,
    NotResolved,
    ThreeMysteries,
    WhichMystery,
)
from state_machine.mysteries.state import MOST_ACTIVE_MYSTERIES, GameOfMysteries, M, Mystery, Question
from state_machine.play import Play

MOST_MYSTERIES = 300


def _which(game: GameOfMysteries[Any], numbers: list[int]) -> WhichMystery:
    return WhichMystery([label(game, one) for one in numbers])


def label(game: GameOfMysteries[Any], number: int) -> Label:
    return {"number": number, "name": game.mysteries[number - 1].name}


def active_labels(game: GameOfMysteries[Any]) -> list[Label]:
    return [label(game, number) for number in game.active_numbers()]


def meant(game: GameOfMysteries[Any], number: int | None, active: bool = True) -> int:
    """The number of the mystery named, or of the only active one."""
    if number is None:
        numbers = game.active_numbers()
        require(numbers, NoMystery())
        require(len(numbers) == 1, _which(game, numbers))
        return numbers[0]
    require(number not in game.waiting_numbers(), NotPresented(number))
    require(number in game.known_numbers(), NoSuchMystery(number))
    require(not active or number in game.active_numbers(), MysteryIsResolved(number))
    return number


def to_change(game: GameOfMysteries[Any], number: int | None, active: bool = False) -> int:
    """As `meant`, but it may be one that waits. The one that is being prepared need not be named."""
    wanted = game.preparing if number is None else number
    return wanted if wanted in game.waiting_numbers() else meant(game, number, active)


def named_or_active(game: GameOfMysteries[Any], number: int | None) -> list[MysteryFacts]:
    numbers = game.active_numbers() if number is None else [meant(game, number, active=False)]
    return [facts(game, one) for one in numbers]


def question_of(game: GameOfMysteries[Any], mystery: int, number: int) -> Question:
    questions = game.mysteries[mystery - 1].questions
    require(1 <= number <= len(questions), NoSuchQuestion(mystery, len(questions)))
    return questions[number - 1]


def has_free_slot(game: GameOfMysteries[Any]) -> bool:
    return len(game.active_numbers()) < MOST_ACTIVE_MYSTERIES


def begin(play: Play[M], command: NewMystery) -> None:
    game = play.state
    require(has_free_slot(game), ThreeMysteries())
    game.mysteries.append(Mystery(command.text))
    game.preparing = 0
    play.tell(MysteryBegun(label(game, len(game.mysteries))))


def prepare(play: Play[M], command: PrepareMystery) -> None:
    game = play.state
    require(len(game.mysteries) < MOST_MYSTERIES, ListFull(MOST_MYSTERIES))
    game.mysteries.append(Mystery(command.text, "waiting"))
    game.preparing = len(game.mysteries)
    play.tell(MysteryPrepared(game.preparing, command.text))


def present_waiting(play: Play[M], command: PresentMystery) -> None:
    game = play.state
    waiting = [number for number in game.waiting_numbers() if command.mystery in (None, number)]
    require(waiting, NoneWaiting())
    require(has_free_slot(game), ThreeMysteries())
    mystery, game.preparing = game.mysteries[waiting[0] - 1], 0
    mystery.status = "active"
    play.go_public()
    play.tell(MysteryBegun(label(game, waiting[0]), len(mystery.questions)))


def rename(play: Play[M], command: RenameMystery) -> None:
    number = to_change(play.state, command.mystery)
    play.state.mysteries[number - 1].name = command.text
    play.tell(MysteryRenamed(label(play.state, number)))


def resolve(play: Play[M], command: ResolveMystery) -> None:
    number = meant(play.state, command.mystery)
    mystery = play.state.mysteries[number - 1]
    mystery.status, mystery.rewards_due = "resolved", True
    play.tell(MysteryResolved(label(play.state, number), mystery.rewards))


def reopen(play: Play[M], command: ReopenMystery) -> None:
    game = play.state
    named = game.known_numbers() if command.mystery is None else [meant(game, command.mystery, active=False)]
    resolved = [one for one in named if one not in game.active_numbers()]
    require(resolved, NotResolved())
    require(len(resolved) == 1, _which(game, resolved))
    require(has_free_slot(game), ThreeMysteries())
    mystery = game.mysteries[resolved[0] - 1]
    mystery.status, mystery.rewards_due = "active", False
    play.tell(MysteryReopened(label(game, resolved[0])))


def remove(play: Play[M], command: RemoveMystery) -> None:
    game, known = play.state, play.state.known_numbers()
    if command.mystery and command.mystery in game.waiting_numbers():
        _drop_prepared(play, command.mystery)
        return
    require(known, NoMystery())
    require(command.mystery is not None or command.last, _which(game, known))
    number = known[-1] if command.mystery is None else meant(game, command.mystery, active=False)
    mystery = game.mysteries[number - 1]
    mystery.status, mystery.rewards_due = "removed", False
    drop_answers(play, number)
    if game.latest_clue and game.latest_clue.mystery == number:
        game.latest_clue = None
    for roll in game.rolls():
        if roll.clue and roll.clue.mystery == number:
            roll.clue = None
    play.tell(MysteryRemoved(label(game, number), len(mystery.clues), len(mystery.questions)))


def _drop_prepared(play: Play[M], number: int) -> None:
    """It leaves no words behind, since the table may know those of any mystery that doesn't wait."""
    game, own = play.state, [one for one in play.state.secrets if one.mystery == number and one.is_hidden]
    clues, questions = sum(one.kind == "clue" for one in own), len(game.mysteries[number - 1].questions)
    play.tell(MysteryRemoved(label(game, number), clues, questions))
    game.mysteries[number - 1], game.preparing = Mystery("", "removed"), 0
    for secret in own:
        secret.text = ""


def drop_answers(play: Play[M], mystery: int, question: int | None = None) -> None:
    """Forget the rolls that answer what is being removed, and any answer that has yet to be rolled."""
    game = play.state
    if game.move and not game.move.is_personal:
        rolls.drop(play)
    game.keep_rolls(lambda roll: roll.intent not in (AnswerQuestion.intent, AnswerDetail.intent))
    game.forget_rolls(
        [one for one in game.rolls() if one.move.mystery == mystery and question in (None, one.move.question)]
    )


def word_rewards(play: Play[M], command: WordRewards) -> None:
    number = to_change(play.state, command.mystery)
    mystery = play.state.mysteries[number - 1]
    mystery.rewards = command.text
    if mystery.status == "resolved":
        play.go_public()
    play.tell(RewardsWorded(number, command.text))


def open_opportunities(game: GameOfMysteries[Any]) -> list[tuple[int, int]]:
    return [
        (mystery, number)
        for mystery in game.active_numbers()
        for number, question in enumerate(game.mysteries[mystery - 1].questions, 1)
        if question.answered and not question.opportunity_taken
    ]


def ready_questions(game: GameOfMysteries[Any]) -> list[tuple[int, int]]:
    """Those not yet answered that have enough Clues to be tried."""
    return [
        (mystery, number)
        for mystery in game.active_numbers()
        for number, question in enumerate(game.mysteries[mystery - 1].questions, 1)
        if not question.answered and len(game.clues_of(mystery)) >= question.clues_needed
    ]


def question_facts(game: GameOfMysteries[Any], mystery: int, number: int) -> QuestionFacts:
    question = question_of(game, mystery, number)
    return {
        "mystery": mystery,
        "number": number,
        "text": question.text,
        "complexity": question.complexity,
        "needed": question.clues_needed,
        "found": len(game.clues_of(mystery)),
        "answered": question.answered,
        "opportunity": question.opportunity if question.answered else "",
        "taken": question.opportunity_taken,
        "big_man": question.big_man,
    }


def facts(game: GameOfMysteries[Any], number: int) -> MysteryFacts:
    mystery = game.mysteries[number - 1]
    return {
        "number": number,
        "name": mystery.name,
        "active": mystery.status == "active",
        "clues": list(mystery.clues),
        "questions": [question_facts(game, number, n + 1) for n in range(len(mystery.questions))],
    }
