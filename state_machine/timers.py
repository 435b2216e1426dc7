"""Named timers and breaks. Each ends at a reading of one stopwatch, so that undo never has to wind any back."""

import math
from collections.abc import Sequence
from typing import Any

from state_machine.messages import Facts, Refusal, Told, require
from state_machine.play import Play
from state_machine.roster import name_key
from state_machine.state import GameState

BREAK = "break"
LONGEST = 6 * 3600
MOST_TIMERS = 10


def running(state: GameState[Any]) -> dict[str, float]:
    """The seconds left on each."""
    ends = {BREAK: state.lull.break_ends} | state.timers
    return {name: round(at - state.lull.stopwatch, 6) for name, at in ends.items() if at > state.lull.stopwatch}


def any_running(state: GameState[Any]) -> bool:
    return bool(running(state))


def run_alone(state: GameState[Any]) -> bool:
    """With no sand running, "the timer" and "the time" are one of these."""
    return any_running(state) and not state.clock.running


def _marks(state: GameState[Any], warnings: Sequence[int]) -> list[tuple[float, str, int]]:
    """How long until each warning and each end. A break gets only the first warning."""
    if state.lull.kind == "card":
        return []
    return [
        (left - mark, name, mark)
        for name, left in running(state).items()
        for mark in (*sorted(warnings, reverse=True)[: 1 if name == BREAK else None], 0)
        if mark < left
    ]


def seconds_to_next_mark(state: GameState[Any], warnings: Sequence[int]) -> float:
    return min((until for until, _, _ in _marks(state, warnings)), default=math.inf)


def elapse(state: GameState[Any], seconds: float, warnings: Sequence[int]) -> list[Told]:
    """Run the stopwatch in place, and give the last mark that each timer passed."""
    marks = _marks(state, warnings)
    if marks:
        state.lull.stopwatch = round(state.lull.stopwatch + seconds, 6)
    passed = {name: mark for until, name, mark in marks if round(until - seconds, 6) <= 0}
    return [
        Told("timer_warning" if mark else "timer_ended", {"name": name, "seconds": mark})
        for name, mark in passed.items()
    ]


def seconds_in(slots: Facts) -> int:
    seconds = int(60 * slots.get("minutes", 0) + slots.get("seconds", 0))
    require(seconds >= 0, "negative_time")
    return seconds


def _spoken_seconds(slots: Facts) -> int:
    seconds = seconds_in(slots)
    require(0 < seconds <= LONGEST, "timer_too_long", hours=LONGEST // 3600)
    return seconds


def set_to(play: Play[Any], name: str, seconds: float) -> None:
    state = play.state
    if name == BREAK:
        state.lull.break_ends = state.lull.stopwatch + seconds
    else:
        state.timers = {one: at for one, at in state.timers.items() if at > state.lull.stopwatch}
        state.timers[name] = state.lull.stopwatch + seconds


def start(play: Play[Any]) -> None:
    said, names = play.slots.get("name") or play.slots.get("text", ""), running(play.state)
    name = next((one for one in (BREAK, *names) if name_key(one) == name_key(said)), said)
    if name == BREAK:
        take_break(play)
        return
    require(name in names or len(names) < MOST_TIMERS, "list_full", most=MOST_TIMERS)
    seconds = _spoken_seconds(play.slots)
    set_to(play, name, seconds)
    play.tell("timer_started", name=name, seconds=seconds, anew=name in names)


def take_break(play: Play[Any]) -> None:
    state, seconds = play.state, _spoken_seconds(play.slots)
    state.lull.kind, state.clock.paused = "pause", state.clock.running
    set_to(play, BREAK, seconds)
    play.tell("break_begun", seconds=seconds)


def _is_meant(name: str, slots: Facts) -> bool:
    return name_key(slots.get("name", name)) == name_key(name)


def _meant(play: Play[Any]) -> str:
    names = [name for name in running(play.state) if _is_meant(name, play.slots)]
    if len(names) != 1:
        raise Refusal("which_timer", names=[*running(play.state)])
    return names[0]


def cancel(play: Play[Any]) -> None:
    name = _meant(play)
    set_to(play, name, 0)
    play.tell("timer_cancelled", name=name)


def extend(play: Play[Any]) -> None:
    name = _meant(play)
    set_to(play, name, min(running(play.state)[name] + _spoken_seconds(play.slots), LONGEST))
    play.slots = {"name": name}
    tell_time(play)


def tell_time(play: Play[Any]) -> None:
    left = [(name, math.ceil(seconds)) for name, seconds in running(play.state).items()]
    play.tell("timers", timers=[one for one in left if _is_meant(one[0], play.slots)] or left)
