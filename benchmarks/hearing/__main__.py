"""The hearing benchmark: python -m benchmarks.hearing {report,tune,fit} --data FOLDER

`report` uses the voices and sentences that are kept apart. `tune` takes a few minutes on the others.
`fit` sets the judge's weights from those others.
"""

import argparse
import os
import pickle
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from assistant.hearing.evidence import ACT_FROM
from benchmarks.hearing import cases, figures, fit, plans
from benchmarks.hearing.cases import Case
from benchmarks.hearing.plans import Run, run_one
from benchmarks.hearing.trials import Trial


def kept(folder: Path | None, name: str, play: Callable[[], list[Trial]]) -> list[Trial]:
    if folder is None:
        return play()
    path = folder / f"{name}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(play()))
    return list(pickle.loads(path.read_bytes()))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plan", choices=plans.PLANS)
    parser.add_argument("--data", type=Path, required=True, help="the folder of speech, noise, rooms, words and talk")
    parser.add_argument("--hours", type=float, default=10, help="of talk")
    parser.add_argument("--plot", type=Path, help="where to draw misses against false actions")
    parser.add_argument("--keep", type=Path, help="a folder for each row's results, from which a stopped run goes on")
    return parser.parse_args()


def main() -> None:
    options = _options()
    split, results = "report" if options.plan == "report" else "tuning", dict[Run, list[Trial]]()
    print(f"| {' | '.join(figures.HEADINGS)} |\n|{' --- |' * len(figures.HEADINGS)}")
    with get_context("spawn").Pool() as pool:
        for run in plans.PLANS[options.plan]:
            clips = plans.cases_of(run, split, options.data, options.hours)
            play = partial(pool.map, partial(run_one, run, options.data), clips, chunksize=2)
            results[run] = kept(options.keep, "-".join(map(str, (split, *run))), play)
            print(figures.row(run.engines, run.kind, run.room, results[run]), flush=True)
    if options.plan == "fit":
        fit.fit(trial for each in results.values() for trial in each)
    if options.plan == "report":
        _report_details(results[plans.TABLE], results[plans.NEAR_MISSES], options.plot)
        clips = plans.cases_of(plans.TIMED, split, options.data, options.hours)
        print("\n".join(figures.delays(kept(options.keep, "timed", partial(_timed, clips, options.data)))))


def _timed(clips: list[Case], data: Path) -> list[Trial]:
    # The first few warm the recognisers up, as the first minutes of an evening do.
    for case in cases.near_miss_cases("report")[::40]:
        run_one(plans.TIMED, data, case)
    return [run_one(plans.TIMED, data, case) for case in clips]


def _report_details(phrases: list[Trial], near_misses: list[Trial], plot: Path | None) -> None:
    groups: dict[str, Callable[[Case], bool]] = {
        "story phrases": lambda case: not case.parts[1].startswith("Narrator"),
        "wake-word commands": lambda case: case.parts[1].startswith("Narrator"),
        "a hazard's phrases": cases.is_in_a_hazard,
    }
    for label, belongs in groups.items():
        print(figures.row("both", label, "table", [trial for trial in phrases if belongs(trial.case)]))
    for name, line in ACT_FROM.items():
        missed, acted = figures.trade_off(phrases, near_misses, line)
        print(f"Sensitivity {name}: {missed:.1f}% missed, {acted:.1f}% of near misses acted on.")
    if plot:
        figures.plot(plot, phrases, near_misses)


if __name__ == "__main__":
    main()
