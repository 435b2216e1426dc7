"""A game's rules as a whole: a state and a command give a new state and events, or a refusal."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from state_machine import real_dice, reasons
from state_machine.commands import Confirm, Decline, DropRoll, EndEvening, Faces
from state_machine.dice import FacesNeeded
from state_machine.events import RollDropped, RollReplaced
from state_machine.messages import (
    Audience,
    Command,
    Draft,
    Event,
    NotNow,
    Prompt,
    Query,
    Refusal,
    require,
    require_keeper,
    typed,
)
from state_machine.play import Play, S
from state_machine.procedure import AUTO, Procedure, Shortcut
from state_machine.state import PendingRoll

FACES = Faces.intent
DROP_ROLL = DropRoll.intent
# A slot with the faces of real dice that are rolled already, for a command that is done over.
ROLLED = "rolled"


@dataclass(frozen=True)
class Outcome(Generic[S]):
    state: S
    events: list[Event]


@dataclass(frozen=True)
class Rules(Generic[S]):
    procedures: Sequence[Procedure[S]]
    shortcuts: Sequence[Shortcut]
    step_prompt: Callable[[S], Prompt]
    # Whether a command that is usually the table's is about something hidden this time.
    touches_hidden: Callable[[S, Draft], bool] = lambda state, draft: False

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        of_rules = {intent: kind for procedure in self.procedures for intent, kind in procedure.commands.items()}
        # Yes and no also answer "did you mean…?", in a game that has no use for them.
        return {kind.intent: kind for kind in (Faces, DropRoll, Confirm, Decline)} | of_rules

    def command(self, draft: Draft) -> Command:
        require(draft.intent in self.commands, NotNow())
        slots = {name: value for name, value in draft.slots.items() if name != ROLLED}
        return typed(Draft(draft.intent, slots, draft.author), self.commands[draft.intent])

    def is_private(self, state: S, draft: Draft) -> bool:
        kind = self.commands.get(draft.intent)
        return kind is not None and (kind.audience is Audience.KEEPER or self.touches_hidden(state, draft))

    def prompt(self, state: S) -> Prompt:
        if state.is_under_card:
            return Prompt("paused")
        if roll := state.roll_asked_for:
            facts = {"count": roll.count, "sides": roll.sides, "player": roll.roller * roll.is_one_of_several}
            more = {"is_fate": roll.is_fate, "purpose": roll.purpose}
            return Prompt("ask_faces", facts | more, (FACES,), asked=roll.rollers)
        return self.step_prompt(state.for_table())

    def prompts_for(self, state: S, seat: str) -> list[Prompt]:
        """What this seat may answer: the question of its own waiting move or roll, and the table's."""
        own = [self.prompt(state.turned_to(seat))] if seat in state.in_mid_action() else []
        return [*(one for one in own if seat in one.asked), self.prompt(state)]

    def legal(self, state: S) -> list[str]:
        """The triggers that fit this step, its own first and then those of its shortcuts."""
        triggers = [FACES] if state.pending_roll else []
        for procedure in self.procedures:
            triggers += procedure.legal(state)
        for shortcut in self._open_shortcuts(state):
            triggers += shortcut.triggers
        for turned in map(state.turned_to, state.in_mid_action()):
            triggers += [one for each in self.procedures for one in each.legal(turned) if one in self._carrying_on]
        return [trigger for trigger in dict.fromkeys(triggers) if trigger != AUTO]

    @cached_property
    def _carrying_on(self) -> frozenset[str]:
        return frozenset(intent for intent, kind in self.commands.items() if kind.carries_on)

    def fitting(self, state: S) -> set[str]:
        """The triggers that would be taken with no shortcut, whether they are listened for or not."""
        of_rules = {rule.trigger for procedure in self.procedures for rule in procedure.fitting(state)}
        return of_rules | ({FACES, DROP_ROLL} if state.pending_roll else set())

    def _turned_for(self, state: S, command: Draft) -> S:
        """With its player's waiting move or roll in hand. If nobody knows whose it is, the first that it fits."""
        if command.intent not in self._carrying_on or not (players := state.in_mid_action()):
            return state
        name = command.slots.get("player") or command.slots.get("roller") or command.author
        if any(one.name == name for one in state.members()) and (name == command.author or not state.asks_who):
            tried = [state.turned_to(name)] if name in players else []
        else:
            views = [*map(state.turned_to, players)]
            # Whoever has said this already is rolling for it, so it is another's.
            is_said = any(roll.roller and roll.intent == command.intent for roll in state.pending_rolls())
            tried = [*(one for one in views if is_said and not one.pending_roll), state, *views]
        return next((one for one in tried if command.intent in self.fitting(one)), state)

    def offered(self, state: S) -> list[str]:
        """The triggers worth suggesting: those written for these steps in particular."""
        rules = [rule for one in self.procedures for rule in one.rules_in(getattr(state, one.attribute))]
        return list(dict.fromkeys(rule.trigger for rule in rules if rule.is_particular))

    def of_this_step(self, state: S) -> set[str]:
        """The triggers that move the game on from here, and would mean something else a step later."""
        rules = (rule for one in self.procedures if one.attribute == "step" for rule in one.rules_in(state.step))
        return {rule.trigger for rule in rules if rule.is_particular}

    def settle(self, state: S) -> Outcome[S]:
        """Fire whatever follows by itself from a state that was built by hand."""
        play = Play(copy_of(state))
        self._settle(play)
        return Outcome(play.state, play.events)

    def apply(self, state: S, command: Draft) -> Outcome[S]:
        if self.is_private(state, command):
            require_keeper(command.author)
        elif issubclass(self.commands.get(command.intent, Command), Query):
            # The table's questions are answered from what the table knows, so that no answer can leak.
            return Outcome(state, self._apply(state.for_table(), command).events)
        outcome = self._apply(state, command)
        if state.lull.kind and self.plays_on(state, command, outcome.state):
            require(not state.is_under_card or command.intent == EndEvening.intent, reasons.GameIsPaused())
            if not state.is_under_card:
                outcome.state.end_lull()
        return outcome

    def plays_on(self, state: S, command: Draft, after: S) -> bool:
        """A pause leaves room for questions, notes and corrections."""
        return after.step != state.step or command.intent in (FACES, *self.offered(state))

    def _apply(self, state: S, command: Draft) -> Outcome[S]:
        real_faces: list[int] = []
        state = self._turned_for(state, command)
        if command.intent == DROP_ROLL:
            require(state.pending_roll, reasons.NoRollWaiting())
            play = Play(copy_of(state), self.command(command))
            play.state.pending_roll = None
            play.tell(RollDropped())
            self._settle(play)
            return self._with_what_waits(play, state)
        if command.intent == FACES:
            state = copy_of(state)
            command, real_faces = _complete_roll(state, typed(command, Faces))
            state = self._turned_for(state, command)
        elif ROLLED in command.slots:
            state, slots = copy_of(state), dict(command.slots)
            state.pending_roll, real_faces = None, slots.pop(ROLLED)
            command = Draft(command.intent, slots, command.author)
        play = Play(copy_of(state), self.command(command), real_faces)
        play.is_private = self.is_private(state, command)
        try:
            self._run(command.intent, play)
        except FacesNeeded as needed:
            return self._awaiting_faces(play, state, command, needed)
        return self._with_what_waits(play, state)

    def _awaiting_faces(self, play: Play[S], state: S, command: Draft, needed: FacesNeeded) -> Outcome[S]:
        # Others may roll meanwhile, so the command must still be the same player's when it is done again.
        slots = command.slots | ({"player": play.roller} if play.roller and hasattr(play.command, "player") else {})
        roll = PendingRoll(command.intent, slots, [], 0, 0, command.author, play.roller)
        _ask_for(roll, play, needed)
        replaced = [one for one in state.pending_rolls() if one.roller == roll.roller and one != roll]
        waiting = copy_of(state.turned_to(roll.roller) if roll.roller else state)
        waiting.waiting_rolls = [one for one in waiting.pending_rolls() if one.roller != roll.roller]
        waiting.pending_roll = roll
        for one in waiting.pending_rolls():
            one.is_one_of_several |= waiting.others_wait
        return Outcome(waiting, [RollReplaced()] if replaced else [])

    def _with_what_waits(self, play: Play[S], before: S) -> Outcome[S]:
        state = play.state

        def is_due(roll: PendingRoll) -> bool:
            if roll.roller:
                shortcuts = (trigger for one in self._open_shortcuts(state) for trigger in one.triggers)
                return roll.intent in (*self.fitting(state.turned_to(roll.roller)), *shortcuts)
            return state.step == before.step and roll.intent in self.legal(state)

        state.keep_rolls(lambda roll: state.settings.physical_dice and is_due(roll))
        for roll in state.pending_rolls():
            if roll.roller:
                self._count_anew(state, roll)
        return Outcome(state, play.events)

    def _count_anew(self, state: S, roll: PendingRoll) -> None:
        """A sheet may change while its player's dice are awaited, and with it how many they are."""
        turned = copy_of(state.turned_to(roll.roller))
        turned.pending_roll = None
        try:
            play = Play(turned, self.command(Draft(roll.intent, roll.slots, roll.author)), roll.faces)
            self._run(roll.intent, play)
        except FacesNeeded as needed:
            _ask_for(roll, play, needed)
        except Refusal:
            # The table hears why when it gives the faces.
            return

    def _run(self, trigger: str, play: Play[S]) -> None:
        while not self._fire(trigger, play):
            if not self._take_shortcut(trigger, play):
                raise Refusal(NotNow())
            self._settle(play)
            if trigger not in self.legal(play.state):
                # The skipped step led elsewhere, as a last scene leads to a closing hazard.
                return
        self._settle(play)

    def _open_shortcuts(self, state: S) -> list[Shortcut]:
        return [s for s in self.shortcuts if s.step == state.step and (s.when is None or s.when(state))]

    def _take_shortcut(self, trigger: str, play: Play[S]) -> bool:
        for shortcut in self._open_shortcuts(play.state):
            if trigger in shortcut.triggers:
                command, play.command = play.command, self.command(Draft(shortcut.implied))
                taken = self._fire(shortcut.implied, play)
                play.command = command
                return taken
        return False

    def _fire(self, trigger: str, play: Play[S]) -> bool:
        return any(procedure.fire(trigger, play) for procedure in self.procedures)

    def _settle(self, play: Play[S]) -> None:
        play.go_public()
        while self._fire(AUTO, play):
            pass


def copy_of(state: S) -> S:
    # Several times quicker than deepcopy, and the bytes never leave this line.
    copy: S = pickle.loads(pickle.dumps(state))
    return copy


def _ask_for(roll: PendingRoll, play: Play[S], needed: FacesNeeded) -> None:
    roll.faces, roll.count, roll.sides = play.real_faces_used, needed.count, needed.sides
    roll.is_fate, roll.purpose = needed.is_fate, needed.purpose


def _complete_roll(state: S, command: Faces) -> tuple[Draft, list[int]]:
    roll = state.pending_roll
    if roll is None:
        raise Refusal(reasons.NoRollWaiting())
    faces, state.pending_roll = real_dice.faces_meant(roll, command), None
    return Draft(roll.intent, roll.slots, roll.author), roll.faces + faces
