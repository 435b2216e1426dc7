"""Text in whatever encoding an editor gave it."""

import codecs
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from assistant.errors import Problem, cause_of

LONGEST_LINE = 10_000
_LONGEST_HELD = 4 * (LONGEST_LINE + 1)
# Only those that the manual names: among all that it knows, the library misjudges short texts.
_NARROW = ["ascii", "utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be"]


def _encoding_of(data: bytes, candidates: list[str]) -> str:
    # At the usual threshold, a short line with curly quotes is too messy to be text.
    match = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=0.5).best()
    return match.encoding if match else "utf_8"


def _decoded(data: bytes, candidates: list[str]) -> str:
    return data.decode(_encoding_of(data, candidates), errors="replace").removeprefix("\ufeff")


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
    return _decoded(data, _NARROW + _WIDE).replace("\r\n", "\n").replace("\r", "\n")


def _opening(read: Callable[[int], bytes]) -> tuple[bytes, str]:
    """A stream's bytes until a whole line has come, and their encoding.

    A first line of a few odd characters can pass for unfinished UTF-16, and then waits for the second.
    """
    data, encoding = b"", "utf_8"
    while len(data) <= _LONGEST_HELD and (chunk := read(65536)):
        data += chunk
        # A read may end in the middle of a UTF-16 character.
        encoding = _encoding_of(data[: len(data) // 2 * 2], _NARROW + _WIDE)
        if {"\r", "\n"} & set(data.decode(encoding, errors="replace")):
            break
    return data, encoding


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines as they arrive. One past the limit comes out at once, cut just past it, and its rest is dropped."""
    read = getattr(stream, "read1", stream.read)
    chunk, encoding = _opening(read)
    is_wide = encoding in _WIDE
    # Narrow text is held as Latin-1, which keeps every byte, until a whole line can be judged.
    decoder = codecs.getincrementaldecoder(encoding if is_wide else "latin-1")(errors="replace")

    def decoded(line: str) -> str:
        return (line if is_wide else _decoded(line.encode("latin-1"), _NARROW))[: LONGEST_LINE + 1]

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
