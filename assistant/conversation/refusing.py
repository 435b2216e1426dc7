"""Saying why a command is refused, to those whom it concerns."""

from collections.abc import Callable

from assistant.conversation import hearers
from assistant.conversation.discretion import Discretion
from assistant.conversation.floor import Floor
from assistant.conversation.narration import Narration
from assistant.speaking.sentences import joined
from state_machine.messages import KEEPER, Audience, Draft, KeepersAlone, NotNow, Reason


class Refusing:
    def __init__(self, narration: Narration, discretion: Discretion, floor: Floor, ask: Callable[[bool], str]) -> None:
        self._narration, self._discretion, self._floor, self._ask = narration, discretion, floor, ask

    def refuse(self, reason: Reason, command: Draft | None, more: str) -> None:
        narration = self._narration
        may_be_mistaken = hearers.rests_on_speaker(narration, reason, command)
        with narration.addressing(Audience.TABLE if may_be_mistaken else Audience.PLAYER):
            more = joined([more, self._way_through(reason) if may_be_mistaken else ""])
            if command and self._discretion.is_private(command) and not may_be_mistaken:
                self._discretion.refuse(reason, command, more)
            else:
                self._say(reason, command, more)
            # Whatever stands must wait for the second try.
            self._floor.reopen_moment() if may_be_mistaken else self._floor.open_moment()

    def _say(self, reason: Reason, command: Draft | None, more: str) -> None:
        narration, then = self._narration, ""
        is_private = command is not None and self._discretion.is_private(command)
        text = self._discretion.cover_of(reason, command) if command and is_private else narration.sentence(reason)
        if command and isinstance(reason, NotNow):
            if source := narration.ledger.game.sentences.tables["not_now"].get(command.intent):
                text = narration.filled(source)
            then = self._ask(True)
        narration.record("refused", reason=text)
        narration.tone("refused")
        narration.reply([narration.by_name(text) if reason.asks_for else text, more], then, "news")

    def _way_through(self, reason: Reason) -> str:
        facts = reason.as_told().facts
        taken_for = "" if self._narration.names_nobody else self._narration.room.spoken.voice
        other = "the Keeper" if isinstance(reason, KeepersAlone) else facts.get("expected") or facts.get("asked", "")
        return self._narration.words("taken_for", player=taken_for, is_keeper=taken_for == KEEPER, other=other)
