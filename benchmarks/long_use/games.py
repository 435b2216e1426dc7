"""The game and the program that the long-use benchmarks play."""

import sys
from pathlib import Path

from assistant.conversation.beginning import begin
from assistant.conversation.clerk import Clerk
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import game_named
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice
from benchmarks.hearing import scenes

PROGRAM = [sys.executable, "-m", "assistant", "play", "--silent", "--json"]
ROLL = "Alice rolls the Meddling Move with Reason."


def new_campaign(path: Path) -> Clerk:
    game = game_named("public-access")
    ledger = Ledger(game, SaveFile(path), game.read_table(Fields(scenes.SCRIPT[game.name]["table"], "the table")))
    clerk = Clerk(ledger, Preferences(), Voice())
    begin(clerk.conversation, ledger)
    return clerk
