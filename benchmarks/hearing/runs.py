"""One row of the benchmark: which clips, in which room, through which engines, and what came of each."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.files.preferences import Sensitivity
from assistant.hearing.engines import Engines, open_engines
from assistant.hearing.listener import Listener
from assistant.speech_models import catalogue
from assistant.speech_models.finding import ModelFolders
from benchmarks.hearing import cases, keeping, scenes, trials
from benchmarks.hearing.cases import Case
from benchmarks.hearing.trials import NewListener, Trial
from benchmarks.understanding.scoring import Row, judge

KINDS: dict[str, Callable[[str, Path], list[Case]]] = {
    "orders": cases.order_cases,
    "calls": cases.call_cases,
    "answers": cases.answer_cases,
    "stray-words": cases.stray_word_cases,
    "phrases": cases.phrase_cases,
    "near-misses": cases.near_miss_cases,
    "own-words": cases.own_words_cases,
}
TALK = "talk"
ENGINES = {
    "parakeet": ("vosk", "parakeet"),
    "parakeet-alone": ("parakeet",),
    "vosk": ("vosk",),
    "whisper": ("whisper",),
    "vosk-and-whisper": ("vosk", "whisper"),
}


@dataclass(frozen=True)
class Run:
    kind: str
    room: str
    split: str
    data: Path
    engines: str = "parakeet"
    sensitivity: Sensitivity = "normal"
    # Where work is kept. Without it the run is live, with both cores, and its times mean something.
    keep: Path | None = None

    def cases(self, most: int | None, hours: float) -> list[Case]:
        """In a fixed shuffle, so that the first few are a fair sample and a longer run holds a shorter one."""
        found = (
            cases.talk_cases(self.split, self.data, hours)
            if self.kind == TALK
            else KINDS[self.kind](self.split, self.data)
        )
        return found if self.kind == TALK else random.Random(self.kind).sample(found, len(found))[:most]


@dataclass(frozen=True)
class Outcome:
    case: Case
    trial: Trial
    is_right: bool
    is_wrong: bool
    phrase_end: float


def play(run: Run, case: Case) -> Outcome:
    name = keeping.key_of(run.room, case.parts, case.voice, case.recording and case.recording.parts[-2:], run.kind)
    with keeping.kept_in(run.keep and run.keep / run.engines / f"{name}.pickle"):
        version = keeping.version_of("**/*.py", "**/*.toml")
        return keeping.kept(keeping.key_of(version, run.sensitivity), lambda: _outcome(run, case))


def _outcome(run: Run, case: Case) -> Outcome:
    sound, phrase_end = case.sound(run.room, run.data)
    new_listener = listeners(run.engines, is_keeping=run.keep is not None)
    trial = trials.play(sound, case.setting, new_listener, run.sensitivity, in_talk=run.kind == TALK)
    right = [[case.expected]] if case.expected else []
    if isinstance(row := case.setting, Row):
        # Other commands with the same effect are right too.
        right = [scenes.typed(row, row.means), *([scenes.typed(row, row.line)] * (judge(row, [])[0] == "right"))]
    is_right = trial.acted in right
    return Outcome(case, trial, is_right, bool(trial.acted) and not is_right, phrase_end)


@cache
def listeners(engines: str, is_keeping: bool) -> NewListener:
    folders = {"vosk": catalogue.find_vosk(None), "whisper": catalogue.usable("whisper-base.en")}
    folders["parakeet"] = catalogue.installed(catalogue.PARAKEET)
    if lacking := [name for name in ENGINES[engines] if folders[name] is None]:
        raise SystemExit(f"Run table-narrator models download {lacking[0]} first.")
    models = ModelFolders(**{name: folders[name] for name in ENGINES[engines]})
    if not is_keeping:
        return open_engines(models).listener
    vosk = keeping.KeepingVosk(models.vosk) if models.vosk else None
    parakeet = keeping.KeepingNetwork(models.parakeet, 1) if models.parakeet else None
    whisper = open_engines(models, 1).whisper if models.whisper else None
    reader = keeping.KeepingReader(Engines(vosk, parakeet, whisper).reader)
    return lambda attention: Listener(vosk, reader, attention)
