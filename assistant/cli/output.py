"""The terminal: plain lines that a screen reader can follow, or JSON Lines."""

import json
import os
import sys

from assistant.cli.printing import print_line
from assistant.conversation.narration import Record
from assistant.files.preferences import Preferences
from assistant.speaking.voice import Speech, Voice


class Terminal:
    def __init__(self, as_json: bool, preferences: Preferences) -> None:
        self._as_json, self._preferences = as_json, preferences
        self.is_gone = False

    def show(self, record: Record) -> None:
        if self._as_json:
            self._print(json.dumps(record))
        elif record["type"] == "said" and "private" not in record:
            self._print_reply(record["text"])
        elif record["type"] == "heard" and not self._preferences.screen_reader:
            self._print(f"Heard: {record['text']}")

    def show_to_keeper(self, record: Record) -> None:
        """Only what is said aloud, to a Keeper who is alone. JSON may feed an overlay, and never has it."""
        if record["is_aloud"] and not self._as_json:
            self._print_reply(record["text"])

    def _print_reply(self, text: str) -> None:
        self._print(text if self._preferences.screen_reader else f"Said: {text}")

    def note(self, text: str) -> None:
        """For the eye alone, such as an address."""
        if self._as_json:
            self.show({"type": "note", "t": 0.0, "text": text})
        else:
            self._print(text)

    def _print(self, line: str) -> None:
        try:
            print_line(line)
        except OSError:
            self.is_gone = True
            # Or Python would try the dead stream again as it exits, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def announce(self, voice: Voice, text: str) -> None:
        """For what is said before there is a game, such as a download's progress."""
        self.show({"type": "said", "t": 0.0, "text": text})
        if not self._preferences.screen_reader:
            voice.drop_stale()
            voice.say(Speech(text))
