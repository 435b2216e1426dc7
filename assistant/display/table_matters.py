"""What every game's pages show and offer: the X-card, timers, notes, lines and veils, wordings and the kept story."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from assistant.conversation.commands import EraseLimit, EraseNote, EraseSecret, ForgetStory, Recall
from assistant.games.board import Panel
from assistant.games.buttons import Button, Group, Number, Option, Pick, Words, lead, titled
from state_machine import timers
from state_machine.commands import Recap
from state_machine.memory_commands import (
    AddLimit,
    AddNote,
    AddWording,
    KeepStory,
    RemoveLimit,
    RemoveNote,
    RemoveWording,
)
from state_machine.messages import Facts
from state_machine.state import GameState, Hidden
from state_machine.time_commands import CancelTimer, Pause, PauseTimer, Resume, ResumeTimer, StartTimer, TakeBreak

X_CARD = Button(
    "X-card", Pause.intent, {"card": True}, note="Stops everything, and names nobody", timeless=True, is_anonymous=True
)
_KINDS = {
    "note": "",
    "clue": "Clue to hand out",
    "side_character": "Side character",
    "clock": "Clock",
    "mystery": "Prepared",
    "name": "Name",
    "question": "Question {}",
    "text": "Question {}",
    "opportunity": "Opportunity {}",
    "first_clue": "Clue to start with",
    "rewards": "Rewards",
    "prompt": "Prompt {}",
}


def _label(key: str) -> str:
    number = timers.number_of(key)
    return key.capitalize() if number is None else f"Timer {number}" if number > 1 else "Timer"


def timer_lines(state: GameState[Any]) -> list[str]:
    return [
        f"{_label(key)}: {math.ceil(seconds / 60)} min{', paused' if key in state.paused_timers else ''}"
        for key, seconds in timers.left(state).items()
    ]


def notices(state: GameState[Any]) -> list[Panel]:
    """What everyone must be able to see, on every page."""
    panels = [Panel("Paused", "where are we")] if state.lull.kind else []
    panels += [Panel("Keeping the story as text", "are you keeping the story")] if state.keeps_story else []
    return panels + ([Panel("Timers", "read the timers", timer_lines(state))] if timers.left(state) else [])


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


def secrets(state: GameState[Any]) -> list[Panel]:
    by_mystery = groupby(sorted(state.hidden(), key=lambda one: one.mystery), lambda one: one.mystery)
    return [
        Panel(
            f"The Keeper's alone: mystery {mystery}" if mystery else "The Keeper's alone",
            f"read the secrets of mystery {mystery}" if mystery else "whisper the secrets",
            [_secret_line(one) for one in hidden],
        )
        for mystery, hidden in by_mystery
    ]


def _secret_line(one: Hidden) -> str:
    kind = _KINDS[one.kind].format(one.place)
    label = ", ".join(filter(None, (f"Secret {one.number}" * bool(one.number), kind)))
    size = f" ({one.marked} of {one.size})" if one.kind == "clock" else f" (Complexity {one.size})" * bool(one.size)
    return f"{label}: {one.text}{size}"


def groups(state: GameState[Any]) -> Iterator[Group]:
    if state.lull.kind:
        yield lead("Paused", Button("Resume the game", Resume.intent, is_anonymous=True))
    yield Group("Notes and the story", _memory(state))
    hidden = [Option(f"Secret {one.number}", one.number, one.text) for one in state.hidden() if one.number]
    yield Group("Erase a secret", [Button("Erase it", EraseSecret.intent, fields=[Pick("number", "Secret", hidden)])])
    yield Group("Breaks and timers", _timers(state))
    kind = Pick("kind", "Kind", titled(("line", "veil")))
    adding = Button(
        "Note it", AddLimit.intent, fields=[kind, Words("text", "What it is")], timeless=True, is_anonymous=True
    )
    lifting = [Button(f"Remove {text}", RemoveLimit.intent, {"text": text}, is_anonymous=True) for text in state.limits]
    erasing = [Button(f"Erase {text}", EraseLimit.intent, {"text": text}, is_anonymous=True) for text in state.limits]
    yield Group("Lines and veils", [adding, *lifting, *erasing])
    halves = [Words("said", "When we say"), Words("means", "We mean")]
    forgetting = [Button(f"Forget “{said}”", RemoveWording.intent, {"wording": said}) for said in state.wordings]
    yield Group("Our own words", [Button("Teach it", AddWording.intent, fields=halves, timeless=True), *forgetting])


def _memory(state: GameState[Any]) -> list[Button]:
    note = Pick(
        "number", "Note", [Option(f"Note {number}", number, text) for number, text in enumerate(state.notes, 1)]
    )
    keeping = "Stop keeping the story" if state.keeps_story else "Keep the story as text"
    sure = Pick("sure", "No undo brings it back", [Option("Yes, erase it", {})])
    return [
        Button("Keep a note", AddNote.intent, fields=[Words("text", "A note")], timeless=True),
        Button("What do we know?", Recall.intent, fields=[Words("text", "About whom or what")], timeless=True),
        Button("The story so far", Recap.intent, timeless=True),
        Button("Remove a note", RemoveNote.intent, fields=[note]),
        Button("Erase a note", EraseNote.intent, fields=[note], note="For good; it asks first"),
        Button(keeping, KeepStory.intent, {"value": not state.keeps_story}),
        Button("Forget the story", ForgetStory.intent, fields=[sure]),
    ]


def _for_timer(state: GameState[Any], key: str) -> Iterator[Button]:
    number = timers.number_of(key)
    slots: Facts = {"name": key} if number is None else {"timer": number}
    name = f"the {key} timer" if number is None else f"timer {number}"
    if key in state.paused_timers:
        yield Button(f"Resume {name}", ResumeTimer.intent, slots)
    elif key != timers.BREAK:
        yield Button(f"Pause {name}", PauseTimer.intent, slots)
    yield Button(f"Cancel {name}", CancelTimer.intent, slots)


def _timers(state: GameState[Any]) -> list[Button]:
    minutes = Number("minutes", "Minutes", 1, timers.LONGEST // 60, 10)
    return [
        *(button for key in timers.left(state) for button in _for_timer(state, key)),
        Button("Take a break", TakeBreak.intent, fields=[minutes]),
        Button(
            "Start a timer", StartTimer.intent, fields=[minutes, Words("name", "Its name, if you like", optional=True)]
        ),
    ]
