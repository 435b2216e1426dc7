"""Making a game by voice, as lists for its phrases and as a page."""

from assistant.games import seating
from assistant.games.board import Board
from assistant.games.buttons import Group
from assistant.language.grammar.book import Entries
from state_machine.custom.state import Story


def lists(game: Story) -> dict[str, Entries]:
    return {}


def board(game: Story) -> Board:
    return Board("Who is playing?", panels=[seating.seats_panel(game)] if game.members() else [])


def buttons(game: Story, seat: str) -> list[Group]:
    return []
