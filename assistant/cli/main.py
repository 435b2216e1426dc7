"""The commands and their options."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from assistant.cli.printing import print_error
from assistant.errors import Problem, cause_of
from assistant.games import GAMES
from state_machine.formulas.styles import STYLES

DEFAULT_PORT = 8642


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message[0].upper()}{message[1:]}; {self.prog} --help lists the options.")


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text} is not a port from 0 to 65535")
    return int(text)


def _game(text: str) -> str:
    return text.lower().replace("_", "-").replace(" ", "-")


def _seat_file(text: str) -> tuple[str, Path]:
    name, _, file = map(str.strip, text.partition("="))
    if not (name and file):
        raise argparse.ArgumentTypeError(f"{text} is not a name and a file, such as Alice=alice.wav")
    return name, Path(file).expanduser()


def _add_seat_files(command: argparse.ArgumentParser) -> None:
    for name, summary in (("voice", "learn that player's voice for this run"), ("phone", "what their phone heard")):
        command.add_argument(
            f"--{name}", type=_seat_file, action="append", default=[], metavar="NAME=FILE", help=summary
        )


def _hearing_options() -> _Parser:
    # SUPPRESS lets these stand before the command as well as after it.
    options = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    options.add_argument("--model", type=Path, metavar="PATH", help="a Vosk model folder (or set TABLE_NARRATOR_MODEL)")
    options.add_argument(
        "--engine", choices=("auto", "vosk", "parakeet", "whisper"), help="what to listen with; fetched if need be"
    )
    options.add_argument(
        "--whisper", choices=("base.en", "small.en", "tiny", "base", "small"), help="listen with Vosk and this Whisper"
    )
    options.add_argument("--sensitivity", choices=("low", "normal", "high"), help="high misses less; low acts on less")
    return options


def _add_device_options(command: argparse.ArgumentParser) -> None:
    for name in ("microphone", "speaker"):
        command.add_argument(
            f"--{name}", metavar="NAME", help=f"part of a {name}'s name, or none to forget it; remembered"
        )


def _add_play_options(play: argparse.ArgumentParser) -> None:
    play.add_argument("game", nargs="?", type=_game, choices=GAMES)
    play.add_argument("--table", type=Path, metavar="FILE", help="set-up from a TOML file")
    play.add_argument("--save", type=Path, metavar="FILE", help="resumed if it exists, else created")
    source = play.add_mutually_exclusive_group()
    source.add_argument("--audio", type=Path, metavar="FILE", help="listen to a recording")
    source.add_argument("--text", metavar="FILE", help="typed lines; - is standard input")
    play.add_argument("--seed", type=int, metavar="N", help="a repeatable game")
    play.add_argument("--rolls", metavar="8,7,6", help="faces for the next dice")
    play.add_argument("--json", action="store_true", help="JSON Lines on standard output")
    play.add_argument("--silent", action="store_true", help="open no speaker")
    play.add_argument(
        "--display", nargs="?", type=_port, const=DEFAULT_PORT, metavar="PORT", help="serve the table display"
    )
    play.add_argument("--lan", action="store_true", help="open the display to the room's phones, behind a token")
    play.add_argument("--microphones", action="store_true", help="with --lan: let phones be microphones")
    _add_seat_files(play)
    play.add_argument("--renew-tokens", action="store_true", help="give this game's display new tokens")
    _add_device_options(play)
    play.add_argument("--earphone", metavar="NAME", help="a second output, for the Keeper's text; remembered")
    play.add_argument("--screen-reader", action="store_true", help="leave the speaking to a screen reader")
    play.add_argument("--push-to-talk", action="store_true", help="listen only after Enter is pressed")
    play.add_argument("--tutorial", action="store_true", help="begin with a three-minute practice")


def build_parser() -> argparse.ArgumentParser:
    shared = [_hearing_options()]
    parser = _Parser(prog="table-narrator", description="An offline voice assistant for story games.", parents=shared)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=shared)

    _add_play_options(command("play", "play a game; with no command, it asks aloud which"))
    new = command("new", "write a commented table file to start a game of your own from")
    new.add_argument("file", type=Path, metavar="FILE", help="it must not be there already")
    new.add_argument("--dice", metavar="STYLE", help=f"{', '.join(STYLES)}; left out, it asks")
    hear = command("hear", "report what it would act on in a recording, and change nothing")
    hear.add_argument("audio", type=Path)
    armed = hear.add_mutually_exclusive_group(required=True)
    armed.add_argument("--save", type=Path, metavar="FILE", help="listen as that game would now")
    armed.add_argument("--phrases", type=Path, metavar="FILE", help="listen for every phrase of a phrase table")
    _add_seat_files(hear)
    demo = command("demo", "play a recorded scene through the real recogniser")
    demo.add_argument("game", nargs="?", type=_game, choices=GAMES, default=next(iter(GAMES)))
    why = command("why", "say how a line would be taken in a saved game, and why; change nothing")
    why.add_argument("line")
    why.add_argument("--save", type=Path, metavar="FILE", required=True, help="take it as that game would now")
    for one in (hear, demo, why):
        one.add_argument("--json", action="store_true", help="JSON Lines on standard output")
    check = command("check", "test the microphone, speaker, models and voice, and each player's seat")
    check.add_argument("--players", metavar="NAMES", default="", help="who is at the table, with commas between")
    check.add_argument("--audio", type=Path, metavar="FILE", help="judge a recording of the players, one after another")
    check.add_argument(
        "--save", type=Path, metavar="FILE", help="offer to learn its players' voices, and keep them there"
    )
    check.add_argument("--silent", action="store_true", help="open no speaker")
    _add_device_options(check)
    models = command("models", "list the speech models, download one, or add one from a folder or zip")
    models.add_argument("words", nargs="*", metavar="download [NAME] | add PATH")
    command("devices", "list the microphones and speakers")
    saves = command("saves", "list the saved games, or delete one with its backups and clips")
    saves.add_argument("words", nargs="*", metavar="delete NAME")
    saves.add_argument("--yes", action="store_true", help="delete without asking")
    chronicle = command("chronicle", "write the tale so far as HTML or Markdown")
    chronicle.add_argument("save", type=Path)
    chronicle.add_argument("-o", "--output", metavar="FILE", help="a .html or .md file, or - for standard output")
    chronicle.add_argument("--format", choices=("html", "markdown"))
    table = command("table", "write a saved game's set-up as a table file, on standard output")
    table.add_argument("save", type=Path)
    table.add_argument("--secrets", action="store_true", help="include what is the Keeper's alone")
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    parser = build_parser()
    named = {
        "play",
        "new",
        "hear",
        "why",
        "demo",
        "check",
        "models",
        "devices",
        "saves",
        "chronicle",
        "table",
        "-h",
        "--help",
    }
    defaults = argparse.Namespace(model=None, engine="auto", whisper=None, sensitivity=None)
    plays = not named.intersection(words) and (not words or words[0].startswith("-") or _game(words[0]) in GAMES)
    return parser.parse_args(["play", *words] if plays else words, defaults)


def main(words: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # The arrays here are small, and a pool of BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        options = _parse(sys.argv[1:] if words is None else words)
        import_module(f"assistant.cli.{options.command}").run(options)
    except Problem as problem:
        print_error(str(problem))
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print_error(f"I can't use {error.filename or 'a file'} ({cause_of(error)}); check its name and folder.")
        return 2
    except KeyboardInterrupt:
        pass
    return 0
