"""Typed lines, with their comments and directives."""

import re
from collections.abc import Iterable

from assistant.conversation.clerk import Clerk
from assistant.conversation.speakers import as_spoken
from assistant.files.text import LONGEST_LINE
from assistant.language.text.utterance import Utterance
from state_machine.dice import MOST_SIDES

LONGEST_WAIT = 1_000_000


def parse_faces(text: str) -> list[int]:
    faces = re.split(r"[,;\s]+", text.strip(" ,;"))
    if not all(re.fullmatch("[0-9]{1,3}", face) and 1 <= int(face) <= MOST_SIDES for face in faces):
        raise ValueError(f"needs faces from 1 to {MOST_SIDES}, such as 8,7,6")
    return [int(face) for face in faces]


def _parse_seconds(text: str) -> float:
    number = re.fullmatch(r"([0-9]{1,9}(?:[.,][0-9]{1,9})?)\s*(?:s|seconds?)?", text)
    if not number or float(number[1].replace(",", ".")) > LONGEST_WAIT:
        raise ValueError(f"needs a number of seconds from 0 to {LONGEST_WAIT}")
    return float(number[1].replace(",", "."))


def take_line(clerk: Clerk, line: str) -> float:
    """Act on one line. Gives the seconds that it asks to let pass; raises ValueError for a bad directive."""
    text = line.strip().lstrip("\ufeff")
    if not text or text.startswith("#"):
        return 0
    if not text.startswith("@") or len(line) > LONGEST_LINE:
        clerk.receive(Utterance(line) if len(line) > LONGEST_LINE else as_spoken(text, clerk.narration.ledger.state))
        return 0
    directive, _, rest = " ".join(text.partition("#")[0].lower().split()).partition(" ")
    try:
        if directive == "@wait":
            return _parse_seconds(rest)
        if directive != "@rolls":
            raise ValueError("is no directive; there are @wait and @rolls")
        clerk.queue_faces(parse_faces(rest))
    except ValueError as error:
        raise ValueError(f"{directive[:20]} {error}") from None
    return 0


def play_lines(clerk: Clerk, lines: Iterable[str]) -> None:
    for line in lines:
        if seconds := take_line(clerk, line):
            clerk.hourglass.run_until(clerk.narration.now + seconds)
