"""`table`: a saved game's set-up as a table file."""

import argparse

from assistant.cli.printing import print_document
from assistant.conversation.set_up import table_text
from assistant.saves import shelf


def run(options: argparse.Namespace) -> None:
    print_document(table_text(shelf.open_game(shelf.find(options.save), read_only=True)))
