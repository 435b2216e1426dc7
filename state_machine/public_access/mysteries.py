"""Mysteries, with their Questions, Opportunities and Rewards."""

from state_machine.messages import Facts, require, require_range
from state_machine.public_access.state import MOST_ACTIVE_MYSTERIES, Campaign, Mystery, Question, Turn

MOST_COMPLEXITY = 20


def label(game: Campaign, number: int) -> Facts:
    return {"number": number, "name": game.mysteries[number - 1].name}


def meant(play: Turn, active: bool = True) -> int:
    """The number of the mystery named, or of the only active one."""
    game = play.state
    if "mystery" not in play.slots:
        numbers = game.active_numbers()
        require(numbers, "no_mystery")
        require(len(numbers) == 1, "which_mystery", mysteries=[label(game, one) for one in numbers])
        return numbers[0]
    number: int = play.slots["mystery"]
    exists = 1 <= number <= len(game.mysteries) and game.mysteries[number - 1].status != "waiting"
    require(exists, "no_such_mystery", number=number)
    require(not active or game.mysteries[number - 1].status == "active", "mystery_is_resolved", number=number)
    return number


def question_of(game: Campaign, mystery: int, number: int) -> Question:
    questions = game.mysteries[mystery - 1].questions
    require(1 <= number <= len(questions), "no_such_question", mystery=mystery, count=len(questions))
    return questions[number - 1]


def question_meant(play: Turn) -> tuple[int, int, Question]:
    mystery = meant(play, active=False)
    number = play.slots.get("question", len(play.state.mysteries[mystery - 1].questions))
    return mystery, number, question_of(play.state, mystery, number)


def has_free_slot(game: Campaign) -> bool:
    return len(game.active_numbers()) < MOST_ACTIVE_MYSTERIES


def begin(play: Turn) -> None:
    game = play.state
    require(has_free_slot(game), "three_mysteries")
    game.mysteries.append(Mystery(play.slots.get("text", "")))
    play.tell("mystery_begun", mystery=label(game, len(game.mysteries)), questions=0)


def present_waiting(play: Turn) -> None:
    game = play.state
    waiting = [number for number, one in enumerate(game.mysteries, 1) if one.status == "waiting"]
    require(waiting, "none_waiting")
    require(has_free_slot(game), "three_mysteries")
    mystery = game.mysteries[waiting[0] - 1]
    mystery.status = "active"
    play.tell("mystery_begun", mystery=label(game, waiting[0]), questions=len(mystery.questions))


def rename(play: Turn) -> None:
    number = meant(play, active=False)
    play.state.mysteries[number - 1].name = play.slots["text"]
    play.tell("noted", text=play.slots["text"])


def resolve(play: Turn) -> None:
    number = meant(play)
    mystery = play.state.mysteries[number - 1]
    mystery.status, mystery.rewards_due = "resolved", True
    play.tell("mystery_resolved", mystery=label(play.state, number))


def add_question(play: Turn) -> None:
    number = meant(play)
    questions = play.state.mysteries[number - 1].questions
    complexity = require_range(play.slots["complexity"], 1, MOST_COMPLEXITY)
    questions.append(Question(play.slots.get("text", ""), complexity))
    play.tell("question_added", **question_facts(play.state, number, len(questions)))


def set_complexity(play: Turn) -> None:
    mystery, number, question = question_meant(play)
    question.complexity = require_range(play.slots["complexity"], 1, MOST_COMPLEXITY)
    play.tell("question_added", **question_facts(play.state, mystery, number))


def word_question(play: Turn) -> None:
    question_meant(play)[2].text = play.slots["text"]
    play.tell("noted", text=play.slots["text"])


def word_opportunity(play: Turn) -> None:
    question_meant(play)[2].opportunity = play.slots["text"]
    play.tell("noted", text=play.slots["text"])


def word_rewards(play: Turn) -> None:
    play.state.mysteries[meant(play, active=False) - 1].rewards = play.slots["text"]
    play.tell("noted", text=play.slots["text"])


def open_opportunities(game: Campaign) -> list[tuple[int, int]]:
    return [
        (mystery, number)
        for mystery in game.active_numbers()
        for number, question in enumerate(game.mysteries[mystery - 1].questions, 1)
        if question.answered and not question.opportunity_taken
    ]


def take_opportunity(play: Turn) -> None:
    wanted = play.slots.get("mystery"), play.slots.get("question")
    fitting = [
        (mystery, number)
        for mystery, number in open_opportunities(play.state)
        if wanted[0] in (None, mystery) and wanted[1] in (None, number)
    ]
    require(fitting, "no_opportunity")
    require(len(fitting) == 1, "which_opportunity")
    question_of(play.state, *fitting[0]).opportunity_taken = True
    play.tell("opportunity_taken", **question_facts(play.state, *fitting[0]))


def ready_questions(game: Campaign) -> list[tuple[int, int]]:
    """Those not yet answered that have enough Clues to be tried."""
    return [
        (mystery, number)
        for mystery in game.active_numbers()
        for number, question in enumerate(game.mysteries[mystery - 1].questions, 1)
        if not question.answered and len(game.clues_of(mystery)) >= question.clues_needed
    ]


def question_facts(game: Campaign, mystery: int, number: int) -> Facts:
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


def facts(game: Campaign, number: int) -> Facts:
    mystery = game.mysteries[number - 1]
    return label(game, number) | {
        "active": mystery.status == "active",
        "clues": list(mystery.clues),
        "questions": [question_facts(game, number, n + 1) for n in range(len(mystery.questions))],
    }
