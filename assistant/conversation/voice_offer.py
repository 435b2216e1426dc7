"""Telling a new table, once, that its voices can be learnt. It is no question, so no yes is taken for its answer."""

from assistant.conversation.conversation import Conversation
from assistant.conversation.lulls import Lulls
from assistant.conversation.voices import Voices
from assistant.saves.ledger import Ledger

# With no lull so many seconds after set-up, the game is under way and is left alone.
_STILL_SETTLING = 300.0


class VoiceOffer:
    def __init__(self, conversation: Conversation, voices: Voices) -> None:
        self._conversation, self._voices, self._lulls = conversation, voices, Lulls(conversation)
        self._game: Ledger | None = None
        self._due_until, self._has_old_prints = 0.0, False

    def with_opening(self) -> str:
        """For a new game whose table file has seated everyone. Any other is told in a lull."""
        ledger = self._voices.book.ledger
        return self._take() if ledger.state.members() and not ledger.is_resumed else ""

    def _take(self) -> str:
        """Nothing, if it has been made or would be of no use."""
        book = self._voices.book
        if book.ledger.save.has_offered_voices or book.prints() or not self._voices.can_tell:
            return ""
        book.ledger.save.note_offer_of_voices()
        book.ledger.write()
        return self._conversation.narration.words("voices_offer")

    def tick(self, undecided_since: float, can_hear: bool) -> None:
        conversation, voices, book = self._conversation, self._voices, self._voices.book
        ledger, narration = book.ledger, conversation.narration
        is_new, self._game = ledger is not self._game, ledger
        if is_new:
            self._due_until, self._has_old_prints = 0.0, bool(book.out_of_date())
        if ledger.state.is_setting_up or (is_new and not ledger.is_resumed):
            self._due_until = conversation.now + _STILL_SETTLING
        is_lull = self._lulls.watch(undecided_since, can_hear and not voices.lesson.is_on)
        if not (is_lull and voices.can_tell and ledger is conversation.ledger and ledger.state.members()):
            return
        if self._has_old_prints:
            self._has_old_prints = False
            voices.tell_of_old_prints()
        elif conversation.now < self._due_until:
            narration.say(self._take())
