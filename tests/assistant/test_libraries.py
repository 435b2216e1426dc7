"""What is said of a library that the install left out."""

import platform
import sys

import pytest

from assistant.errors import Problem
from assistant.libraries import absence, load_library

AFRESH = "delete the folder .venv, and set Table Narrator up again."
TOO_NEW = "is not made for Python {} on this system; install Python 3.13, " + AFRESH


@pytest.mark.parametrize(
    ("name", "system", "release", "python", "ending"),
    [
        ("onnxruntime", "Linux", "6.1.0", "3.15", TOO_NEW.format("3.15")),
        ("onnxruntime", "Darwin", "24.1.0", "3.14", TOO_NEW.format("3.14")),
        ("onnxruntime", "Darwin", "21.6.0", "3.14", "needs macOS 13 or later; update macOS, or use --whisper base.en."),
        ("av", "Darwin", "21.6.0", "3.14", TOO_NEW.format("3.14")),
        ("onnxruntime", "Linux", "6.1.0", "3.14", f"is not installed; {AFRESH}"),
        ("vosk", "Linux", "6.1.0", "3.15", f"is not installed; {AFRESH}"),
    ],
)
def test_the_remedy_fits_the_system(monkeypatch, name, system, release, python, ending):
    monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setattr(platform, "python_version_tuple", lambda: (*python.split("."), "0"))
    with pytest.raises(Problem) as raised:
        load_library(name, "It can't run")
    assert str(raised.value) == f"It can't run, because the library {name} {ending}"


def test_nothing_is_said_of_one_that_is_here():
    assert absence("vosk") == ""
