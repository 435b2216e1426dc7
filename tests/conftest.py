from unittest.mock import patch

import pytest
from hypothesis import settings

from assistant.speech_models.finding import ModelFolders
from tests.support import models

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own saves, models or preferences."""
    monkeypatch.setenv("TABLE_NARRATOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TABLE_NARRATOR_MODEL", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model_folders():
    return models.fetch_vosk(), models.fetch_whisper()


@pytest.fixture
def with_models(home, model_folders):
    (home / "models").mkdir(parents=True)
    for folder in model_folders:
        (home / "models" / folder.name).symlink_to(folder)


@pytest.fixture(scope="session")
def engines(model_folders):
    from assistant.hearing.engines import open_engines

    # Renewing the recogniser only bounds its memory, and makes a run of short clips twice as slow.
    with patch("assistant.hearing.vosk_engine._CLIPS_PER_RECOGNISER", 10_000):
        yield open_engines(ModelFolders(model_folders[0], whisper=model_folders[1]), threads=1)
