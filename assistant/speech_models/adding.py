"""Taking a model from a folder or zip. It is built in a scratch folder, checked, and only then renamed."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.errors import Problem
from assistant.files import folders
from assistant.speech_models.archives import unpack, vosk_folder_in
from assistant.speech_models.building import build, install, matches, no_place_for_models, require_room
from assistant.speech_models.catalogue import VOSK, catalogue
from assistant.speech_models.download import partial_folder

_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def _scratch() -> Iterator[Path]:
    try:
        folders.models().mkdir(parents=True, exist_ok=True)
        for abandoned in folders.models().glob(".unfinished-*"):
            if time.time() - abandoned.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(abandoned, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folders.models()) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise no_place_for_models(error) from error


def add(source: Path, check_vosk: Callable[[Path], object]) -> str:
    """Gives the name that it is kept under."""
    if not source.exists():
        raise Problem(f"There is nothing at {source}; name a model's folder or zip.")
    with _scratch() as scratch:
        name = _prepare(source, scratch, check_vosk)
        install(scratch / "ready", name)
    # A download that was under way is of no more use, unless it is the very thing that the user named.
    partial, named = partial_folder(name).resolve(), source.resolve()
    if not (partial.is_relative_to(named) or named.is_relative_to(partial)):
        shutil.rmtree(partial, ignore_errors=True)
    return name


def _prepare(source: Path, scratch: Path, check_vosk: Callable[[Path], object]) -> str:
    folder = source if source.is_dir() else scratch / "unpacked"
    if not source.is_dir():
        unpack(source, folder)
    if vosk := vosk_folder_in(folder):
        check_vosk(vosk)
        shutil.copytree(vosk, scratch / "ready", copy_function=shutil.copyfile)
        shutil.rmtree(folders.models() / "vosk-added", ignore_errors=True)
        return VOSK if matches(scratch / "ready", catalogue()[VOSK].contents) else "vosk-added"
    for name, model in catalogue().items():
        for place in (folder, *sorted(folder.glob("*"))):
            if model.kind != "vosk" and matches(place, model.files):
                require_room(model, megabytes_to_fetch=0)
                build(model, place, scratch / "ready")
                return name
    raise Problem(f"{source} holds no whole model that I know; table-narrator models lists them and their sources.")
