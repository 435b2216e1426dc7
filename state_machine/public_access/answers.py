"""The events that answer the table's questions in Public Access."""

from state_machine.messages import Event
from state_machine.move_games.events import Sheet
from state_machine.public_access.facts import MysteryFacts, OwedPrompt, QuestionFacts, RewardsDue, Troubles
from state_machine.public_access.state import Attempt


class Whereabouts(Event, frozen=True):
    phase: str
    day: int
    focus: list[str]


class Choices(Event, frozen=True):
    """With no player, what anyone may do."""

    player: str
    step: str
    phase: str
    # Who must go through with a move or back down, if anyone must.
    chooser: str
    own_moves: list[str]
    ready: list[tuple[int, int]]
    opportunities: int
    may_lift: bool
    items: int
    advancements: int
    owed: int


class KeysOwed(Event, frozen=True):
    keys: list[OwedPrompt]


class SheetCorner(Sheet, frozen=True): ...


class SheetMemories(Sheet, frozen=True): ...


class DawnQuestionsRead(Sheet, frozen=True): ...


class SheetKeys(Event, frozen=True):
    player: str
    left: dict[str, int]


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


class TapePlan(Event, frozen=True):
    prompt: int
    text: str
    tellers: list[str]
    waiting: list[str]


class StorySoFar(Event, frozen=True):
    tag = "recap"
    day: int
    phase: str
    mysteries: list[MysteryFacts]
    resolved: int
    big_man: bool
    watched: int
    keys: list[OwedPrompt]
    rewards: list[RewardsDue]
    notes: list[str]
    met: list[str]
    troubled: list[Troubles]


class CasePhase(Event, frozen=True):
    phase: str


class CaseQuestion(Event, frozen=True):
    asked: QuestionFacts
    several: bool


class CaseKey(Event, frozen=True):
    player: str
    band: str


class CaseConditions(Event, frozen=True):
    player: str
    conditions: list[str]
    slots: int


class CaseXp(Event, frozen=True):
    player: str
    xp: int
    needed: int


class CaseCorner(Event, frozen=True):
    player: str
    unmarked: int
