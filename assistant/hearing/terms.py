"""The words that mark talk as being about the game."""

from functools import lru_cache

from assistant.hearing.common_words import COMMON_WORDS
from assistant.hearing.word_graph import written_words
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.notation import leaves
from assistant.language.text.numbers import NUMBER_WORDS


@lru_cache(maxsize=16)
def terms_of(book: PhraseBook, arming: Arming) -> frozenset[str]:
    """What the manual writes with a capital, or keeps in a list."""
    capitals = [word for phrase in book.phrases.values() for word in phrase.example.split()[1:] if word[0].isupper()]
    return _uncommon(
        [*capitals, *(said for entries in (book.lists | dict(arming.lists)).values() for said, _ in entries)]
    )


@lru_cache(maxsize=500)
def ending_words(book: PhraseBook, intent: str) -> frozenset[str]:
    """The words that give away one of a phrase's endings, such as "advantage"."""
    parts = (part for tree in book.trees[intent]["ending"] for part in leaves(tree))
    return frozenset(part for part in parts if isinstance(part, str)) - COMMON_WORDS


def names_of(arming: Arming) -> frozenset[str]:
    return _uncommon([arming.wake_word, *(said for said, _ in dict(arming.lists).get("player", ()))])


def _uncommon(texts: list[str]) -> frozenset[str]:
    return frozenset(written_words(" ".join(texts))) - COMMON_WORDS - NUMBER_WORDS
