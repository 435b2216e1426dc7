"""Taking what comes from the pages: each tap once, with a receipt."""

from collections import deque

from assistant.conversation import turns
from assistant.conversation.conversation import Conversation
from assistant.conversation.inbox import Press, Receipt, Tap
from assistant.conversation.narration import Record
from assistant.conversation.pending import Guess, Missing
from assistant.conversation.speakers import as_spoken
from assistant.speaking.sentences import joined
from state_machine.messages import KEEPER, UNSEATED, Query

_IDS_KEPT = 1000


class Taps:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._taken: deque[tuple[str, Receipt]] = deque(maxlen=_IDS_KEPT)
        self.is_pressing = False

    def take(self, tap: Tap) -> None:
        # Its page has stopped waiting, and has told the player that nothing was done.
        if not tap.receipt.set_running_or_notify_cancel():
            return
        receipt = next((receipt for id_, receipt in self._taken if id_ == tap.id), None)
        if receipt is None:
            pressed = tap.button() if tap.button else None
            receipt = pressed if isinstance(pressed, Receipt) else self._act_on(tap, pressed)
            self._taken.append((tap.id, receipt))
        tap.receipt.set_result(receipt)

    def _act_on(self, tap: Tap, press: Press | None) -> Receipt:
        conversation, narration = self._conversation, self._conversation.narration
        records, seat = list[Record](), press.commands[0].author if press else tap.author
        # Only the Keeper's page is told what was confided.
        sources = [narration.listeners, narration.askers, *[narration.confidants] * (seat == KEEPER)]
        with narration.room.from_page(seat):
            pager = narration.outlets.of(narration.authors_ear).pager
            waiting_for, reading, self.is_pressing = conversation.pending, pager.current, press is not None
            for source in sources:
                source.append(records.append)
            try:
                if press:
                    turns.press(conversation, press)
                else:
                    line = as_spoken(tap.text, conversation.ledger.state, seat or UNSEATED, called=True)
                    turns.hear(conversation, line)
            finally:
                for source in sources:
                    source.remove(records.append)
                self.is_pressing = False
            asks_back = conversation.pending is not waiting_for and isinstance(conversation.pending, Guess | Missing)
        kinds = {record["type"] for record in records}
        is_taken = "refused" not in kinds and bool(press or "heard" in kinds or asks_back)
        said = " ".join(record["text"] for record in records if record["type"] == "said" and "private" not in record)
        if (long := pager.current) and long is not reading and long.kind == "answer":
            # The rest would be gone at anyone's next tap, and a page has room for it.
            said = joined([item for part in long.parts for item in part])
        text = said or ("" if is_taken else narration.words("line_did_nothing"))
        only_reads = press is None or issubclass(conversation.kind_of(press.commands[0]), Query)
        return Receipt(is_taken, text, is_answer=only_reads)
