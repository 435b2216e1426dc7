"""`hear`: what a recording would do in a saved game's present step, or with every phrase of a table armed."""

import argparse
import math
from itertools import chain

from assistant.audio.recording import open_recording
from assistant.cli import startup
from assistant.cli.output import Terminal
from assistant.cli.seat_files import recordings_by_seat
from assistant.cli.voice_files import voiceprints_in
from assistant.conversation.dry_run import GameDryRun
from assistant.conversation.gameless import Gameless
from assistant.files import phrase_table
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import recorded
from assistant.hearing.voiceprints import KnownVoices
from assistant.saves import save_folder
from assistant.saves.ledger import Ledger
from assistant.speaking.voice import Voice


def run(options: argparse.Namespace) -> None:
    preferences = startup.preferences_for(options)
    preferences.screen_reader = False
    terminal, blocks = Terminal(options.json, preferences), open_recording(options.audio)
    ledger = None if options.phrases else save_folder.open_game(save_folder.find(options.save), read_only=True)
    game = ledger or phrase_table.load(options.phrases)
    voices = recordings_by_seat("--voice", options.voice, ledger)
    phones = recordings_by_seat("--phone", options.phone, ledger)
    engines = startup.engines_for(options, preferences, terminal, Voice())
    prints = voiceprints_in(voices, engines)
    known = KnownVoices(tuple(prints.items()))
    table = GameDryRun(game, preferences, prints) if isinstance(game, Ledger) else Gameless(game, preferences, known)
    microphones = Microphones(engines.listener, table.attention())
    has_acted = False
    for sound in chain(recorded(blocks, phones), [None]):
        # The silence that flushes the listener at the end is no part of the recording's time.
        length = microphones.now if sound is None else math.inf
        for report in microphones.finish() if sound is None else microphones.feed(sound):
            for record in table.take(report, min(microphones.now, length)):
                terminal.show(record)
                has_acted |= record["type"] == "heard"
            microphones.attend(table.attention())
    if not (options.json or has_acted):
        terminal.note("Nothing in that recording would be acted on.")
