"""A copy of the game for the web server's thread, and what each page makes of it."""

import re
from dataclasses import dataclass
from typing import Any

from assistant.display import pages
from assistant.games.game import Game
from assistant.language.arming import Arming
from assistant.language.matcher import matcher_for
from state_machine.messages import Command, Refusal
from state_machine.state import GameState

TABLE, KEEPER = "table", "keeper"
_FOR_EVERYONE = {
    "Next": "Narrator, next",
    "Where are we": "Narrator, where are we",
    "Repeat": "Narrator, repeat",
}
_ALWAYS = {"Stop talking": "Narrator, stop", "Undo": "Narrator, undo"}


@dataclass(frozen=True)
class Snapshot:
    game: Game[Any]
    state: GameState[Any]
    arming: Arming
    prompt: str
    phrases: list[str]
    # The latest of what was heard and said: a running number, which of the two, and the words.
    captions: list[tuple[int, str, str]]
    push_to_talk: bool

    def player(self, view: str) -> str:
        """A player's view is named by their id."""
        return next((one.name for one in self.state.members() if str(one.id) == view), "")

    def regions(self, view: str) -> dict[str, str]:
        """The HTML of each part of a page, by its element's id."""
        game, state, name = self.game, self.state, self.player(view)
        board, own = game.board(state), game.sheet(state, name) if name else []
        if view == KEEPER and game.private_panels:
            own = game.private_panels(state)
        panels = [*own, *(panel for panel in board.panels if panel not in own)]
        regions = {
            "heading": pages.part("heading", board, self.prompt),
            "figures": pages.part("figures", board.figures),
            "captions": pages.part("captions", self.captions[-2:]),
        }
        if view == TABLE:
            return regions | {
                "panels": pages.part("panels", panels),
                "drawing": pages.part("drawing_section", board.drawing),
                "phrases": pages.part("phrases", self.phrases),
                "seats": pages.part("seats", state.members()),
            }
        # On a phone the dice come before the buttons that use them.
        return regions | {
            "dice": pages.part("panels", [panel for panel in panels if panel.dice]),
            "buttons": pages.part("buttons", self._buttons(name), self.push_to_talk),
            "panels": pages.part("panels", [panel for panel in panels if not panel.dice]),
        }

    def _buttons(self, name: str) -> dict[str, str]:
        yes_or_no = {"Yes": "Narrator, yes", "No": "Narrator, no"} if "confirm" in self.arming.answers else {}
        wanted = yes_or_no | dict(self.game.buttons(self.state, name)) | _FOR_EVERYONE
        woken = {label: self._woken(line) for label, line in wanted.items()}
        always = {label: self._woken(line) for label, line in _ALWAYS.items()}
        return {label: line for label, line in woken.items() if label in yes_or_no or self._is_allowed(line)} | always

    def _woken(self, line: str) -> str:
        return f"{self.arming.wake_word}, {re.sub('^Narrator, ', '', line)}"

    def _is_allowed(self, line: str) -> bool:
        match = matcher_for(self.game.book, self.arming).find(line)
        if match is None or match.intent == "repeat":
            return match is not None
        try:
            self.game.rules.apply(self.state, Command(match.intent, match.slots))
        except Refusal:
            return False
        # What only a shortcut allows, such as the next player's challenge, is not this player's to press.
        return any(match.intent in procedure.legal(self.state) for procedure in self.game.rules.procedures)
