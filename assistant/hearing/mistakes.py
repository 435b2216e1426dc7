"""Keeping the audio of a mishearing, for tables that have opted in, in the form of a test fixture."""

import json
import re
from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Any

from assistant.audio.samples import to_flac
from assistant.errors import Problem, cause_of
from assistant.files import folders
from assistant.files.whole import write_at_once
from assistant.hearing.audio_buffer import AudioBuffer

KEPT_SECONDS = 20


def keep(buffer: AudioBuffer, misheard: str, game_id: str, circumstances: dict[str, Any]) -> None:
    words = " ".join(re.findall("[a-z0-9]+", misheard.lower()))[:80]
    stem = folders.mistakes() / f"{datetime.now():%Y-%m-%d %H%M%S} not {words}"
    try:
        account = {"misheard": misheard, "game_id": game_id} | circumstances
        write_at_once(stem.with_suffix(".json"), json.dumps(account, indent=1, ensure_ascii=False).encode())
        write_at_once(stem.with_suffix(".flac"), to_flac(buffer.cut(buffer.now - KEPT_SECONDS)))
    except OSError as error:
        raise Problem(f"I can't keep that audio ({cause_of(error)}).") from error


def files_of(game_id: str, texts: Collection[str] = ()) -> list[Path]:
    """One that was kept with no game's id is known only by holding one of the texts."""
    accounts = {path: path.read_text("utf-8", "replace") for path in folders.mistakes().glob("*.json")}
    own = (
        path
        for path, account in accounts.items()
        if (f'"game_id": "{game_id}"' in account if '"game_id"' in account else any(one in account for one in texts))
    )
    return [one for path in own for one in (path.with_suffix(".flac"), path)]
