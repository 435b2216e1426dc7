"""The one way to the terminal, since a name or a path may hold codes that it would obey."""

import sys

from assistant.language.text.words import printable


def print_line(line: str) -> None:
    print(printable(line), flush=True)


def print_error(line: str) -> None:
    print(" ".join(printable(line).split()), file=sys.stderr)


def print_document(text: str) -> None:
    """In UTF-8 whatever the terminal's encoding, since it is usually on its way to a file."""
    sys.stdout.buffer.write("\n".join(map(printable, text.split("\n"))).encode())
