"""Text in whatever encoding an editor gave it."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from assistant.errors import Problem, cause_of

LONGEST_LINE = 10_000
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) > 1 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def _narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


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
    wide = _wide_encoding(data)
    text = data.decode(wide, errors="replace") if wide else _narrow(data)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines as they arrive. One past the limit comes out at once, cut just past it, and its rest is dropped."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(65536)
    wide = _wide_encoding(chunk)
    # Narrow text is held as Latin-1, which keeps every byte, until a whole line can be judged.
    decoder = codecs.getincrementaldecoder(wide or "latin-1")(errors="replace")

    def decoded(line: str) -> str:
        return (line if wide else _narrow(line.encode("latin-1")))[: LONGEST_LINE + 1]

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
        if len(pending) > 4 * (LONGEST_LINE + 1):
            if not skipping:
                yield decoded(pending)
            pending, skipping = "", True
        chunk = read(65536)
    if pending and not skipping:
        yield decoded(pending)
