"""Which speech models to listen with, fetching what a first run needs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import Problem
from assistant.files import fault_log, folders
from assistant.speech_models import catalogue
from assistant.speech_models.catalogue import PARAKEET, VOSK
from assistant.speech_models.failures import Interrupted

# Beside the choices of --engine: Vosk and the Whisper that is named, and "auto" without Parakeet.
VOSK_AND_WHISPER, LIGHT = "vosk-and-whisper", "light"
Announce = Callable[[str], None]


@dataclass(frozen=True)
class ModelFolders:
    vosk: Path | None = None
    parakeet: Path | None = None
    whisper: Path | None = None


def find_models(vosk_folder: Path | None, wanted: str, whisper_size: str, announce: Announce) -> ModelFolders:
    """`wanted` is a choice of --engine, or one of the two above. Only "parakeet" ever fetches Parakeet."""
    whisper = f"whisper-{whisper_size}"
    if whisper not in catalogue.catalogue():
        raise Problem(f"There is no model called {whisper}; choose another with --whisper, such as base.en.")
    found = {} if wanted == "whisper" else {VOSK: catalogue.find_vosk(vosk_folder)}
    if wanted == "parakeet":
        return ModelFolders(found[VOSK], catalogue.installed(PARAKEET) or _download(PARAKEET, announce))
    if wanted in ("whisper", VOSK_AND_WHISPER):
        found[whisper] = catalogue.usable(whisper)
    elif wanted == "auto" and (parakeet := catalogue.installed(PARAKEET)):
        found[PARAKEET] = parakeet
    elif wanted != "vosk" and (any_whisper := installed_whisper(whisper_size)):
        found[whisper] = any_whisper
    problems = _fetch_missing(found, announce)
    if not any(found.values()) and wanted in ("auto", LIGHT):
        last_resort: dict[str, Path | None] = {whisper: None}
        problems += _fetch_missing(last_resort, announce)
        found |= last_resort
    if not any(found.values()):
        raise Problem(f"I have no speech model, because {problems[-1]}")
    return ModelFolders(found.get(VOSK), found.get(PARAKEET), found.get(whisper))


def installed_whisper(preferred_size: str) -> Path | None:
    others = [name for name, model in catalogue.catalogue().items() if model.kind == "whisper"]
    return next(filter(None, map(catalogue.usable, [f"whisper-{preferred_size}", *others])), None)


def _fetch_missing(found: dict[str, Path | None], announce: Announce) -> list[Problem]:
    can_listen, problems = any(found.values()), list[Problem]()
    for name in [name for name, folder in found.items() if folder is None]:
        # Once it can listen, a model that could not be had is not tried again: a game opens no connection.
        given_up = folders.models() / f"{name}.unavailable"
        if can_listen and given_up.exists():
            continue
        try:
            found[name] = _download(name, announce)
        except Interrupted as problem:
            fault_log.note(str(problem))
            problems.append(problem)
            announce(f"I could not get all of {catalogue.catalogue()[name].title}, and will go on with it next time.")
        except Problem as problem:
            fault_log.note(str(problem))
            problems.append(problem)
            announce(f"I could not get {catalogue.catalogue()[name].title}.")
            with fault_log.noting("Remembering that a model can't be had", OSError):
                given_up.touch()
    return problems


def _download(name: str, announce: Announce) -> Path:
    from assistant.speech_models import store  # Imported late: a usual start needs no HTTP library.

    return store.download_usable(name, announce)
