"""A conversation that reports what it would act on, and changes nothing."""

from assistant.conversation.conversation import Acted, Conversation
from assistant.hearing.reports import Transcript
from state_machine.messages import Command, Refusal


class DryRun(Conversation):
    def act(self, command: Command, text: str, heard: Transcript, amends: bool = False) -> bool:
        narration, ledger = self.narration, self.ledger
        narration.record("heard", intent=command.intent, slots=command.slots, text=text)
        if not heard.cued:
            narration.tone("heard")
        self.acted = self.open_to_ending = Acted(command, text, narration.now, heard.ended)
        if command.intent not in self.controls:
            try:
                ledger.ask(command)
            except Refusal as refusal:
                narration.record("refused", reason=narration.words(refusal.reason, **refusal.facts))
        return False
