"""A small rotating log of faults, of which the table hears only a sentence."""

import logging
import time
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler

from assistant.files import folders

_MOST_BYTES = 200_000


def note(text: str) -> None:
    path = folders.fault_log()
    with suppress(OSError):  # A full disk must not make a second fault of the first.
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(path, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8")) as log:
            log.emit(logging.makeLogRecord({"msg": f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}"}))


def note_exception(activity: str) -> None:
    """Call it while the exception is being handled."""
    note(f"{activity} failed.\n{traceback.format_exc()}")


@contextmanager
def noting(activity: str, *kinds: type[Exception]) -> Iterator[None]:
    """As `suppress`, but with a line in the log."""
    try:
        yield
    except kinds:
        note_exception(activity)
