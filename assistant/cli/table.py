"""`table`: a saved game's set-up as a table file."""

import argparse

from assistant.cli.printing import print_document
from assistant.conversation.set_up import table_text
from assistant.saves import save_folder


def run(options: argparse.Namespace) -> None:
    ledger = save_folder.open_game(save_folder.find(options.save), read_only=True)
    print_document(table_text(ledger, options.secrets))
