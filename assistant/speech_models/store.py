"""Putting a model into the user's cache. It is built in a scratch folder, checked, and only then renamed."""

import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from filelock import FileLock

from assistant.errors import Problem
from assistant.files import folders
from assistant.speech_models import large_download
from assistant.speech_models.building import build, install, matches, no_place_for_models, require_means, require_room
from assistant.speech_models.catalogue import VOSK, Model, catalogue, installed, is_vosk_folder
from assistant.speech_models.download import DownloadFailed, fetch

LARGEST_UNPACKED = 4 << 30
_PROGRESS_STEP, _LARGE_PROGRESS_STEP = 25, 10
_ABANDONED_SECONDS = 24 * 3600
Announce = Callable[[str], None]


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


def download(name: str, model: Model, announce: Announce) -> Path:
    """Two programs that start together fetch it once."""
    if model.kind == "parakeet":
        return installed(name) or _download_large(name, model, announce)
    with _scratch(), FileLock(folders.models().with_suffix(".lock")):
        return installed(name) or _download(name, model, announce)


def download_usable(name: str, announce: Announce) -> Path:
    """That model, or else its stand-in."""
    model = catalogue()[name]
    try:
        return download(name, model, announce)
    except Problem:
        if not model.stand_in:
            raise
    announce(f"I could not get {model.title}, so I will use {catalogue()[model.stand_in].title}.")
    return download_usable(model.stand_in, announce)


def _download(name: str, model: Model, announce: Announce) -> Path:
    require_means(model)
    announce(f"Downloading {model.title}, {model.megabytes} megabytes.")
    causes = []
    for source in model.sources:
        with _scratch() as scratch:
            try:
                _fetch_all(model, source, scratch, announce)
                home = install(_prepared(model, scratch), name)
            except (DownloadFailed, Problem) as failure:
                causes.append(str(failure) if isinstance(failure, DownloadFailed) else "the archive was damaged")
                continue
        announce(f"{model.title} is ready.")
        return home
    raise Problem(
        f"I could not download {model.title} ({'; '.join(dict.fromkeys(causes))}); "
        "try table-narrator models download later, or add it from a folder or zip with table-narrator models add."
    )


def _download_large(name: str, model: Model, announce: Announce) -> Path:
    told = large_download.percent_held(name, model)
    announce(f"Downloading {model.title}, {model.megabytes} megabytes{f', from {told} percent' if told else ''}.")

    def on_percent(percent: int) -> None:
        nonlocal told
        if percent // _LARGE_PROGRESS_STEP > told // _LARGE_PROGRESS_STEP:
            told = percent
            announce(f"{percent} percent." if percent < 100 else f"Building {model.title}.")

    home = large_download.download(name, model, on_percent)
    announce(f"{model.title} is ready.")
    return home


def _fetch_all(model: Model, source: str, scratch: Path, announce: Announce) -> None:
    expected, received, told = model.megabytes * 1_000_000, 0, 0

    def on_bytes(count: int) -> None:
        nonlocal received, told
        received += count
        percent = 100 * received // expected // _PROGRESS_STEP * _PROGRESS_STEP
        if told < percent < 100:
            told = percent
            announce(f"{percent} percent.")

    for file in model.files:
        fetch(source + file, scratch / file, 2 * expected, on_bytes)


def _prepared(model: Model, scratch: Path) -> Path:
    """Check the downloaded files, and make from them the folder to keep."""
    ready, intact = scratch / "ready", matches(scratch, model.files)
    if model.kind == "vosk":
        unpack(scratch / next(iter(model.files)), ready)
        ready = _vosk_folder_in(ready) or ready
        intact = intact or bool(model.contents and matches(ready, model.contents))
    if not intact:
        raise DownloadFailed("it failed its checksum")
    if model.kind != "vosk":
        build(model, scratch, ready)
    return ready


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


def _vosk_folder_in(folder: Path) -> Path | None:
    places = [folder, *sorted(folder.glob("*")), *sorted(folder.glob("*/*"))]
    return next((place for place in places if is_vosk_folder(place)), None)


def add(source: Path, check_vosk: Callable[[Path], object]) -> str:
    """Take a model from a folder or zip. Gives the name that it is kept under."""
    if not source.exists():
        raise Problem(f"There is nothing at {source}; name a model's folder or zip.")
    with _scratch() as scratch:
        folder = source if source.is_dir() else scratch / "unpacked"
        if not source.is_dir():
            unpack(source, folder)
        if vosk := _vosk_folder_in(folder):
            check_vosk(vosk)
            name = VOSK if matches(vosk, catalogue()[VOSK].contents) else "vosk-added"
            shutil.copytree(vosk, scratch / "ready", copy_function=shutil.copyfile)
            shutil.rmtree(folders.models() / "vosk-added", ignore_errors=True)
            return install(scratch / "ready", name).name
        for name, model in catalogue().items():
            for place in (folder, *sorted(folder.glob("*"))):
                if model.kind != "vosk" and matches(place, model.files):
                    require_room(model, megabytes_to_fetch=0)
                    build(model, place, scratch / "ready")
                    if not large_download.partial_folder(name).resolve().is_relative_to(source.resolve()):
                        shutil.rmtree(large_download.partial_folder(name), ignore_errors=True)
                    return install(scratch / "ready", name).name
    raise Problem(f"{source} holds no whole model that I know; table-narrator models lists them and their sources.")
