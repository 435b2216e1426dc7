"""`saves`: the user's games, by name, date and where they stand, and deleting one."""

import argparse
import sys
from datetime import datetime
from pathlib import Path

from assistant.cli import side_files
from assistant.cli.printing import print_line
from assistant.errors import Problem
from assistant.saves import save_folder


def run(options: argparse.Namespace) -> None:
    match options.words:
        case []:
            _list()
        case ["delete", name]:
            _delete(save_folder.find(Path(name)), options.yes)
        case _:
            raise Problem("Give saves nothing more, or delete and the name of one save.")


def _delete(path: Path, is_sure: bool) -> None:
    if path.is_dir() or not (path.exists() or save_folder.has_backup(path)):
        raise Problem(f"There is no save at {path}; table-narrator saves lists your games.")
    with save_folder.locked(path):
        files = side_files.all_of(path)
        if not (
            is_sure or _is_agreed(f"Delete {path} with its backups and clips, {len(files)} files in all, for good?")
        ):
            print_line("Nothing is deleted.")
            return
        for one in files:
            one.unlink()
    print_line(f"{path} is deleted, with its backups and clips.")


def _is_agreed(question: str) -> bool:
    print_line(f"{question} Type yes or no.")
    answer = sys.stdin.buffer.readline() if sys.stdin else b""
    if not answer:
        raise Problem("Nobody answered, so nothing is deleted; add --yes to delete without asking.")
    return answer.strip().lower() in (b"y", b"yes")


def _list() -> None:
    paths = save_folder.all_saves()
    for path in paths:
        name = path.stem if save_folder.is_shelved(path) else str(path)
        try:
            ledger = save_folder.open_game(path, read_only=True)
        except Problem as problem:
            print_line(str(problem))
            continue
        board, players = (
            ledger.game.board(ledger.state.for_table()),
            ", ".join(one.name for one in ledger.state.members()),
        )
        parts = [ledger.game.title, players, f"Evening {ledger.state.evening}", board.setting, board.headline]
        played = datetime.fromtimestamp(path.stat().st_mtime)
        print_line(f"{name}: last played {played:%Y-%m-%d %H:%M}. {'. '.join(filter(None, dict.fromkeys(parts)))}")
    print_line("To resume one: table-narrator play --save NAME" if paths else "There are no saved games yet.")
