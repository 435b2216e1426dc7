"""`demo`: a recorded scene through the real recogniser, in a game that is not saved."""

import argparse
import tomllib

from assistant.audio.recording import open_recording
from assistant.cli import startup
from assistant.cli.output import Terminal
from assistant.conversation.beginning import begin
from assistant.conversation.clerk import Clerk
from assistant.conversation.inbox import Inbox
from assistant.conversation.loop import Loop
from assistant.conversation.set_up import set_table
from assistant.conversation.situation import attention
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import game_named
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import recorded
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice


def run(options: argparse.Namespace) -> None:
    game = game_named(options.game)
    script = tomllib.loads((game.folder / "demo.toml").read_text(encoding="utf-8"))
    # The recording says "Narrator", whatever wake word this user has chosen.
    preferences = Preferences(level="normal", whisper=startup.preferences_for(options).whisper)
    terminal = Terminal(options.json, preferences)
    engines = startup.engines_for(options, preferences, terminal, Voice())
    state = set_table(game, Fields(script["table"], "the demo"))
    state.dice.queued = script["rolls"]
    ledger = Ledger(game, SaveFile(None), state)
    clerk = Clerk(ledger, preferences, Voice())
    clerk.narration.listeners.append(terminal.show)
    begin(
        clerk.conversation, ledger, f"A scene of {ledger.game.title}, told by synthetic voices. {engines.description()}"
    )
    microphones = Microphones(engines.listener, attention(clerk.conversation))
    Loop(clerk, Inbox()).play_recording(microphones, recorded(open_recording(game.folder / "demo.ogg")))
    clerk.close()
