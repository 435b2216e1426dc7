"""From a model's published files to the folder that is kept."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from assistant.errors import Problem, cause_of
from assistant.files import folders
from assistant.libraries import load_library, require_libraries
from assistant.speech_models.archives import unpack, vosk_folder_in
from assistant.speech_models.catalogue import Model
from assistant.speech_models.whisper_conversion import convert_whisper

MEGABYTE = 1_000_000
# A model must not take the last of the room that the saves need.
_SPARE_MEGABYTES = 200


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def matches(folder: Path, sums: dict[str, str]) -> bool:
    return all((folder / name).is_file() and sha256(folder / name) == wanted for name, wanted in sums.items())


def is_sound(model: Model, published: Path, scratch: Path) -> bool:
    """Whether one of its files is whole. An archive with another sum will do if what it holds is right."""
    if matches(published.parent, {published.name: model.files[published.name]}):
        return True
    if not (model.contents and published.is_file()):
        return False
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        try:
            return matches(_unpacked(published, Path(folder)), model.contents)
        except Problem:
            return False


def _unpacked(archive: Path, folder: Path) -> Path:
    unpack(archive, folder)
    return vosk_folder_in(folder) or folder


def require_room(model: Model, megabytes_to_fetch: int) -> None:
    needed = megabytes_to_fetch + model.built_megabytes + _SPARE_MEGABYTES
    free = shutil.disk_usage(folders.models()).free // MEGABYTE
    if free < needed:
        raise Problem(f"{model.title} needs {needed} megabytes of disk space, and only {free} are free; make room.")


def require_means(model: Model) -> None:
    """To build it and to run it."""
    require_libraries(model.kind)
    if model.kind == "parakeet":
        load_library("onnx", "I can't build Parakeet here")


def no_place_for_models(error: OSError) -> Problem:
    return Problem(f"I can't put a model in {folders.models()} ({cause_of(error)}); make room there.")


def build(model: Model, published: Path, ready: Path) -> None:
    """The published files are only read. The folder that `ready` is to lie in is for scratch."""
    require_means(model)
    if model.kind == "vosk":
        _unpacked(published / next(iter(model.files)), ready.with_name("unpacked")).rename(ready)
        return
    ready.mkdir()
    if model.kind == "whisper":
        convert_whisper(published, ready)
    elif model.kind == "parakeet":
        from assistant.speech_models.parakeet_conversion import convert_parakeet  # Imported late: only it needs onnx.

        convert_parakeet(published, ready)
    else:
        for file in model.files:
            shutil.copyfile(published / file, ready / file)


def install(ready: Path, name: str) -> Path:
    home = folders.models() / name
    shutil.rmtree(home, ignore_errors=True)
    return ready.rename(home)
