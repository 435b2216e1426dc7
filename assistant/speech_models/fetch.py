"""Fetching one file, with progress, from wherever an earlier try stopped."""

import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import requests

from assistant.speech_models.rate_limit import Patience, in_words, seconds_asked

_TIMEOUT_SECONDS = (8, 120)
_CHUNK_BYTES = 1 << 18
# Before each further try of a download that has stopped getting anywhere.
_PAUSES_SECONDS = (1, 3, 10, 30)


class FetchFailed(Exception):
    pass


class WrongFile(FetchFailed):
    """Trying again would only bring the same."""


class ServerBusy(FetchFailed):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"the server is busy, and asks for a wait of {in_words(seconds)}")
        self.seconds = seconds


def size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def fetch(url: str, path: Path, most_bytes: int, on_bytes: Callable[[], None]) -> None:
    """If the file is there, only the rest is asked for. Whether the whole is sound is for its checksum to say."""
    held = size_of(path)
    # A range of a compressed answer would be no range of the file.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    try:
        with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            if held and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                raise ServerBusy(seconds_asked(response.headers))
            if not response.ok:
                raise FetchFailed(f"the server answered {response.status_code}")
            with path.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
                for chunk in response.iter_content(_CHUNK_BYTES):
                    file.write(chunk)
                    file.flush()  # The program may be killed while it waits for the next.
                    if file.tell() > most_bytes:
                        raise WrongFile("the file is far larger than it should be")
                    on_bytes()
    except requests.exceptions.ChunkedEncodingError as error:
        raise FetchFailed("the download was cut off") from error
    except requests.RequestException as error:
        raise FetchFailed("the server could not be reached") from error


def fetch_through_cuts(url: str, path: Path, most_bytes: int, on_bytes: Callable[[], None], patience: Patience) -> None:
    """Go on after each cut, for as long as the file grows. A server that gives nothing at all is tried once."""
    longest, pauses = size_of(path), list[int]()
    while True:
        try:
            return fetch(url, path, most_bytes, on_bytes)
        except ServerBusy as busy:
            if not patience.waits(busy.seconds):
                raise
        except FetchFailed as failure:
            if size_of(path) > longest:
                longest, pauses = size_of(path), list(_PAUSES_SECONDS)
            if isinstance(failure, WrongFile) or not pauses:
                raise
            time.sleep(pauses.pop(0))
