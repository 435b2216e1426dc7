"""Ending an evening, and taking the game up again where it stood."""

from typing import Any

from state_machine import events, timers
from state_machine.play import Play
from state_machine.state import GameState

EVENING_OVER = "evening_over"


def end_evening(play: Play[Any], resume_at: str = "") -> None:
    state = play.state
    state.step_before_break = resume_at or state.step_before_break or state.step
    state.clock.timers.clear()
    # An absence is for one evening. One announced during the break is for the next.
    for player in state.players:
        if player.attendance == "absent":
            player.attendance = "present"
    play.tell(events.EveningEnded(state.evening))


def say_it_is_over(play: Play[Any]) -> None:
    """The answer to a second "good night"."""
    play.tell(events.EveningEnded(play.state.evening))


def begin_evening(play: Play[Any]) -> None:
    state = play.state
    if state.step != EVENING_OVER:
        state.step_before_break = state.step_before_break or state.step
        for player in state.players:
            if player.attendance == "absent":
                player.attendance = "present"
    state.step, state.step_before_break = state.step_before_break, ""
    timers.cancel_all(state)  # Not at an evening's end, when the oven may still be on.
    state.evening += 1
    state.clock.paused = state.clock.running
    play.tell(events.EveningBegun(state.evening))


def step_in_play(state: GameState[Any]) -> str:
    """The step that the game stands at, also between evenings."""
    return state.step_before_break or state.step
