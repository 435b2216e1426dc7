import sys

import pytest
from hypothesis import settings

from assistant.speech_models import speed
from assistant.speech_models.finding import ModelFolders
from tests.support import models

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MODEL_FIXTURES = {"model_folders", "with_first_releases_models"}
# These need ALSA, flite or Chromium, and so does any test that is marked `linux`.
LINUX_FIXTURES = {"browser", "no_devices", *MODEL_FIXTURES}
collect_ignore = [] if sys.platform == "linux" else ["assistant/conversation/test_live.py"]


def pytest_collection_modifyitems(items):
    """On a new machine the models are still on their way."""
    items.sort(key=lambda item: not MODEL_FIXTURES.isdisjoint(item.fixturenames))


def pytest_runtest_setup(item):
    if sys.platform != "linux" and (item.get_closest_marker("linux") or LINUX_FIXTURES & set(item.fixturenames)):
        pytest.skip("needs Linux")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own saves, models or preferences."""
    monkeypatch.setenv("TABLE_NARRATOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TABLE_NARRATOR_MODEL", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model_folders():
    return ModelFolders(models.fetch_vosk(), models.fetch_parakeet())


@pytest.fixture
def with_models(home, model_folders):
    models.install(home, model_folders.vosk, model_folders.parakeet)
    speed.note_quick_enough()


@pytest.fixture
def with_first_releases_models(home):
    models.install(home, models.fetch_vosk(), models.fetch_whisper())


@pytest.fixture(scope="session")
def engines(model_folders):
    from assistant.hearing.engines import open_engines

    return open_engines(model_folders, threads=1)
