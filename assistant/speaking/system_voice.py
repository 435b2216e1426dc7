"""The system's own voices, through pyttsx3. Each of its drivers has faults to be worked around."""

import re
import time
from pathlib import Path
from typing import Any

from assistant.files import fault_log

_ESPEAK_SECONDS = 3.0
# espeak's thread goes on for a moment after it reports the end, and would end the next line early.
_SETTLE_SECONDS = 0.005
# A Mac's default is often Siri's voice, which no program may use, and its list begins with joke voices.
_PLAIN_ON_A_MAC = ("Samantha", "Daniel", "Alex")
_PRIMARY_LANGUAGE, _ENGLISH = 0x3FF, 9


class SystemVoice:
    def __init__(self, engine: Any) -> None:
        self._engine, self._driver = engine, engine.proxy._driver
        self._has_finished = False
        self._errors: list[Exception] = []
        engine.connect("finished-utterance", lambda **_: setattr(self, "_has_finished", True))
        engine.connect("error", lambda exception, **_: self._errors.append(exception))
        default = engine.getProperty("voice")
        voices = self._windows_voices() if hasattr(self._driver, "_tokenFromId") else self._other_voices()
        voices = [voice for voice in voices if voice[2]] or voices
        voices.sort(key=lambda voice: (voice[1] != default, voice[0] not in _PLAIN_ON_A_MAC))
        # The English ones by name, the best first.
        self.voices = {name: identifier for name, identifier, _ in voices}

    def _other_voices(self) -> list[tuple[str, str, bool]]:
        """Each one's name and identifier, and whether it speaks English."""
        return [
            (one.name, one.id, bool(re.search("(^|- )English|\ten", "\t".join(map(str, [one.name, *one.languages])))))
            for one in self._engine.getProperty("voices")
        ]

    def _windows_voices(self) -> list[tuple[str, str, bool]]:
        """pyttsx3's own list raises if any voice has two languages ("409;9"), or no age or gender."""
        voices = []
        for token in self._driver._tts.GetVoices():
            languages = []
            # COM's own error class exists only on Windows.
            with fault_log.noting("Reading a voice's languages", Exception):
                languages = [int(code, 16) & _PRIMARY_LANGUAGE for code in token.GetAttribute("Language").split(";")]
            with fault_log.noting("Reading a voice's name", Exception):
                voices.append((token.GetDescription(), token.Id, _ENGLISH in languages))
        return voices

    def render(self, text: str, voice: str, rate: int, folder: Path) -> bytes:
        """A WAV file, or on a Mac an AIFF one."""
        path = folder / ("line.aiff" if self._engine.driver_name == "nsss" else "line.wav")
        path.unlink(missing_ok=True)
        self._has_finished, self._errors = False, []
        self._driver.setProperty("voice", self.voices[voice])
        self._driver.setProperty("rate", rate)
        self._with_espeak(text, path) if hasattr(self._driver, "_start_synthesis") else self._in_its_loop(text, path)
        if self._errors:
            raise self._errors[0]
        return path.read_bytes()

    def _in_its_loop(self, text: str, path: Path) -> None:
        """The file is complete when the loop ends. Windows never reports that the utterance has finished."""
        # runAndWait leaves the proxy idle, and an idle one would start the next line, and end the loop, too soon.
        self._engine.proxy.setBusy(True)
        self._engine.save_to_file(text, str(path))
        self._engine.runAndWait()

    def _with_espeak(self, text: str, path: Path) -> None:
        # Its runAndWait begins by cancelling, which now and then drops the rate or the line itself.
        self._driver.save_to_file(text, str(path))
        self._driver._start_synthesis(text)
        deadline = time.monotonic() + _ESPEAK_SECONDS
        while not self._has_finished and time.monotonic() < deadline:
            time.sleep(0.002)
        time.sleep(_SETTLE_SECONDS)
