"""Whether this machine is quick enough for Parakeet."""

import os
import platform
import time
from collections.abc import Callable
from contextlib import suppress

from assistant.files import fault_log, folders
from assistant.speech_models.catalogue import PARAKEET

MOST_SECONDS_A_SECOND = 0.4
_NOTE = f"{PARAKEET}.quick-enough"


def is_quick_enough(seconds_a_second: Callable[[], float], threads: int) -> bool:
    """Only a pass is remembered, so a machine that failed is timed again at its next start."""
    with suppress(OSError):
        if (folders.models() / _NOTE).read_bytes() == _this_machine():
            return True
    began, work_began = time.perf_counter(), time.process_time()
    seconds = seconds_a_second()
    offered = (time.perf_counter() - began) * min(threads, os.cpu_count() or 1)
    # Time that other programs took from it says nothing about the machine.
    share = min(1.0, (time.process_time() - work_began) / max(offered, 1e-9))
    if seconds * share > MOST_SECONDS_A_SECOND:
        return False
    note_quick_enough()
    return True


def note_quick_enough() -> None:
    with fault_log.noting("Remembering this machine's speed", OSError):
        folders.models().mkdir(parents=True, exist_ok=True)
        (folders.models() / _NOTE).write_bytes(_this_machine())


def _this_machine() -> bytes:
    """A folder of models may be carried to another."""
    return os.fsencode(f"{platform.node()} {platform.machine()} {os.cpu_count()}")
