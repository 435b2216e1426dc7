"""Answers to the table's questions about mysteries. None of them changes the state."""

from state_machine.formulas.formula import ABILITY
from state_machine.formulas.odds import chances
from state_machine.formulas.rule import BANDS, TWO_D6
from state_machine.messages import require
from state_machine.mysteries import mysteries, questions
from state_machine.mysteries.answers import CaseQuestion, Mysteries, OddsRead, QuestionRead
from state_machine.mysteries.commands import Odds, ReadMysteries
from state_machine.mysteries.reasons import NoQuestionReady
from state_machine.mysteries.state import M
from state_machine.play import Play


def read_mysteries(play: Play[M], command: ReadMysteries) -> None:
    game = play.state
    if command.question is None:
        play.tell(Mysteries(mysteries.named_or_active(game, command.mystery), bool(game.waiting_numbers())))
    else:
        play.tell(
            QuestionRead(mysteries.question_facts(game, *questions.meant(game, command.mystery, command.question)))
        )


def odds(play: Play[M], command: Odds) -> None:
    game = play.state
    if command.question is not None:
        asked = [questions.meant(game, command.mystery, command.question)]
    else:
        asked = [one for one in mysteries.ready_questions(game) if command.mystery in (None, one[0])]
    require(asked, NoQuestionReady())
    for mystery, number in asked:
        facts = mysteries.question_facts(game, mystery, number)
        clues = facts["found"] if command.clues is None else command.clues
        by_band = chances(TWO_D6.prepared({ABILITY: clues - facts["complexity"]}))
        hit, strong = (round(100 * sum(by_band.get(band, 0) for band in BANDS[lowest:])) for lowest in (1, 2))
        play.tell(OddsRead(facts, clues, hit, strong))


def nearest_question(play: Play[M]) -> None:
    game = play.state
    asked = [one for number in game.active_numbers() for one in mysteries.facts(game, number)["questions"]]
    if unanswered := [one for one in asked if not one["answered"]]:
        nearest = min(unanswered, key=lambda one: one["needed"] - one["found"])
        play.tell(CaseQuestion(nearest, several=len(game.active_numbers()) > 1))
