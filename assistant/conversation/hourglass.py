"""Letting time pass in a game: warnings, timers, a table that has stalled, and the last grain of sand."""

import math

from assistant.conversation.commands import TimersSeen
from assistant.conversation.conversation import Conversation, Order
from assistant.hearing.reports import UNDECIDED_IN_SILENCE
from state_machine import clock, timers
from state_machine.events import TimerEnded
from state_machine.messages import Draft
from state_machine.time_commands import SandRanOut

SECONDS_BETWEEN_NOTES = 2.0
SECONDS_TO_NOTICE = 60.0
# However far the listener has fallen behind, an empty hourglass waits no longer than this, not counting time held.
LONGEST_GRACE = 20.0


class Hourglass:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._narration = conversation, conversation.narration
        self._noted_at = 0.0
        # By the clock, and by the time spent listening.
        self._ran_out_at: dict[str, tuple[float, float]] = {}
        # When each timer rang, by its key, until somebody has seen that.
        self._rung: dict[str, float] = {}

    @property
    def rung(self) -> list[str]:
        """A table with no phones shows that it has noticed by playing on, some time later."""
        acted_at, left = self._conversation.acted_at, timers.left(self._conversation.ledger.state)
        self._rung = {
            key: at for key, at in self._rung.items() if key not in left and acted_at < at + SECONDS_TO_NOTICE
        }
        return list(self._rung)

    def mark_seen(self, command: TimersSeen) -> None:
        self._rung = {}

    def run_until(self, now: float, held: bool = False, undecided_since: float = math.inf) -> None:
        """`undecided_since` is the earliest time at which a phrase not yet reported may have begun."""
        conversation, narration = self._conversation, self._narration
        narration.time_held += max(0, now - narration.now) if held else 0
        held = held or conversation.asleep
        warnings = narration.preferences.warnings
        while narration.now < now and not conversation.awaiting_first_words:
            state = conversation.ledger.state
            # A break goes on while the assistant speaks, or has been told not to listen.
            step = min(timers.seconds_to_next_mark(state, warnings), now - narration.now)
            if not held:
                to_stall = max(narration.coaching.seconds_to_stall(conversation.now), 0)
                to_ask = max(conversation.missed_answers.seconds_to_ask(conversation.now), 0)
                step = min(step, clock.seconds_to_next_mark(state, warnings), to_stall, to_ask)
            narration.now = now if step == now - narration.now else narration.now + step
            running = timers.running(state)
            for event in (
                *timers.elapse(state, step, warnings),
                *([] if held else clock.elapse(state, step, warnings)),
            ):
                if isinstance(event, TimerEnded):
                    narration.tell([event])
                else:
                    narration.warn(event)
            self._rung |= dict.fromkeys(running.keys() - timers.running(state).keys(), narration.now)
            self.end_what_ran_out(undecided_since)
            self._watch_for_stall(is_quiet=not held and now - undecided_since < UNDECIDED_IN_SILENCE)
        narration.now = max(narration.now, now)
        self.end_what_ran_out(undecided_since)
        self._note()

    def _watch_for_stall(self, is_quiet: bool) -> None:
        conversation, coaching = self._conversation, self._narration.coaching
        if not is_quiet or conversation.ledger.state.is_paused:
            coaching.disturb(conversation.now)
            conversation.missed_answers.disturb(conversation.now)
        elif conversation.missed_answers.seconds_to_ask(conversation.now) <= 0:
            conversation.ask_again()
        elif coaching.seconds_to_stall(conversation.now) <= 0:
            conversation.coach_again()

    def end_what_ran_out(self, undecided_since: float = math.inf) -> None:
        """A phrase begun in time counts, so each ending waits until the ears have heard past it."""
        conversation, now = self._conversation, self._narration.now
        due = clock.due(conversation.ledger.state)
        self._ran_out_at = {trigger: self._ran_out_at.get(trigger, (now, conversation.now)) for trigger in due}
        for trigger, (at, listened) in list(self._ran_out_at.items()):
            waits = undecided_since <= at and conversation.now - listened < LONGEST_GRACE
            if waits or trigger not in clock.due(conversation.ledger.state):
                continue
            del self._ran_out_at[trigger]
            if trigger == SandRanOut.intent:
                conversation.play(Order(Draft(trigger), ""))
            else:
                self._narration.tell(conversation.ledger.lapse(trigger))

    def _note(self) -> None:
        ledger, now = self._conversation.ledger, self._narration.now
        is_running = ledger.state.clock.running or timers.any_running(ledger.state)
        if now - self._noted_at >= SECONDS_BETWEEN_NOTES and (is_running or ledger.trouble):
            self._noted_at = now
            ledger.write()
            self._conversation.report_saving()
