"""What open pages cost the game, and how soon they show a line."""

import json
import statistics
import subprocess
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from websockets.sync.client import connect

from benchmarks.long_use.games import PROGRAM

_NAMES = ("Alice", "Ben", "Clara", "Dmitri", "Erin", "Farouk", "Greta", "Hugo")
_LINES = 60


def pages(folder: Path) -> None:
    table = folder / "table.toml"
    table.write_text(f'game = "public-access"\nplayers = {list(_NAMES)}\nmysteries = ["The Pool"]', encoding="utf-8")
    print(
        "Median and 95th percentile, in ms.\nPages | To the reply | The same, while pages are drawn | To the last page"
    )
    for run, count in enumerate((1, 20, 1, 20)):
        rested, hurried, shown = _measure(table, folder / f"{run}.save", count)
        print(
            count,
            *(
                f"{statistics.median(one):.1f}, {sorted(one)[int(0.95 * len(one))]:.1f}"
                for one in (rested, hurried, shown)
            ),
            sep=" | ",
        )


def _measure(table: Path, save: Path, count: int) -> tuple[list[float], list[float], list[float]]:
    command = [*PROGRAM, "--table", str(table), "--save", str(save), "--text", "-", "--display", "0"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game,
        ExitStack() as stack,
    ):
        assert game.stdin and game.stdout
        lines_in, lines_out = game.stdin, game.stdout
        host, keeper = (urlsplit(json.loads(lines_out.readline())["text"].split()[-1]) for _ in range(2))
        views = ["table", *map(str, range(1, len(_NAMES) + 1)), f"keeper&{keeper.query}"]
        sockets = [
            stack.enter_context(connect(f"ws://{host.netloc}/live?view={view}", proxy=None, max_queue=None))
            for view in islice(cycle(views), count)
        ]

        def reply_to(mark: str) -> float:
            began = time.perf_counter()
            print(f"Narrator, the Clue is {mark}", file=lines_in, flush=True)
            next(line for line in lines_out if '"said"' in line and mark in line)
            return 1000 * (time.perf_counter() - began)

        rested, shown = [], []
        for number in range(_LINES):
            began = time.perf_counter()
            rested.append(reply_to(mark := f"mark {number}x"))
            for socket in sockets:
                while mark not in str(socket.recv(30)):
                    pass
            shown.append(1000 * (time.perf_counter() - began))
        hurried = []
        for number in range(_LINES):
            # Long enough for the drawing of the pages to have begun.
            time.sleep(0.01)
            hurried.append(reply_to(f"mark {number}y"))
        lines_in.close()
    return rested, hurried, shown
