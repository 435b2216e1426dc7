"""Opening the game that `play` is to begin with: a new one, a saved one, or the spare of a damaged one."""

import argparse
import secrets
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from assistant.cli import side_files
from assistant.cli.output import Terminal
from assistant.conversation.set_up import set_table
from assistant.errors import Problem
from assistant.files import fault_log, table_file
from assistant.files.table_file import Fields
from assistant.games import GAMES, game_named
from assistant.games.game import Game
from assistant.games.lobby import LOBBY, Lobby
from assistant.saves import save_folder
from assistant.saves.backups import Backups
from assistant.saves.events import EarlierGameKept, PlayedInACopy, SavedElsewhere, SaveRestored, TableIgnored
from assistant.saves.ledger import Ledger
from assistant.saves.listing import saved_games
from assistant.saves.recovery import Recoverable
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice
from state_machine.messages import Event


def game_of_table(fields: Fields, named: str | None) -> Game[Any]:
    if named is None and "game" not in fields:
        fields.fail(f'the game is not named; add game = "{next(iter(GAMES))}" or another at the top')
    name = fields.choice("game", named or "", GAMES)
    if named not in (None, name):
        fields.fail(f"the game is {name} and not {named}; leave one of them out")
    return game_named(name)


class Opening:
    """It holds a game's lock until another is opened, or the stack closes."""

    def __init__(self, options: argparse.Namespace, stack: ExitStack, terminal: Terminal, voice: Voice) -> None:
        self._options, self._terminal, self._voice = options, terminal, voice
        # All that is to be done when the game in hand is left.
        self._stack = ExitStack()
        stack.callback(lambda: self._stack.close())
        # To say as the game opens.
        self.remarks: list[Event] = []
        # The damaged save whose spare is on offer.
        self.damage: Recoverable | None = None

    def first(self) -> Ledger:
        """The lobby, if the options leave the game open or its save is damaged."""
        options = self._options
        path = options.save and save_folder.find(options.save)
        try:
            if path and save_folder.holds_a_game(path):
                return self._resume(path)
            fields = table_file.load(options.table) if options.table else None
            if fields:
                return self._start(game_of_table(fields, options.game), fields)
            return self._start(game_named(options.game)) if options.game else _in_lobby(self._lobby())
        except Recoverable as damage:
            self._check_game(damage.spare.ledger, damage.path)
            self.damage = damage
            return _in_lobby(_offer_of(damage))

    def _lobby(self) -> Lobby:
        last = self._options.save or save_folder.last_played()
        if not (last and save_folder.can_be_opened(last)):
            return Lobby()
        try:
            ledger = save_folder.open_game(last, read_only=True)
        except Recoverable:
            raise
        except Problem as problem:
            if self._options.save is None:
                self._terminal.announce(self._voice, "I can't open your last save, and have left it untouched.")
                self._terminal.note(str(problem))
            return Lobby()
        is_over = ledger.game.public_state(ledger.state).get("over")
        return Lobby() if is_over or ledger.is_empty else Lobby(step="offer_resume", last_game=ledger.game.title)

    def chosen_in(self, lobby: Lobby) -> Ledger | None:
        """None while it is still asking."""
        if self.damage and lobby.step == "restoring":
            return self._restore(self.damage)
        if lobby.step == "resuming":
            return self._resume(save_folder.last_played() or Path())
        return self._start(game_named(lobby.chosen)) if lobby.step == "chosen" else None

    def spend_options(self) -> None:
        """Those that name a game are for the first one alone."""
        options = self._options
        options.save = options.table = options.game = options.tutorial = None

    def switch_to(self, path: Path | None) -> Ledger:
        """With no path, to the choice of a new game. If it can't be opened, the game in hand stays."""
        left, self._stack = self._stack, ExitStack()
        try:
            ledger = self._resume(path) if path else _in_lobby(Lobby())
        except Problem:
            self._stack.close()
            self._stack = left
            raise
        left.close()
        self.damage = None
        return ledger

    def refuse_if_damaged(self) -> None:
        """At the end of a run in which the save that was named has not been mended, nor another game begun."""
        if self.damage and self._options.save and self.damage.path.exists():
            raise self.damage

    def _start(self, game: Game[Any], fields: Fields | None = None) -> Ledger:
        state = game.blank() if fields is None and game.blank else set_table(game, fields or Fields({}, ""))
        seed = self._options.seed
        state.dice.seed = secrets.randbits(62) if seed is None else seed % 2**62
        is_in_the_way, self.damage = self.damage and self.damage.path.exists(), None
        path = self._options.save if self._options.save and not is_in_the_way else self._new_path(game.name)
        self._stack.enter_context(save_folder.locked(path))
        if is_in_the_way and self._options.save:
            self.remarks.append(SavedElsewhere(path.stem))
        if backup := Backups(path).retire():
            self.remarks.append(EarlierGameKept())
            self._terminal.note(f"The game that was saved as {path} is kept as {backup}")
        return Ledger(game, SaveFile(path), state)

    def _new_path(self, name: str) -> Path:
        path = save_folder.new_path(name)

        def give_back() -> None:
            with fault_log.noting("Dropping an empty game", Problem, OSError):
                if not save_folder.holds_a_game(path) or save_folder.open_game(path, read_only=True).is_empty:
                    for one in side_files.all_of(path):
                        one.unlink()

        self._stack.callback(give_back)
        return path

    def _resume(self, path: Path) -> Ledger:
        if _is_left_alone(path):
            return self._in_a_copy(self._as_asked(save_folder.open_game(path, read_only=True), path), path)
        with ExitStack() as lock:
            lock.enter_context(save_folder.locked(path))
            ledger = self._as_asked(save_folder.open_game(path), path)
            self._stack.enter_context(lock.pop_all())
        return ledger

    def _restore(self, damage: Recoverable) -> Ledger:
        path, spare, self.damage = damage.path, self._as_asked(damage.spare.ledger, damage.path), None
        if _is_left_alone(path):
            return self._in_a_copy(spare, path)
        self._stack.enter_context(save_folder.locked(path))
        is_in_the_way = path.exists() and path.stat().st_size > 0
        if is_in_the_way:
            Backups(path).set_aside(path)
        self.remarks.append(SaveRestored(is_in_the_way))
        return Ledger(spare.game, SaveFile(path, spare.save.contents))

    def _in_a_copy(self, ledger: Ledger, path: Path) -> Ledger:
        copy = self._new_path(ledger.game.name if save_folder.is_backup(path) else path.stem)
        self._stack.enter_context(save_folder.locked(copy))
        self.remarks.append(PlayedInACopy(name=copy.stem, is_backup=save_folder.is_backup(path)))
        save = SaveFile(copy, ledger.save.contents)
        if not save_folder.is_backup(path):
            save.become_a_copy()
        return Ledger(ledger.game, save)

    def _as_asked(self, ledger: Ledger, path: Path) -> Ledger:
        self._check_game(ledger, path)
        self.remarks += [TableIgnored()] * bool(self._options.table)
        return ledger

    def _check_game(self, ledger: Ledger, path: Path) -> None:
        if self._options.game not in (None, ledger.game.name):
            raise Problem(
                f"The save {path} is a game of {ledger.game.name}; leave {self._options.game} out to resume it."
            )


def _is_left_alone(path: Path) -> bool:
    return path.exists() and (save_folder.is_backup(path) or save_folder.is_read_only(path))


def _offer_of(damage: Recoverable) -> Lobby:
    spare = damage.spare
    day, played = last.day if (last := spare.ledger.last()) else None, ""
    if day:
        played = {0: "today", 1: "yesterday"}.get((date.today() - day).days, f"on {day:%B} {day.day}")
    source = "parts" if not spare.backup else "older" if spare.lacks_play else "latest"
    return Lobby(
        step="offer_spare",
        last_game=spare.ledger.game.title,
        is_gone=not damage.path.exists(),
        spare=source,
        played=played,
    )


def _in_lobby(lobby: Lobby) -> Ledger:
    games = saved_games()
    titles, players = [(one.title, one.subtitle) for one in games], [name for one in games for name in one.players]
    return Ledger(LOBBY, SaveFile(None), replace(lobby, saved=titles, saved_players=players))
