"""Long use: python -m benchmarks.long_use {evening,campaign,quickness}"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil
import requests

from assistant.audio.samples import RATE, Samples
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import game_named
from assistant.saves import shelf
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.renderer import Renderer
from assistant.speaking.voice import Voice
from assistant.table.inbox import Inbox
from assistant.table.loop import Loop
from assistant.table.narration import Record
from assistant.table.sitting import Sitting
from assistant.table.typed import play_lines
from audio_fixtures.synthesis import speak
from benchmarks.hearing import scenes
from benchmarks.hearing.trials import Setup, engines_for

_ROLL = "Alice rolls the Meddling Move with Reason."


def new_campaign(path: Path) -> Sitting:
    game = game_named("public-access")
    ledger = Ledger(game, SaveFile(path), game.read_table(Fields(scenes.SCRIPT[game.name]["table"], "the table")))
    sitting = Sitting(ledger, Preferences(), Voice())
    sitting.conversation.begin(ledger)
    return sitting


def evening(folder: Path, hours: float) -> None:
    """Talk in faint noise, with a roll or a question each minute, through the loop that plays recordings."""
    sitting, chance, noise = new_campaign(folder / "game.save"), random.Random(0), np.random.default_rng(0)
    script = scenes.SCRIPT["report"]
    talk = [
        speak(f"{a}, {b}.", voice)
        for a in script["before"]
        for b in script["after"]
        for voice in ("flite:slt", "flite:awb")
    ]
    commands = cycle([speak(text, "flite:slt") for text in (_ROLL, "Narrator, where are we?", "Narrator, next.")])
    samples: list[tuple[float, float]] = []
    replies: list[tuple[float, float]] = []
    block_began = [0.0]

    def sound() -> Iterator[Samples]:
        seconds = 0.0
        while seconds < 3600 * hours:
            for line in (*chance.sample(talk, 10), next(commands)):
                clip = np.pad(line, (0, int(chance.uniform(0.2, 4) * RATE)))
                clip = (clip + noise.normal(0, 1e-3, len(clip))).astype(np.float32)
                for at in range(0, len(clip), RATE // 10):
                    block_began[0] = time.process_time()
                    yield clip[at : at + RATE // 10]
                seconds += len(clip) / RATE
            samples.append((seconds, psutil.Process().memory_info().rss / 1e6))

    def note(record: Record) -> None:
        if record["type"] == "said":
            replies.append((record["t"], 1000 * (time.process_time() - block_began[0])))

    sitting.narration.listeners.append(note)
    Loop(sitting, Inbox()).play_recording(engines_for(Setup()).listener(sitting.conversation.attention()), sound())
    settled = [megabytes for seconds, megabytes in samples if seconds >= 600]
    first, last = (statistics.median(ms for _, ms in part) for part in (replies[:20], replies[-20:]))
    print(
        f"{samples[-1][0] / 3600:.1f} h, {len(replies)} replies, {time.process_time() / samples[-1][0]:.3f} of a core."
    )
    print(f"Memory: {settled[0]:.0f} MB at ten minutes, {max(settled):.0f} at most, {settled[-1]:.0f} at the end.")
    print(f"Computing for a reply: {first:.0f} ms over the first twenty, {last:.0f} ms over the last twenty.")


def _campaign_lines() -> Iterator[str]:
    """A mystery lasts about 200 commands."""
    for number in range(2, 10_000):
        yield from (f"Narrator, mystery {number - 1} is resolved", f"Narrator, new mystery, case {number}")
        yield "Narrator, new question, complexity six, who left the lights on"
        for turn in range(20):
            yield from (
                _ROLL,
                f"Narrator, the Clue is footprint {turn}",
                "Narrator, one XP for Ben",
                "Narrator, next",
            )
            yield from ("Ben rolls the Day Move with Vitality", "Clara rolls the Day Move with Reason") * 3


def campaign(folder: Path) -> None:
    path = folder / "game.save"
    sitting, lines = new_campaign(path), _campaign_lines()
    for commands in (200, 2000, 20_000):
        while sitting.ledger.save.position < commands - 100:
            play_lines(sitting, islice(lines, 10))
        began = time.perf_counter()
        play_lines(sitting, islice(lines, 100))
        answer = 10 * (time.perf_counter() - began)
        began = time.perf_counter()
        shelf.open_game(path, read_only=True)
        opening = 1000 * (time.perf_counter() - began)
        began = time.perf_counter()
        subprocess.run(
            [*_PROGRAM, "--save", str(_copy(path)), "--text", "-"], input=b"", capture_output=True, check=True
        )
        print(
            f"{commands} commands: {path.stat().st_size / 1e6:.2f} MB, opens in {opening:.0f} ms "
            f"({time.perf_counter() - began:.2f} s for the whole program), answers in {answer:.1f} ms."
        )


_PROGRAM = [sys.executable, "-m", "assistant", "play", "--silent", "--json"]


def _copy(path: Path) -> Path:
    copy = path.with_name("copy.save")
    copy.write_bytes(path.read_bytes())
    return copy


def quickness(folder: Path) -> None:
    """Starting up, rendering a reply, and updating a page."""
    import soundfile

    soundfile.write(folder / "short.wav", np.zeros(RATE // 10), RATE)
    began = time.perf_counter()
    with subprocess.Popen(
        [*_PROGRAM, "committee", "--save", str(folder / "a"), "--audio", str(folder / "short.wav")],
        stdout=subprocess.PIPE,
    ) as run:
        run.communicate()
    print(f"From start to having listened to a tenth of a second: {time.perf_counter() - began:.1f} s.")
    renderer, renders = Renderer(), []
    for _ in range(20):
        began = time.perf_counter()
        renderer.render("Fifteen to beat.", "", 180, 48_000)
        renders.append(1000 * (time.perf_counter() - began))
    renderer.close()
    print(f"Rendering a first sentence: median {statistics.median(renders):.0f} ms.")
    command = [*_PROGRAM, "public-access", "--save", str(folder / "b"), "--text", "-", "--display", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as playing:
        assert playing.stdin and playing.stdout
        address, updates = json.loads(playing.stdout.readline())["text"].split()[-1], []
        print(
            "Alice, Ben and Clara",
            "Narrator, next",
            "Narrator, next",
            sep="\n",
            file=playing.stdin,
            flush=True,
        )
        with requests.get(f"{address}events?view=table", stream=True, timeout=30) as response:
            events = response.iter_lines(chunk_size=None)
            for count in range(1, 21):
                began = time.perf_counter()
                print(f"Narrator, the Clue is mark {count}x", file=playing.stdin, flush=True)
                next(event for event in events if f"mark {count}x".encode() in event)
                updates.append(1000 * (time.perf_counter() - began))
        playing.communicate()
    print(f"Typed line to page: median {statistics.median(updates):.0f} ms, at most {max(updates[1:]):.0f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("evening", "campaign", "quickness"))
    parser.add_argument("--hours", type=float, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.what == "evening":
            evening(Path(folder), options.hours)
        else:
            {"campaign": campaign, "quickness": quickness}[options.what](Path(folder))


if __name__ == "__main__":
    main()
