"""What the whole program costs with eight phones: python -m benchmarks.hearing.eight_phones --data FOLDER

It plays some minutes of talk that never stops, without the phones and with them.
"""

import argparse
import random
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import soundfile

from assistant.audio.samples import RATE
from assistant.hearing.sources.sound import LAPTOP
from benchmarks.hearing import phones
from benchmarks.hearing.acoustics import SEATS, Track
from benchmarks.hearing.company import story

_PLAYERS = ("Alice", "Ben", "Clara", "David", "Erin", "Frank", "Grace", "Henry")
_GAP = 0.35


def _talk(seconds: float) -> list[Track]:
    tracks, at = list[Track](), 0.0
    for line, seat in zip(cycle(story("report")), cycle(range(SEATS))):
        if at > seconds:
            break
        tracks.append(Track(line.sound(), seat, at))
        at += len(tracks[-1].speech) / RATE + _GAP
    return tracks


def _cost(options: list[str], seconds: float) -> str:
    command = [sys.executable, "-m", "assistant", "play", "--silent", *options]
    program, busy, memory = psutil.Popen(command, stdout=subprocess.DEVNULL), 0.0, 0
    while program.poll() is None:
        with suppress(psutil.NoSuchProcess):
            busy, memory = sum(program.cpu_times()[:2]), max(memory, program.memory_info().rss)
        time.sleep(0.05)
    if program.returncode:
        raise SystemExit("The program failed.")
    return f"{busy / seconds:.2f} of a core, and {memory / 1e6:.0f} MB at most."


def _record(folder: Path, data: Path, seconds: float) -> None:
    places = dict(zip(_PLAYERS, phones.places_of("eight", "table", 0).values(), strict=True))
    for name, sound in phones.heard_by_all(_talk(seconds), "table", places, data, "report", random.Random(0)).items():
        soundfile.write(folder / f"{name if name != LAPTOP else 'laptop'}.wav", sound, RATE)
    (folder / "table.toml").write_text(f'game = "public-access"\nplayers = {list(_PLAYERS)}\n', encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of recordings")
    parser.add_argument("--minutes", type=float, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        _record(folder := Path(name), options.data, 60 * options.minutes)
        seconds = soundfile.info(folder / "laptop.wav").duration
        for count in (0, len(_PLAYERS)):
            game = [f"--table={folder}/table.toml", f"--save={folder}/{count}.save", f"--audio={folder}/laptop.wav"]
            given = [f"--phone={one}={folder}/{one}.wav" for one in _PLAYERS[:count]]
            print(f"{count} phones: {_cost([*game, *given], seconds)}", flush=True)


if __name__ == "__main__":
    main()
