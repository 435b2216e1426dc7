"""Which speech models to listen with, fetching what a first run needs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import Problem
from assistant.files import folders
from assistant.speech_models import catalogue


@dataclass(frozen=True)
class ModelFolders:
    vosk: Path | None = None
    parakeet: Path | None = None
    whisper: Path | None = None


def find_models(
    vosk_folder: Path | None, wanted: str, whisper_size: str, announce: Callable[[str], None]
) -> ModelFolders:
    """The folders of the Vosk and the Whisper model. `wanted` is "auto", "vosk" or "whisper"."""
    whisper = f"whisper-{whisper_size}"
    if whisper not in catalogue.catalogue():
        raise Problem(f"There is no model called {whisper}; choose another with --whisper, such as base.en.")
    found: dict[str, Path | None] = {}
    if wanted != "whisper":
        found[catalogue.VOSK] = catalogue.find_vosk(vosk_folder)
    if wanted != "vosk":
        found[whisper] = catalogue.usable(whisper)
    can_listen, problems = any(found.values()), []
    for name in [name for name, folder in found.items() if folder is None]:
        # Once it can listen, a model that could not be had is not tried again: a game opens no connection.
        given_up = folders.models() / f"{name}.unavailable"
        if can_listen and given_up.exists():
            continue
        try:
            found[name] = _download(name, announce)
        except Problem as problem:
            problems.append(problem)
            announce(f"I could not get {catalogue.catalogue()[name].title}.")
            with suppress(OSError):
                given_up.touch()
    if not any(found.values()):
        raise Problem(f"I have no speech model, because {problems[-1]}")
    return ModelFolders(found.get(catalogue.VOSK), whisper=found.get(whisper))


def _download(name: str, announce: Callable[[str], None]) -> Path:
    from assistant.speech_models import store  # Imported late: a usual start needs no HTTP library.

    return store.download_usable(name, announce)
