"""Which game a save or a backup holds, whatever its file is called."""

import secrets
from pathlib import Path

import msgspec

from assistant.errors import Problem
from assistant.saves.contents import JOURNAL, STATE, Contents
from assistant.saves.reading import read

ID, GAME = "@id", "@game"


class _Dice(msgspec.Struct):
    seed: int = 0


class _Entry(msgspec.Struct):
    intent: str = ""
    slots: dict[str, object] = {}
    day: str | None = None


def new_id() -> str:
    return secrets.token_hex(8)


def id_in(contents: Contents) -> str:
    """Formats 1 and 2 have none."""
    return msgspec.json.decode(contents.parts[STATE].get(ID, b'""'), type=str)


def contents_at(path: Path) -> Contents | None:
    """None if it can't be read as a save."""
    try:
        contents = read(path)[0]
        _origin(contents), _opening(contents)
    except (Problem, OSError, msgspec.MsgspecError):
        return None
    return contents


def _origin(contents: Contents) -> tuple[bytes, int]:
    state = contents.parts[STATE]
    return state.get(GAME, b""), msgspec.json.decode(state.get("dice", b"{}"), type=_Dice).seed


def _opening(contents: Contents) -> _Entry:
    return msgspec.json.decode(contents.parts[JOURNAL].get("1", b"{}"), type=_Entry)


def is_of_game(other: Contents, game: Contents, is_named_for_it: bool) -> bool:
    """One with no id goes by its dice's seed, which is random unless it was given."""
    if id_in(other):
        return id_in(other) == id_in(game)
    return _origin(other) == _origin(game) and (is_named_for_it or _opening(other) == _opening(game))
