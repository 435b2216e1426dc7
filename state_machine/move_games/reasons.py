"""Why a game of moves refuses a command."""

from state_machine.messages import Reason


class NoRollYet(Reason, frozen=True): ...


class NotRolledYet(Reason, frozen=True): ...


class FacesFirst(Reason, frozen=True): ...


class NotTheLastRoll(Reason, frozen=True):
    player: str


class NoAbilityOnAnswers(Reason, frozen=True): ...


class NoEdgeOnAnswers(Reason, frozen=True): ...


class NoEdgeOnTheseDice(Reason, frozen=True):
    is_pool: bool


class NoPoolHere(Reason, frozen=True):
    takes_advantage: bool
    is_fewer: bool
    is_rolled: bool


class WhichSide(Reason, frozen=True):
    asks_for = "side"


class NoSuchSide(Reason, frozen=True):
    side: str
    has_difficulty: bool


class OneAbilityOnly(Reason, frozen=True): ...


class NoDifficultyHere(Reason, frozen=True): ...


class NoAbilityHere(Reason, frozen=True):
    move: str


class NoDiceToRoll(Reason, frozen=True):
    player: str
    ability: str
    is_pool: bool


class NoSuchResult(Reason, frozen=True):
    move: str
    names: list[str]


class WhichAbility(Reason, frozen=True):
    asks_for = "ability"


class WhichDifficulty(Reason, frozen=True):
    asks_for = "difficulty"


class AnothersMove(Reason, frozen=True):
    move: str
    player: str


class WhichMove(Reason, frozen=True):
    asks_for = "move"


class NoTableMoves(Reason, frozen=True): ...


class TermTaken(Reason, frozen=True):
    text: str
    taken: str


class ConditionHeld(Reason, frozen=True):
    player: str
    text: str


class WhichCondition(Reason, frozen=True):
    player: str
    conditions: list[str]


class NoAbilityChosen(Reason, frozen=True): ...


class NoConditionChosen(Reason, frozen=True): ...


class TooLittleXp(Reason, frozen=True):
    player: str
    xp: int


class KeeperHasASheet(Reason, frozen=True):
    player: str


class TrackAtItsEnd(Reason, frozen=True):
    name: str
    full: bool


class WhichClock(Reason, frozen=True):
    asks_for = "clock"
    names: list[str]


class NoClocks(Reason, frozen=True): ...


class HowFar(Reason, frozen=True):
    asks_for = "number"


class NoSuchSideCharacter(Reason, frozen=True):
    count: int


class WhichSideCharacter(Reason, frozen=True):
    asks_for = "number"


class NoSecrets(Reason, frozen=True): ...


class NoSuchSecret(Reason, frozen=True):
    count: int


class AlreadyRevealed(Reason, frozen=True): ...


class WhichSecret(Reason, frozen=True):
    asks_for = "number"
    # Those that fit, if any words were given.
    numbers: list[int]


class SecretWordsUnknown(Reason, frozen=True):
    # The only one that has some of them, if one has.
    nearest: int


class NobodyPrepared(Reason, frozen=True): ...
