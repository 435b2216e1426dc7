"""`models`: list, download, or add from a folder or zip."""

import argparse
from pathlib import Path

from assistant.cli import startup
from assistant.cli.output import Terminal
from assistant.cli.printing import print_line
from assistant.errors import Problem
from assistant.files import folders
from assistant.hearing.vosk.engine import VoskEngine
from assistant.speech_models import adding, catalogue, download, store


def run(options: argparse.Namespace) -> None:
    match options.words:
        case [] | ["list"]:
            _list(options)
        case ["download", *names]:
            _download(options, names)
        case ["add", path] | [path] if path != "add":
            print_line(f"Added {adding.add(Path(path), check_vosk=VoskEngine)}.")
        case _:
            raise Problem("Give models download and a name, or models add and one folder or zip.")


def _list(options: argparse.Namespace) -> None:
    for name, model in catalogue.catalogue().items():
        state = "installed" if catalogue.installed(name) else "not installed"
        if not catalogue.installed(name) and (percent := download.percent_held(name, model)):
            state += f", with {percent}% of it in {download.partial_folder(name)}"
        print_line(
            f"{name}: {state}. {model.megabytes} MB to download. Licence: {model.licence}. From {model.sources[0]}"
        )
    if vosk := catalogue.find_vosk(options.model):
        print_line(f"The Vosk model in use is {vosk}")
    print_line(f"Models are kept in {folders.models()}")


def _usual_names(options: argparse.Namespace) -> list[str]:
    if options.whisper or options.engine == "whisper":
        return ["vosk", "whisper"]
    return ["vosk"] if options.engine == "vosk" else ["vosk", "parakeet"]


def _download(options: argparse.Namespace, names: list[str]) -> None:
    preferences, known = startup.preferences_for(options), catalogue.catalogue()
    terminal, problems = Terminal(False, preferences), []
    whisper = f"whisper-{preferences.whisper}"
    short = {"vosk": catalogue.VOSK, "parakeet": catalogue.PARAKEET, "piper": catalogue.PIPER, "whisper": whisper}
    wanted = [short.get(name, name) for name in names or _usual_names(options)]
    if unknown := [name for name in wanted if name not in known]:
        raise Problem(f"There is no model called {unknown[0]}; choose from {', '.join(known)}.")
    with startup.voice_for(preferences, silent=False) as (voice, _):
        for name in wanted:
            if catalogue.installed(name):
                print_line(f"{name} is installed already.")
                continue
            try:
                store.download_usable(name, lambda text: terminal.announce(voice, text))
            except Problem as problem:
                problems.append(problem)
        if problems:
            raise problems[0]
        voice.finish()
