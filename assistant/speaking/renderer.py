"""Text to samples, by way of a process that is restarted if it hangs or dies."""

import base64
import json
import queue
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import soundfile

from assistant.audio.samples import Samples, decoded, trimmed
from assistant.errors import Problem
from assistant.speech_models import catalogue

_START_SECONDS, _RENDER_SECONDS = 20.0, 6.0
NO_VOICE = "I have no voice to speak with; on Debian or Ubuntu, install espeak-ng."


class RenderFailed(Exception):
    pass


def pronounceable(text: str) -> str:
    """Brackets are commands to some voices, and users' text must stay text."""
    text = re.sub(r"[\[\]<>{}\\|*_#\"]", " ", text).replace("&", " and ")
    text = re.sub(r"\bXP\b", "X P", text)
    return re.sub(r"\bd(?= [a-z])", "dee", text)


class Renderer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._answers: queue.Queue[str] = queue.Queue()
        try:
            self.voices: list[str] = self._start()
        except RenderFailed as error:
            raise Problem(NO_VOICE) from error

    def _start(self) -> list[str]:
        folder = catalogue.installed(catalogue.PIPER)
        piper_models = [str(path) for path in folder.glob("*.onnx")] if folder else []
        # -P keeps this package's own modules off the path, where they would hide others.
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("render_process.py")),
            *piper_models[:1],
        ]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
        self._answers = queue.Queue()
        threading.Thread(target=_relay, args=(self._process, self._answers), daemon=True).start()
        return list(self._answer(_START_SECONDS))

    def _answer(self, seconds: float) -> Any:
        try:
            return json.loads(self._answers.get(timeout=seconds))
        except (queue.Empty, ValueError) as error:
            self.close()
            raise RenderFailed from error

    def render(self, text: str, voice: str, words_a_minute: int, rate: int) -> Samples:
        if self._process is None:
            self._start()
        assert self._process is not None and self._process.stdin is not None
        try:
            print(json.dumps([pronounceable(text), voice, words_a_minute]), file=self._process.stdin, flush=True)
            return trimmed(decoded(base64.b64decode(self._answer(_RENDER_SECONDS)), rate), margin=rate // 100)
        except (OSError, ValueError, soundfile.SoundFileError) as error:
            self.close()
            raise RenderFailed from error

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None or process.stdin is None:
            return
        # The end of its input lets it clear its scratch folder away.
        with suppress(OSError, subprocess.TimeoutExpired):
            process.stdin.close()
            process.wait(timeout=0.3)
        process.kill()
        process.wait()


def _relay(process: "subprocess.Popen[str]", answers: "queue.Queue[str]") -> None:
    assert process.stdout is not None
    with process.stdout:
        for line in process.stdout:
            answers.put(line)
    answers.put("")
