"""The files that are made from a game, and must follow it when something is erased or it is deleted."""

from collections.abc import Collection
from pathlib import Path

from assistant.conversation.set_up import SECRETS_LEFT_OUT, may_take_a_table, table_beside, table_text
from assistant.display import chronicle, tokens
from assistant.files.whole import write_at_once
from assistant.hearing import mistakes
from assistant.saves import erasing, identity, save_folder
from assistant.saves.ledger import Ledger


def _chronicles(save: Path) -> list[Path]:
    """Where `chronicle` puts them if it is given no name."""
    paths = (save.with_suffix(suffix) for suffix in (".html", ".md"))
    return [path for path in paths if path != save and path.is_file() and chronicle.is_a_chronicle(path)]


def _tables(save: Path) -> list[Path]:
    return [path for path in [table_beside(save)] if path.is_file() and may_take_a_table(path)]


def write_anew(ledger: Ledger, erased: Collection[str]) -> None:
    """A kept mistake is sound, which can't be searched, so all of this game's go."""
    if ledger.save.path is None:
        return
    for path in mistakes.files_of(ledger.save.id, erased):
        path.unlink(missing_ok=True)
    for path in _chronicles(ledger.save.path):
        write_at_once(path, (chronicle.as_markdown if path.suffix == ".md" else chronicle.as_html)(ledger).encode())
    for path in _tables(ledger.save.path):
        had_secrets = SECRETS_LEFT_OUT.encode() not in path.read_bytes()
        write_at_once(path, table_text(ledger, with_secrets=had_secrets).encode())


def all_of(save: Path) -> list[Path]:
    """With the save last, so that a deletion that is cut short can be given again."""
    own, game = erasing.files_of(save), erasing.game_at(save)
    kept = mistakes.files_of(identity.id_in(game)) if game and erasing.is_the_game_itself(save, game) else []
    # Outside its own folder, a chronicle or a table file is the user's to keep.
    made = [*_chronicles(save), *_tables(save)] if save_folder.is_shelved(save) else []
    return [path for path in (*kept, *made, tokens.path_for(save), *own) if path.is_file()]
