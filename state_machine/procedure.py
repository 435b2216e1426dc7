"""A table of rules, run by `transitions`."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, Generic, Literal

from transitions import Machine

from state_machine import reasons
from state_machine.messages import Command, require
from state_machine.play import Play, S
from state_machine.state import Player

# The trigger of rules that fire by themselves, as soon as their guard holds.
AUTO: Final = "auto"
ANY_STEP = "*"
_FEW_STEPS = 4


@dataclass(frozen=True)
class Rule(Generic[S]):
    """In `steps`, `command` runs `do` and leads `to` a step (or stays), if `when` holds.

    `when` sees only the state, so it also decides what is listened for. `do` may refuse.
    It is given the play, and the command too if it has a second parameter.
    """

    steps: str | tuple[str, ...]
    command: type[Command] | Literal["auto"]
    do: Callable[[Play[S]], None] | Callable[[Play[S], Any], None] | None = None
    to: str | None = None
    when: Callable[[S], bool] | None = None
    # False for a rule that is there only to give a good reason, or to forgive a spare phrase.
    suggested: bool = True
    # Whose move it is, where `do` doesn't check that. Another seat must name them; the microphone is trusted.
    by: Callable[[S], Player] | None = None
    # False for a rule that answers when it is asked by name, and whose phrase is story otherwise.
    listened_for: bool = True

    @property
    def trigger(self) -> str:
        return self.command if isinstance(self.command, str) else self.command.intent

    @property
    def is_particular(self) -> bool:
        few_steps = self.steps != ANY_STEP if isinstance(self.steps, str) else len(self.steps) <= _FEW_STEPS
        return self.suggested and few_steps


@dataclass(frozen=True)
class Shortcut:
    """In `step`, any of `triggers` shows that the table is past `implied`, which fires first."""

    step: str
    implied: str
    triggers: tuple[str, ...]
    when: Callable[[Any], bool] | None = None


class Procedure(Generic[S]):
    """One machine. The state's field `attribute` holds its present step."""

    def __init__(self, attribute: str, steps: Sequence[str], rules: Iterable[Rule[S]]) -> None:
        self.attribute = attribute
        self.machine = Machine(
            model=None,
            states=list(steps),
            initial=steps[0],
            auto_transitions=False,
            model_attribute=attribute,
        )
        self._rules_by_step: dict[str, list[Rule[S]]] = {step: [] for step in steps}
        self.commands: dict[str, type[Command]] = {}
        for rule in rules:
            if not isinstance(rule.command, str):
                self.commands[rule.trigger] = rule.command
            sources = _sources(rule, steps)
            self.machine.add_transition(
                rule.trigger,
                [*sources],
                rule.to,
                conditions=partial(_holds, rule.when) if rule.when else None,
                before=[
                    one for one in (rule.by and partial(_check_seat, rule.by), rule.do and _action(rule.do)) if one
                ],
            )
            for source in sources:
                self._rules_by_step[source].append(rule)

    def rules_in(self, step: str) -> list[Rule[S]]:
        return self._rules_by_step[step]

    def legal(self, state: S) -> list[str]:
        return [rule.trigger for rule in self.fitting(state) if rule.listened_for]

    def fitting(self, state: S) -> list[Rule[S]]:
        return [rule for rule in self.rules_in(getattr(state, self.attribute)) if rule.when is None or rule.when(state)]

    def fire(self, trigger: str, play: Play[S]) -> bool:
        """Run the first rule that fits. False if there is none."""
        event = self.machine.events.get(trigger)
        if event is None or getattr(play.state, self.attribute) not in event.transitions:
            return False
        return bool(event.trigger(play.state, play))


def _sources(rule: Rule[Any], steps: Sequence[str]) -> list[str]:
    if rule.steps == ANY_STEP:
        return list(steps)
    return [rule.steps] if isinstance(rule.steps, str) else list(rule.steps)


def _action(do: Callable[..., None]) -> Callable[[Play[Any]], None]:
    needed = [one for one in inspect.signature(do).parameters.values() if one.default is one.empty]
    return (lambda play: do(play, play.command)) if needed[1:] else do


def _check_seat(whose: Callable[[S], Player], play: Play[S]) -> None:
    expected = whose(play.state).name
    require(not play.seat or play.actor == expected, reasons.NotYourTurn(player=play.actor, expected=expected))


def _holds(guard: Callable[[S], bool], play: Play[S]) -> bool:
    return guard(play.state)
