"""Taking what comes from the pages: each tap once, in the game that it was offered in, with a receipt."""

import secrets
from collections import deque

from assistant.conversation import turns
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import TapIsStale
from assistant.conversation.inbox import Receipt, Tap
from assistant.conversation.narration import Record
from assistant.conversation.pending import Guess, Missing, Offer
from assistant.conversation.speakers import as_spoken
from state_machine.messages import KEEPER, UNSEATED

_IDS_KEPT = 1000


class Taps:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._taken: deque[tuple[str, Receipt]] = deque(maxlen=_IDS_KEPT)
        self._stamp = ""
        self._stamped_state: object = None
        self._stamped_question: float | None = None
        self.is_pressing = False

    @property
    def stamp(self) -> str:
        """It changes with the game, and with any question of the assistant's own, but not as the sand runs."""
        state, pending = self._conversation.ledger.state, self._conversation.pending
        question = pending.since if isinstance(pending, Guess | Offer) else None
        if state is not self._stamped_state or question != self._stamped_question:
            self._stamp, self._stamped_state, self._stamped_question = secrets.token_hex(6), state, question
        return self._stamp

    def take(self, tap: Tap) -> None:
        # Its page has stopped waiting, and has told the player that nothing was done.
        if not tap.receipt.set_running_or_notify_cancel():
            return
        receipt = next((receipt for id_, receipt in self._taken if id_ == tap.id), None)
        if receipt is None:
            receipt = self._act_on(tap)
            self._taken.append((tap.id, receipt))
        tap.receipt.set_result(receipt)

    def _act_on(self, tap: Tap) -> Receipt:
        conversation, narration = self._conversation, self._conversation.narration
        if tap.stamp not in ("", self.stamp):
            return Receipt(False, narration.sentence(TapIsStale()))
        records: list[Record] = []
        waiting_for, self.is_pressing = conversation.pending, bool(tap.commands)
        # Only the Keeper's page is told what was confided.
        sources = [narration.listeners, *[narration.confidants] * (tap.author == KEEPER)]
        for source in sources:
            source.append(records.append)
        try:
            if tap.commands:
                turns.press(conversation, tap.commands, tap.text)
            else:
                author = tap.author or UNSEATED
                turns.hear(conversation, as_spoken(tap.text, conversation.ledger.state, author, called=True))
        finally:
            for source in sources:
                source.remove(records.append)
            self.is_pressing = False
        kinds = {record["type"] for record in records}
        asks_back = conversation.pending is not waiting_for and isinstance(conversation.pending, Guess | Missing)
        is_taken = "refused" not in kinds and bool(tap.commands or "heard" in kinds or asks_back)
        said = " ".join(record["text"] for record in records if record["type"] == "said" and "private" not in record)
        return Receipt(is_taken, said or ("" if is_taken else narration.words("line_did_nothing")))
