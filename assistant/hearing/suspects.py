"""Stretches of the grammar's words that may be a phrase, and when each is ready for the judge."""

from dataclasses import dataclass

from assistant.hearing import candidates
from assistant.hearing.candidates import best_span
from assistant.hearing.reports import Attention
from assistant.language.matcher import matcher_for
from assistant.language.sounds import sound_of
from assistant.language.words import plain_words

# A phrase that the grammar has word for word is checked after this much silence; a garbled one after more.
SHORT_PAUSE, LONG_PAUSE = 0.12, 0.5
# "I pass" may yet be "I pass the rope", and a soft word can look like a short pause.
_PAUSE_IF_SHORT, _SHORT_PHRASE = 0.3, 12
# In running talk: how long it must have stood. One that may go on stands longer.
_STABLE, STABLE_IF_OPEN = 0.3, 1.1
# People pause after the wake word.
_PAUSE_AFTER_WAKE_WORD = 1.5
_LEAST_ALIKE, _BETTER_BY = 72, 0.03
_LONGEST_COMMAND = 9


@dataclass(frozen=True)
class Suspect:
    """A stretch that sounds like a phrase, or that begins with the wake word."""

    said: tuple[str, ...]
    start: float
    exact: bool
    open_ended: bool
    seen_at: float
    likeness: float

    def is_no_better_than(self, other: "Suspect") -> bool:
        """It is the same stretch, and no more of the phrase has come."""
        same = other.said == self.said and abs(other.start - self.start) < 1
        return same and self.likeness <= other.likeness + _BETTER_BY

    def is_ripe(self, attention: Attention, quiet: float, now: float) -> bool:
        wake_word, stood = plain_words(attention.arming.wake_word), now - self.seen_at
        if self.said == wake_word:
            return stood >= _PAUSE_AFTER_WAKE_WORD
        short = len(sound_of(self.said)) <= _SHORT_PHRASE and self.said[0] != wake_word[0]
        paused = quiet >= (LONG_PAUSE if not self.exact else _PAUSE_IF_SHORT if short else SHORT_PAUSE)
        return paused or stood >= (STABLE_IF_OPEN if self.open_ended else 2 * _STABLE if short else _STABLE)


def find_suspect(attention: Attention, texts: list[str], starts: list[float], now: float) -> Suspect | None:
    match = matcher_for(attention.book, attention.arming, lenient=True).find(" ".join(texts), whole=False)
    exact = match is not None and not match.errors
    wake_word = plain_words(attention.arming.wake_word)
    woken = [at for at in range(len(texts)) if tuple(texts[at : at + len(wake_word)]) == wake_word]
    if match and exact:
        said, first = match.said, match.start
    elif woken:
        said, first = tuple(texts[woken[-1] :][:_LONGEST_COMMAND]), woken[-1]
    elif match := match or next(candidates.alike(attention, texts, _LEAST_ALIKE, 1, wake=False), None):
        said, first = match.said, best_span(match.said, texts)[1]
    else:
        return None
    # What follows the wake word takes time to say, however little of it the grammar has got.
    # And an answer may be only the start of a command: "Narrator, four" of "Narrator, four dice earn…".
    open_ended = not exact or bool(match and (match.open_ended or match.form == "answer"))
    return Suspect(said, starts[first], exact, open_ended, now, best_span(said, texts)[0])
