"""The games' words. A new game needs one line here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.games.game import Game

GAMES = {
    "committee": "assistant.games.committee",
    "public-access": "assistant.games.public_access",
    "custom": "assistant.games.custom",
}


def game_named(name: str) -> "Game[Any]":
    game: Game[Any] = import_module(GAMES[name]).GAME
    return game
