"""Long use: python -m benchmarks.long_use {evening --data FOLDER,campaign,quickness,pages}"""

import argparse
import os
import tempfile
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the program itself sets it.

from assistant.saves.backups import Backups
from benchmarks.long_use.campaign import campaign
from benchmarks.long_use.evening import evening
from benchmarks.long_use.pages import pages
from benchmarks.long_use.quickness import quickness


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    plans = parser.add_subparsers(dest="plan", required=True)
    plans.add_parser("campaign")
    plans.add_parser("quickness")
    plans.add_parser("pages")
    of_evening = plans.add_parser("evening")
    of_evening.add_argument("--data", type=Path, required=True, help="the hearing benchmark's data folder")
    of_evening.add_argument("--hours", type=float, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.plan == "evening":
            evening(Path(folder), options.data, options.hours)
        else:
            {"campaign": campaign, "quickness": quickness, "pages": pages}[options.plan](Path(folder))
        for save in Path(folder).glob("*.save"):
            for backup in Backups(save).files():
                backup.unlink()


if __name__ == "__main__":
    main()
