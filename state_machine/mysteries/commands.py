"""The commands for mysteries. A value that may be left out is empty or None."""

from state_machine.messages import Audience, Change, GraveChange, Query
from state_machine.move_games.secret_commands import Preparation


class AnswerDetail(Change, frozen=True):
    mystery: int | None = None
    question: int | None = None
    clues: int | None = None
    # Whichever of those it has just asked for.
    number: int | None = None
    modifier: int | None = None
    # As in MoveDetail.
    boost: str = ""
    advantage: bool | None = None
    disadvantage: bool | None = None


class AnswerQuestion(AnswerDetail, frozen=True): ...


class Odds(Query, frozen=True):
    mystery: int | None = None
    question: int | None = None
    clues: int | None = None


class NewMystery(Change, frozen=True):
    text: str = ""


class PrepareMystery(Preparation, frozen=True):
    text: str = ""


class PresentMystery(Change, frozen=True):
    audience = Audience.KEEPER
    mystery: int | None = None


class RenameMystery(Change, frozen=True):
    text: str
    mystery: int | None = None


class ResolveMystery(Change, frozen=True):
    mystery: int | None = None


class ReopenMystery(Change, frozen=True):
    mystery: int | None = None


class RemoveMystery(GraveChange, frozen=True):
    mystery: int | None = None
    last: bool = False


class WordRewards(Preparation, frozen=True):
    text: str
    mystery: int | None = None


class ReadMysteries(Query, frozen=True):
    mystery: int | None = None
    question: int | None = None


class NewQuestion(Change, frozen=True):
    complexity: int | None = None
    mystery: int | None = None
    text: str = ""


class PrepareQuestion(NewQuestion, frozen=True):
    audience = Audience.KEEPER


class SetComplexity(Change, frozen=True):
    complexity: int
    mystery: int | None = None
    question: int | None = None


class WordQuestion(Change, frozen=True):
    text: str
    mystery: int | None = None
    question: int | None = None


class WordOpportunity(WordQuestion, frozen=True):
    audience = Audience.KEEPER


class WordAnswer(WordQuestion, frozen=True): ...


class RemoveQuestion(GraveChange, frozen=True):
    mystery: int | None = None
    question: int | None = None
    last: bool = False


class TakeOpportunity(Change, frozen=True):
    mystery: int | None = None
    question: int | None = None


class ReadComplexity(ReadMysteries, frozen=True): ...


class ReadOpportunity(ReadMysteries, frozen=True): ...


class ReadAnswer(ReadMysteries, frozen=True): ...


class AddClue(Change, frozen=True):
    mystery: int | None = None
    text: str = ""


class WordClue(Change, frozen=True):
    text: str
    mystery: int | None = None
    clue: int | None = None


class FileClue(Change, frozen=True):
    mystery: int
    # Its place among those that wait for one.
    place: int = 1


class MoveClue(Change, frozen=True):
    destination: int
    mystery: int | None = None
    clue: int | None = None


class RemoveClue(GraveChange, frozen=True):
    mystery: int | None = None
    clue: int | None = None
    last: bool = False


class ReadClues(Query, frozen=True):
    mystery: int | None = None


class ReadClue(Query, frozen=True):
    mystery: int | None = None
    clue: int | None = None
