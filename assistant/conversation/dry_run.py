"""A conversation that reports what it would act on, and changes nothing."""

from collections.abc import Mapping

from assistant.conversation import situation, turns
from assistant.conversation.clerk import Clerk
from assistant.conversation.conversation import Conversation, Order
from assistant.conversation.narration import Narration, Record
from assistant.conversation.pending import Action, Moment
from assistant.files.preferences import Preferences
from assistant.hearing.listener import Report
from assistant.hearing.reports import Attention
from assistant.hearing.voiceprints import Voiceprint
from assistant.language.text.utterance import Utterance
from assistant.saves.ledger import Ledger
from assistant.speaking.voice import Voice
from state_machine.messages import Refusal


class DryRun(Conversation):
    def act(self, order: Order, heard: Utterance) -> bool:
        narration, command, order = self.narration, order.command, self.with_discretion(order)
        self.note_heard(order, heard)
        self.remember(order, heard)
        self.wait_for(Moment(self.now, True, Action(command, order.text, self.now, self.ledger.save.position)))
        if command.intent not in self.controls:
            try:
                self.ledger.ask(command)
            except Refusal as refusal:
                reason = refusal.reason
                text = self.discretion.cover_of(reason, command) if order.is_private else narration.sentence(reason)
                narration.record("refused", reason=text)
        return False


class GameDryRun:
    def __init__(self, ledger: Ledger, preferences: Preferences, lent: Mapping[str, Voiceprint] | None = None) -> None:
        self.conversation = DryRun(Narration(ledger, preferences, Voice()))
        clerk = Clerk(ledger, preferences, Voice())
        clerk.voices.lend(lent or {})
        self.conversation.controls.update(clerk.conversation.controls)
        self.conversation.known_voices = clerk.conversation.known_voices
        self.conversation.open_moment()

    def attention(self) -> Attention:
        return situation.attention(self.conversation)

    def take(self, report: Report, now: float) -> list[Record]:
        narration, records = self.conversation.narration, list[Record]()
        narration.now, narration.listeners = now, [records.append]
        if isinstance(report, Utterance):
            turns.hear(self.conversation, report)
        else:
            narration.tone("heard")
        return records
