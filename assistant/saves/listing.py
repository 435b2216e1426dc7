"""The user's games, as they are told apart aloud."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from assistant.errors import Problem
from assistant.files import fault_log
from assistant.saves import save_folder
from assistant.saves.ledger import Ledger


@dataclass(frozen=True)
class SavedGame:
    number: int
    path: Path
    title: str
    # What tells this campaign from others of its game, if anything does.
    subtitle: str
    players: list[str]
    keeper_and_characters: list[str]
    # "today", "yesterday", or "on 3 March", with the year if that is another.
    played: str


def when_played(path: Path) -> str:
    day, today = date.fromtimestamp(path.stat().st_mtime), date.today()
    in_full = f"on {day.day} {day:%B}" + f" {day.year}" * (day.year != today.year)
    return {0: "today", 1: "yesterday"}.get((today - day).days, in_full)


def _described(number: int, path: Path, ledger: Ledger) -> SavedGame:
    state = ledger.state.for_table()
    others = [getattr(state, "keeper", ""), *(one.character for one in state.members())]
    players = [one.name for one in state.members()]
    return SavedGame(number, path, ledger.game.title, ledger.game.subtitle(state), players, others, when_played(path))


def saved_games() -> list[SavedGame]:
    """The last played first, without those that are empty or won't open."""
    games: list[SavedGame] = []
    for path in save_folder.all_saves():
        with fault_log.noting("Listing a save", Problem, OSError):
            ledger = save_folder.open_game(path, read_only=True)
            games += [] if ledger.is_empty else [_described(len(games) + 1, path, ledger)]
    return games
