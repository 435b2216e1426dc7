"""A copy of the game for the web server's thread."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assistant.games.game import Game
from assistant.games.lobby import LOBBY
from assistant.language.grammar.arming import Arming
from state_machine.messages import KEEPER
from state_machine.state import GameState

# A player's view is named by their id. These are the others.
TABLE_VIEW, SEATS_VIEW, KEEPER_VIEW = "table", "seats", "keeper"


@dataclass(frozen=True)
class Caption:
    number: int
    # "heard", "tapped" or "said".
    kind: str
    text: str
    is_private: bool = False


@dataclass(frozen=True)
class Question:
    """One of the assistant's own, with the intents that say yes and no to it."""

    text: str
    yes: str
    no: str
    since: float
    # It follows a line from this seat's own box.
    is_own: bool = False
    is_anonymous: bool = False


@dataclass(frozen=True)
class Snapshot:
    """It holds the Keeper's secrets, so whatever makes a page takes it through `seen_by`."""

    # Counts up through one run of the program.
    edition: int
    game: Game[Any]
    state: GameState[Any]
    save: Path | None
    prompt: str
    # For players who are in the middle of something of their own.
    own_prompts: Mapping[str, str]
    # Examples of what moves this step on, and what is being listened for.
    phrases: list[str]
    arming: Arming
    captions: list[Caption]
    # The intents that the assistant answers without the rules.
    controls: frozenset[str]
    # By the seat that may answer.
    questions: Mapping[str, Question]
    # The words of what an undo would take back.
    last_action: str
    position: int
    can_redo: bool
    # Only the Keeper may take back or put back what is the Keeper's alone.
    undo_is_private: bool
    redo_is_private: bool
    roll_is_fresh: bool
    # It was running when the program stopped, and nothing has been done since.
    sand_waits: bool
    has_rung: bool
    # It changes whenever all that was said must leave the screens.
    memory: str
    is_asleep: bool
    is_reading_list: bool
    push_to_talk: bool
    wake_word: str

    @property
    def has_game(self) -> bool:
        return self.game is not LOBBY

    def seen_by(self, seat: str | None) -> "Snapshot":
        if seat == KEEPER:
            return self
        return replace(
            self,
            state=self.state.for_table(),
            prompt=self.own_prompts.get(seat or "", self.prompt),
            captions=[one for one in self.captions if not one.is_private],
            questions={one: question for one, question in self.questions.items() if one == seat},
            last_action="" if self.undo_is_private else self.last_action,
            can_redo=self.can_redo and not self.redo_is_private,
        )

    def seat(self, view: str) -> str | None:
        """The author of a view's commands. None if there is no such view."""
        if not self.has_game and view.isdigit():
            return ""  # No game has been chosen, and the seat may yet come back with one.
        players = {str(player.id): player.name for player in self.state.members()}
        return (players | {TABLE_VIEW: "", SEATS_VIEW: "", KEEPER_VIEW: KEEPER}).get(view)

    def latest_captions(self) -> list[Caption]:
        """The last reply, after the words that brought it."""
        last = self.captions[-2:]
        return last if [one.kind == "said" for one in last] == [False, True] else last[-1:]
