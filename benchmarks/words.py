"""Counts the words that it speaks in the tests' whole evenings, at each level: python -m benchmarks.words"""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from assistant.files.preferences import LEVELS
from assistant.games import GAMES
from benchmarks.long_use.games import PROGRAM

TESTS = Path(__file__).parents[1] / "tests"
_SEEDS = range(5)


def evening(game: str) -> list[str]:
    """The players' lines, as far as the evening's end."""
    text = (TESTS / "dialogues" / game.replace("-", "_") / "evening.txt").read_text(encoding="utf-8")
    lines = text.partition("@restart")[0].splitlines()
    return [re.split(r" (?:=>|!!|--)", line)[0] for line in lines if line and not line.startswith("=")]


def replies(game: str, lines: list[str], level: str, seed: int) -> list[str]:
    with tempfile.TemporaryDirectory() as home:
        options = ["--table", str(TESTS / "samples" / f"{game}.toml"), "--seed", str(seed), "--text", "-", "--json"]
        typed = "\n".join([f"Narrator, {level} mode", *lines])
        environment = os.environ | {"TABLE_NARRATOR_HOME": home}
        output = subprocess.check_output([*PROGRAM, *options], input=typed, encoding="utf-8", env=environment)
    said = [record["text"] for record in map(json.loads, output.splitlines()) if record["type"] == "said"]
    return said[said.index(f"{level.title()} level.") + 1 :]


def main() -> None:
    print(f"| Evening | {' | '.join(LEVELS)} | Longest reply |\n|{' --- |' * (len(LEVELS) + 2)}")
    for game in GAMES:
        lengths = {
            level: [len(one.split()) for seed in _SEEDS for one in replies(game, evening(game), level, seed)]
            for level in LEVELS
        }
        totals = " | ".join(f"{sum(each) / len(_SEEDS):,.0f}" for each in lengths.values())
        print(f"| {game} | {totals} | {max(map(max, lengths.values()))} |")


if __name__ == "__main__":
    main()
