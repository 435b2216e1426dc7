"""The part of the state that a game with mysteries has."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from state_machine.move_games.state import C, GameOfMoves, Move, Roll
from state_machine.state import Erasable, Hidden

# The name of the move that answers a Question.
ANSWER = "answer"
MOST_ACTIVE_MYSTERIES = 3


@dataclass
class Attempt:
    """How the latest roll to answer a Question stands."""

    total: int
    band: str
    clues: int
    # The game's later attempts have higher numbers.
    order: int


@dataclass
class Question:
    text: str
    complexity: int
    opportunity: str = ""
    answered: bool = False
    # It was answered on twelve or more. The name is what that brings in Public Access, whose saves hold it.
    big_man: bool = False
    opportunity_taken: bool = False
    # The table's answer, in its own words.
    theory: str = ""
    attempt: Attempt | None = None

    @property
    def clues_needed(self) -> int:
        return (self.complexity + 1) // 2


@dataclass
class Mystery:
    name: str
    # "waiting" (written down by the Keeper and not yet presented), "active", "resolved" or "removed".
    # One that is removed keeps its place, so that the others keep their numbers.
    status: str = "active"
    questions: list[Question] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    rewards: str = ""
    # For a game that gives them some time after it is resolved.
    rewards_due: bool = False

    @property
    def is_known(self) -> bool:
        return self.status in ("active", "resolved")

    def hidden(self, number: int) -> list[Hidden]:
        waits = self.status == "waiting"
        parts = [Hidden("mystery", self.name, mystery=number)] * waits
        for place, one in enumerate(self.questions, 1):
            parts += [Hidden("question", one.text, 0, number, place, one.complexity)] * waits
            parts += [Hidden("opportunity", one.opportunity, 0, number, place)] * bool(
                one.opportunity and not one.answered
            )
        parts += [Hidden("first_clue", text, mystery=number) for text in self.clues if waits]
        parts += [Hidden("rewards", self.rewards, mystery=number)] * bool(self.rewards and self.status != "resolved")
        return parts * (self.status != "removed")

    def for_table(self) -> "Mystery":
        if self.status == "waiting":
            return Mystery("", self.status)
        questions = [
            replace(one, opportunity="") if one.opportunity and not one.answered else one for one in self.questions
        ]
        return replace(self, questions=questions, rewards=self.rewards if self.status == "resolved" else "")


@dataclass
class ClueRef:
    """Mystery 0 is the pile of Clues that have no mystery yet."""

    mystery: int
    number: int


@dataclass
class Find:
    """A Clue that a move has found, which somebody may be about to give words to."""

    # Counts up through the game, while the Clue's own number may change.
    serial: int
    clue: ClueRef | None
    player: int
    # That player invents it, and not the Keeper.
    is_invented: bool = False


@dataclass
class MysteryMove(Move):
    mystery: int = 0
    question: int = 0
    clues: int | None = None
    # Its name doesn't settle that, since a table may give it to a move of its own.
    is_answer: bool = False

    @property
    def is_personal(self) -> bool:
        return not self.is_answer


@dataclass
class MysteryRoll(Roll):
    move: MysteryMove
    clue: ClueRef | None = None
    # The words of a Clue that a correction took back, for if the roll becomes a hit again.
    clue_text: str = ""


@dataclass
class GameOfMysteries(GameOfMoves[C]):
    move_type: ClassVar[type[MysteryMove]] = MysteryMove
    roll_type: ClassVar[type[MysteryRoll]] = MysteryRoll

    move: MysteryMove | None = None
    waiting_moves: list[MysteryMove] = field(default_factory=list)  # type: ignore[assignment]
    last_roll: MysteryRoll | None = None
    mysteries: list[Mystery] = field(default_factory=list)
    loose_clues: list[str] = field(default_factory=list)
    latest_clue: ClueRef | None = None
    # A move found the latest Clue, and nobody has rolled since.
    clue_is_fresh: bool = False
    # The waiting mystery that a command means if it names none, until play goes on.
    preparing: int = 0
    # The latest few.
    finds: list[Find] = field(default_factory=list)

    @property
    def called(self) -> MysteryMove:
        assert self.move is not None
        return self.move

    @property
    def moves_find_clues(self) -> bool:
        return any(one.finds_clue for one in self.table_moves)

    @property
    def has_mysteries(self) -> bool:
        """The table plays with them, even if none is active."""
        return bool(self.mysteries or self.loose_clues or self.moves_find_clues)

    def rolls(self) -> Sequence[MysteryRoll]:
        return [self.last_roll] if self.last_roll else []

    def forget_rolls(self, gone: Sequence[MysteryRoll]) -> None:
        self.last_roll = None if self.last_roll in gone else self.last_roll

    def hidden(self) -> list[Hidden]:
        revealed = {one.text for one in self.secrets if one.revealed and one.text}
        parts = [part for number, one in enumerate(self.mysteries, 1) for part in one.hidden(number)]
        return [*(one for one in parts if one.text not in revealed), *super().hidden()]

    def for_table(self) -> Self:
        known = super().for_table()
        known.mysteries, known.preparing = [one.for_table() for one in self.mysteries], 0
        return known

    def erase(self, kind: Erasable, texts: Collection[str]) -> None:
        """A secret that has been revealed loses its words there too. A Clue still counts."""

        def kept(text: str) -> str:
            return "" if kind == "secret" and text in texts else text

        super().erase(kind, texts)
        self.loose_clues = [*map(kept, self.loose_clues)]
        for roll in self.rolls():
            roll.clue_text = kept(roll.clue_text)
        for one in self.mysteries:
            one.name, one.rewards, one.clues = kept(one.name), kept(one.rewards), [*map(kept, one.clues)]
            for question in one.questions:
                question.text, question.opportunity = kept(question.text), kept(question.opportunity)

    def waiting_numbers(self) -> list[int]:
        return [number for number, one in enumerate(self.mysteries, 1) if one.status == "waiting"]

    def finders(self) -> list[MysteryRoll | Find]:
        """Whatever follows a Clue when it is filed, moved or renumbered."""
        return [*self.rolls(), *self.finds]

    def find_of(self, clue: ClueRef) -> Find | None:
        return next((one for one in self.finds if one.clue == clue), None)

    def active_numbers(self) -> list[int]:
        return [number for number, one in enumerate(self.mysteries, 1) if one.status == "active"]

    def known_numbers(self) -> list[int]:
        return [number for number, one in enumerate(self.mysteries, 1) if one.is_known]

    def clues_of(self, mystery: int) -> list[str]:
        return self.mysteries[mystery - 1].clues if mystery else self.loose_clues


M = TypeVar("M", bound=GameOfMysteries[Any])
