"""Writing a file so that a full disk or a kill leaves the old one as it was."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_at_once(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Into a new file, which takes the old one's place and permissions only once it is complete."""
    path = path.resolve()
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        unfinished.touch(mode)
        unfinished.write_bytes(data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
