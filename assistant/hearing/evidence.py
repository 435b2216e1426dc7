"""Whether the audio holds a reading's words. A phrase may respell what was freely heard, and may not add to it."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher

from assistant.hearing.readings import Reading
from assistant.language.text.english import SAME_SOUND, SMALL_WORDS
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import blurred_likeness, likeness
from assistant.language.text.words import plain_words

Words = tuple[str, ...]
# In nats: a word that costs no more than this was in the audio, however the free reading spelt it.
_HEARD_WITHIN = 3.0
_A_RESPELLING, _A_SHARED_SOUND = 0.55, 0.35
# Nothing is lost or gained with these, and quick speech swallows them.
_SWALLOWED = frozenset({"a", "an", "the", "is", "am", "will", "its"})


def is_held(reading: Reading, free: Sequence[Reading], shortfall: float, may_be_lost: Collection[str] = ()) -> bool:
    """`shortfall` is infinite for words that were never scored against the audio.

    One of the words in `may_be_lost` needs no evidence of its own.
    """
    swallowed = _SWALLOWED | {"i"}.intersection(plain_words(reading.text)[:1])

    def is_respelt(said: Words, heard: Words) -> bool:
        if not (said and heard):
            return swallowed.issuperset(said)
        # An engine writes a small word for any syllable that it can't place.
        if len(said) == len(heard) == 1 and heard[0] in SMALL_WORDS and said[0] not in NUMBER_WORDS:
            return likeness(said, heard) >= _A_SHARED_SOUND or blurred_likeness(said, heard) >= _A_RESPELLING
        return " ".join(said) in SAME_SOUND.get(" ".join(heard), ()) or blurred_likeness(said, heard) >= _A_RESPELLING

    def is_held_by(other: Reading) -> bool:
        added = [word for one in differences(reading.text, other.text) if not is_respelt(*one) for word in one[0]]
        return not added or (len(added) == 1 and added[0] in may_be_lost)

    return shortfall <= _HEARD_WITHIN or any(map(is_held_by, free))


def differences(text: str, other: str) -> Iterator[tuple[Words, Words]]:
    words, others = plain_words(text), plain_words(other)
    for kind, start, end, other_start, other_end in SequenceMatcher(None, words, others, False).get_opcodes():
        if kind != "equal":
            yield words[start:end], others[other_start:other_end]
