"""What every game's pages show and offer: the X-card, timers, notes, lines and veils, wordings and the kept story."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from assistant.conversation.commands import EraseLimit, EraseNote, EraseSecret, ForgetStory, Recall
from assistant.games.board import Panel
from assistant.games.buttons import Button, Group, Number, Option, Pick, Words, identities, lead, titled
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
from state_machine.state import GameState
from state_machine.time_commands import CancelTimer, Pause, PauseTimer, Resume, ResumeTimer, StartTimer, TakeBreak

X_CARD = Button("X-card", Pause.intent, {"card": True}, is_anonymous=True)
_FOR_GOOD = "This erases it for good, from the save and its backups. No undo brings it back."
_SURE = {"is_sure": True}


def _label(key: str) -> str:
    number = timers.number_of(key)
    return key.capitalize() if number is None else f"Timer {number}" if number > 1 else "Timer"


def _time_left(seconds: float) -> str:
    return f"{math.ceil(seconds / 60)} min" if seconds > 60 else f"{math.ceil(seconds)} s"


def timer_lines(state: GameState[Any], rung: Sequence[str]) -> list[str]:
    return [f"{_label(key)}: time is up" for key in rung] + [
        f"{_label(key)}: {_time_left(seconds)}{', paused' if key in state.paused_timers else ''}"
        for key, seconds in timers.left(state).items()
    ]


def notices(state: GameState[Any]) -> list[Panel]:
    """What everyone must be able to see, on every page."""
    panels = [Panel("Paused", "where are we")] if state.lull.kind else []
    return panels + ([Panel("Keeping the story as text", "are you keeping the story")] if state.keeps_story else [])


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
        yield lead("Paused", Button("Resume the game", Resume.intent, is_anonymous=True))
    yield Group("Notes and the story", _memory(state))
    hidden = [
        Option(f"Secret {one.number}", one.number, one.text, (one.number, one.text))
        for one in state.hidden()
        if one.number
    ]
    yield Group(
        "Erase a secret",
        [Button("Erase it", EraseSecret.intent, _SURE, [Pick("number", "Secret", hidden)], caution=_FOR_GOOD)],
    )
    yield Group("Breaks and timers", _timers(state))
    kind = Pick("kind", "Kind", titled(("line", "veil")))
    adding = Button("Note it", AddLimit.intent, fields=[kind, Words("text", "What it is")], is_anonymous=True)
    lifting = [Button(f"Remove {text}", RemoveLimit.intent, {"text": text}, is_anonymous=True) for text in state.limits]
    erasing = [
        Button(f"Erase {text}", EraseLimit.intent, {"text": text} | _SURE, is_anonymous=True, caution=_FOR_GOOD)
        for text in state.limits
    ]
    yield Group("Lines and veils", [adding, *lifting, *erasing])
    halves = [Words("said", "When we say"), Words("means", "We mean")]
    forgetting = [Button(f"Forget “{said}”", RemoveWording.intent, {"wording": said}) for said in state.wordings]
    yield Group("Our own words", [Button("Teach it", AddWording.intent, fields=halves), *forgetting])


def _memory(state: GameState[Any]) -> list[Button]:
    notes = enumerate(zip(state.notes, identities(state.notes), strict=True), 1)
    note = Pick("number", "Note", [Option(f"Note {number}", number, *named) for number, named in notes])
    keeping = "Stop keeping the story" if state.keeps_story else "Keep the story as text"
    return [
        Button("Keep a note", AddNote.intent, fields=[Words("text", "A note")]),
        Button("What do we know?", Recall.intent, fields=[Words("text", "About whom or what")]),
        Button("The story so far", Recap.intent),
        Button("Remove a note", RemoveNote.intent, fields=[note]),
        Button("Erase a note", EraseNote.intent, _SURE, [note], caution=_FOR_GOOD),
        Button(keeping, KeepStory.intent, {"value": not state.keeps_story}),
        Button("Forget the story", ForgetStory.intent, caution=_FOR_GOOD),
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
