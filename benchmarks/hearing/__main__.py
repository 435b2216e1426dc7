"""The hearing benchmark: python -m benchmarks.hearing {tuning,report} [KIND/ROOM[/COMPANY] ...] --data FOLDER

`tuning` and `report` have different speakers and sentences. A stopped run goes on from its last whole clip.
"""

import argparse
import os
from functools import partial
from multiprocessing import get_context
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from assistant.files import folders
from benchmarks.hearing import figures, runs
from benchmarks.hearing.company import COMPANIES
from benchmarks.hearing.phones import LAYOUTS
from benchmarks.hearing.runs import Run
from benchmarks.understanding.scoring import Row

_ROWS = (
    *("orders/table", "orders/kitchen", "orders/loud", "orders/table/over", "calls/table", "answers/table"),
    *("phrases/table/between", *(f"requests/table/{company}" for company in COMPANIES)),
    *("phrases/loud", "requests/loud", "run-ons/table", "near-misses/table"),
)
_QUICK = 25


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=("tuning", "report"))
    kinds = ", ".join([*runs.KINDS, runs.TALK])
    parser.add_argument("rows", nargs="*", default=_ROWS, help=f"such as orders/table/over; the kinds are {kinds}")
    parser.add_argument("--data", type=Path, required=True, help="the folder of recordings and talk")
    parser.add_argument("--most", type=int, default=_QUICK, help="clips in a row; 0 for all")
    parser.add_argument("--hours", type=float, default=5, help="of talk")
    parser.add_argument("--engines", choices=runs.ENGINES, default="parakeet")
    parser.add_argument("--phones", choices=LAYOUTS, default="", help="where the players' phones are")
    parser.add_argument("--sensitivity", choices=("low", "normal", "high"), default="normal")
    parser.add_argument("--keep", type=Path, default=folders.models().parent / "benchmark-work", help="for slow work")
    parser.add_argument(
        "--timed", action="store_true", help="keep nothing, play one clip at a time, and give the costs"
    )
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--show", action="store_true", help="list what went wrong")
    return parser.parse_args()


def main() -> None:
    options = _options()
    print(figures.HEADINGS)
    with get_context("spawn").Pool(1 if options.timed else options.processes) as pool:
        for kind, room, company in ([*row.split("/"), "alone"][:3] for row in options.rows):
            keep, data = None if options.timed else options.keep, options.data.resolve()
            run = Run(
                kind, room, company, options.split, data, options.engines, options.sensitivity, keep, options.phones
            )
            outcomes = pool.map(partial(runs.play, run), run.cases(options.most or None, options.hours), chunksize=1)
            print(figures.row(run, outcomes), flush=True)
            if options.phones:
                print(figures.speakers(outcomes), flush=True)
            if options.timed or options.show:
                print(figures.costs(outcomes), flush=True)
            for one in outcomes if options.show else ():
                is_wanted = one.case.expected or isinstance(one.case.setting, Row)
                if (is_wanted and not (one.is_right and one.trial.authors[:1] == [one.phone])) or (
                    not is_wanted and (one.trial.acted or one.trial.asked)
                ):
                    print(figures.fault(one), flush=True)


if __name__ == "__main__":
    main()
