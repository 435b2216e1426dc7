"""`devices`: the microphones and speakers, by the names that the options take."""

import argparse

from assistant.audio import devices
from assistant.cli.printing import print_line
from assistant.files import preferences


def run(options: argparse.Namespace) -> None:
    chosen = preferences.load()
    for name in devices.names("input") or ["none found"]:
        print_line(f"Microphone: {name}" + " (chosen)" * (name == chosen.microphone))
    for name in devices.names("output") or ["none found"]:
        print_line(
            f"Speaker: {name}" + " (chosen)" * (name == chosen.speaker) + " (earphone)" * (name == chosen.earphone)
        )
