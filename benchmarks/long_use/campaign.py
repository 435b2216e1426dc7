"""A campaign of up to ten times the usual length: its file, its opening and its answers."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from assistant.conversation.typed import play_lines
from assistant.saves import save_folder
from benchmarks.long_use.games import PROGRAM, ROLL, new_campaign


def _campaign_lines() -> Iterator[str]:
    """A mystery lasts about 200 commands."""
    for number in range(2, 10_000):
        yield from (f"Narrator, mystery {number - 1} is resolved", f"Narrator, new mystery, case {number}")
        yield "Narrator, new question, complexity six, who left the lights on"
        for turn in range(20):
            yield from (
                ROLL,
                f"Narrator, the Clue is footprint {turn}",
                "Narrator, one XP for Ben",
                "Narrator, next",
            )
            yield from ("Ben rolls the Day Move with Vitality", "Clara rolls the Day Move with Reason") * 3


def campaign(folder: Path) -> None:
    path = folder / "game.save"
    clerk, lines = new_campaign(path), _campaign_lines()
    for commands in (200, 2000, 20_000):
        while clerk.ledger.save.position < commands - 100:
            play_lines(clerk, islice(lines, 10))
        began = time.perf_counter()
        play_lines(clerk, islice(lines, 100))
        answer = 10 * (time.perf_counter() - began)
        began = time.perf_counter()
        save_folder.open_game(path, read_only=True)
        opening = 1000 * (time.perf_counter() - began)
        play_lines(clerk, ["Narrator, note that the van is red", "Narrator, erase note one"])
        began = time.perf_counter()
        play_lines(clerk, ["yes"])
        erasing = time.perf_counter() - began
        began = time.perf_counter()
        copy = shutil.copyfile(path, folder / "copy.save")
        subprocess.run([*PROGRAM, "--save", str(copy), "--text", "-"], input=b"", capture_output=True, check=True)
        print(
            f"{commands} commands: {path.stat().st_size / 1e6:.2f} MB, opens in {opening:.0f} ms "
            f"({time.perf_counter() - began:.2f} s for the whole program), answers in {answer:.1f} ms, "
            f"erases a note in {erasing:.2f} s."
        )
