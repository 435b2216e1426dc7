"""Which of some texts is meant by a few of its words."""

import re
from collections.abc import Mapping
from functools import lru_cache

from state_machine.roster import name_key

# Shorter words are such as "a" and "of", which people add and drop as they speak.
_SHORTEST = 3


@lru_cache(maxsize=4096)
def _keys(text: str) -> frozenset[str]:
    words = [name_key(word) for word in re.split(r"[\s-]+", text)]
    telling = [one for one in words if len(one) >= _SHORTEST and one != "the"]
    return frozenset(word.removesuffix("s") for word in telling or words)


def holding_all(words: str, texts: Mapping[int, str]) -> list[int]:
    """The numbers of those that have every word, in any order. A text that has no others comes before the rest."""
    wanted = _keys(words)
    holding = [number for number, text in texts.items() if wanted <= _keys(text)]
    return [number for number in holding if wanted == _keys(texts[number])] or holding


def are_the_same(words: str, text: str) -> bool:
    return _keys(words) == _keys(text)


def holding_some(words: str, texts: Mapping[int, str]) -> list[int]:
    return [number for number, text in texts.items() if _keys(words) & _keys(text)]
