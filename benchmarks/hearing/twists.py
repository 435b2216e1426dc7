"""Turning a phrase into a near miss by rule: a question, a denial, or another last word."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from assistant.language.sounds import likeness
from benchmarks.hearing import scenes

_OPENINGS = ("Should", "Do", "Can", "If", "What if", "Maybe", "When")
_DENIALS = ("won't", "can't", "never", "don't")
_COMMONEST, _NEAREST = 2000, 25
# Closer than this, no listener could tell the two words apart.
_MOST_ALIKE = 0.75


def vocabulary(lines: Sequence[str]) -> list[str]:
    counts = Counter(word for line in lines for word in re.findall(r"\b[a-z]{4,}\b(?!')", line))
    return [word for word, _ in counts.most_common(_COMMONEST)]


def of(phrase: scenes.Phrase, words: Sequence[str], chance: random.Random) -> list[str]:
    """Only those that do nothing when typed."""
    first, *rest = phrase.text.split()
    if first.startswith("Narrator") or phrase.stands_alone or phrase.changed or not rest:
        return []
    last = rest[-1].lower()
    alike = sorted(((likeness([last], [word]), word) for word in words), reverse=True)
    nearest = [word for how, word in alike if how <= _MOST_ALIKE][:_NEAREST]
    texts = [" ".join([first, *rest[:-1], word]) for word in chance.sample(nearest, 2)]
    if first in ("I", "We"):
        texts += [f"{chance.choice(_OPENINGS)} {phrase.text}", " ".join([first, chance.choice(_DENIALS), *rest])]
    chance.shuffle(texts)
    return [text for text in texts if scenes.meaning_of(phrase.scene, text) is None]
