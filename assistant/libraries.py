"""Loading a library that has native code, without which the rest can go on."""

import io
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

from assistant.errors import Problem
from assistant.files import fault_log

_OF_ENGINE = {"vosk": ("vosk",), "parakeet": ("onnxruntime",), "whisper": ("ctranslate2", "tokenizers")}


def load_library(name: str, loss: str) -> Any:
    """`loss` begins the sentence that says what its failure costs."""
    try:
        with redirect_stdout(io.StringIO()):  # One of them prints its trouble, and the output may be JSON.
            return import_module(name)
    except Exception as error:  # A missing DLL comes as an ImportError, an OSError or an AttributeError.
        fault_log.note_exception(f"Loading {name}")
        lacks_runtime = sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
        remedy = "install Microsoft's Visual C++ Redistributable" if lacks_runtime else "the cause is in my fault log"
        raise Problem(f"{loss}, because the library {name} won't load; {remedy}.") from error


def require_libraries(engine: str) -> list[Any]:
    """Those that a kind of speech model runs on. Ask before fetching one, so that nobody waits for it in vain."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return [load_library(name, f"{engine.title()} can't run here") for name in _OF_ENGINE.get(engine, ())]
