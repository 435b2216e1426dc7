"""The seat that a speaker's name stands for."""

from typing import Any

from assistant.games.seating import player_names
from assistant.language.grammar.book import Entries
from assistant.language.text import english
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.messages import KEEPER, UNSEATED
from state_machine.roster import LONGEST_NAME, name_key
from state_machine.state import GameState

KEEPERS_TITLE = "Keeper"
NAME_KEEPER = "name_keeper"


def is_only_oneself(text: str) -> bool:
    """ "Me" and "I'm the Keeper" give no name but the speaker's."""
    words = set(plain_words(text))
    others = words - english.FIRST_PERSON - {"am", "the", "it", "is", KEEPERS_TITLE.lower()}
    return not (others or english.FIRST_PERSON.isdisjoint(words))


def _names_of_keeper(state: GameState[Any]) -> tuple[str, ...]:
    """None in a game that has no Keeper."""
    name: str | None = getattr(state, "keeper", None)
    return () if name is None else (KEEPERS_TITLE, f"the {KEEPERS_TITLE}", *filter(None, [name]))


def seat_of(name: str, state: GameState[Any]) -> str:
    """A player's name as the game spells it, or KEEPER. Nothing for one who has no seat, or has left it."""
    seats = dict.fromkeys(map(name_key, _names_of_keeper(state)), KEEPER)
    if name == KEEPER:
        return KEEPER if seats else ""
    return (seats | {name_key(one.name): one.name for one in state.members()}).get(name_key(name), "")


def names_of_seats(state: GameState[Any]) -> Entries:
    """All that a speaker may call themselves."""
    return (*player_names(state), *((one.lower(), KEEPER) for one in _names_of_keeper(state)))


def public_name(seat: str) -> str | None:
    """As JSON gives it."""
    return {KEEPER: KEEPERS_TITLE, UNSEATED: None, "": None}.get(seat, seat)


def as_spoken(text: str, state: GameState[Any], speaker: str = "", called: bool = False) -> Utterance:
    """ "Alice: I pass" is Alice's line, whoever typed it. No page can pass itself off as the Keeper."""
    name, colon, rest = text.partition(":")
    named = seat_of(name, state) if colon and rest.strip() and len(name) <= 2 * LONGEST_NAME else ""
    named = "" if named == KEEPER and speaker else named
    return Utterance(rest.strip() if named else text, called=called, speaker=named or speaker)
