"""What the commands share in getting ready: preferences, a voice, engines and a game."""

import argparse
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from assistant.audio import devices
from assistant.cli import engine_choice
from assistant.cli.output import Terminal
from assistant.conversation.sitting import set_table
from assistant.errors import Problem
from assistant.files import preferences as stored
from assistant.files import table_file
from assistant.files.preferences import Preferences
from assistant.files.table_file import Fields
from assistant.games import GAMES, game_named
from assistant.games.game import Game
from assistant.hearing.engines import Engines
from assistant.saves import shelf
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.speaker_voice import SpeakerVoice
from assistant.speaking.voice import Speech, Voice

_DEVICES: dict[str, devices.Kind] = {"microphone": "input", "speaker": "output", "earphone": "output"}


def preferences_for(options: argparse.Namespace) -> Preferences:
    """A device that is named is remembered. The other options hold for this run."""
    preferences = stored.load()
    for key, kind in _DEVICES.items():
        if (name := getattr(options, key, None)) is not None:
            unset = name in ("", "none") or (name == "default" and key != "earphone")
            stored.change(preferences, **{key: "" if unset else devices.find(kind, name)["name"]})
    for key in ("whisper", "sensitivity", "screen_reader", "push_to_talk"):
        if value := getattr(options, key, None):
            setattr(preferences, key, value)
    return preferences


@contextmanager
def voice_for(preferences: Preferences, silent: bool) -> Iterator[tuple[Voice, str]]:
    """A voice, and the reason if it has to be a silent one. A problem inside is spoken on its way out."""
    voice, trouble = Voice(), ""
    if not silent:
        try:
            voice = SpeakerVoice(preferences)
        except Problem as problem:
            trouble = str(problem)
    try:
        yield voice, trouble
    except Problem as problem:
        if not preferences.screen_reader:
            voice.tone("trouble", in_turn=True)
            voice.say(Speech(str(problem)))
            voice.finish()
        raise
    finally:
        voice.close()


def engines_for(options: argparse.Namespace, preferences: Preferences, terminal: Terminal, voice: Voice) -> Engines:
    """For a recording. A live game offers the better ear aloud instead."""
    choice = engine_choice.choose(options, preferences, lambda text: terminal.announce(voice, text))
    if choice.trouble:
        terminal.announce(voice, choice.trouble)
    if not options.json and (advice := engine_choice.advice(options, stored.load())):
        terminal.note(advice)
    return choice.engines


def game_of_table(fields: Fields, named: str | None) -> Game[Any]:
    if named is None and "game" not in fields:
        fields.fail(f'the game is not named; add game = "{next(iter(GAMES))}" or another at the top')
    name = fields.choice("game", named or "", GAMES)
    if named not in (None, name):
        fields.fail(f"the game is {name} and not {named}; leave one of them out")
    return game_named(name)


class Shelf:
    """Opens the game that the options ask for, and holds its lock until the stack closes."""

    def __init__(self, options: argparse.Namespace, stack: ExitStack) -> None:
        self._options, self._stack = options, stack
        # Sentences to say as the game opens, by name.
        self.remarks: dict[str, dict[str, str]] = {}

    def asked_for(self) -> Ledger | None:
        """None if the options leave the game open."""
        options = self._options
        path = options.save and shelf.find(options.save)
        if path and shelf.holds_a_game(path):
            return self.resume(path)
        fields = table_file.load(options.table) if options.table else None
        if fields:
            return self.start(game_of_table(fields, options.game), fields)
        return self.start(game_named(options.game)) if options.game else None

    def start(self, game: Game[Any], fields: Fields | None = None) -> Ledger:
        if fields is None and game.own_title:
            raise Problem("A custom game is known only from its table file; name one with --table.")
        state = set_table(game, fields or Fields({}, ""))
        seed = self._options.seed
        state.dice.seed = secrets.randbits(62) if seed is None else seed % 2**62
        path = self._options.save or shelf.new_path(game.name)
        self._stack.enter_context(shelf.locked(path))
        return self._kept(Ledger(game, SaveFile(path), state))

    def resume(self, path: Path) -> Ledger:
        if shelf.is_read_only(path):
            original = shelf.open_game(path, read_only=True).save
            path = shelf.new_path(path.stem)
            original.copy_to(path)
            original.close()
            self.remarks["read_only_save"] = {"name": str(path)}
        self._stack.enter_context(shelf.locked(path))
        ledger = shelf.open_game(path)
        if self._options.game not in (None, ledger.game.name):
            raise Problem(
                f"The save {path} is a game of {ledger.game.name}; leave {self._options.game} out to resume it."
            )
        if self._options.table:
            self.remarks["table_ignored"] = {}
        return self._kept(ledger)

    def _kept(self, ledger: Ledger) -> Ledger:
        def put_away() -> None:
            if ledger.save.path and shelf.holds_a_game(ledger.save.path) and not ledger.trouble:
                shelf.back_up(ledger.save)
            ledger.save.close()
            if ledger.save.path and not self._options.save and not shelf.holds_a_game(ledger.save.path):
                ledger.save.path.unlink(missing_ok=True)  # The game never began.

        self._stack.callback(put_away)
        return ledger
