"""The commands that only Public Access takes. A value that may be left out is empty or None."""

from state_machine.messages import Audience, Change, GraveChange, Query
from state_machine.move_games.commands import NameCharacter
from state_machine.move_games.secret_commands import Preparation


class GoThrough(Change, frozen=True):
    carries_on = True
    player: str = ""


class BackDown(Change, frozen=True):
    carries_on = True
    player: str = ""


class Nostalgia(Change, frozen=True):
    players: list[str]


class AnswerDetail(Change, frozen=True):
    mystery: int | None = None
    question: int | None = None
    clues: int | None = None
    # Whichever of those it has just asked for.
    number: int | None = None
    modifier: int | None = None
    advantage: bool | None = None
    disadvantage: bool | None = None


class AnswerQuestion(AnswerDetail, frozen=True): ...


class Odds(Query, frozen=True):
    mystery: int | None = None
    question: int | None = None
    clues: int | None = None


class TurnKey(Change, frozen=True):
    player: str = ""
    players: tuple[str, ...] = ()
    everyone: bool = False
    key: str = ""
    box: int | None = None


class NameKey(TurnKey, frozen=True): ...


class MoveBox(Change, frozen=True):
    player: str
    box: int


class PromptTold(Change, frozen=True):
    player: str = ""


class ReadOwed(Query, frozen=True): ...


class NameLatchkey(NameCharacter, frozen=True): ...


class NewLatchkey(GraveChange, frozen=True):
    player: str


class ChooseBonus(Change, frozen=True):
    player: str
    ability: str


class Advance(Change, frozen=True):
    player: str
    ability: str = ""
    text: str = ""


class DawnYes(Change, frozen=True):
    player: str
    number: int


class ChooseElectives(Change, frozen=True):
    player: str
    faces: list[int]


class ReadPart(Query, frozen=True):
    part: str
    player: str = ""


class ReadDawnQuestions(Query, frozen=True):
    player: str = ""


class AddMove(Change, frozen=True):
    player: str
    text: str
    phase: str


class AddItem(Change, frozen=True):
    player: str
    text: str = ""


class MarkItem(Change, frozen=True):
    player: str
    number: int | None = None
    item: str = ""


class UnmarkItem(MarkItem, frozen=True): ...


class RewordItem(Change, frozen=True):
    text: str
    player: str = ""
    number: int | None = None
    item: str = ""


class RemoveItem(GraveChange, frozen=True):
    player: str = ""
    number: int | None = None
    item: str = ""
    last: bool = False


class AddMemory(Change, frozen=True):
    player: str
    text: str


class RewordMemory(Change, frozen=True):
    text: str
    player: str = ""
    number: int | None = None
    memory: str = ""


class RemoveMemory(GraveChange, frozen=True):
    player: str = ""
    number: int | None = None
    memory: str = ""
    last: bool = False


class AddDawnQuestion(Change, frozen=True):
    player: str
    text: str


class RewordDawnQuestion(Change, frozen=True):
    text: str
    player: str = ""
    number: int | None = None


class RemoveDawnQuestion(GraveChange, frozen=True):
    player: str = ""
    number: int | None = None
    last: bool = False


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


class Jump(Change, frozen=True):
    phase: str


class WatchTape(Change, frozen=True): ...


class NoTape(Change, frozen=True): ...


class SetPrompts(Change, frozen=True):
    number: int


class AssignPrompt(Change, frozen=True):
    number: int
    player: str


class WordPrompt(Preparation, frozen=True):
    text: str
    # With none, the next that has no words.
    number: int | None = None


class RemovePrompt(GraveChange, frozen=True):
    audience = Audience.KEEPER
    number: int


class NextPrompt(Change, frozen=True): ...


class FindTape(Change, frozen=True): ...


class OddHistory(Change, frozen=True): ...


class ReadTapes(Query, frozen=True): ...
