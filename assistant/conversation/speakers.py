"""The seat that a speaker's name stands for."""

from typing import Any

from assistant.language.text.utterance import Utterance
from state_machine.messages import KEEPER, UNSEATED
from state_machine.roster import LONGEST_NAME, name_key
from state_machine.state import GameState

KEEPERS_TITLE = "Keeper"


def seat_of(name: str, state: GameState[Any]) -> str:
    """A player's name as the game spells it, or KEEPER. Nothing for one who has no seat, or has left it."""
    keeper: str | None = getattr(state, "keeper", None)
    if name == KEEPER:
        return "" if keeper is None else KEEPER
    seats = {} if keeper is None else dict.fromkeys(map(name_key, (KEEPERS_TITLE, "the Keeper", keeper)), KEEPER)
    seats |= {name_key(one.name): one.name for one in state.members()}
    return seats.get(key, "") if (key := name_key(name)) else ""


def public_name(seat: str) -> str | None:
    """As JSON gives it."""
    return {KEEPER: KEEPERS_TITLE, UNSEATED: None, "": None}.get(seat, seat)


def as_spoken(text: str, state: GameState[Any], speaker: str = "", called: bool = False) -> Utterance:
    """ "Alice: I pass" is Alice's line, whoever typed it. No page can pass itself off as the Keeper."""
    name, colon, rest = text.partition(":")
    named = seat_of(name, state) if colon and rest.strip() and len(name) <= 2 * LONGEST_NAME else ""
    named = "" if named == KEEPER and speaker else named
    return Utterance(rest.strip() if named else text, called=called, speaker=named or speaker)
