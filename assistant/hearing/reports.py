"""What the listener tells the table. Times are seconds on the input's clock."""

from dataclasses import dataclass

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook

# In seconds. A listener is always a little undecided about the sound that has just come in.
UNDECIDED_IN_SILENCE = 1.0


@dataclass(frozen=True)
class Utterance:
    """Words to act on. An empty one says only that somebody spoke, and it was none of our phrases."""

    text: str
    # None for typed words.
    started: float | None = None
    ended: float | None = None
    # It is a whole utterance, and so may be a bare answer.
    whole: bool = True
    doubtful: bool = False
    # The tone has been played for it already.
    cued: bool = False
    # The dictated part, as FLAC.
    clip: bytes = b""
    # A free reading by an engine that often gets those wrong.
    unchecked: bool = False
    # Other readings that suit the audio about as well.
    rivals: tuple[str, ...] = ()
    # It is for the assistant even without the wake word, as a line from a page is.
    called: bool = False
    # Whose words they are, where that is known. See Draft.
    author: str = ""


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
