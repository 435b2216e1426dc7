"""Timers and breaks. Each ends at a reading of one stopwatch, so that undo never has to wind any back."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

from state_machine import events, reasons
from state_machine.messages import Event, ListFull, Refusal, require
from state_machine.play import Play
from state_machine.roster import name_key
from state_machine.state import GameState
from state_machine.time_commands import PauseTimer, ResumeTimer, StartTimer, TakeBreak, TimeChange, TimerChoice

BREAK = "break"
LONGEST = 6 * 3600
MOST_TIMERS = 10


def running(state: GameState[Any]) -> dict[str, float]:
    """The seconds left on each that is not paused, by its key."""
    ends = {BREAK: state.lull.break_ends} | state.timers
    return {key: round(at - state.lull.stopwatch, 6) for key, at in ends.items() if at > state.lull.stopwatch}


def left(state: GameState[Any]) -> dict[str, float]:
    return running(state) | state.paused_timers


def any_running(state: GameState[Any]) -> bool:
    return bool(running(state))


def stand_alone(state: GameState[Any]) -> bool:
    """With no sand running, "the timer" and "the time" are one of these."""
    return bool(left(state)) and not state.clock.running


def only_a_timer_runs(state: GameState[Any]) -> bool:
    return bool(running(state).keys() - {BREAK}) and not state.clock.running


def only_a_timer_is_paused(state: GameState[Any]) -> bool:
    return bool(state.paused_timers) and not (state.clock.running and state.clock.paused)


def _unnamed_key(number: int) -> str:
    """No name starts with a space."""
    return f" {number}" if number > 1 else ""


def number_of(key: str) -> int | None:
    """Only a timer with no name has one."""
    return int(key or 1) if not key or key[0] == " " else None


def name_of(state: GameState[Any], key: str) -> events.TimerName:
    number, length = number_of(key), state.timer_lengths.get(key, 0)
    others = left(state).keys() - {key, BREAK}
    if number is None or not others:
        return "" if number else key
    is_only_one = length and all(state.timer_lengths.get(other) != length for other in others)
    return events.Unnamed(length=length) if is_only_one else events.Unnamed(number=number)


def _marks(state: GameState[Any], warnings: Sequence[int]) -> list[tuple[float, str, int]]:
    """How long until each warning and each end. A break gets only the first warning, and no X-card holds it."""
    return [
        (seconds - mark, key, mark)
        for key, seconds in running(state).items()
        for mark in (*sorted(warnings, reverse=True)[: 1 if key == BREAK else None], 0)
        if mark < seconds and (key == BREAK or not state.is_under_card)
    ]


def seconds_to_next_mark(state: GameState[Any], warnings: Sequence[int]) -> float:
    return min((until for until, _, _ in _marks(state, warnings)), default=math.inf)


def elapse(state: GameState[Any], seconds: float, warnings: Sequence[int]) -> list[Event]:
    """Run the stopwatch in place, and give the last mark that each timer passed."""
    lull, marks = state.lull, _marks(state, warnings)
    passed = {name_of(state, key): mark for until, key, mark in marks if round(until - seconds, 6) <= 0}
    if marks and state.is_under_card:
        lull.break_ends = round(lull.break_ends - seconds, 6)
    elif marks:
        lull.stopwatch = round(lull.stopwatch + seconds, 6)
    return [
        events.TimerWarning(name, mark) if mark else events.TimerEnded(name, state.is_under_card)
        for name, mark in passed.items()
    ]


def seconds_in(minutes: int, seconds: int) -> int:
    require(60 * minutes + seconds >= 0, reasons.NegativeTime())
    return 60 * minutes + seconds


def _length(command: StartTimer | TakeBreak | TimeChange) -> int:
    seconds = seconds_in(command.minutes, command.seconds)
    require(0 < seconds <= LONGEST, reasons.TimerTooLong(LONGEST // 3600))
    return seconds


def _set_left(state: GameState[Any], key: str, seconds: float, paused: bool = False) -> None:
    """With no seconds it is gone, as are any that have rung."""
    if key == BREAK:
        state.lull.break_ends = state.lull.stopwatch + seconds
        return
    state.timers = {one: at for one, at in state.timers.items() if at > state.lull.stopwatch}
    if seconds and paused:
        state.paused_timers[key] = seconds
    else:
        state.paused_timers.pop(key, None)
    if seconds and not paused:
        state.timers[key] = state.lull.stopwatch + seconds
    else:
        state.timers.pop(key, None)
    state.timer_lengths = {one: length for one, length in state.timer_lengths.items() if one in left(state)}


def cancel_all(state: GameState[Any]) -> None:
    state.timers, state.paused_timers, state.timer_lengths = {}, {}, {}


def start(play: Play[Any], command: StartTimer) -> None:
    state, said = play.state, (command.name or command.text).strip()
    keys = left(state)
    if name_key(said):
        key = next((one for one in (BREAK, *keys) if _is_called(one, said)), said)
    else:
        key = next(one for one in map(_unnamed_key, count(1)) if one not in keys)
    if key == BREAK:
        take_break(play, TakeBreak(command.minutes, command.seconds))
        return
    require(key in keys or len(keys) < MOST_TIMERS, ListFull(MOST_TIMERS))
    seconds = _length(command)
    _set_left(state, key, seconds)
    state.timer_lengths[key] = seconds
    play.tell(events.TimerStarted(name_of(state, key), seconds, key in keys, state.is_under_card))


def take_break(play: Play[Any], command: TakeBreak) -> None:
    state, seconds = play.state, _length(command)
    state.lull.kind, state.clock.paused = state.lull.kind or "pause", state.clock.running
    _set_left(state, BREAK, seconds)
    play.tell(events.BreakBegun(seconds, state.is_under_card))


def _is_called(key: str, name: str) -> bool:
    return number_of(key) is None and name_key(key) == name_key(name)


def _answering_to(state: GameState[Any], name: str) -> list[str]:
    """If none has just that name, "pizza" will do for "check on the pizza"."""
    words = set(map(name_key, name.split()))
    holding = [key for key in left(state) if number_of(key) is None and words <= set(map(name_key, key.split()))]
    return [key for key in left(state) if _is_called(key, name)] or holding


def _fitting(state: GameState[Any], choice: TimerChoice) -> list[str]:
    return [
        key
        for key in left(state)
        if (not choice.name or key in _answering_to(state, choice.name))
        and choice.length in (0, state.timer_lengths.get(key))
        and choice.timer in (None, number_of(key))
    ]


def _meant(state: GameState[Any], choice: TimerChoice, likely: Sequence[str] = ()) -> list[str]:
    """One timer, or every one but the break. Of several that fit, those that are `likely` are meant."""
    fitting = _fitting(state, choice)
    keys = [key for key in fitting if key in likely] or fitting
    if choice.every:
        keys = [key for key in keys if key != BREAK]
    if not keys or (keys[1:] and not choice.every):
        raise Refusal(reasons.WhichTimer([name_of(state, key) for key in keys or left(state)]))
    return keys


def cancel(play: Play[Any], command: TimerChoice) -> None:
    state = play.state
    for key, name in [(key, name_of(state, key)) for key in _meant(state, command)]:
        _set_left(state, key, 0)
        play.tell(events.TimerCancelled(name))


def pause(play: Play[Any], command: PauseTimer) -> None:
    state = play.state
    for key in _meant(state, command, likely=[key for key in running(state) if key != BREAK]):
        require(key != BREAK, reasons.BreakRunsOn())
        _set_left(state, key, left(state)[key], paused=True)
        play.tell(events.TimerPaused(name_of(state, key), math.ceil(left(state)[key])))


def resume(play: Play[Any], command: ResumeTimer) -> None:
    state = play.state
    for key in _meant(state, command, likely=[*state.paused_timers]):
        require(not state.is_under_card or key in state.paused_timers, reasons.GameIsPaused())
        require(key in state.paused_timers, reasons.TimerNotPaused(name_of(state, key)))
        _set_left(state, key, left(state)[key])
        play.tell(events.TimerResumed(name_of(state, key), math.ceil(left(state)[key]), state.is_under_card))


def is_for_a_timer(state: GameState[Any], command: TimeChange) -> bool:
    return command.picks or BREAK in running(state) or stand_alone(state)


def change(play: Play[Any], command: TimeChange, sign: int) -> None:
    """Adds the time or takes it off; with no `sign`, the timer is set for that long anew."""
    state, seconds = play.state, _length(command)
    keys = _meant(state, command, likely=[] if command.picks else [BREAK])
    # It keeps the name that it was asked for by, though its length may change.
    names = [name_of(state, key) for key in keys]
    for key, name in zip(keys, names, strict=True):
        before = left(state)[key]
        after = before + sign * seconds if sign else seconds
        require(after > 0, reasons.TimerTooShort(name, math.ceil(before)))
        require(after <= LONGEST, reasons.TimerTooLong(LONGEST // 3600))
        _set_left(state, key, after, paused=key in state.paused_timers)
        if not sign and key != BREAK:
            state.timer_lengths[key] = seconds
    _tell(play, dict(zip(keys, names, strict=True)))


def read(play: Play[Any], command: TimerChoice) -> None:
    keys = _fitting(play.state, command)
    if not keys and left(play.state):
        play.tell(events.NoTimerFits())
    _tell(play, {key: name_of(play.state, key) for key in keys or left(play.state)})


def _tell(play: Play[Any], names: dict[str, events.TimerName]) -> None:
    seconds, paused = left(play.state), play.state.paused_timers
    timers = [(name, math.ceil(seconds[key])) for key, name in names.items()]
    play.tell(events.TimersRead(timers, [name for key, name in names.items() if key in paused]))
