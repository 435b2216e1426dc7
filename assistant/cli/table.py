"""`table`: a saved game's set-up as a table file."""

import argparse
import sys

from assistant.conversation.controls import table_text
from assistant.saves import shelf


def run(options: argparse.Namespace) -> None:
    sys.stdout.buffer.write(table_text(shelf.open_game(shelf.find(options.save), read_only=True)).encode())
