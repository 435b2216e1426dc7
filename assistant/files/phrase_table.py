"""Reading a phrase table that a user has written."""

from pathlib import Path
from typing import Any

import msgspec

from assistant.errors import Problem
from assistant.files.text import read_text
from assistant.files.toml_text import BadToml, parsed
from assistant.language.grammar.book import Phrase, PhraseBook
from assistant.language.grammar.notation import NotationError, Slot, leaves
from assistant.language.grammar.slots import BUILT_IN

LARGEST = 256 * 1024
_MOST_IN_A_RANGE = 1000
_USUAL_RANGES = {"number": [0, 99], "small": [0, 12], "face": [1, 10], "signed": [-6, 6]}


class _Table(msgspec.Struct):
    phrases: dict[str, Phrase] = {}
    pieces: dict[str, str] = {}
    lists: dict[str, dict[str, str]] = {}
    loose_lists: dict[str, dict[str, str]] = {}
    details: dict[str, str] = {}
    ranges: dict[str, tuple[int, int]] = {}


def _drop_unused(table: dict[str, Any]) -> None:
    """Tables of earlier releases may mark a phrase `is_final`, which means nothing where there is no game."""
    phrases = table.get("phrases")
    for phrase in phrases.values() if isinstance(phrases, dict) else ():
        if isinstance(phrase, dict):
            phrase.pop("is_final", None)


def load(path: Path) -> PhraseBook:
    def refuse(cause: object) -> Problem:
        return Problem(f"The phrase table {path} is not valid ({cause}); mend it and try again.")

    try:
        table = parsed(read_text(path, "phrase table", LARGEST))
        _drop_unused(table)
        ranges = msgspec.convert(table, _Table).ranges
        if bad := [name for name, (low, high) in ranges.items() if not 0 <= high - low < _MOST_IN_A_RANGE]:
            raise refuse(f"the range {bad[0]} must run upward, over at most {_MOST_IN_A_RANGE} numbers")
        book = PhraseBook({"ranges": {name: one for name, one in _USUAL_RANGES.items() if name not in ranges}}, table)
    except BadToml as error:
        raise Problem(f"The phrase table {path} {error}.") from error
    except (msgspec.ValidationError, NotationError, RecursionError) as error:
        raise refuse(error) from error
    parts = [
        part for forms in book.trees.values() for trees in forms.values() for tree in trees for part in leaves(tree)
    ]
    if not parts:
        raise refuse("it has no phrases")
    if lacking := {part.source for part in parts if isinstance(part, Slot)} - {*BUILT_IN, *book.lists, *book.ranges}:
        raise refuse(f"there is no list called {min(lacking)}")
    return book
