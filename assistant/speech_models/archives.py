"""Unpacking a model's zip safely, and finding the model inside it."""

import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from assistant.errors import Problem
from assistant.speech_models.catalogue import is_vosk_folder

LARGEST_UNPACKED = 4 << 30


def unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                # The Windows reading knows both kinds of slash, and drives too.
                path = PureWindowsPath(entry.filename)
                if path.anchor or ".." in path.parts:
                    raise Problem(f"The archive {archive} has a path that leads outside its folder; get another copy.")
            if sum(entry.file_size for entry in zipped.infolist()) > LARGEST_UNPACKED:
                raise Problem(f"The archive {archive} unpacks to more than 4 GB; use a smaller model.")
            zipped.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Problem(f"{archive} is not a sound zip archive; get another copy.") from error


def vosk_folder_in(folder: Path) -> Path | None:
    places = [folder, *sorted(folder.glob("*")), *sorted(folder.glob("*/*"))]
    return next((place for place in places if is_vosk_folder(place)), None)
