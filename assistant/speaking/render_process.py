"""The process in which text becomes sound. It answers each line of JSON with another.

pyttsx3 can hang when it is reused or threaded, so it lives here, where it can be killed and restarted.
"""

import base64
import io
import json
import os
import re
import sys
import tempfile
import time
import wave
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PIPER_VOICE = "Piper"
_PIPER_WORDS_A_MINUTE = 170
_WAV_HEADER_BYTES = 44
_FILE_WAIT_SECONDS = 3.0
# espeak's thread goes on for a moment after it reports the end, and would end the next line early.
_SETTLE_SECONDS = 0.005


@cache
def _engine() -> Any:
    import pyttsx3

    return pyttsx3.init()


@cache
def _system_voices() -> dict[str, str]:
    """English voices by name, the system's default first."""
    default = _engine().getProperty("voice")
    voices = _engine().getProperty("voices")
    english = [
        v for v in voices if re.search("(^|- )English", v.name) or any(str(one).startswith("en") for one in v.languages)
    ]
    return {voice.name: voice.id for voice in sorted(english or voices, key=lambda voice: voice.id != default)}


def _with_pyttsx3(text: str, voice: str, rate: int, folder: Path) -> bytes:
    engine, voices, path = _engine(), _system_voices(), folder / "line.wav"
    path.unlink(missing_ok=True)
    driver = engine.proxy._driver
    driver.setProperty("voice", voices.get(voice) or next(iter(voices.values())))
    driver.setProperty("rate", rate)
    finished: list[bool] = []
    token = engine.connect("finished-utterance", lambda **_: finished.append(True))
    if hasattr(driver, "_start_synthesis"):
        # With espeak, runAndWait begins by cancelling, which now and then drops the rate or the line itself.
        driver.save_to_file(text, str(path))
        driver._start_synthesis(text)
    else:
        engine.save_to_file(text, str(path))
        engine.runAndWait()
    deadline = time.monotonic() + _FILE_WAIT_SECONDS
    while not (finished and path.exists() and path.stat().st_size > _WAV_HEADER_BYTES) and time.monotonic() < deadline:
        time.sleep(0.002)
    engine.disconnect(token)
    time.sleep(_SETTLE_SECONDS)
    return path.read_bytes()


@cache
def _piper(model: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    return PiperVoice.load(model)


def _with_piper(text: str, model: str, rate: int) -> bytes:
    from piper import SynthesisConfig

    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        _piper(model).synthesize_wav(text, sound, SynthesisConfig(length_scale=_PIPER_WORDS_A_MINUTE / rate))
    return file.getvalue()


def main() -> None:
    # pyttsx3 prints to standard output, so the answers go through a copy of it.
    answers = os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1)
    os.dup2(2, 1)
    piper_model = sys.argv[1] if len(sys.argv) > 1 and find_spec("piper") else ""
    print(json.dumps([*_system_voices(), *([PIPER_VOICE] if piper_model else [])]), file=answers)
    with tempfile.TemporaryDirectory() as folder:
        for line in sys.stdin:
            text, voice, rate = json.loads(line)
            use_piper = voice == PIPER_VOICE and piper_model
            sound = (
                _with_piper(text, piper_model, rate) if use_piper else _with_pyttsx3(text, voice, rate, Path(folder))
            )
            print(json.dumps(base64.b64encode(sound).decode()), file=answers)


if __name__ == "__main__":
    main()
