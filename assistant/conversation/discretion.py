"""Which commands are the Keeper's alone, and how they are refused and left behind."""

from collections.abc import Mapping
from typing import Any

from assistant.conversation.audience import gives_away, numbers_in
from assistant.conversation.commands import Recall
from assistant.conversation.events import NoLongerAlone
from assistant.conversation.narration import Narration
from assistant.speaking.sentences import joined
from state_machine.messages import KEEPER, Audience, Command, Draft, Reason
from state_machine.state import GameState


class Discretion:
    def __init__(self, narration: Narration, controls: Mapping[str, type[Command]]) -> None:
        self._narration, self._controls = narration, controls

    def is_private(self, draft: Draft) -> bool:
        kind, ledger = self._controls.get(draft.intent, Command), self._narration.ledger
        # What the Keeper looks up from behind the screen may itself be a secret.
        if kind is Recall and draft.author == KEEPER:
            return True
        return kind.audience is Audience.KEEPER or ledger.game.rules.is_private(ledger.state, draft)

    def has_hidden_again(self, old: GameState[Any]) -> bool:
        """As an undo may, or a correction that turns a hit into a miss."""
        states = (old, self._narration.ledger.state)
        before, after = ({(one.kind, one.text) for one in state.hidden()} for state in states)
        return bool(after - before)

    def notice_play(self, command: Draft, old: GameState[Any]) -> None:
        """It shows that the players are here. Call it before the reply."""
        ledger = self._narration.ledger
        if self._narration.room.is_preparing and (
            ledger.game.rules.plays_on(old, command, ledger.state) or ledger.state.evening != old.evening
        ):
            self.let_players_in()

    def let_players_in(self) -> None:
        self._narration.room.let_players_in()
        self._narration.voice.stop()
        self._narration.tell([NoLongerAlone()])

    def cover_of(self, reason: Reason, command: Draft) -> str:
        """Why a private command is refused, as the table may hear it."""
        narration, covers = self._narration, self._narration.ledger.game.sentences.tables["covers"]
        if not gives_away(text := narration.sentence(reason), narration.ledger.state, command):
            return text
        return narration.filled(covers.get(reason.tag, covers["any_reason"]), numbers_in(reason.as_told().facts))

    def refuse(self, reason: Reason, command: Draft, more: str = "") -> None:
        narration, cover = self._narration, self.cover_of(reason, command)
        narration.record("refused", reason=cover)
        if not narration.room.is_keepers_page:
            narration.tone("refused")
        narration.say_to_author(joined([narration.sentence(reason), more]), joined([cover, more]))
