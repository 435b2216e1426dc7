"""Everything that a campaign keeps track of."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Self

from state_machine import settings
from state_machine.move_games.state import Character, GameOfMoves, Move, Roll
from state_machine.play import Play
from state_machine.state import Erasable, Hidden, Settings

STARTING_ABILITIES = {"vitality": 0, "composure": 1, "reason": 1, "presence": 0, "sensitivity": -1}
ABILITIES = tuple(STARTING_ABILITIES)
LOWEST_ABILITY = -3
BOOK_MOVES = ("day", "night", "meddling", "answer")
MOST_ACTIVE_MYSTERIES = 3


@dataclass
class HouseRules(Settings):
    fewest_players: int = 1
    highest_ability: int = 3
    condition_slots: int = 3
    child_boxes: int = 7
    desolation_boxes: int = 5
    xp_per_advancement: int = 6
    tape_prompts: int = 4
    takes_you_back: int = 3
    elective_questions: int = 2
    scenes_after_last_prompt: bool = False
    starting_abilities: dict[str, int] = field(default_factory=lambda: dict(STARTING_ABILITIES))


ALLOWED: dict[str, settings.Allowed] = settings.COMMON | {
    "highest_ability": range(1, 10),
    "condition_slots": range(1, 10),
    "child_boxes": range(1, 21),
    "desolation_boxes": range(1, 21),
    "xp_per_advancement": range(1, 100),
    "tape_prompts": range(1, 21),
    "takes_you_back": range(1, 10),
    "elective_questions": range(10),
    "scenes_after_last_prompt": settings.ON_OFF,
}


@dataclass
class KeyPrompt:
    """A prompt that is owed. Key and box are empty until the player says which Key it was."""

    key: str = ""
    box: int = 0


@dataclass
class CornerItem:
    text: str
    marked: bool = False


@dataclass
class OwnMove:
    text: str
    phase: str


@dataclass
class Latchkey(Character):
    boxes: dict[str, list[int]] = field(default_factory=lambda: {"child": [], "desolation": []})
    owed: list[KeyPrompt] = field(default_factory=list)
    takes_you_back: list[str] = field(default_factory=list)
    corner: list[CornerItem] = field(default_factory=list)
    dawn_questions: list[str] = field(default_factory=list)
    electives: list[int] = field(default_factory=list)
    answered_yes: list[int] = field(default_factory=list)
    advancements_due: int = 0
    advancements: list[str] = field(default_factory=list)
    moves: list[OwnMove] = field(default_factory=list)


@dataclass
class Attempt:
    """How the latest roll to answer a Question stands."""

    total: int
    band: str
    clues: int
    # The campaign's later attempts have higher numbers.
    order: int


@dataclass
class Question:
    text: str
    complexity: int
    opportunity: str = ""
    answered: bool = False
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
class CampaignMove(Move):
    mystery: int = 0
    question: int = 0
    clues: int | None = None

    @property
    def is_personal(self) -> bool:
        return self.name != "answer"

    @property
    def step(self) -> str:
        return "night_choice" if self.name == "night" and self.ability and self.player is not None else "called"


@dataclass
class CampaignRoll(Roll):
    move: CampaignMove
    keys_turned: list[int] = field(default_factory=list)
    clue: ClueRef | None = None
    # The words of a Clue that a correction took back, for if the roll becomes a hit again.
    clue_text: str = ""
    # It was made in an earlier phase or evening, and no Key lifts it.
    settled: bool = False
    # Its player has yet to go through with it or back down. That is asked only once, but taken until it is settled.
    choice_waits: bool = False
    # A Key has lifted it since the last roll was made.
    is_news: bool = False


@dataclass
class Find:
    """A Clue that a move has found, which somebody may be about to give words to."""

    # Counts up through the campaign, while the Clue's own number may change.
    serial: int
    clue: ClueRef | None
    player: int
    # After the Nostalgic Move, that player invents it.
    is_invented: bool = False


@dataclass
class Tape:
    prompts: int
    prompt: int = 1
    tellers: list[int] = field(default_factory=list)
    waiting: list[int] = field(default_factory=list)
    # The words of those prompts that the Keeper has given any, by number.
    words: dict[int, str] = field(default_factory=dict)


@dataclass
class Campaign(GameOfMoves[Latchkey]):
    move_type = CampaignMove
    roll_type = CampaignRoll

    settings: HouseRules = field(default_factory=HouseRules)
    day: int = 1
    mysteries: list[Mystery] = field(default_factory=list)
    loose_clues: list[str] = field(default_factory=list)
    latest_clue: ClueRef | None = None
    # A move found the latest Clue, and nobody has rolled since.
    clue_is_fresh: bool = False
    # The waiting mystery that a command means if it names none, until play goes on.
    preparing: int = 0
    move: CampaignMove | None = None
    waiting_moves: list[CampaignMove] = field(default_factory=list)  # type: ignore[assignment]
    last_roll: CampaignRoll | None = None
    # The latest of each other player's in this phase, and of the answers, oldest first. A Key can still lift them.
    earlier_rolls: list[CampaignRoll] = field(default_factory=list)
    tape: Tape | None = None
    # The words of the next tape's prompts, by number.
    next_tape: dict[int, str] = field(default_factory=dict)
    tapes_found: int = 0
    tapes_watched: int = 0
    # Those who have shared the Nostalgic Move in this scene, and have not rolled since.
    nostalgic: list[int] = field(default_factory=list)
    # The latest few.
    finds: list[Find] = field(default_factory=list)

    @property
    def called(self) -> CampaignMove:
        assert self.move is not None
        return self.move

    @property
    def is_setting_up(self) -> bool:
        return self.step in ("names", "keeper")

    @property
    def live_tape(self) -> Tape:
        assert self.tape is not None
        return self.tape

    @property
    def prompts_told(self) -> int:
        """How many of tonight's prompts have had their turn."""
        is_playing = (self.step_before_break or self.step) in ("tape_prompt", "tape_scenes")
        return self.tape.prompt if self.tape and is_playing else 0

    def prompts_to_come(self) -> dict[int, str]:
        tonight = self.tape.words.items() if self.tape else ()
        return {number: text for number, text in tonight if number > self.prompts_told} | self.next_tape

    def hidden(self) -> list[Hidden]:
        revealed = {one.text for one in self.secrets if one.revealed and one.text}
        parts = [part for number, one in enumerate(self.mysteries, 1) for part in one.hidden(number)]
        prompts = [Hidden("prompt", text, place=number) for number, text in sorted(self.prompts_to_come().items())]
        return [*(one for one in parts if one.text not in revealed), *super().hidden(), *prompts]

    def for_table(self) -> Self:
        known = super().for_table()
        known.mysteries, known.next_tape, known.preparing = [one.for_table() for one in self.mysteries], {}, 0
        if self.tape:
            known.tape = replace(self.tape, words={n: x for n, x in self.tape.words.items() if n <= self.prompts_told})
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

    def terms(self) -> list[str]:
        built_in = (*BOOK_MOVES, "Answer a Question", "nostalgic", *ABILITIES)
        return [*super().terms(), *(name[0].upper() + name[1:] for name in built_in)]

    def rolls(self) -> list[CampaignRoll]:
        return [*self.earlier_rolls, *([self.last_roll] if self.last_roll else [])]

    def finders(self) -> list[CampaignRoll | Find]:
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


Turn = Play[Campaign]
