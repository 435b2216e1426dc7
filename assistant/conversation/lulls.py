"""When the assistant may bring up a matter of its own without getting in the game's way."""

from assistant.conversation.conversation import Conversation
from assistant.conversation.pending import Moment
from assistant.conversation.questions import Speaker
from assistant.conversation.situation import open_action
from assistant.hearing.reports import UNDECIDED_IN_SILENCE

SECONDS_OF_QUIET = 3.0


class Lulls:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._disturbed_at = 0.0

    def watch(self, undecided_since: float, can_hear: bool) -> bool:
        """Call it at every tick. Whether the table is quiet, no sand runs and no question stands."""
        narration = self._conversation.narration
        is_talking = narration.now - undecided_since > UNDECIDED_IN_SILENCE
        if is_talking or not can_hear or narration.voice.is_busy() or self._is_game_waiting():
            self._disturbed_at = narration.now
        return narration.now - max(self._disturbed_at, narration.last_said_at) >= SECONDS_OF_QUIET

    def _is_game_waiting(self) -> bool:
        conversation, state = self._conversation, self._conversation.ledger.state
        return bool(
            state.clock.running
            or state.clock.timers
            or state.pending_roll
            or state.is_under_card
            or conversation.asleep
            or conversation.replies.coach
            or conversation.narration.is_reading_list
            or not isinstance(conversation.pending, Moment)
            or any(isinstance(place, Speaker) for place in conversation.floor.standing)
            or open_action(conversation)
            or conversation.prompt().answers
        )
