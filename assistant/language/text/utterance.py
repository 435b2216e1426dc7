"""What somebody said or typed. Times are seconds on the input's clock."""

from dataclasses import dataclass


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
    # Other readings that suit the audio about as well.
    rivals: tuple[str, ...] = ()
    # It is for the assistant even without the wake word, as a line from a page is.
    called: bool = False
    # Who spoke, where that is known. They are the author of its commands.
    speaker: str = ""
