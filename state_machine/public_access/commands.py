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
