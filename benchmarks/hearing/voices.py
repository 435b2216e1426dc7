"""Who says the benchmark's lines. Kokoro is slow, so each line is kept on disk once it has been said."""

import hashlib
import os
import random
from typing import NamedTuple

from assistant.audio.samples import RATE, Samples, decoded, to_flac
from assistant.files import folders
from audio_fixtures.synthesis import speak

VOICES = {
    "tuning": (
        *("af_alloy", "af_bella", "af_jessica", "af_nova", "af_sarah", "am_adam", "am_eric", "am_liam", "am_onyx"),
        *("bf_alice", "bf_isabella", "bm_daniel", "bm_george"),
    ),
    "report": (
        *("af_aoede", "af_heart", "af_kore", "af_river", "af_sky", "am_echo", "am_fenrir", "am_michael", "am_puck"),
        *("bf_emma", "bf_lily", "bm_fable", "bm_lewis"),
    ),
}
_SPEEDS = (0.95, 1.0, 1.1, 1.2)


class Said(NamedTuple):
    text: str
    voice: str
    speed: float = 1.0

    def sound(self) -> Samples:
        name = hashlib.sha256(repr(tuple(self)).encode()).hexdigest()[:24]
        path = folders.models().parent / "benchmark-audio" / f"{name}.flac"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(to_flac(speak(self.text, f"kokoro:{self.voice}", self.speed)))
            unfinished.replace(path)
        return decoded(path.read_bytes(), RATE)


def by_anyone(text: str, split: str) -> Said:
    """The same line always gets the same voice."""
    chance = random.Random(f"{split}{text}")
    return Said(text, chance.choice(VOICES[split]), chance.choice(_SPEEDS))
