"""Streaming a clip through the product's own listener and conversation, and timing it as if it were live."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.conversation import situation
from assistant.conversation.clerk import Clerk
from assistant.conversation.gameless import Gameless
from assistant.conversation.narration import Record
from assistant.files import phrase_table
from assistant.files.preferences import Preferences, Sensitivity
from assistant.hearing.listener import BLOCK, Listener, Report
from assistant.hearing.reports import Attention, shifted
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import LAPTOP, Sound
from assistant.language.text.utterance import Utterance
from benchmarks.hearing import scenes
from benchmarks.hearing.scenes import Meaning, Setting

NewListener = Callable[[Attention], Listener]
_book = cache(phrase_table.load)


@dataclass
class Trial:
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    acted: list[Meaning] = field(default_factory=list)
    # Its replies that came with no action.
    asked: list[str] = field(default_factory=list)
    # All that the listener handed on, and those of them that got a reply.
    utterances: list[str] = field(default_factory=list)
    answered: list[str] = field(default_factory=list)
    # Whom it took each utterance for, and each that it acted on.
    speakers: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    # On the clip's clock, with the time that the work took: they mean something only on an idle machine.
    tone_at: float | None = None
    action_at: float | None = None
    # What the table could see of the game afterwards, if it has changed.
    state: object = None


class _AtGame:
    def __init__(self, clerk: Clerk) -> None:
        self._clerk, self._began, self._records = clerk, clerk.narration.now, list[Record]()
        clerk.narration.listeners.append(self._records.append)
        self._first_state = clerk.public_state()

    def state(self) -> object:
        return None if (state := self._clerk.public_state()) == self._first_state else state

    def attention(self) -> Attention:
        return situation.attention(self._clerk.conversation)

    def take(self, report: Report, now: float) -> list[Record]:
        self._records.clear()
        self._clerk.narration.now = self._began + now
        self._clerk.receive(shifted(report, self._began))
        return self._records


def play(
    sound: Samples | Mapping[str, Samples],
    setting: Setting,
    new_listener: NewListener,
    sensitivity: Sensitivity = "normal",
    in_talk: bool = False,
) -> Trial:
    """`sound` is the laptop's, or each microphone's. `in_talk`: the step's question was asked long ago."""
    if isinstance(setting, Path):
        table: _AtGame | Gameless = Gameless(_book(setting), Preferences(sensitivity=sensitivity))
    else:
        clerk = scenes.clerk_at(setting)
        clerk.narration.preferences.sensitivity = sensitivity
        if in_talk:
            clerk.conversation.break_moment()
        elif isinstance(setting, str):
            clerk.conversation.open_moment()
        table = _AtGame(clerk)
    sounds = sound if isinstance(sound, Mapping) else {LAPTOP: sound}
    microphones, trial = Microphones(new_listener, table.attention()), Trial(len(sounds[LAPTOP]) / RATE)
    sounds, live, cpu = {seat: np.pad(one, (0, RATE)) for seat, one in sounds.items()}, 0.0, time.process_time()
    for at, seat in product(range(0, len(sounds[LAPTOP]), BLOCK), sounds):
        block = sounds[seat][at : at + BLOCK]
        live, began = max(live, arrival := (at + len(block)) / RATE), time.perf_counter()
        for report in microphones.feed(Sound(block, arrival, seat)):
            if isinstance(report, Utterance):
                trial.utterances.append(report.text)
                trial.speakers.append(report.speaker)
            _note(table.take(report, microphones.now), trial, live + time.perf_counter() - began)
            microphones.attend(table.attention())
        live += time.perf_counter() - began
    trial.cpu_seconds = time.process_time() - cpu
    trial.state = table.state() if isinstance(table, _AtGame) else None
    return trial


def _note(records: list[Record], trial: Trial, now: float) -> None:
    acted = scenes.meanings_in(records)
    trial.acted += acted
    trial.authors += trial.speakers[-1:] if acted else []
    trial.answered += trial.utterances[-1:] if any(one["type"] != "tone" for one in records) else []
    trial.asked += [one["text"] for one in records if one["type"] == "said" and not acted]
    trial.action_at = now if acted else trial.action_at
    if records and trial.tone_at is None:
        trial.tone_at = now
