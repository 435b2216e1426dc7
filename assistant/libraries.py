"""Loading a library that has native code, without which the rest can go on."""

import io
import os
import platform
import sys
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from assistant.errors import Problem
from assistant.files import fault_log

_OF_ENGINE = {"vosk": ("vosk",), "parakeet": ("onnxruntime",), "whisper": ("ctranslate2", "tokenizers")}
# Darwin's own numbers for macOS 11 and 12, as in the markers in pyproject.toml.
_MACS_WITHOUT_ONNXRUNTIME = ("20.", "21.")
_AFRESH = "delete the folder .venv, and set Table Narrator up again"


def load_library(name: str, loss: str) -> Any:
    """`loss` begins the sentence that says what its failure costs."""
    try:
        with redirect_stdout(io.StringIO()):  # One of them prints its trouble, and the output may be JSON.
            return import_module(name)
    except Exception as error:  # A missing DLL comes as an ImportError, an OSError or an AttributeError.
        fault_log.note_exception(f"Loading {name}")
        if isinstance(error, ModuleNotFoundError) and error.name == name:
            raise Problem(_not_installed(name, loss)) from error
        lacks_runtime = sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
        remedy = "install Microsoft's Visual C++ Redistributable" if lacks_runtime else "the cause is in my fault log"
        raise Problem(f"{loss}, because the library {name} won't load; {remedy}.") from error


def require_libraries(engine: str) -> list[Any]:
    """Those that a kind of speech model runs on. Ask before fetching one, so that nobody waits for it in vain."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return [load_library(name, f"{engine.title()} can't run here") for name in _OF_ENGINE.get(engine, ())]


def absence(engine: str) -> str:
    """What the install left out that this engine needs, and what to do; or nothing. It loads no library."""
    missing = [name for name in _OF_ENGINE[engine] if not (sys.modules.get(name) or find_spec(name))]
    return _not_installed(missing[0], f"{engine.title()} can't run here") if missing else ""


def _not_installed(name: str, loss: str) -> str:
    is_mac, python = platform.system() == "Darwin", tuple(map(int, platform.python_version_tuple()[:2]))
    is_parakeets = name in ("onnx", "onnxruntime")
    if is_parakeets and is_mac and platform.release().startswith(_MACS_WITHOUT_ONNXRUNTIME):
        return f"{loss}, because the library {name} needs macOS 13 or later; update macOS, or use --whisper base.en."
    if (is_parakeets and python >= (3, 15)) or ((is_parakeets or name == "av") and is_mac and python >= (3, 14)):
        return (
            f"{loss}, because the library {name} is not made for Python {python[0]}.{python[1]} on this system; "
            f"install Python 3.13, {_AFRESH}."
        )
    return f"{loss}, because the library {name} is not installed; {_AFRESH}."
