"""`new`: a first table file, in a style of dice that the user picks."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from assistant.cli.printing import print_line
from assistant.errors import Problem, cause_of
from assistant.games import game_named
from assistant.games.starter import starter_in
from assistant.language.text.words import plain_words
from state_machine.formulas.styles import USUAL_STYLE

_GAME = game_named("custom")
_STARTER = starter_in(_GAME.folder)
_LONGEST_ANSWER = 200


def run(options: argparse.Namespace) -> None:
    path: Path = options.file
    if os.path.lexists(path):
        raise _in_the_way(path)
    if not path.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}; make it first, or choose another name.")
    style = _ask() if options.dice is None else _style_called(options.dice)
    _write(path, _STARTER.text(style or USUAL_STYLE))
    print_line(f"Wrote {path}. Its dice: {_STARTER.labels[style or USUAL_STYLE]}.")
    if style is None:
        print_line(
            "Nobody chose, so those are the usual dice. For others, add --dice and a style, such as --dice pool."
        )
    print_line(f"Put your own names in it, and then run: table-narrator play --table {_quoted(path)}")


def _quoted(path: Path) -> str:
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))


def _in_the_way(path: Path) -> Problem:
    return Problem(f"{path} is there already, and is left as it is; choose another name.")


def _style_called(answer: str) -> str:
    """By its name, its number, or any words that would choose it aloud."""
    numbered = enumerate(_STARTER.labels.items(), 1)
    ways = [(said, style) for number, (style, label) in numbered for said in (style, label, str(number))]
    ways += [*_GAME.book.lists["style"], *_GAME.book.loose_lists["style"]]
    words = plain_words(answer[:_LONGEST_ANSWER])
    for said, style in ways:
        if words in (plain_words(said), ("a", *plain_words(said))):
            return style
    *others, last = _STARTER.labels
    raise Problem(f'There is no style of dice called "{answer[:40]}"; choose {", ".join(others)} or {last}.')


def _ask() -> str | None:
    """In whole lines, with nothing redrawn. None if nobody is there to answer."""
    print_line(f"Which style of dice? There are {len(_STARTER.labels)}.")
    for number, (style, label) in enumerate(_STARTER.labels.items(), 1):
        print_line(f"{number}, {style}: {label}.")
    while True:
        print_line(f"Type a number or a name, and press Enter. Enter alone chooses {USUAL_STYLE}.")
        if not (line := sys.stdin.buffer.readline(_LONGEST_ANSWER) if sys.stdin else b""):
            return None
        try:
            return _style_called(line.decode("utf-8-sig", "replace").strip() or USUAL_STYLE)
        except Problem as problem:
            if not sys.stdin.isatty():
                raise
            print_line(str(problem))


def _write(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            try:
                file.write(text)
                file.close()
            except OSError:
                path.unlink()
                raise
    except FileExistsError:
        raise _in_the_way(path) from None
    except OSError as error:
        raise Problem(f"I can't write {path} ({cause_of(error)}); choose another name or folder.") from error
