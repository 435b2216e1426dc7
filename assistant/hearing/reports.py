"""What the listener tells the table. Times are seconds on the input's clock."""

from dataclasses import dataclass

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook

# In seconds. A listener is always a little undecided about the sound that has just come in.
UNDECIDED_IN_SILENCE = 1.0


@dataclass(frozen=True)
class Cue:
    """A phrase has been heard and may go on: play the tone now."""


@dataclass(frozen=True)
class Attention:
    """All that the listener needs to know about the game."""

    book: PhraseBook
    arming: Arming
    sensitivity: str = "normal"
    # What the assistant has just said, which a speaker or a screen reader may bring back.
    own_lines: tuple[str, ...] = ()
    # The table has asked for its story to be kept, so all of it is worth reading.
    wants_story: bool = False
