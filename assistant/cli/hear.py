"""`hear`: what a recording would do in a saved game's present step, or with every phrase of a table armed."""

import argparse
import math
from itertools import chain

from assistant.audio.recording import open_recording
from assistant.cli import startup
from assistant.cli.output import Terminal
from assistant.conversation.dry_run import GameDryRun
from assistant.conversation.gameless import Gameless
from assistant.files import phrase_table
from assistant.saves import save_folder
from assistant.speaking.voice import Voice


def run(options: argparse.Namespace) -> None:
    preferences = startup.preferences_for(options)
    preferences.screen_reader = False
    terminal, blocks = Terminal(options.json, preferences), open_recording(options.audio)
    table: Gameless | GameDryRun
    if options.phrases:
        table = Gameless(phrase_table.load(options.phrases), preferences)
    else:
        table = GameDryRun(save_folder.open_game(save_folder.find(options.save), read_only=True), preferences)
    listener = startup.engines_for(options, preferences, terminal, Voice()).listener(table.attention())
    has_acted = False
    for block in chain(blocks, [None]):
        # The silence that flushes the listener at the end is no part of the recording's time.
        length = listener.buffer.now if block is None else math.inf
        for report in listener.finish() if block is None else listener.feed(block):
            for record in table.take(report, min(listener.buffer.now, length)):
                terminal.show(record)
                has_acted |= record["type"] == "heard"
            listener.attend(table.attention())
    if not (options.json or has_acted):
        terminal.note("Nothing in that recording would be acted on.")
