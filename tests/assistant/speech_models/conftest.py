import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from assistant.speech_models import building, catalogue, fetch, parakeet_conversion, rate_limit
from tests.support.model_server import model_server


@pytest.fixture
def waits(monkeypatch):
    """The seconds that a busy server was given, none of which pass."""
    seconds = []
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(sleep=seconds.append, time=lambda: 0))
    return seconds


@pytest.fixture
def serve(monkeypatch, waits):
    """Starts a server for a kind of model, and lists that model under a name. Converters only copy the weights."""

    def convert(source, ready):
        shutil.copy(source / "model.safetensors", ready / "built")

    def start(kind, name=None):
        server = stack.enter_context(model_server(kind))
        if name:
            monkeypatch.setitem(catalogue.catalogue(), name, server.model)
        return server

    monkeypatch.setattr(fetch, "_PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr(parakeet_conversion, "convert_parakeet", convert)
    monkeypatch.setattr(building, "convert_whisper", convert)
    with ExitStack() as stack:
        yield start
