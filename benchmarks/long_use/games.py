"""The game and the program that the long-use benchmarks play."""

import sys
from pathlib import Path

from assistant.conversation.sitting import Sitting
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import game_named
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice
from benchmarks.hearing import scenes

PROGRAM = [sys.executable, "-m", "assistant", "play", "--silent", "--json"]
ROLL = "Alice rolls the Meddling Move with Reason."


def new_campaign(path: Path) -> Sitting:
    game = game_named("public-access")
    ledger = Ledger(game, SaveFile(path), game.read_table(Fields(scenes.SCRIPT[game.name]["table"], "the table")))
    sitting = Sitting(ledger, Preferences(), Voice())
    sitting.conversation.begin(ledger)
    return sitting
