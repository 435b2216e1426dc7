"""Where the user's own things are kept. TABLE_NARRATOR_HOME puts them all under one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_DIRS = PlatformDirs("table-narrator", appauthor=False)


def _folder(usual: Path, name: str) -> Path:
    return Path(os.environ.get("TABLE_NARRATOR_HOME") or usual) / name


def saves() -> Path:
    return _folder(_DIRS.user_data_path, "saves")


def backups() -> Path:
    return _folder(_DIRS.user_data_path, "backups")


def display_tokens() -> Path:
    return _folder(_DIRS.user_config_path, "display-tokens")


def certificate() -> Path:
    return _folder(_DIRS.user_config_path, "phone-certificate.pem")


def mistakes() -> Path:
    return _folder(_DIRS.user_data_path, "mistakes")


def last_save_note() -> Path:
    return _folder(_DIRS.user_data_path, "last-save.txt")


def models() -> Path:
    return _folder(_DIRS.user_cache_path, "models")


def fault_log() -> Path:
    return _folder(_DIRS.user_log_path, "faults.log")


def preferences() -> Path:
    return _folder(_DIRS.user_config_path, "preferences.json")
