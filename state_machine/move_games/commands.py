"""The commands that games of moves share. A value that may be left out is empty or None."""

from typing import Literal

from state_machine.messages import Change, GraveChange, Query

# The number that a modifier is for. When rolling under, a plus on the total is the opposite of one on the target.
Side = Literal["", "total", "target", "difficulty"]


class MoveDetail(Change, frozen=True):
    carries_on = True
    player: str = ""
    ability: str = ""
    advantage: bool | None = None
    disadvantage: bool | None = None
    modifier: int | None = None
    difficulty: int | None = None
    # What the modifier was called: "dice", or the name of a bonus, which the sheet may have already.
    boost: str = ""
    # Added to the first.
    second_ability: str = ""
    side: Side = ""


class GiveDifficulty(MoveDetail, frozen=True): ...


class CallMove(MoveDetail, frozen=True):
    intent = "move"
    carries_on = False
    move: str = ""


class CancelMove(Change, frozen=True):
    carries_on = True
    player: str = ""


class Correction(Change, frozen=True, kw_only=True):
    """Of the last roll, which must be the `roller`'s if one is named, or else its author's if that is a player."""

    carries_on = True
    roller: str = ""


class CorrectAbility(Correction, frozen=True):
    ability: str


class CorrectEdge(Correction, frozen=True):
    advantage: bool | None = None
    disadvantage: bool | None = None


class CorrectDifficulty(Correction, frozen=True):
    difficulty: int


class AdjustRoll(Correction, frozen=True):
    modifier: int
    # As in MoveDetail.
    boost: str = ""
    side: Side = ""


class SetRoll(Correction, frozen=True):
    number: int


class RollOdds(Query, frozen=True):
    """What is left out is as in the move that waits, or else in the last roll."""

    player: str = ""
    move: str = ""
    ability: str = ""
    advantage: bool | None = None
    disadvantage: bool | None = None
    modifier: int | None = None
    difficulty: int | None = None
    boost: str = ""
    second_ability: str = ""


class Scene(Change, frozen=True):
    players: tuple[str, ...] = ()


class TakeCondition(Change, frozen=True):
    player: str
    text: str


class ClearCondition(Change, frozen=True):
    player: str
    text: str = ""
    number: int | None = None


class RenameCondition(Change, frozen=True):
    text: str
    player: str = ""
    condition: str = ""
    number: int | None = None


class ReadConditions(Query, frozen=True):
    player: str = ""


class AwardXp(Change, frozen=True):
    player: str
    number: int = 1


class NameCharacter(Change, frozen=True):
    player: str
    text: str


class NameKeeper(Change, frozen=True):
    text: str


class RemoveKeeper(GraveChange, frozen=True): ...


class ReadKeeper(Query, frozen=True): ...


class NewMove(Change, frozen=True):
    text: str
    ability: str = ""
    owner: str = ""


class SetMoveAbility(Change, frozen=True):
    ability: str
    move: str = ""


class WordResult(Change, frozen=True):
    band: str
    text: str
    move: str = ""


class RenameMove(Change, frozen=True):
    text: str
    move: str = ""


class RemoveMove(GraveChange, frozen=True):
    move: str = ""
    last: bool = False


class ReadMoves(Query, frozen=True):
    move: str = ""


class MoveClock(Change, frozen=True):
    """By `number` segments the way of `step`, or with no step, to `number`."""

    clock: str = ""
    step: int = 0
    number: int | None = None
    all: bool = False


class NewClock(Change, frozen=True):
    text: str
    number: int = 4


class RenameClock(Change, frozen=True):
    clock: str
    text: str


class ResizeClock(Change, frozen=True):
    clock: str
    number: int


class RemoveClock(GraveChange, frozen=True):
    clock: str = ""


class ReadClocks(Query, frozen=True):
    clock: str = ""


class NewSideCharacter(Change, frozen=True):
    text: str


class RewordSideCharacter(Change, frozen=True):
    number: int
    text: str


class RemoveSideCharacter(GraveChange, frozen=True):
    number: int | None = None
    # Words that it holds.
    text: str = ""


class ReadSideCharacters(Query, frozen=True): ...
