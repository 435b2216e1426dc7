"""`devices`: the microphones and speakers, by the names that the options take."""

import argparse

from assistant.audio import devices
from assistant.cli.printing import print_line
from assistant.files import preferences


def run(options: argparse.Namespace) -> None:
    stored = preferences.load()
    _list("input", "Microphone", {"chosen": stored.microphone})
    _list("output", "Speaker", {"chosen": stored.speaker, "earphone": stored.earphone})


def _list(kind: devices.Kind, title: str, uses: dict[str, str]) -> None:
    chosen = {use: devices.named(kind, name) for use, name in uses.items()}
    lines = [one.name + "".join(f" ({use})" for use in uses if chosen[use] == one) for one in devices.listed(kind)]
    for line in lines or ["none found"]:
        print_line(f"{title}: {line}")
