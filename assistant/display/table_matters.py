"""What every game's pages show and offer: the X-card, timers, notes, lines and veils, wordings and the kept story."""

import math
from collections.abc import Iterator
from typing import Any

from assistant.games.board import Panel
from assistant.games.buttons import Button, Group, Number, Option, Pick, Words, lead, titled
from state_machine import timers
from state_machine.state import GameState

X_CARD = Button(
    "X-card", "pause", {"card": True}, note="Stops everything, and names nobody", timeless=True, is_anonymous=True
)


def timer_lines(state: GameState[Any]) -> list[str]:
    left = timers.running(state).items()
    return [f"{name.capitalize() or 'Timer'}: {math.ceil(seconds / 60)} min" for name, seconds in left]


def notices(state: GameState[Any]) -> list[Panel]:
    """What everyone must be able to see, on every page."""
    panels = [Panel("Paused", "where are we")] if state.lull.kind else []
    panels += [Panel("Keeping the story as text", "are you keeping the story")] if state.keeps_story else []
    return panels + ([Panel("Timers", "read the timers", timer_lines(state))] if timers.any_running(state) else [])


def records(state: GameState[Any]) -> list[Panel]:
    panels = [
        Panel(
            "Lines and veils", "read the lines and veils", [f"{kind.title()}: {x}" for x, kind in state.limits.items()]
        ),
        Panel(
            "Notes", "read the notes", [f"{number}. {text}" for number, text in enumerate(state.notes, 1)], grows=True
        ),
        Panel("Our own words", "read our wordings", [f"{said}: {means}" for said, means in state.wordings.items()]),
    ]
    return [panel for panel in panels if panel.lines]


def groups(state: GameState[Any]) -> Iterator[Group]:
    if state.lull.kind:
        yield lead("Paused", Button("Resume the game", "resume", is_anonymous=True))
    yield Group("Notes and the story", _memory(state))
    yield Group("Breaks and timers", _timers(state))
    kind = Pick("kind", "Kind", titled(("line", "veil")))
    adding = Button(
        "Note it", "add_limit", fields=[kind, Words("text", "What it is")], timeless=True, is_anonymous=True
    )
    lifting = [Button(f"Remove {text}", "remove_limit", {"text": text}, is_anonymous=True) for text in state.limits]
    yield Group("Lines and veils", [adding, *lifting])
    halves = [Words("said", "When we say"), Words("means", "We mean")]
    forgetting = [Button(f"Forget “{said}”", "remove_wording", {"wording": said}) for said in state.wordings]
    yield Group("Our own words", [Button("Teach it", "add_wording", fields=halves, timeless=True), *forgetting])


def _memory(state: GameState[Any]) -> list[Button]:
    note = Pick(
        "number", "Note", [Option(f"Note {number}", number, text) for number, text in enumerate(state.notes, 1)]
    )
    keeping = "Stop keeping the story" if state.keeps_story else "Keep the story as text"
    sure = Pick("sure", "No undo brings it back", [Option("Yes, erase it", {})])
    return [
        Button("Keep a note", "add_note", fields=[Words("text", "A note")], timeless=True),
        Button("What do we know?", "recall", fields=[Words("text", "About whom or what")], timeless=True),
        Button("The story so far", "recap", timeless=True),
        Button("Remove a note", "remove_note", fields=[note]),
        Button(keeping, "keep_story", {"value": not state.keeps_story}),
        Button("Forget the story", "forget_story", fields=[sure]),
    ]


def _timers(state: GameState[Any]) -> list[Button]:
    minutes = Number("minutes", "Minutes", 1, timers.LONGEST // 60, 10)
    return [
        *(Button(f"Cancel the {name} timer", "cancel_timer", {"name": name}) for name in timers.running(state)),
        Button("Take a break", "take_break", fields=[minutes]),
        Button("Start a timer", "start_timer", fields=[minutes, Words("name", "Its name, if you like", optional=True)]),
    ]
