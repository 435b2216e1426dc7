"""What the chronicles of games of moves share."""

from collections.abc import Iterable, Sequence
from typing import Any

from assistant.games.chronicle import Listing, Step
from assistant.games.hindsight import as_they_stand
from assistant.games.move_games.views import track_lines
from state_machine.messages import Event, Told
from state_machine.move_games.events import SideCharacterMet
from state_machine.move_games.rolls import G
from state_machine.move_games.state import GameOfMoves


def typed_event(told: Told, kinds: Iterable[type[Event]]) -> Event | None:
    """An event of the journal as the type that it was told in. None for one of any other kind."""
    return next((told.read_as(kind) for kind in kinds if kind.tag == told.name), None)


def with_present_side_characters(steps: Sequence[Step[G]]) -> list[Step[G]]:
    return as_they_stand(steps, lambda game: game.side_characters, SideCharacterMet)


def appendices(game: GameOfMoves[Any]) -> dict[str, list[Listing]]:
    return {
        "The side characters": [Listing("As they were met", game.met())] if game.met() else [],
        "The clocks": [Listing("As they stand", track_lines(game.clocks))] if game.clocks else [],
    }
