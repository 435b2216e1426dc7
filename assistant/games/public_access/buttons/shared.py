"""Fields and buttons that the players and the Keeper both have."""

from assistant.games.buttons import Button, titled
from state_machine.public_access.commands import NoTape, WatchTape
from state_machine.public_access.state import Campaign

MOVES = titled(("day", "night", "meddling"))
TAPE_OR_NONE = (Button("We watch a tape", WatchTape.intent), Button("No tape tonight", NoTape.intent))


def is_answer_due(game: Campaign) -> bool:
    return game.step == "dusk_question" or (game.move is not None and game.move.name == "answer")
