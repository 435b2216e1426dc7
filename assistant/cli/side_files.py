"""The files that are made from a game, and must follow it when something is erased or it is deleted."""

import os
from collections.abc import Collection
from pathlib import Path

from assistant.conversation.set_up import SECRETS_LEFT_OUT, may_take_a_table, table_beside, table_text
from assistant.display import chronicle, tokens
from assistant.files.whole import write_at_once
from assistant.hearing import mistakes
from assistant.saves import erasing, identity, save_folder
from assistant.saves.ledger import Ledger


def _chronicles(save: Path, game_id: str) -> list[Path]:
    """Those in its folder that have its id, or the name that `chronicle` gives by itself."""
    paths = (path for path in save.parent.glob("*") if path.suffix.lower() in chronicle.FORMATS and path.is_file())
    return [
        path
        for path in paths
        if os.access(path, os.R_OK) and chronicle.is_a_chronicle(path)
        if path.stem == save.stem or (game_id and game_id.encode() in path.read_bytes())
    ]


def _tables(save: Path) -> list[Path]:
    return [path for path in [table_beside(save)] if path.is_file() and may_take_a_table(path)]


def write_anew(ledger: Ledger, erased: Collection[str]) -> None:
    """A kept mistake is sound, which can't be searched, so all of this game's go."""
    if ledger.save.path is None:
        return
    for path in mistakes.files_of(ledger.save.id, erased):
        path.unlink(missing_ok=True)
    for path in _chronicles(ledger.save.path, ledger.save.id):
        is_html = path.read_bytes().lstrip().startswith(b"<")
        write_at_once(path, (chronicle.as_html if is_html else chronicle.as_markdown)(ledger).encode())
    for path in _tables(ledger.save.path):
        had_secrets = SECRETS_LEFT_OUT.encode() not in path.read_bytes()
        write_at_once(path, table_text(ledger, with_secrets=had_secrets).encode())


def all_of(save: Path) -> list[Path]:
    """With the save last, so that a deletion that is cut short can be given again."""
    own, game = erasing.files_of(save), erasing.game_at(save)
    game_id = identity.id_in(game) if game and erasing.is_the_game_itself(save, game) else ""
    kept = mistakes.files_of(game_id) if game_id else []
    # Outside its own folder, a chronicle or a table file is the user's to keep.
    made = [*_chronicles(save, game_id), *_tables(save)] if save_folder.is_shelved(save) else []
    return [path for path in (*kept, *made, tokens.path_for(save), *own) if path.is_file()]
