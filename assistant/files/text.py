"""Text in whatever encoding an editor gave it."""

import codecs
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from assistant.errors import Problem, cause_of

LONGEST_LINE = 10_000
_LONGEST_HELD = 4 * (LONGEST_LINE + 1)
# Only those that the manual names, the likelier first: left to choose, the library misjudges short texts.
_NARROW = ["utf_8", "cp1252"]
# The library takes this one only with its byte-order mark.
_MARKED = "utf_16"
_UNMARKED = ["utf_16_le", "utf_16_be"]
# By the library's measure, one character in eight is then unprintable.
_MESS_OF_WIDE_TEXT = 1.0


def _first_to_fit(data: bytes, encodings: list[str], most_mess: float = math.inf) -> str | None:
    for encoding in encodings:
        if charset_normalizer.from_bytes(data, cp_isolation=[encoding], threshold=most_mess, enable_fallback=False):
            return encoding
    return None


def _wide_encoding(data: bytes) -> str | None:
    """Unmarked UTF-16 is often valid UTF-8 as well. What tells them apart is its zeros, which typed text never has."""
    # A read may end in the middle of a character.
    whole = data[: len(data) // 2 * 2]
    if whole and _first_to_fit(whole, [_MARKED]):
        return _MARKED
    if 0 not in data or _first_to_fit(data, _NARROW, _MESS_OF_WIDE_TEXT):
        return None
    # Read in the wrong order of bytes, it has no line ends.
    ending_a_line = [one for one in _UNMARKED if _ends_a_line(whole, one)]
    return _first_to_fit(whole, ending_a_line or _UNMARKED)


def _ends_a_line(data: bytes, encoding: str) -> bool:
    return not {"\r", "\n"}.isdisjoint(data.decode(encoding, errors="replace"))


def _decoded(data: bytes, wide: str | None = None) -> str:
    return data.decode(wide or _first_to_fit(data, _NARROW) or "utf_8", errors="replace").removeprefix("\ufeff")


def open_file(path: Path, what: str) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise Problem(f"I can't read the {what} {path} ({cause_of(error)}); check its name and folder.") from error


def read_text(path: Path, what: str, most_bytes: int) -> str:
    with open_file(path, what) as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise Problem(f"The {what} {path} is larger than the limit of {most_bytes // 1024} KB; shorten it.")
    return _decoded(data, _wide_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")


def _opening(read: Callable[[int], bytes]) -> tuple[bytes, str | None]:
    """A stream's bytes until a whole line has come, and their encoding if it is UTF-16."""
    data, wide = b"", None
    while len(data) <= _LONGEST_HELD and (chunk := read(65536)):
        data += chunk
        wide = _wide_encoding(data)
        if _ends_a_line(data, wide or "latin-1"):
            break
    return data, wide


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines as they arrive. One past the limit comes out at once, cut just past it, and its rest is dropped."""
    read = getattr(stream, "read1", stream.read)
    chunk, wide = _opening(read)
    # Narrow text is held as Latin-1, which keeps every byte, until a whole line can be judged.
    decoder = codecs.getincrementaldecoder(wide or "latin-1")(errors="replace")

    def decoded(line: str) -> str:
        return (line if wide else _decoded(line.encode("latin-1")))[: LONGEST_LINE + 1]

    pending, skipping, after_return = "", False, False
    while chunk:
        text = decoder.decode(chunk)
        fresh = text.removeprefix("\n") if after_return else text
        after_return = text.endswith("\r") if text else after_return
        *lines, pending = (pending + fresh).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in lines:
            if not skipping:
                yield decoded(line)
            skipping = False
        if len(pending) > _LONGEST_HELD:
            if not skipping:
                yield decoded(pending)
            pending, skipping = "", True
        chunk = read(65536)
    if pending and not skipping:
        yield decoded(pending)
