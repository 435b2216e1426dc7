"""Getting a model that is too large to start again: what has come is kept until the model is built."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from assistant.errors import Problem
from assistant.files import folders
from assistant.speech_models import building
from assistant.speech_models.building import MEGABYTE
from assistant.speech_models.catalogue import Model, installed
from assistant.speech_models.download import DownloadFailed, WrongFile, fetch_through_cuts, size_of


class Interrupted(Problem):
    """Nothing is wrong but the connection, and a later try goes on from here."""


def partial_folder(name: str) -> Path:
    return folders.models() / f"{name}.partial"


def percent_held(name: str, model: Model) -> int:
    """Under 100 until the files have passed their checksums."""
    return min(99, 100 * _bytes_held(name, model) // (model.megabytes * MEGABYTE))


def _bytes_held(name: str, model: Model) -> int:
    return sum(size_of(partial_folder(name) / file) for file in model.files)


def download(name: str, model: Model, on_percent: Callable[[int], None]) -> Path:
    """`on_percent` gets each new figure, and 100 as the build begins."""
    try:
        folders.models().mkdir(parents=True, exist_ok=True)
        # A lock of its own, or a small model would wait for this one.
        with FileLock(folders.models().with_name(f"{name}.lock")):
            return installed(name) or _download(name, model, on_percent)
    except OSError as error:
        raise building.no_place_for_models(error) from error


def _download(name: str, model: Model, on_percent: Callable[[int], None]) -> Path:
    building.require_means(model)
    partial = partial_folder(name)
    ready = partial / "ready"
    shutil.rmtree(ready, ignore_errors=True)
    building.require_room(model, max(0, model.megabytes - _bytes_held(name, model) // MEGABYTE))
    partial.mkdir(exist_ok=True)
    told = -1

    def on_bytes(count: int) -> None:
        nonlocal told
        if (percent := percent_held(name, model)) != told:
            on_percent(told := percent)

    for file in model.files:
        _fetch_checked(model, file, partial, on_bytes)
    on_percent(100)
    building.build(model, partial, ready)
    home = building.install(ready, name)
    shutil.rmtree(partial, ignore_errors=True)
    return home


def _fetch_checked(model: Model, file: str, partial: Path, on_bytes: Callable[[int], None]) -> None:
    wanted = {file: model.files[file]}
    if building.matches(partial, wanted):
        return
    try:
        fetch_through_cuts(model.sources[0] + file, partial / file, 2 * model.megabytes * MEGABYTE, on_bytes)
        if not building.matches(partial, wanted):
            raise WrongFile("it failed its checksum")
    except WrongFile as failure:
        (partial / file).unlink()
        raise Problem(f"I have thrown the download of {model.title} away, because {failure}.") from failure
    except DownloadFailed as failure:
        raise Interrupted(
            f"I could not download all of {model.title} ({failure}); the next try goes on from where this one stopped."
        ) from failure
