"""The graph of a set of wordings. It grows with the notation, and not with the number of sentences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from assistant.language.grammar.notation import Choice, Fixed, Leaf, Series, Slot, Tree
from assistant.language.text.words import plain_words


@dataclass(frozen=True, eq=False, slots=True)
class _Place:
    """One step of one wording. With no step it is a fork, or the end if nothing follows."""

    intent: str
    step: Leaf | None
    then: tuple["_Place", ...]


@dataclass(frozen=True)
class Finish:
    intent: str
    fixed: dict[str, Any]


# A place, with the slots that were fixed on the way to it.
_Thread = tuple[_Place, tuple[Fixed, ...]]


class Node:
    """All the places that the same words lead to. Its edges are worked out when they are first followed."""

    def __init__(self, threads: tuple[_Thread, ...], known: dict[tuple[_Thread, ...], "Node"]) -> None:
        self._threads, self._known = threads, known
        self.intents = {place.intent for place, _ in threads}
        ends = ((place.intent, fixed) for place, fixed in threads if not place.then)
        self.finishes = [Finish(intent, {one.name: one.value for one in fixed}) for intent, fixed in ends]

    @cached_property
    def words(self) -> dict[str, "Node"]:
        return self._children(lambda step: step if isinstance(step, str) else None)

    @cached_property
    def slots(self) -> dict[tuple[str, str], "Node"]:
        return self._children(lambda step: (step.source, step.name) if isinstance(step, Slot) else None)

    def follow(self, words: Sequence[str], start: int) -> Iterator[tuple[int, "Node"]]:
        """Each node on the way along some words, with the place of the next word."""
        yield start, self
        if start < len(words) and words[start] in self.words:
            yield from self.words[words[start]].follow(words, start + 1)

    def _children(self, key_of: Callable[[Leaf | None], Any]) -> dict[Any, "Node"]:
        onward: dict[Any, list[_Thread]] = {}
        for place, fixed in self._threads:
            if (key := key_of(place.step)) is not None:
                onward.setdefault(key, []).extend(_settled(place.then[0], fixed))
        return {key: _node(threads, self._known) for key, threads in onward.items()}


def graph_of(trees: Iterable[tuple[str, Tree]]) -> Node:
    """The first node of the graph of some intents' wordings."""
    starts = (_build(tree, _Place(intent, None, ())) for intent, tree in trees)
    return _node([thread for start in starts for thread in _settled(start, ())], {})


def _build(tree: Tree, then: _Place) -> _Place:
    if isinstance(tree, Choice):
        return _Place(then.intent, None, tuple(_build(option, then) for option in tree.options))
    if isinstance(tree, Series):
        for part in reversed(tree.parts):
            then = _build(part, then)
        return then
    steps: tuple[Leaf, ...] = plain_words(tree) if isinstance(tree, str) else (tree,)
    for step in reversed(steps):
        then = _Place(then.intent, step, (then,))
    return then


def _settled(place: _Place, fixed: tuple[Fixed, ...]) -> Iterator[_Thread]:
    """The places that can be reached without a word."""
    if isinstance(place.step, Fixed):
        yield from _settled(place.then[0], (*fixed, place.step))
    elif place.step is None and place.then:
        for branch in place.then:
            yield from _settled(branch, fixed)
    else:
        yield place, fixed


def _node(threads: list[_Thread], known: dict[tuple[_Thread, ...], Node]) -> Node:
    key = tuple(dict.fromkeys(threads))
    if key not in known:
        known[key] = Node(key, known)
    return known[key]
