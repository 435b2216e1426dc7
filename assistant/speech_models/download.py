"""The downloader of every model. What has come is kept until the model is built, so any try goes on from the last."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from assistant.errors import Problem
from assistant.files import folders
from assistant.speech_models import building
from assistant.speech_models.building import MEGABYTE
from assistant.speech_models.catalogue import Model, installed
from assistant.speech_models.failures import Interrupted, Unreachable
from assistant.speech_models.fetch import FetchFailed, ServerBusy, WrongFile, fetch_through_cuts, size_of
from assistant.speech_models.rate_limit import Patience

_REMEDY = "try table-narrator models download later, or add it from a folder or zip with table-narrator models add"


def partial_folder(name: str) -> Path:
    return folders.models() / f"{name}.partial"


def percent_held(name: str, model: Model) -> int:
    """Under 100 until the files have passed their checksums."""
    return min(99, 100 * _bytes_held(name, model) // (model.megabytes * MEGABYTE))


def _bytes_held(name: str, model: Model) -> int:
    return sum(size_of(partial_folder(name) / file) for file in model.files)


def download(name: str, model: Model, on_percent: Callable[[int], None], on_wait: Callable[[str], None]) -> Path:
    """`on_percent` gets each new figure, and 100 as the build begins. `on_wait` gets a sentence for the user."""
    try:
        folders.models().mkdir(parents=True, exist_ok=True)
        # Two programs that start together fetch it once. Each model has its own lock, so none waits for a larger.
        with FileLock(folders.models().with_name(f"{name}.lock")):
            return installed(name) or _Download(name, model, on_percent, on_wait).run()
    except OSError as error:
        raise building.no_place_for_models(error) from error


class _Download:
    def __init__(
        self, name: str, model: Model, on_percent: Callable[[int], None], on_wait: Callable[[str], None]
    ) -> None:
        self._name, self._model, self._on_percent, self._on_wait = name, model, on_percent, on_wait
        self._partial, self._patience = partial_folder(name), Patience(self._tell_wait)
        self._told: int | None = None

    def run(self) -> Path:
        name, model, work = self._name, self._model, self._partial / "work"
        building.require_means(model)
        shutil.rmtree(work, ignore_errors=True)
        building.require_room(model, max(0, model.megabytes - _bytes_held(name, model) // MEGABYTE))
        work.mkdir(parents=True, exist_ok=True)
        try:
            for file in model.files:
                self._get(self._partial / file)
            self._on_percent(100)
            building.build(model, self._partial, work / "ready")
            home = building.install(work / "ready", name)
        finally:
            shutil.rmtree(work, ignore_errors=True)
            with suppress(OSError):  # It goes only if it is empty.
                self._partial.rmdir()
        shutil.rmtree(self._partial, ignore_errors=True)
        return home

    def _get(self, path: Path) -> None:
        if self._is_sound(path):
            return
        held, failures = size_of(path), list[FetchFailed]()
        for source in self._model.sources:
            try:
                return self._get_from(source + path.name, path)
            except FetchFailed as failure:
                failures.append(failure)
        raise self._problem(failures, has_grown=size_of(path) > held) from failures[-1]

    def _get_from(self, url: str, path: Path) -> None:
        is_resumed = size_of(path) > 0
        try:
            fetch_through_cuts(url, path, 2 * self._model.megabytes * MEGABYTE, self._tell_percent, self._patience)
            if not self._is_sound(path):
                raise WrongFile("it failed its checksum")
        except WrongFile:
            path.unlink()
            if not is_resumed:
                raise
            # The fault may lie in what was held: a power cut spoilt it, or a mirror packs its archive otherwise.
            self._get_from(url, path)

    def _is_sound(self, path: Path) -> bool:
        return building.is_sound(self._model, path, self._partial / "work")

    def _problem(self, failures: list[FetchFailed], has_grown: bool) -> Problem:
        title, causes = self._model.title, "; ".join(dict.fromkeys(map(str, failures)))
        if all(isinstance(one, WrongFile) for one in failures):
            return Problem(f"I have thrown the download of {title} away ({causes}); {_REMEDY}.")
        if has_grown or any(isinstance(one, ServerBusy) for one in failures):
            return Interrupted(
                f"I could not download all of {title} ({causes}); the next try goes on from where this one stopped."
            )
        return Unreachable(f"I could not download {title} ({causes}); {_REMEDY}.")

    def _tell_percent(self) -> None:
        if (percent := percent_held(self._name, self._model)) != self._told:
            self._told = percent
            self._on_percent(percent)

    def _tell_wait(self, sentence: str) -> None:
        self._told = None  # So the first bytes after the wait are news, even at the same figure.
        self._on_wait(sentence)
