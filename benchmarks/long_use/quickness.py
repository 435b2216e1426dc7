"""Starting up, and rendering a reply."""

import statistics
import subprocess
import time
from pathlib import Path

import numpy as np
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
