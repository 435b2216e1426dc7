"""The process in which text becomes sound. It answers each line of JSON with another.

pyttsx3 can hang when it is reused or threaded, so it lives here, where it can be killed and restarted.
"""

import base64
import io
import json
import os
import signal
import sys
import tempfile
import traceback
import wave
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from assistant.speaking.system_voice import SystemVoice

PIPER_VOICE = "Piper"
_PIPER_WORDS_A_MINUTE = 170
# Gives a sound file for a `text` at a `rate`.
Render = Callable[..., bytes]


@cache
def _piper(model: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    return PiperVoice.load(model)


def _with_piper(text: str, rate: int, model: str) -> bytes:
    from piper import SynthesisConfig

    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        _piper(model).synthesize_wav(text, sound, SynthesisConfig(length_scale=_PIPER_WORDS_A_MINUTE / rate))
    return file.getvalue()


def _voices(piper_model: str, folder: Path) -> tuple[dict[str, Render], str]:
    """By name, and the fault that cost the system's, if any did."""
    piper: dict[str, Render] = {PIPER_VOICE: partial(_with_piper, model=piper_model)} if piper_model else {}
    try:
        import pyttsx3

        system = SystemVoice(pyttsx3.init())
    except Exception:
        return piper, traceback.format_exc()
    return {name: partial(system.render, voice=name, folder=folder) for name in system.voices} | piper, ""


def _answer(voices: dict[str, Render], text: str, wanted: str, rate: int) -> dict[str, str]:
    """A voice that fails where another then works is not tried again."""
    failed, fault = list[str](), ""
    for name in sorted(voices, key=lambda name: name != wanted):
        try:
            sound = voices[name](text=text, rate=rate)
        except Exception as error:
            # Its message may quote the text, which may be a secret.
            account = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
            failed, fault = [*failed, name], fault or account
            continue
        for name in failed:
            del voices[name]
        return {"sound": base64.b64encode(sound).decode(), "fault": fault}
    return {"fault": fault}


def main() -> None:
    # Ctrl-C is for the game, which still has its last words to say.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # pyttsx3 prints to standard output, so the answers go through a copy of it.
    answers = os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1)
    os.dup2(2, 1)
    with tempfile.TemporaryDirectory() as folder:
        voices, fault = _voices(sys.argv[1] if len(sys.argv) > 1 and find_spec("piper") else "", Path(folder))
        print(json.dumps({"voices": list(voices), "fault": fault}), file=answers)
        for line in sys.stdin:
            print(json.dumps(_answer(voices, *json.loads(line))), file=answers)


if __name__ == "__main__":
    main()
