"""Words after a phrase that ask for more than it does: "two XP for Alice and Ben", "I put forward two fours"."""

from assistant.language.arming import Arming
from assistant.language.book import PhraseBook
from assistant.language.matcher import Match
from assistant.language.numbers import NUMBER_WORDS, read_number
from assistant.language.words import plain_words, split_words

_ARTICLES = ("a", "an", "the", "my")
# Between two values: a second one, or a change of mind.
_JOINERS = frozenset(["and", "no", "wait", "sorry", "i", "mean", "actually"])


def loose_end(line: str, match: Match, book: PhraseBook, arming: Arming) -> str:
    """The rest of the line, if it is only more values. Doing half of such a command would be worse than none."""
    rest = split_words(line)[match.end :]
    if not rest or rest[0].gap > 1 or match.dictated or not match.slots:
        return ""
    words, text = [word.text for word in rest], line[rest[0].start :]
    if match.said[-1] in NUMBER_WORDS and words[0].removesuffix("s").replace("sixe", "six") in NUMBER_WORDS - {
        words[0]
    }:
        return text
    if _JOINERS.isdisjoint(words[:-1]):
        return ""
    listed = {plain_words(said) for entries in (book.lists | dict(arming.lists)).values() for said, _ in entries}
    values = [word for word in words if word not in (*_JOINERS, *_ARTICLES)]
    return text if values and _are_values(values, listed) else ""


def _are_values(words: list[str], listed: set[tuple[str, ...]]) -> bool:
    if not words:
        return True
    ends = [end for end in range(1, min(len(words), 4) + 1) if tuple(words[:end]) in listed]
    number = read_number(words, 0)
    end = max([*ends, number[1] if number else 0])
    return bool(end) and _are_values(words[end:], listed)
