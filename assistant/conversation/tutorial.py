"""A short practice on a game of its own, kept in memory, after which the real game goes on."""

import tomllib

from assistant.conversation import events
from assistant.conversation.commands import EndTutorial, StartTutorial, Teach
from assistant.conversation.conversation import Conversation
from assistant.files.table_file import Fields
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from state_machine.commands import MyDice, Where
from state_machine.messages import Draft, require
from state_machine.reasons import GameIsPaused
from state_machine.time_commands import Pause


class Tutorial:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._steps: list[dict[str, str]] = []
        self.real_game: Ledger | None = None

    def start(self, command: StartTutorial) -> None:
        conversation, game = self._conversation, self._conversation.ledger.game
        path = game.folder / "tutorial.toml"
        if not path.exists():
            conversation.control(Teach())
            return
        require(not conversation.ledger.state.is_under_card, GameIsPaused())
        script = tomllib.loads(path.read_text(encoding="utf-8"))
        state = game.read_table(Fields(script["table"], "the tutorial"))
        state.dice.queued = script["rolls"]
        for intent in script["prelude"]:
            state = game.rules.apply(state, Draft(intent)).state
        self.real_game = self.real_game or conversation.ledger
        self._steps = script["steps"]
        conversation.switch_to(Ledger(game, SaveFile(None), state))
        conversation.replies.coach = self._coach
        conversation.narration.reply([self._line()])

    def _line(self) -> str:
        narration = self._conversation.narration
        return narration.filled(self._steps[0]["line"])

    def _coach(self, intent: str) -> str:
        # A table that runs ahead of the script is followed.
        intents = [step["until"] for step in self._steps]
        if intent == Where.intent and intents[:1] not in ([], [intent]):
            return self._line()
        if intent not in intents or (intent != intents[0] and intent == MyDice.intent):
            return ""
        del self._steps[: intents.index(intent) + 1]
        return self._line() if self._steps else self._conversation.narration.words("tutorial_over")

    def end_if_done(self) -> None:
        if self.real_game and not self._steps:
            self.end(EndTutorial())

    def end(self, command: EndTutorial) -> None:
        if self.real_game is None:
            narration = self._conversation.narration
            require(narration.pager.has_lesson, events.NoTutorial())
            narration.pager.close()
            narration.say(narration.words("lesson_left"))
            return
        if self._conversation.ledger.state.is_under_card:
            self.real_game.do(Pause(card=True).as_draft(), "")
        self.abandon()
        self._conversation.remind("")

    def abandon(self) -> None:
        if self.real_game:
            self._conversation.replies.coach = None
            self._conversation.switch_to(self.real_game)
            self.real_game = None
