"""The one kind of error that users are meant to see."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Problem(Exception):
    """Its message is one plain sentence that names the cause and the remedy."""


def cause_of(error: BaseException) -> str:
    """A library's or the system's reason, fit to stand inside a sentence."""
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return " ".join(text.split()).rstrip(".")


@contextmanager
def quiet_errors() -> Iterator[None]:
    """Kaldi, ALSA and the MP3 decoder print their own accounts of a fault, on top of our one sentence."""
    sys.stderr.flush()
    kept = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept, 2)
            os.close(kept)
