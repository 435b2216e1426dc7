"""The hearing benchmark: python -m benchmarks.hearing {report,tune,fit} --data FOLDER

`report` uses the voices and sentences that are kept apart. `tune` takes a few minutes on the others.
`fit` sets the judge's weights from those others.
"""

import argparse
import os
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from assistant.hearing.evidence import ACT_FROM
from assistant.phrases.matcher import matcher_for
from benchmarks.hearing import baselines, cases, figures, fit, scenes, trials
from benchmarks.hearing.cases import Case
from benchmarks.hearing.trials import Setup, Trial

# Engines, what is said, the room, and one clip in how many.
Run = tuple[str, str, str, int]
_NEGATIVES = [("near miss", "table", 1), ("near miss", "clean", 2), ("stray word", "table", 3)]
_TUNING = [
    ("phrase", "table", 3),
    ("phrase", "clean", 7),
    ("phrase", "loud", 17),
    ("answer", "table", 3),
    ("answer", "clean", 6),
]
PLANS: dict[str, list[Run]] = {
    "tune": [("both", *run) for run in (*_TUNING, *_NEGATIVES)],
    "fit": [
        (engines, *run)
        for engines in ("both", "whisper", "vosk")
        for run in (*_TUNING, *_NEGATIVES, ("talk", "table", 4))
    ],
    "report": [
        *(("both", "phrase", room, every) for room, every in (("table", 1), ("clean", 7))),
        ("both", "hazard phrase", "table", 1),
        *(("both", "near miss", room, 1) for room in ("table", "clean")),
        *(("both", "answer", room, every) for room, every in (("table", 1), ("clean", 3))),
        *(("both", "phrase", room, 13) for room in ("loud", "cafe", "music", "faint")),
        ("both", "talk", "table", 1),
        *((engines, "talk", "table", 9) for engines in ("whisper", "vosk")),
        *(
            (engines, kind, "table", every)
            for engines in ("both", "whisper", "vosk", *baselines.NAMES, "small")
            for kind, every in (("phrase", 15), ("near miss", 5))
        ),
    ],
}


def cases_of(kind: str, split: str, options: argparse.Namespace) -> list[Case]:
    if kind == "hazard phrase":
        return cases.hazard_cases(split)
    if kind == "talk":
        return cases.talk_cases(split, options.data, options.hours)
    if kind in ("answer", "stray word"):
        return (cases.answer_cases if kind == "answer" else cases.stray_word_cases)(split, options.data)
    return cases.phrase_cases(split) if kind == "phrase" else cases.near_miss_cases(split)


def run_one(case: Case, room: str, engines: str, data: Path) -> Trial:
    if engines in baselines.NAMES:
        return baselines.run(case, room, engines, data)
    return trials.run(case, room, replace(Setup(), whisper="small") if engines == "small" else Setup(engines), data)


def typed_talk(split: str, data: Path) -> str:
    lines = cases.talk_lines(split, data)
    acted = [line for n, line in enumerate(lines) if _is_command(cases.TALK_SCENES[n % len(cases.TALK_SCENES)], line)]
    return f"Typed talk: {len(acted)} actions in {len(lines)} lines, {sum(len(line.split()) for line in lines)} words."


def _is_command(scene: str, line: str) -> bool:
    attention = scenes.attention_at(scene)
    return matcher_for(attention.book, attention.arming).find(line, whole=False) is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plan", choices=PLANS)
    parser.add_argument(
        "--data", type=Path, required=True, help="the folder of real speech, noise, rooms, words and talk"
    )
    parser.add_argument("--hours", type=float, default=10, help="of talk")
    parser.add_argument("--plot", type=Path, help="where to draw misses against false actions")
    options = parser.parse_args()
    split, results = "report" if options.plan == "report" else "tuning", dict[Run, list[Trial]]()
    print(f"| {' | '.join(figures.HEADINGS)} |\n|{' --- |' * len(figures.HEADINGS)}")
    for run in PLANS[options.plan]:
        engines, kind, room, every = run
        jobs = [(case, room, engines, options.data) for case in cases_of(kind, split, options)[::every]]
        with Pool() as pool:
            results[run] = pool.starmap(run_one, jobs, chunksize=4)
        print(figures.row(engines, kind, room, results[run]), flush=True)
        if options.plan == "report" and run == ("both", "near miss", "clean", 1):
            _report_details(results, options.plot)
    print(typed_talk(split, options.data))
    if options.plan == "fit":
        fit.fit(trial for each in results.values() for trial in each)


def _report_details(results: dict[Run, list[Trial]], plot: Path | None) -> None:
    by_room = {
        room: (results["both", "phrase", room, every], results["both", "near miss", room, 1])
        for room, every in (("table", 1), ("clean", 7))
    }
    phrases = by_room["table"][0]
    for label, woken in (("story phrases", False), ("wake-word commands", True)):
        print(
            figures.row(
                "both",
                label,
                "table",
                [t for t in phrases if t.case.parts[1].startswith("Narrator") == woken],
            )
        )
    for name, line in ACT_FROM.items():
        print(
            "Sensitivity {}: {:.1f}% missed, {:.1f}% of near misses acted on.".format(
                name, *figures.trade_off(*by_room["table"], line)
            )
        )
    print("\n".join(figures.delays(phrases)), flush=True)
    if plot:
        figures.plot(plot, by_room)


if __name__ == "__main__":
    main()
