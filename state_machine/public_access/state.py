"""Everything that a campaign keeps track of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from state_machine import settings
from state_machine.move_games.state import Character
from state_machine.mysteries.state import ANSWER, GameOfMysteries, MysteryMove, MysteryRoll
from state_machine.play import Play
from state_machine.state import Hidden, Settings

STARTING_ABILITIES = {"vitality": 0, "composure": 1, "reason": 1, "presence": 0, "sensitivity": -1}
ABILITIES = tuple(STARTING_ABILITIES)
LOWEST_ABILITY = -3
BOOK_MOVES = ("day", "night", "meddling", ANSWER)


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
class CampaignMove(MysteryMove):
    @property
    def is_personal(self) -> bool:
        """By its name, which is all that older saves have."""
        return self.name != ANSWER

    @property
    def step(self) -> str:
        return "night_choice" if self.name == "night" and self.ability and self.player is not None else "called"


@dataclass
class CampaignRoll(MysteryRoll):
    move: CampaignMove
    keys_turned: list[int] = field(default_factory=list)
    # It was made in an earlier phase or evening, and no Key lifts it.
    settled: bool = False
    # Its player has yet to go through with it or back down. That is asked only once, but taken until it is settled.
    choice_waits: bool = False
    # A Key has lifted it since the last roll was made.
    is_news: bool = False


@dataclass
class Tape:
    prompts: int
    prompt: int = 1
    tellers: list[int] = field(default_factory=list)
    waiting: list[int] = field(default_factory=list)
    # The words of those prompts that the Keeper has given any, by number.
    words: dict[int, str] = field(default_factory=dict)


@dataclass
class Campaign(GameOfMysteries[Latchkey]):
    move_type = CampaignMove
    roll_type = CampaignRoll

    settings: HouseRules = field(default_factory=HouseRules)
    day: int = 1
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
        prompts = [Hidden("prompt", text, place=number) for number, text in sorted(self.prompts_to_come().items())]
        return [*super().hidden(), *prompts]

    def for_table(self) -> Self:
        known = super().for_table()
        known.next_tape = {}
        if self.tape:
            known.tape = replace(self.tape, words={n: x for n, x in self.tape.words.items() if n <= self.prompts_told})
        return known

    def terms(self) -> list[str]:
        built_in = (*BOOK_MOVES, "Answer a Question", "nostalgic", *ABILITIES)
        return [*super().terms(), *(name[0].upper() + name[1:] for name in built_in)]

    def rolls(self) -> list[CampaignRoll]:
        return [*self.earlier_rolls, *([self.last_roll] if self.last_roll else [])]

    def forget_rolls(self, gone: Sequence[MysteryRoll]) -> None:
        super().forget_rolls(gone)
        self.earlier_rolls = [one for one in self.earlier_rolls if one not in gone]


Turn = Play[Campaign]
