"""Keeping the audio of a mishearing, for tables that have opted in, in the form of a test fixture."""

import json
import re
from datetime import datetime
from typing import Any

from assistant.audio.samples import to_flac
from assistant.errors import Problem, cause_of
from assistant.files import folders
from assistant.hearing.audio_buffer import AudioBuffer

KEPT_SECONDS = 20


def keep(buffer: AudioBuffer, misheard: str, circumstances: dict[str, Any]) -> None:
    words = " ".join(re.findall("[a-z0-9]+", misheard.lower()))[:80]
    stem = folders.mistakes() / f"{datetime.now():%Y-%m-%d %H%M%S} not {words}"
    try:
        stem.parent.mkdir(parents=True, exist_ok=True)
        stem.with_suffix(".flac").write_bytes(to_flac(buffer.cut(buffer.now - KEPT_SECONDS)))
        stem.with_suffix(".json").write_text(json.dumps({"misheard": misheard} | circumstances, indent=1), "utf-8")
    except OSError as error:
        raise Problem(f"I can't keep that audio ({cause_of(error)}).") from error
