"""Knowing the assistant's own voice by what it played, and when."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from assistant.language.text.sounds import sound_of
from assistant.language.text.words import plain_words

# From the speaker's last sample until the room has stopped ringing with it.
_ECHO_TAIL = 0.3
_SOUNDS_LIKE_OWN = 80
# A question, and the coaching that follows it.
_SENTENCES_OF_ASKING = 3


@dataclass
class Played:
    """A sentence that went to the speaker, on the input's clock."""

    text: str
    start: float
    end: float


class OwnVoice(deque[Played]):
    def during(self, start: float, end: float) -> list[Played]:
        return [one for one in self if one.start < end and start < one.end + _ECHO_TAIL]

    def has_just_ended(self, start: float, end: float, now: float) -> bool:
        """Whether speech began and ended with the speaker's own, and the speaker is now quiet."""
        ends = [one.end + _ECHO_TAIL for one in self.during(start, start + _ECHO_TAIL)]
        return bool(ends) and end < max(ends) < now and not self.during(now, now)

    def has_just_asked(self, at: float) -> bool:
        begun = [one for one in self if one.start < at]
        return any(one.text.endswith("?") for one in begun[-_SENTENCES_OF_ASKING:])

    def said(self, words: Sequence[str], start: float, end: float) -> bool:
        """The speaker was saying something just like these words at that moment."""
        # Words that begin as a sentence ends, and go on well past it, are a player repeating its hint.
        middle = (start + end) / 2
        over = [one for one in self.during(start, end) if start < one.end - _ECHO_TAIL or middle < one.end + _ECHO_TAIL]
        playing = sound_of(plain_words(" ".join(one.text for one in over)))
        return bool(playing) and fuzz.partial_ratio(sound_of(words), playing) >= _SOUNDS_LIKE_OWN
