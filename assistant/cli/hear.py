"""`hear`: what a recording would do in a saved game's present step."""

import argparse
import math
from collections.abc import Iterator

from assistant.audio.recording import open_recording
from assistant.cli import startup
from assistant.cli.output import Terminal
from assistant.conversation import turns
from assistant.conversation.dry_run import DryRun
from assistant.conversation.narration import Narration, Record
from assistant.conversation.sitting import Sitting
from assistant.conversation.situation import attention
from assistant.hearing.listener import Report
from assistant.hearing.reports import Transcript
from assistant.saves import shelf
from assistant.speaking.voice import Voice


def run(options: argparse.Namespace) -> None:
    preferences = startup.preferences_for(options)
    preferences.screen_reader = False
    terminal, blocks = Terminal(options.json, preferences), open_recording(options.audio)
    ledger = shelf.open_game(shelf.find(options.save), read_only=True)
    engines = startup.engines_for(options, preferences, terminal, Voice())
    narration = Narration(ledger, preferences, Voice())
    conversation = DryRun(narration)
    conversation.controls = Sitting(ledger, preferences, Voice()).conversation.controls
    records: list[Record] = []
    narration.listeners += [terminal.show, records.append]
    conversation.open_moment()
    listener = engines.listener(attention(conversation))

    def take(reports: Iterator[Report], until: float) -> None:
        for report in reports:
            narration.now = min(listener.buffer.now, until)
            if isinstance(report, Transcript):
                turns.hear(conversation, report)
                listener.attend(attention(conversation))
            else:
                narration.tone("heard")

    for block in blocks:
        take(listener.feed(block), math.inf)
    take(listener.finish(), listener.buffer.now)
    if not options.json and all(record["type"] != "heard" for record in records):
        terminal.note("Nothing in that recording would be acted on.")
