"""Streaming a clip through the product's own listener, and timing it as if it were live."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE
from assistant.hearing.candidates import meaning
from assistant.hearing.engines import Engines, open_engines
from assistant.hearing.evidence import Evidence
from assistant.hearing.listener import BLOCK
from assistant.hearing.loose_ends import loose_end
from assistant.hearing.reports import Cue
from assistant.hearing.verdicts import Verdict
from assistant.speech_models.finding import find_models
from benchmarks.hearing import scenes
from benchmarks.hearing.cases import Case
from benchmarks.hearing.scenes import Meaning


@dataclass(frozen=True)
class Setup:
    engines: str = "both"  # Or "vosk" or "whisper", or the name of a baseline.
    whisper: str = "base.en"
    sensitivity: str = "normal"
    threads: int = 1


@dataclass
class Trial:
    case: Case
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    acted: list[Meaning] = field(default_factory=list)
    asked: list[Meaning] = field(default_factory=list)
    # From the end of the phrase, by the wall clock: they mean something only in a run that has the machine to itself.
    tone_delay: float | None = None
    action_delay: float | None = None
    # Every proposal that reached the judge's scales, whatever came of it.
    weighed: list[tuple[Meaning, Evidence, str]] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)

    @property
    def heard(self) -> bool:
        return self.acted == [self.case.expected]

    @property
    def wrong(self) -> bool:
        return any(one != self.case.expected for one in self.acted)


@cache
def engines_for(setup: Setup) -> Engines:
    wanted = {"both": "auto"}.get(setup.engines, setup.engines)
    return open_engines(find_models(None, wanted, setup.whisper, print), setup.threads)


def run(case: Case, condition: str, setup: Setup, data: Path) -> Trial:
    sound, phrase_end = case.sound(condition, data)
    attention = replace(scenes.attention_at(case.scene), sensitivity=setup.sensitivity)
    if case.kind == "talk":
        # Talk goes on long after the question that opened the step.
        attention = replace(attention, arming=replace(attention.arming, bare=False))
    listener, trial = engines_for(setup).listener(attention), Trial(case, len(sound) / RATE)

    def observe(verdicts: list[Verdict], texts: Sequence[str]) -> None:
        trial.checks.append(" | ".join(texts))
        trial.weighed += [(meaning(one.match), one.evidence, trial.checks[-1]) for one in verdicts]

    listener.judge.observer = observe
    sound = np.pad(sound, (0, RATE // 2))
    live, cpu = 0.0, time.process_time()
    for at in range(0, len(sound), BLOCK):
        live, began = max(live, (at + BLOCK) / RATE), time.perf_counter()
        for report in listener.feed(sound[at : at + BLOCK]):
            delay = live + time.perf_counter() - began - phrase_end
            found = None if isinstance(report, Cue) else listener.matcher().find(report.text, whole=report.whole)
            if (isinstance(report, Cue) or found) and trial.tone_delay is None:
                trial.tone_delay = delay
            if not isinstance(report, Cue):
                listener.attend(replace(attention, arming=replace(attention.arming, bare=False)))
                if found and not loose_end(report.text, found, attention.book, attention.arming):
                    (trial.asked if report.doubtful else trial.acted).append(meaning(found))
                    trial.action_delay = delay
                elif case.expected is None and listener.is_call(report.text):
                    trial.asked.append(("not_understood", {}))
        live += time.perf_counter() - began
    trial.cpu_seconds = time.process_time() - cpu
    return trial
