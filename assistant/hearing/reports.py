"""What the listener tells the table. Times are seconds on the input's clock."""

from dataclasses import dataclass, field, replace

from assistant.hearing.voiceprints import KnownVoices
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.text.utterance import Utterance

# In seconds. A listener is always a little undecided about the sound that has just come in.
UNDECIDED_IN_SILENCE = 1.0


@dataclass(frozen=True)
class Cue:
    """What has been said so far, at a pause after which it may go on. If it is a request, play the tone now."""

    so_far: Utterance


def shifted(report: Utterance | Cue, seconds: float) -> Utterance | Cue:
    """The same report, on a clock that is so far ahead of the input's."""
    heard = report.so_far if isinstance(report, Cue) else report
    assert heard.started is not None and heard.ended is not None
    heard = replace(heard, started=heard.started + seconds, ended=heard.ended + seconds)
    return Cue(heard) if isinstance(report, Cue) else heard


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
    voices: KnownVoices = field(default_factory=KnownVoices)
