"""Getting a large model while a game goes on, in a process of its own: see download_process.py."""

import subprocess
import threading
from typing import Literal

import msgspec

from assistant.errors import cause_of
from assistant.helpers import start_helper
from assistant.speech_models.catalogue import Model


class Progress(msgspec.Struct, frozen=True):
    # One that was "interrupted" is worth going on with, and one that "failed" is not.
    stage: Literal["idle", "running", "done", "interrupted", "failed"] = "idle"
    # At 100 the model is being built.
    percent: int = 0
    problem: str = ""
    # The sentence that says why it stands still, while a busy server is waited for.
    wait: str = ""


class BackgroundDownload:
    def __init__(self, name: str, model: Model) -> None:
        self._name, self.model = name, model
        self.progress = Progress()
        self._running: tuple[subprocess.Popen[bytes], threading.Thread] | None = None

    def start(self) -> None:
        self.stop()
        model = msgspec.json.encode(self.model).decode()
        try:
            process = start_helper("assistant.speech_models.download_process", self._name, model)
        except OSError as error:
            self.progress = Progress("interrupted", problem=f"I could not start the download ({cause_of(error)}).")
            return
        self.progress = Progress("running")
        self._running = process, threading.Thread(target=self._follow, args=(process,), name="download", daemon=True)
        self._running[1].start()

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout is not None
        with process:
            for line in process.stdout:
                if self._is_current(process):
                    self.progress = msgspec.json.decode(line, type=Progress)
        if self._is_current(process) and self.progress.stage == "running":
            self.progress = Progress("interrupted", problem=f"The download of {self.model.title} ended unexpectedly.")

    def _is_current(self, process: "subprocess.Popen[bytes]") -> bool:
        running = self._running
        return running is not None and running[0] is process

    def stop(self) -> None:
        """What has come so far is kept."""
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[1].join(timeout=0.5)
        self.progress = Progress()
