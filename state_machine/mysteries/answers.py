"""The events that answer the table's questions about mysteries."""

from state_machine.messages import Event
from state_machine.mysteries.facts import MysteryFacts, QuestionFacts
from state_machine.mysteries.state import Attempt


class Mysteries(Event, frozen=True):
    mysteries: list[MysteryFacts]
    any_waits: bool


class Clues(Event, frozen=True):
    mysteries: list[MysteryFacts]
    loose: list[str]


class QuestionRead(Event, frozen=True):
    asked: QuestionFacts


class Complexities(Event, frozen=True):
    questions: list[QuestionFacts]


class Opportunities(Event, frozen=True):
    questions: list[QuestionFacts]


class AnswerRead(Event, frozen=True):
    asked: QuestionFacts
    theory: str
    attempt: Attempt | None


class OddsRead(Event, frozen=True):
    tag = "odds"
    asked: QuestionFacts
    clues: int
    hit: int
    strong: int


class CaseQuestion(Event, frozen=True):
    asked: QuestionFacts
    several: bool
