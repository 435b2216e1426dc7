"""Starting up, rendering a reply, and updating a page."""

import json
import statistics
import subprocess
import time
from pathlib import Path

import numpy as np
import requests
import soundfile

from assistant.audio.samples import RATE
from assistant.speaking.renderer import Renderer
from benchmarks.long_use.games import PROGRAM


def quickness(folder: Path) -> None:
    soundfile.write(folder / "short.wav", np.zeros(RATE // 10), RATE)
    began = time.perf_counter()
    with subprocess.Popen(
        [*PROGRAM, "committee", "--save", str(folder / "a"), "--audio", str(folder / "short.wav")],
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
    command = [*PROGRAM, "public-access", "--save", str(folder / "b"), "--text", "-", "--display", "0"]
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
