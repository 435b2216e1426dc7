"""A conversation that reports what it would act on, and changes nothing."""

from assistant.conversation.conversation import Conversation, Order
from assistant.conversation.pending import Action, Moment
from assistant.hearing.reports import Transcript
from state_machine.messages import Refusal


class DryRun(Conversation):
    def act(self, order: Order, heard: Transcript) -> bool:
        narration, command = self.narration, order.command
        self.note_heard(order, heard)
        self.remember(order, heard)
        self.wait_for(Moment(self.now, True, Action(command, order.text, self.now, self.ledger.save.position)))
        if command.intent not in self.controls:
            try:
                self.ledger.ask(command)
            except Refusal as refusal:
                narration.record("refused", reason=narration.words(refusal.reason, **refusal.facts))
        return False
