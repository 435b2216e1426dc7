"""What is said once the rules have taken a command: its events, and what to do next if that is news."""

from collections.abc import Callable
from typing import Any

from assistant.conversation.coaching import pupil
from assistant.conversation.events import SaidBack
from assistant.conversation.narration import Narration
from assistant.games import seating
from state_machine.commands import BeginEvening, Recap, Where
from state_machine.events import PlayResumed
from state_machine.messages import Audience, Draft, Event, Prompt
from state_machine.state import GameState
from state_machine.time_commands import Resume

SECONDS_OF_RECAP = 50


class Replies:
    def __init__(self, narration: Narration) -> None:
        self._narration = narration
        # Called with each intent that the rules took; gives a line to say in place of the prompt.
        self.coach: Callable[[str], str] | None = None
        # Until play has begun again, a recap is told whole.
        self.is_recap_due = False
        self._last_told: Prompt | None = None

    def _prompt(self) -> Prompt:
        return self._narration.ledger.game.rules.prompt(self._narration.ledger.state)

    def ask(self, in_full: bool = False, again: bool = False) -> str:
        prompt = self._prompt()
        if self._narration.room.is_preparing:
            return self._narration.words("preparing") * in_full
        if not prompt.answers:
            self._last_told = prompt
        return self._narration.ask(prompt, self._narration.time_listened, in_full, again)

    def tell(self, command: Draft, old: GameState[Any], events: list[Event], said_back: str, more_follow: bool) -> None:
        """`old` is the state before the command. The last two are as in Order."""
        narration, state = self._narration, self._narration.ledger.state
        before, prompt, changed = narration.ledger.game.rules.prompt(old), self._prompt(), state is not old
        if changed and old.players != state.players:
            known = seating.names_that_sound_alike(old)
            events = events + [one for one in seating.names_that_sound_alike(state) if one not in known]
        if changed and said_back and not self._names_values(events, command):
            events = [SaidBack(said_back), *events]
        if changed:
            self._note_progress(command, before, prompt)
        # A question that still stands is asked again. Coming back to a step's own prompt is no news.
        returned = prompt == self._last_told and state.step == old.step
        moved_on = (prompt != before and not returned) or ((changed or not events) and bool(prompt.answers))
        moved_on |= PlayResumed() in events
        moved_on &= state.lull.kind != "pause"
        if line := self.coach(command.intent) if self.coach else "":
            narration.tell(events)
            with narration.addressing(Audience.TABLE):
                narration.reply([line])
        elif command.intent == Where.intent:
            narration.tell(events, self.ask(in_full=True), passing=True)
        elif command.intent == BeginEvening.intent or (command.intent == Recap.intent and self.is_recap_due):
            narration.tell(events, passing=not changed, seconds=SECONDS_OF_RECAP)
            narration.reply([self.ask()] * changed)
        else:
            again = prompt == before and bool(events and prompt.answers)
            narration.tell(events, self.ask(again=again) if moved_on and not more_follow else "", passing=not changed)

    def _note_progress(self, command: Draft, before: Prompt, after: Prompt) -> None:
        narration, phrase = self._narration, self._narration.ledger.game.book.phrases.get(command.intent)
        # Players mark their sheets while the rest of the Dawn questions wait to be read.
        narration.pager.close(keeping=["news"] if phrase and phrase.repeatable else [])
        narration.coaching.watch(None)
        self.is_recap_due = False
        is_done = (after.name, pupil(after.facts)) != (before.name, pupil(before.facts)) and after.name != "paused"
        if command.intent in before.practice or (is_done and phrase and command.intent != Resume.intent):
            narration.coaching.count(narration.hint(before.name), before.facts)

    def _names_values(self, events: list[Event], command: Draft) -> bool:
        """Whether the reply shows by itself what was understood."""
        reply = " ".join(filter(None, map(self._narration.sentence, events))).lower()
        values = [value for value in command.slots.values() if isinstance(value, str)]
        return bool(reply and command.slots) and all(value.lower() in reply for value in values)
