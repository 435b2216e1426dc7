"""What somebody said or typed. Times are seconds on the input's clock."""

from dataclasses import dataclass, field
from typing import NamedTuple


class OtherReading(NamedTuple):
    text: str
    # In nats, how much worse it suits the audio. Below zero, the ear preferred a phrase that suits it less.
    shortfall: float = 0.0


@dataclass(frozen=True)
class Utterance:
    # The best reading. An empty one says only that somebody spoke, and it was none of our phrases.
    text: str
    # None for typed words.
    started: float | None = None
    ended: float | None = None
    # It is all that was said, and so may be a bare answer.
    whole: bool = True
    doubtful: bool = False
    # The tone has been played for it already.
    cued: bool = False
    # The dictated part, as FLAC.
    clip: bytes = b""
    # A free reading by an engine that often gets those wrong.
    unchecked: bool = False
    rivals: tuple[OtherReading, ...] = ()
    # The share of its words that the ear expects to have right.
    sureness: float = 1.0
    # It is for the assistant even without the wake word, as a line from a page is.
    called: bool = False
    # Who spoke, where that is known. They are the author of its commands.
    speaker: str = ""
    # The known voices that it surely is not.
    unlike: frozenset[str] = frozenset()
    # Of each few seconds of it, while a voice is being learnt and for the request to learn one.
    voiceprints: tuple[bytes, ...] = field(default=(), repr=False)
