"""Writing a proposed phrase into a free reading, in place of the words that sound most like it."""

from typing import NamedTuple

from assistant.language import context
from assistant.language.sounds import blurred_likeness
from assistant.language.words import split_words

_MOST_EXTRA_WORDS = 3


class Written(NamedTuple):
    line: str
    # From 0 to 1, how like the phrase the replaced words sound.
    likeness: float
    # Those of them that the phrase lacks.
    dropped: frozenset[str] = frozenset()


def written_into(text: str, said: tuple[str, ...], is_called: bool = False) -> Written:
    """The text stays as it is if it has the phrase already, or denies it."""
    words = split_words(text)
    texts = tuple(word.text for word in words)
    runs = [
        (blurred_likeness(said, texts[start:end]), start, end)
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + len(said) + _MOST_EXTRA_WORDS) + 1)
    ]
    if not runs:
        return Written(" ".join(said), 0.0)
    likeness, start, end = max(runs)
    dropped = frozenset(texts[start:end]) - set(said)
    lost_its_subject = texts[start] != said[0] and said[0] in context.SUBJECTS
    denials = dropped.union(texts[max(start - 1, 0) : start] if lost_its_subject else ()) & context.NEGATIONS
    if texts[start:end] == said or denials:
        return Written(text, likeness)
    # "The razor" is all of a garbled wake word, where "the narrator" is someone in the story.
    if is_called and start and texts[start - 1] == "the" and texts[start] != said[0]:
        start -= 1
    return Written(f"{text[: words[start].start]}{' '.join(said)}{text[words[end - 1].end :]}", likeness, dropped)
