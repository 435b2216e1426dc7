"""Measures understanding on typed lines. docs/understanding.md has the figures."""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.long_use.games import PROGRAM
from benchmarks.understanding import longest, talk
from benchmarks.understanding.scoring import OUTCOMES, judge, read_rows

LINES = Path(__file__).with_name("report_lines")
_STARTS = 9
_APART = ("story", "aside", "voices")


def score_lines(files: list[Path], plain: bool, show: bool) -> None:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    seconds: list[float] = []
    for row in (row for file in files for row in read_rows(file)):
        outcome, result = judge(row.plain() if plain else row, seconds)
        kinds[row.kind][outcome] += 1
        if show and outcome != "right":
            print(f"{outcome}: {' | '.join(row.line)}\n    means: {' | '.join(row.means)}\n    reply: {result.reply}")
    kinds["ordinary requests"] = sum((counts for kind, counts in kinds.items() if kind not in _APART), Counter())
    print(f"| kind | {' | '.join(OUTCOMES)} |\n|{' --- |' * (len(OUTCOMES) + 1)}")
    for kind, counts in kinds.items():
        print(f"| {kind} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |")
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"From a line to its reply: median {1000 * median:.0f} ms, 95th percentile {1000 * slow:.0f} ms.")


def time_start() -> None:
    """From starting the program to its end, with one line typed."""
    seconds = []
    for _ in range(_STARTS):
        with tempfile.TemporaryDirectory() as folder:
            command = [*PROGRAM, "--table", str(LINES / "circus.toml"), "--save", f"{folder}/game", "--text", "-"]
            began = time.perf_counter()
            subprocess.run(command, input=b"Narrator, where are we\n", capture_output=True, check=True)
            seconds.append(time.perf_counter() - began)
    print(f"Typed play, from its start to one reply: median {statistics.median(seconds):.2f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("lines", "talk", "start", "longest"))
    parser.add_argument("files", nargs="*", type=Path, default=sorted(LINES.glob("*.tsv")), help="of lines")
    parser.add_argument("--plain", action="store_true", help="without capitals or punctuation")
    parser.add_argument("--show", action="store_true", help="print each line that goes otherwise than it should")
    parser.add_argument("--data", type=Path, help="the folder that holds talk/")
    parser.add_argument("--split", choices=("tuning", "report"), default="report", help="of the talk")
    options = parser.parse_args()
    if options.what == "lines":
        score_lines(options.files, options.plain, options.show)
    elif options.what == "start":
        time_start()
    elif options.what == "longest":
        print(longest.report())
    elif options.data is None:
        parser.error("talk needs --data")
    else:
        print(talk.report(options.data, options.split, options.show))


if __name__ == "__main__":
    main()
