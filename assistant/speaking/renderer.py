"""Text to samples, by way of a process that is restarted if it hangs or dies."""

import base64
import json
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import soundfile

from assistant.audio.samples import Samples, decoded, trimmed
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.helpers import start_helper
from assistant.speech_models import catalogue

_START_SECONDS, _RENDER_SECONDS = 20.0, 6.0
VOICE_REMEDY = {
    "win32": "add an English voice under Speech in the Windows settings",
    "darwin": "add an English voice under Spoken Content in the accessibility settings",
}.get(sys.platform, "on Debian or Ubuntu, install espeak-ng")


class RenderFailed(Exception):
    pass


def pronounceable(text: str) -> str:
    """Brackets are commands to some voices, and users' text must stay text."""
    text = re.sub(r"[\[\]<>{}\\|*_#\"]", " ", text).replace("&", " and ")
    text = re.sub(r"\bXP\b", "X P", text)
    return re.sub(r"\bd(?= [a-z])", "dee", text)


class Renderer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.Queue[bytes] = queue.Queue()
        # Called when a voice has failed, and another speaks in its place.
        self.on_other_voice: Callable[[], None] = lambda: None
        try:
            self.voices: list[str] = self._start()
        except RenderFailed as error:
            raise Problem(f"I have no voice to speak with; {VOICE_REMEDY}.") from error

    def _start(self) -> list[str]:
        folder = catalogue.installed(catalogue.PIPER)
        piper_models = [str(path) for path in folder.glob("*.onnx")] if folder else []
        self._process = start_helper("assistant.speaking.render_process", *piper_models[:1])
        self._answers = queue.Queue()
        threading.Thread(target=_relay, args=(self._process, self._answers), daemon=True).start()
        return list(self._answer("voices", _START_SECONDS)["voices"])

    def _answer(self, wanted: str, seconds: float) -> Any:
        try:
            answer = json.loads(self._answers.get(timeout=seconds))
        except (queue.Empty, ValueError):
            fault_log.note("The voice's process hung, or ended without an answer.")
            answer = {}
        if answer.get("fault"):
            fault_log.note(f"A voice failed.\n{answer['fault']}")
        if not answer.get(wanted):
            self.close()
            raise RenderFailed
        return answer

    def render(self, text: str, voice: str, words_a_minute: int, rate: int) -> Samples:
        try:
            if self._process is None:
                self._start()
            assert self._process is not None and self._process.stdin is not None
            self._process.stdin.write(json.dumps([pronounceable(text), voice, words_a_minute]).encode() + b"\n")
            self._process.stdin.flush()
            answer = self._answer("sound", _RENDER_SECONDS)
            samples = decoded(base64.b64decode(answer["sound"]), rate)
        except (OSError, ValueError, soundfile.SoundFileError) as error:
            fault_log.note_exception("Rendering speech")
            self.close()
            raise RenderFailed from error
        if answer["fault"]:
            self.on_other_voice()
        return trimmed(samples, margin=rate // 100)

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


def _relay(process: "subprocess.Popen[bytes]", answers: "queue.Queue[bytes]") -> None:
    assert process.stdout is not None
    with process.stdout:
        for line in process.stdout:
            answers.put(line)
    answers.put(b"")
