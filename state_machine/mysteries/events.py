"""What happens to mysteries."""

from state_machine.messages import Event
from state_machine.move_games.events import RollEvent
from state_machine.mysteries.facts import Label


class AnswerResult(RollEvent, frozen=True): ...


class MysteryBegun(Event, frozen=True):
    mystery: Label
    questions: int = 0


class MysteryPrepared(Event, frozen=True):
    number: int
    name: str


class ClueAwaited(Event, frozen=True):
    mystery: int


class MysteryRenamed(Event, frozen=True):
    mystery: Label


class MysteryResolved(Event, frozen=True):
    mystery: Label
    rewards: str = ""


class MysteryReopened(Event, frozen=True):
    mystery: Label


class MysteryRemoved(Event, frozen=True):
    mystery: Label
    clues: int
    questions: int


class RewardsWorded(Event, frozen=True):
    mystery: int
    text: str


class QuestionAdded(Event, frozen=True):
    mystery: int
    number: int
    text: str
    complexity: int
    needed: int
    found: int


class QuestionWorded(Event, frozen=True):
    mystery: int
    number: int
    text: str


class OpportunityWorded(QuestionWorded, frozen=True): ...


class AnswerWorded(QuestionWorded, frozen=True): ...


class QuestionRemoved(QuestionWorded, frozen=True):
    are_renumbered: bool


class QuestionReady(Event, frozen=True):
    mystery: int
    number: int


class OpportunityOpens(Event, frozen=True):
    text: str


class OpportunityTaken(Event, frozen=True):
    mystery: int
    number: int
    opportunity: str
    big_man: bool


class ClueFound(Event, frozen=True):
    mystery: int
    number: int
    text: str


class ClueKept(Event, frozen=True):
    text: str = ""


class ClueWorded(Event, frozen=True):
    # None for a Clue with no mystery yet.
    number: int | None
    text: str


class ClueMoved(Event, frozen=True):
    source: int
    mystery: int
    number: int
    text: str


class ClueTakenBack(Event, frozen=True): ...


class ClueRemoved(Event, frozen=True):
    left: int
    mystery: int = 0
    number: int = 0
    text: str = ""
