"""A few sentences that between them hold every pair of words in a graph, for a recogniser that wants a list."""

from collections.abc import Callable
from functools import cache, lru_cache

from assistant.hearing.word_graph import SEVERAL, Step, Words
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.notation import Slot, leaves
from assistant.language.text.words import UNKNOWN

_LONGEST_DETOUR = 30


def covering(start: Step, is_sayable: Callable[[str], bool]) -> list[str]:
    """There are never more sentences than pairs. Dictated words are UNKNOWN."""

    @cache
    def onward(step: Step) -> dict[str, Step]:
        return {word: after for word, after in step.written.items() if word in step.plain or is_sayable(word)}

    ways_in: dict[tuple[Step, str], Words] = {(start, ""): ()}
    queue = list(ways_in)
    for step, last in queue:
        for word, after in onward(step).items():
            if (after, word) not in ways_in:
                ways_in[after, word] = (*ways_in[step, last], word)
                queue.append((after, word))
    distances = _distances_to_an_end({step: onward(step) for step, _ in queue})
    seen: set[tuple[str, str]] = set()

    def new_words(step: Step, last: str) -> list[str]:
        """The empty word stands for the sentence's end."""
        words = [word for word, after in onward(step).items() if after in distances] + [""] * step.is_end
        return [word for word in words if (last, word) not in seen]

    sentences = []
    for (first_step, first_last), way_in in ways_in.items():
        while new_words(first_step, first_last):
            step, words = first_step, ["", *way_in]
            while True:
                new = new_words(step, words[-1]) if len(words) < len(way_in) + _LONGEST_DETOUR else []
                word = new[0] if new else _way_out(step, onward(step), distances)
                seen.add((words[-1], word))
                if not word:
                    break
                step, words = onward(step)[word], [*words, word]
            sentences.append(" ".join([*words[1:], *[UNKNOWN] * step.is_dictated]))
    return sentences


def _way_out(step: Step, onward: dict[str, Step], distances: dict[Step, int]) -> str:
    return (
        ""
        if step.is_end
        else next(word for word, after in onward.items() if distances.get(after) == distances[step] - 1)
    )


def _distances_to_an_end(onward: dict[Step, dict[str, Step]]) -> dict[Step, int]:
    """A step that needs a value from an empty list leads nowhere, and has none."""
    distances = {step: 0 for step in onward if step.is_end}
    for distance in range(1, len(onward)):
        reached = [
            step for step in onward.keys() - distances.keys() if not distances.keys().isdisjoint(onward[step].values())
        ]
        if not reached:
            break
        distances |= dict.fromkeys(reached, distance)
    return distances


@lru_cache(maxsize=1000)
def lists_used(book: PhraseBook, intent: str) -> frozenset[str]:
    parts = (part for trees in book.trees[intent].values() for tree in trees for part in leaves(tree))
    return frozenset(SEVERAL.get(part.source, part.source) for part in parts if isinstance(part, Slot))
