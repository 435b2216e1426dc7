"""The catalogue of models, and where each one is on this machine."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from assistant.errors import Problem
from assistant.files import folders

VOSK = "vosk-model-small-en-us-0.15"
PARAKEET = "parakeet-tdt-0.6b-v3"
PIPER = "piper-ljspeech"
# Beside this file in a wheel, and in the project's models/ folder in a checkout.
_PACKAGED = Path(__file__).with_name("catalogue.toml")
_CHECKOUT = Path(__file__).parents[2] / "models"


class Model(msgspec.Struct, forbid_unknown_fields=True):
    kind: Literal["vosk", "parakeet", "whisper", "piper"]
    title: str
    licence: str
    megabytes: int
    sources: list[str]
    # Each with its SHA-256.
    files: dict[str, str]
    contents: dict[str, str] = {}
    # A model that will do when this one can't be had.
    stand_in: str = ""
    # The size of what is built from the files, where that is large.
    built_megabytes: int = 0


@cache
def catalogue() -> dict[str, Model]:
    path = _PACKAGED if _PACKAGED.exists() else _CHECKOUT / "catalogue.toml"
    return msgspec.toml.decode(path.read_bytes(), type=dict[str, Model])


def is_vosk_folder(folder: Path) -> bool:
    return (folder / "am" / "final.mdl").is_file() and (folder / "conf" / "mfcc.conf").is_file()


def installed(name: str) -> Path | None:
    """A folder gets its name only when it is complete and checked, so one that is there can be used."""
    homes = [folders.models()] if _PACKAGED.exists() else [_CHECKOUT, folders.models()]
    return next((home / name for home in homes if (home / name).is_dir()), None)


def usable(name: str) -> Path | None:
    stand_in = catalogue()[name].stand_in
    return installed(name) or (installed(stand_in) if stand_in else None)


def find_vosk(named: Path | None) -> Path | None:
    """The option, else the variable, else a model that the user added, else our own."""
    named = named or (Path(variable) if (variable := os.environ.get("TABLE_NARRATOR_MODEL")) else None)
    if named is None:
        return installed("vosk-added") or installed(VOSK)
    if not is_vosk_folder(named):
        raise Problem(f"{named} is not a Vosk model; name the unpacked folder that holds am, conf and graph.")
    return named
