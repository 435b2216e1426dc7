"""Who said a typed line."""

from typing import Any

from assistant.language.text.utterance import Utterance
from state_machine.roster import LONGEST_NAME, name_key
from state_machine.state import GameState


def as_spoken(text: str, state: GameState[Any], speaker: str = "", called: bool = False) -> Utterance:
    """ "Alice: I pass" is Alice's line, whoever typed it."""
    name, colon, rest = text.partition(":")
    members = state.members() if colon and rest.strip() and len(name) <= 2 * LONGEST_NAME else ()
    named = next((one.name for one in members if name_key(one.name) == name_key(name)), "")
    return Utterance(rest.strip() if named else text, called=called, speaker=named or speaker)
