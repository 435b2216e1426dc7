"""Writing a proposed phrase into a free reading, in place of the words that sound most like it."""

from typing import NamedTuple

from assistant.language.text import english
from assistant.language.text.sounds import blurred_likeness, sound_of
from assistant.language.text.words import split_words

_MOST_EXTRA_WORDS = 3


class Written(NamedTuple):
    line: str
    # From 0 to 1, how like the phrase the replaced words sound.
    likeness: float
    # Those of them that the phrase lacks.
    dropped: frozenset[str] = frozenset()
    # The phrase's words that were heard as others. None if the words were cut in other places.
    swapped: tuple[str, ...] | None = None


def written_into(text: str, said: tuple[str, ...], is_called: bool = False) -> Written:
    """The text stays as it is if it has the phrase already, or denies it."""
    words = split_words(text)
    texts = tuple(word.text for word in words)
    # A "do" where the phrase has "two" is that word, and must not be left over.
    sounds = tuple(
        next((one for one in (text, *english.SAME_SOUND.get(text, ())) if one in said), text) for text in texts
    )
    runs = [
        (blurred_likeness(said, sounds[start:end]), start, end)
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + len(said) + _MOST_EXTRA_WORDS) + 1)
    ]
    if not runs:
        return Written(" ".join(said), 0.0)
    likeness, start, end = max(runs)
    dropped = frozenset(texts[start:end]) - set(said)
    lost_its_subject = texts[start] != said[0] and said[0] in english.SUBJECTS | {"it"}
    denials = dropped.union(texts[max(start - 1, 0) : start] if lost_its_subject else ()) & (english.NEGATIONS | {"no"})
    if texts[start:end] == said or denials:
        return Written(text, likeness)
    # "The razor" is all of a garbled wake word, where "the narrator" is someone in the story.
    if is_called and start and texts[start - 1] == "the" and texts[start] != said[0]:
        start -= 1
    line = f"{text[: words[start].start]}{' '.join(said)}{text[words[end - 1].end :]}"
    swapped = tuple(
        one for one, heard in zip(said, sounds[start:end], strict=False) if sound_of([one]) != sound_of([heard])
    )
    return Written(line, likeness, dropped, swapped if end - start == len(said) else None)
