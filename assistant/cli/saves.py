"""`saves`: the user's games, by name, date and where they stand."""

import argparse
from datetime import datetime

from assistant.cli.printing import print_line
from assistant.errors import Problem
from assistant.files import folders
from assistant.saves import save_folder


def run(options: argparse.Namespace) -> None:
    paths = save_folder.all_saves()
    for path in paths:
        name = path.stem if path.parent == folders.saves().resolve() else str(path)
        try:
            ledger = save_folder.open_game(path, read_only=True)
        except Problem as problem:
            print_line(str(problem))
            continue
        board, players = (
            ledger.game.board(ledger.state),
            ", ".join(one.name for one in ledger.state.members()),
        )
        parts = [ledger.game.title, players, f"Evening {ledger.state.evening}", board.setting, board.headline]
        played = datetime.fromtimestamp(path.stat().st_mtime)
        print_line(f"{name}: last played {played:%Y-%m-%d %H:%M}. {'. '.join(filter(None, dict.fromkeys(parts)))}")
    print_line("To resume one: table-narrator play --save NAME" if paths else "There are no saved games yet.")
