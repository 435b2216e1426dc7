"""A large download and its build, at low priority. background_download.py starts it, and reads its news."""

import os
import sys
import threading

import msgspec
import psutil

from assistant.errors import Problem
from assistant.files import fault_log
from assistant.speech_models.background_download import Progress
from assistant.speech_models.catalogue import Model
from assistant.speech_models.failures import Unreachable


def _give_way() -> None:
    with fault_log.noting("Lowering the download's priority", psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            psutil.Process().nice(19)
        if sys.platform == "linux":
            psutil.Process().ionice(psutil.IOPRIO_CLASS_IDLE)


def _end_with_the_game(pipe: int) -> None:
    """The game holds the other end of this pipe, which closes however the game ends."""
    while os.read(pipe, 1):
        pass
    os._exit(0)


def _tell(progress: Progress) -> None:
    print(msgspec.json.encode(progress).decode(), flush=True)


def main(name: str, model: Model) -> None:
    _give_way()
    # On Windows, a library that looks at standard input as it loads would wait behind that read for ever.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_the_game, args=(pipe,), daemon=True).start()
    from assistant.speech_models import download  # Imported late: the import is work too.

    try:
        _tell(Progress("running", download.percent_held(name, model)))
        download.download(
            name,
            model,
            on_percent=lambda percent: _tell(Progress("running", percent)),
            on_wait=lambda sentence: _tell(Progress("running", download.percent_held(name, model), wait=sentence)),
        )
        _tell(Progress("done", 100))
    except Unreachable as problem:
        _tell(Progress("interrupted", problem=str(problem)))
    except Problem as problem:
        _tell(Progress("failed", problem=str(problem)))
    except Exception:
        fault_log.note_exception("Getting a model")
        raise


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    main(sys.argv[1], msgspec.json.decode(sys.argv[2], type=Model))
