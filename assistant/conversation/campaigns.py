"""The saved games by voice: hearing which there are, and going from one to another."""

from collections.abc import Callable
from pathlib import Path

from assistant.conversation.commands import AnotherGame, ListGames, OpenGame
from assistant.conversation.controls import answer
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import AlreadyOpen, CannotSwitchHere, NoSuchGame, SavedGames, WhichSavedGame
from assistant.conversation.search import search
from assistant.language.text import english
from assistant.language.text.words import plain_words
from assistant.saves.listing import SavedGame, saved_games
from state_machine.messages import may_be_keeper, require
from state_machine.reasons import GameIsPaused


class Campaigns:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        # Asks for another save to be opened once this line is done, or with none, for the choice of a new game.
        self.switch_to: Callable[[Path | None], None] = lambda path: None
        # A number means what it did when the list was read, though playing changes the order.
        self._as_read: list[SavedGame] = []

    def list_games(self, command: ListGames) -> None:
        self._as_read = saved_games()
        answer(self._conversation, SavedGames(self._as_read))

    def open_game(self, command: OpenGame) -> None:
        conversation, path = self._conversation, self._conversation.ledger.save.path
        self._check_leaving(command.author)
        games = self._as_read = (self._as_read if command.number is not None else []) or saved_games()
        telling = [word for word in plain_words(command.text) if word not in english.OF_ANY_GAME | english.SAYS_NOTHING]
        fitting = _named(games, telling) if telling else [one for one in games if command.number in (None, one.number)]
        require(fitting, NoSuchGame(len(games)))
        others = [one for one in fitting if path is None or one.path != path.resolve()]
        require(others, AlreadyOpen())
        # With no words that tell one from another, it is the one before this.
        if others[1:] and telling:
            answer(conversation, WhichSavedGame(others))
        else:
            self.switch_to(others[0].path)

    def another_game(self, command: AnotherGame) -> None:
        self._check_leaving(command.author)
        self.switch_to(None)

    def _check_leaving(self, author: str) -> None:
        ledger = self._conversation.ledger
        require(may_be_keeper(author) or ledger.is_empty, CannotSwitchHere())
        require(not ledger.state.is_under_card, GameIsPaused())


def _named(games: list[SavedGame], words: list[str]) -> list[SavedGame]:
    texts = [" ".join([one.title, one.subtitle, *one.players, *one.keeper_and_characters, one.played]) for one in games]
    places, is_exact = search(" ".join(words), texts)
    return [games[at] for at in places if is_exact]
