"""Fetching one file, with progress."""

from collections.abc import Callable
from pathlib import Path

import requests

_TIMEOUT_SECONDS = (8, 120)
_CHUNK_BYTES = 1 << 18


class DownloadFailed(Exception):
    pass


def fetch(url: str, path: Path, most_bytes: int, on_bytes: Callable[[int], None]) -> None:
    try:
        with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
            if not response.ok:
                raise DownloadFailed(f"the server answered {response.status_code}")
            for chunk in response.iter_content(_CHUNK_BYTES):
                file.write(chunk)
                if file.tell() > most_bytes:
                    raise DownloadFailed("the file is far larger than it should be")
                on_bytes(len(chunk))
    except requests.exceptions.ChunkedEncodingError as error:
        raise DownloadFailed("the download was cut off") from error
    except requests.RequestException as error:
        raise DownloadFailed("the server could not be reached") from error
