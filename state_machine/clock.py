"""The hourglass and the short timers. Time comes in as an argument."""

import math
from collections.abc import Sequence
from typing import Any

from state_machine import events, reasons, timers
from state_machine.messages import Event, require, require_range
from state_machine.play import Play
from state_machine.state import Clock, GameState
from state_machine.time_commands import AddTime, Pause, ReadTimers, SandRanOut, SetTime, TakeTime, TimeChange

LONGEST_HOURGLASS = 3600
_INSTANT = 1e-6


def sand_is_falling(state: GameState[Any]) -> bool:
    return state.clock.running and not state.is_paused


def is_ticking(state: GameState[Any]) -> bool:
    return not (state.lull.kind or state.clock.paused or state.pending_roll or state.step_before_break)


def seconds_to_next_mark(state: GameState[Any], warnings: Sequence[int]) -> float:
    """How long until a warning, a timer or the last grain; infinite if none is coming."""
    clock = state.clock
    if not is_ticking(state):
        return math.inf
    marks = list(clock.timers.values())
    if clock.running and clock.sand is not None:
        marks += [clock.sand, *(clock.sand - mark for mark in warnings if mark < clock.sand)]
    return min((mark for mark in marks if mark > 0), default=math.inf)


def elapse(state: GameState[Any], seconds: float, warnings: Sequence[int]) -> list[Event]:
    """Run the clock down in place, and give the last warning that it passed."""
    clock = state.clock
    if not is_ticking(state):
        return []
    clock.timers = {name: _less(left, seconds) for name, left in clock.timers.items()}
    if not clock.running or clock.sand is None:
        return []
    before, clock.sand = clock.sand, _less(clock.sand, seconds)
    passed = [mark for mark in warnings if 0 < clock.sand <= mark < before]
    return [events.SandWarning(min(passed))] if passed else []


def due(state: GameState[Any]) -> list[str]:
    """The triggers of whatever has run out."""
    clock = state.clock
    if not is_ticking(state):
        return []
    triggers = [f"{name}_elapsed" for name, left in clock.timers.items() if left <= 0]
    return [*triggers, SandRanOut.intent] if clock.running and clock.sand == 0 else triggers


def _less(left: float, seconds: float) -> float:
    remaining = round(left - seconds, 6)
    return remaining if remaining > _INSTANT else 0.0


def start_sand(clock: Clock, seconds: int) -> None:
    """Turn the hourglass; 0 seconds means that there is none."""
    clock.sand = float(seconds) if seconds else None
    clock.running = bool(seconds)
    clock.paused = False


def stop_sand(clock: Clock) -> None:
    clock.running = clock.paused = False


def carry_on(play: Play[Any]) -> None:
    """Playing on ends a pause."""
    if play.state.clock.paused:
        play.state.clock.paused = False
        play.tell(events.SandResumed(seconds_left(play.state.clock)))


def seconds_left(clock: Clock) -> int:
    return math.ceil(clock.sand or 0)


def sand_in(minutes: int, seconds: int) -> int:
    total = timers.seconds_in(minutes, seconds)
    require(total <= LONGEST_HOURGLASS, reasons.TimeTooLong(LONGEST_HOURGLASS))
    return total


def _sand_in(command: TimeChange) -> int:
    return require_range(sand_in(command.minutes, command.seconds), 1, LONGEST_HOURGLASS)


def pause(play: Play[Any], command: Pause) -> None:
    """The X-card says nothing of the game, and no earlier break rings through it."""
    clock, lull = play.state.clock, play.state.lull
    if command.card:
        play.state.end_lull()
    lull.kind, clock.paused = "card" if command.card else lull.kind or "pause", clock.running
    if clock.running and lull.kind != "card":
        play.tell(events.SandPaused(seconds_left(clock)))
    else:
        play.tell(events.GamePaused())


def resume(play: Play[Any]) -> None:
    state, clock = play.state, play.state.clock
    require(state.is_paused or clock.running, reasons.NotPaused(bool(state.paused_timers)))
    state.end_lull()
    clock.paused = False
    if clock.running:
        play.tell(events.SandResumed(seconds_left(clock)))
    else:
        play.tell(events.PlayResumed())


def tell_time(play: Play[Any]) -> None:
    clock = play.state.clock
    if clock.running:
        play.tell(events.SandLeft(seconds=seconds_left(clock), paused=clock.paused))
    elif timers.left(play.state):
        timers.read(play, ReadTimers())
    else:
        play.tell(reasons.NoSand())


def add_time(play: Play[Any], command: AddTime) -> None:
    if timers.is_for_a_timer(play.state, command):
        timers.change(play, command, +1)
        return
    clock = _running(play)
    added = _sand_in(command)
    clock.sand = min((clock.sand or 0) + added, float(LONGEST_HOURGLASS))
    tell_time(play)


def take_time(play: Play[Any], command: TakeTime) -> None:
    if timers.is_for_a_timer(play.state, command):
        timers.change(play, command, -1)
        return
    clock = _running(play)
    taken = _sand_in(command)
    require(taken < (clock.sand or 0), reasons.TooLittleTime(seconds_left(clock)))
    clock.sand = (clock.sand or 0) - taken
    tell_time(play)


def set_time(play: Play[Any], command: SetTime) -> None:
    if timers.is_for_a_timer(play.state, command):
        timers.change(play, command, 0)
        return
    _running(play).sand = float(_sand_in(command))
    tell_time(play)


def _running(play: Play[Any]) -> Clock:
    clock: Clock = play.state.clock
    require(clock.running, reasons.NoSand())
    return clock
