"""Which clips each plan plays, to which engines, in which room."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.hearing import baselines, cases, trials
from benchmarks.hearing.cases import Case
from benchmarks.hearing.trials import Setup, Trial


class Run(NamedTuple):
    engines: str
    kind: str
    room: str
    # One clip in how many. An odd number takes phrases both alone and in narration.
    every: int = 1


_TUNING = [
    ("phrase", "table", 3),
    ("near miss", "table", 1),
    ("phrase", "clean", 3),
    ("near miss", "clean", 1),
    ("twisted phrase", "clean", 3),
    ("twisted phrase", "table", 1),
    ("talk", "table", 4),
    ("answer", "table", 3),
    ("answer", "clean", 11),
    ("stray word", "table", 5),
    ("stray word", "clean", 9),
]
TABLE, NEAR_MISSES = Run("both", "phrase", "table"), Run("both", "near miss", "table")
# It is played with the machine to itself, because its delays are by the wall clock.
TIMED = Run("both", "phrase", "table", 7)
COMPARED = ("both", "vosk", "whisper", "small", *baselines.NAMES)
PLANS: dict[str, list[Run]] = {
    "tune": [
        Run("both", "phrase", "table", 7),
        Run("both", "near miss", "table", 3),
        Run("both", "answer", "table", 5),
    ],
    "fit": [
        *(Run("both", *run) for run in _TUNING),
        *(Run(alone, kind, room, 3 * every) for alone in ("whisper", "vosk") for kind, room, every in _TUNING),
    ],
    "report": [
        TABLE,
        NEAR_MISSES,
        Run("both", "phrase", "clean", 13),
        Run("both", "near miss", "clean", 3),
        Run("both", "answer", "table", 2),
        Run("both", "answer", "clean", 3),
        *(Run("both", "phrase", room, 19) for room in ("loud", "cafe", "music", "faint")),
        *(Run(engines, kind, "table", n) for engines in COMPARED for kind, n in (("phrase", 19), ("near miss", 7))),
        *(Run(engines, "talk", "table", 101) for engines in ("vosk", "whisper")),
        Run("both", "talk", "table"),
    ],
}


def cases_of(run: Run, split: str, data: Path, hours: float) -> list[Case]:
    makers = {
        "phrase": lambda: cases.phrase_cases(split),
        "near miss": lambda: cases.near_miss_cases(split),
        "twisted phrase": lambda: cases.twisted_cases(split, data),
        "talk": lambda: cases.talk_cases(split, data, hours if split == "report" else 3),
        "answer": lambda: cases.answer_cases(split, data),
        "stray word": lambda: cases.stray_word_cases(split, data),
    }
    return makers[run.kind]()[:: run.every]


def run_one(run: Run, data: Path, case: Case) -> Trial:
    if run.engines in baselines.NAMES:
        return baselines.run(case, run.room, run.engines, data)
    return trials.run(case, run.room, Setup(whisper="small.en") if run.engines == "small" else Setup(run.engines), data)
