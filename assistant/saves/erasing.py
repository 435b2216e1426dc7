"""Erasing from every file of a game, and deleting them all.

The save itself comes last, so that whatever a kill or a fault leaves undone can be asked for again.
"""

from collections.abc import Callable, Collection
from pathlib import Path

from assistant.errors import Problem
from assistant.files import folders
from assistant.saves import identity, recovery, rewriting, save_folder
from assistant.saves.backups import Backups, place_note
from assistant.saves.contents import Contents
from assistant.saves.ledger import Ledger
from assistant.saves.reading import is_marked_as_a_save
from assistant.saves.writing import write_whole
from state_machine.state import Erasable

# Takes something out of a game in memory.
Eraser = Callable[[Ledger], None]
# SQLite's own, and what a kill in the middle of a whole write leaves.
_BESIDE_A_SAVE = ("-journal", ".part")


def of_texts(kind: Erasable, texts: Collection[str]) -> Eraser:
    return lambda ledger: rewriting.take_out(ledger, kind, rewriting.with_other_wordings(ledger, kind, texts))


def of_story(ledger: Ledger) -> None:
    ledger.save.erase_story()


def of_voices(keys: Collection[str] | None) -> Eraser:
    """None is all of them."""

    def erase(ledger: Ledger) -> None:
        voices = ledger.save.voices
        ledger.save.set_voices({key: one for key, one in voices.items() if keys is not None and key not in keys})

    return erase


def erase_from_backups(ledger: Ledger, eraser: Eraser, texts: Collection[str]) -> None:
    """`texts` show that a file of no known kind holds any of it."""
    save = ledger.save
    if save.path is None:
        return
    backups = Backups(save.path)
    for path in backups.of_game(save.gather()):
        if path.exists():
            _erase_from_backup(path, eraser)
    for path in backups.files():
        if identity.contents_at(path) is None and any(text.encode() in path.read_bytes() for text in texts):
            path.unlink()


def _erase_from_backup(path: Path, eraser: Eraser) -> None:
    try:
        backup = recovery.checked(path)
    except Problem:
        path.unlink()  # It can't be opened, and so is of no use, but it may still hold the words.
        return
    eraser(backup)
    write_whole(path, backup.save.gather())


def game_at(path: Path) -> Contents | None:
    """From its file, or else from a backup."""
    found = (identity.contents_at(one) for one in (path, *Backups(path).generations()))
    return next((one for one in found if one is not None), None)


def is_the_game_itself(path: Path, game: Contents) -> bool:
    """And not a backup or a copy of it, which has the same id."""
    return not (save_folder.is_backup(path) or Backups(path).is_a_copy(game))


def files_of(path: Path) -> list[Path]:
    """All that a game's deletion takes, with its save last. Refuses a file that is no save."""
    backups, game = Backups(path), game_at(path)
    if path.is_file() and path.stat().st_size and not (is_marked_as_a_save(path) or backups.generations()):
        raise Problem(f"{path} is not a Table Narrator save, so I have left it untouched.")
    is_its_own = game is not None and is_the_game_itself(path, game)
    files = [*(backups.of_game(game) if game and is_its_own else []), backups.lead_note]
    files += [one for one in backups.files() if identity.contents_at(one) is None and is_marked_as_a_save(one)]
    files += [place_note(identity.id_in(game))] if game and is_its_own else []
    files += [folders.last_save_note()] * (save_folder.last_played() == path.resolve())
    files += [path.with_name(path.name + ending) for ending in _BESIDE_A_SAVE]
    return [one for one in dict.fromkeys([*files, path]) if one.is_file()]
