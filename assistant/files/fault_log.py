"""A small rotating log of faults, of which the table hears only a sentence."""

import logging
import sqlite3
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler

from assistant.errors import Problem
from assistant.files import folders

_MOST_BYTES = 200_000
# Any other error's message may quote a value, and so a secret.
_OF_THE_MACHINE = (OSError, ImportError, sqlite3.Error, Problem)


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """The usual one prints a traceback."""


def note(text: str) -> None:
    path = folders.fault_log()
    with suppress(OSError):  # A full disk must not make a second fault of the first.
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_Log(path, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8")) as log:
            log.emit(logging.makeLogRecord({"msg": f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}"}))


def note_exception(activity: str) -> None:
    """Call it while the exception is being handled."""
    note(f"{activity} failed.\n{_account_of(sys.exception())}")


def _account_of(error: BaseException | None) -> str:
    if error is None:
        return ""
    message = f": {error}" if isinstance(error, _OF_THE_MACHINE) else ""
    places = "".join(traceback.format_tb(error.__traceback__))
    return f"{_account_of(error.__cause__)}{places}{type(error).__name__}{message}\n"


@contextmanager
def noting(activity: str, *kinds: type[Exception]) -> Iterator[None]:
    """As `suppress`, but with a line in the log."""
    try:
        yield
    except kinds:
        note_exception(activity)
