"""The commands that can be given: the game's, and those that the assistant answers itself."""

import inspect
from collections.abc import Callable
from typing import Any, get_args

from assistant.conversation.commands import CONTROLS
from assistant.conversation.narration import Narration
from assistant.saves.ledger import Ledger
from state_machine.messages import Audience, Command, Draft, require_keeper, typed
from state_machine.time_commands import Pause


def is_x_card(command: Draft) -> bool:
    return command.intent == Pause.intent and "card" in command.slots


class Repertoire:
    def __init__(self, narration: Narration) -> None:
        self.narration = narration
        # Intents that the assistant answers itself, without the rules.
        self.controls = dict(CONTROLS)
        self._handlers: dict[str, Callable[[Any], None]] = {}

    @property
    def ledger(self) -> Ledger:
        return self.narration.ledger

    def install(self, *handlers: Callable[[Any], None]) -> None:
        """Each carries out the kind, or kinds, that its parameter `command` is annotated with."""
        for handler in handlers:
            annotation = inspect.signature(handler).parameters["command"].annotation
            for kind in get_args(annotation) or [annotation]:
                self.controls[kind.intent], self._handlers[kind.intent] = kind, handler

    def control(self, command: Command) -> None:
        if command.audience is Audience.KEEPER:
            require_keeper(command.author)
        self._handlers[command.intent](command)

    def kind_of(self, draft: Draft) -> type[Command]:
        return self.controls.get(draft.intent) or self.ledger.game.rules.commands.get(draft.intent, Command)

    def is_anonymous(self, draft: Draft) -> bool:
        return self.kind_of(draft).is_anonymous or is_x_card(draft)

    def command(self, draft: Draft) -> Command:
        """Refuses a draft whose slots don't fit."""
        kind = self.controls.get(draft.intent)
        return typed(draft, kind) if kind else self.ledger.game.rules.command(draft)
