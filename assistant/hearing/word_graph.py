"""The graph of wordings as a recogniser follows it: one written word at a time, with the slots opened out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import Entries, Form, PhraseBook
from assistant.language.grammar.graph import Node, graph_of
from assistant.language.grammar.notation import NOTHING, leaves
from assistant.language.grammar.slots import DICTATED
from assistant.language.text.numbers import ORDINALS, in_words
from assistant.language.text.words import APOSTROPHES, UNKNOWN, plain_words

Words = tuple[str, ...]
Lists = tuple[tuple[str, Entries], ...]
SEVERAL = {"faces": "face", "fate_faces": "fate_face", "players": "player", "two_or_more": "player"}
_RUN_TOGETHER = (
    "i'm i'll i've i'd we'll we're can't cannot won't don't what's that's who's where's it's let's "
    "daresay xp latchkey hourglass cliffhanger setup everybody"
)
# Where a wording ends that is no intent's: the wake word by itself, or one that is to be scored alone.
_END = graph_of([("", NOTHING)])
MOST_STEPS = 1000
_PAST_A_HUNDRED = (100, 110, 120, 150, 180, 200, 250, 300, 350, 400, 450)


@dataclass(frozen=True, slots=True)
class Place:
    """A node of the graph, once the words in `rest` have been said."""

    node: Node
    intents: frozenset[str]
    form: Form
    rest: Words = ()
    # The kind of value that has just been said, if another may follow it.
    several: str = ""
    dictated: bool = False
    # Another must follow it.
    is_too_few: bool = False


class Step:
    """All the places that the same words lead to."""

    def __init__(self, graph: "WordGraph", places: tuple[Place, ...]) -> None:
        self.graph, self.places = graph, places
        ends = [place for place in places if not place.rest]
        self.is_end, self.is_dictated = bool(ends), any(place.dictated for place in ends)
        # Nothing may follow an answer but a pause.
        self.ends_in_talk = any(place.form != "answer" for place in ends)

    @cached_property
    def plain(self) -> dict[str, "Step"]:
        onward: dict[str, list[Place]] = {}
        for place in self.places:
            if place.rest:
                onward.setdefault(place.rest[0], []).append(replace(place, rest=place.rest[1:]))
        return {word: self.graph.step(places) for word, places in onward.items()}

    @cached_property
    def written(self) -> dict[str, "Step"]:
        """The plain words, and the other ways to write a run of them: "I'll", "Alice's", "18"."""
        found = dict(self.plain)
        for word in self.plain:
            for spelling, words in self.graph.spellings.get(word, ()):
                if step := self.after(words):
                    found[spelling] = self.graph.joined(found[spelling], step) if spelling in found else step
        return found

    @cached_property
    def next_letters(self) -> dict[str, dict[str, None]]:
        """By what has been spelt of a written word."""
        found: dict[str, dict[str, None]] = {}
        for word in self.written:
            for length, letter in enumerate(word):
                found.setdefault(word[:length], {})[letter] = None
        return found

    def after(self, words: Iterable[str]) -> "Step | None":
        step = self
        for word in words:
            if word not in step.plain:
                return None
            step = step.plain[word]
        return step


class WordGraph:
    def __init__(self, book: PhraseBook, lists: Lists, with_endings: bool) -> None:
        self._book, self._lists, self._with_endings = book, book.lists | dict(lists), with_endings
        self._steps: dict[tuple[Place, ...], Step] = {}
        self._values: dict[str, list[Words]] = {}
        self.spellings = _spellings(book, lists)

    def __len__(self) -> int:
        return len(self._steps)

    def start(self, form: Form, intents: Iterable[str], lead: Words = ()) -> Place:
        return Place(self._book.graphs[form], frozenset(intents), form, lead)

    def step(self, places: Iterable[Place]) -> Step:
        return self._known(one for place in places for one in ([place] if place.rest else self._opened(place)))

    def joined(self, one: Step, other: Step) -> Step:
        return self._known((*one.places, *other.places))

    def _known(self, places: Iterable[Place]) -> Step:
        key = tuple(dict.fromkeys(places))
        if key not in self._steps:
            self._steps[key] = Step(self, key)
        return self._steps[key]

    def _opened(self, place: Place) -> Iterator[Place]:
        """The ways on from a node, and the place itself if a phrase may end there."""
        node, intents, form = place.node, place.intents, place.form
        another = [
            replace(place, rest=words, is_too_few=False)
            for value in self.values(place.several)
            for words in (value, ("and", *value))
        ]
        if place.is_too_few:
            yield from another
            return
        for word, child in node.words.items():
            if not intents.isdisjoint(child.intents):
                yield Place(child, intents, form, (word,))
        for (source, _), child in node.slots.items():
            if intents.isdisjoint(child.intents):
                continue
            if source in DICTATED:
                yield Place(child, intents, form, dictated=True)
            several = SEVERAL.get(source, "")
            for value in self.values(several or source):
                yield Place(child, intents, form, value, several, is_too_few=source == "two_or_more")
        yield from another
        for intent in dict.fromkeys(one.intent for one in node.finishes if one.intent in intents):
            yield Place(node, intents, form)
            if self._with_endings and intent and self._book.phrases[intent].endings:
                yield from self._opened(self.start("ending", [intent]))

    def values(self, source: str) -> list[Words]:
        if source not in self._values:
            self._values[source] = list(dict.fromkeys(filter(None, map(plain_words, self._said(source)))))
        return self._values[source]

    def _said(self, source: str) -> Iterable[str]:
        if allowed := self._book.ranges.get(source):
            numbers = [number for number in allowed if number < 100 or number in _PAST_A_HUNDRED]
            # A game with larger dice lists the further numbers that they need.
            numbers += [number for _, number in self._lists.get(source, ())]
            return (f"plus {number}" if allowed[0] < 0 <= number else in_words(number) for number in numbers)
        fixed = {"ordinal": list(ORDINALS), "anything": [UNKNOWN]}
        return fixed.get(source) or (said for said, _ in self._lists.get(source, ()))


def written_words(line: str) -> list[str]:
    """In small letters and with their apostrophes, as a recogniser knows them."""
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", re.sub(f"[{APOSTROPHES}]", "'", line.lower()))


@lru_cache(maxsize=8)
def books_words(book: PhraseBook) -> tuple[str, ...]:
    trees = (tree for forms in book.trees.values() for each in forms.values() for tree in each)
    return tuple(dict.fromkeys(leaf for tree in trees for leaf in leaves(tree) if isinstance(leaf, str)))


@lru_cache(maxsize=32)
def _spellings(book: PhraseBook, own_lists: Lists) -> dict[str, list[tuple[str, Words]]]:
    """By their first plain word."""
    lists = book.lists | dict(own_lists)
    listed = [word for entries in lists.values() for said, _ in entries for word in written_words(said)]
    names = [words[-1] for said, _ in lists.get("player", ()) if (words := plain_words(said))]
    digits = map(str, (*range(100), *_PAST_A_HUNDRED))
    written = dict.fromkeys((*_RUN_TOGETHER.split(), *books_words(book), *listed, *digits, *(f"{n}'s" for n in names)))
    found: dict[str, list[tuple[str, Words]]] = {}
    for spelling in written:
        if (words := plain_words(spelling)) not in ((), (spelling,)) and written_words(spelling) == [spelling]:
            found.setdefault(words[0], []).append((spelling, words))
    return found


@dataclass(frozen=True, eq=False)
class ArmedGraph:
    # The phrases that may come anywhere in talk, and those together with what may only open an utterance.
    in_talk: Step
    opening: Step


def armed_graph(book: PhraseBook, arming: Arming) -> ArmedGraph:
    # A graph opens out wherever a search has tried it, and story tries a new corner every few seconds.
    if len(_armed_graph(book, replace(arming, legal=())).in_talk.graph) > MOST_STEPS:
        _graph.cache_clear()
        _armed_graph.cache_clear()
    return _armed_graph(book, replace(arming, legal=()))


@lru_cache(maxsize=4)
def _graph(book: PhraseBook, lists: Lists) -> WordGraph:
    return WordGraph(book, lists, with_endings=True)


@lru_cache(maxsize=16)
def _armed_graph(book: PhraseBook, arming: Arming) -> ArmedGraph:
    graph, wake_word, woken = _graph(book, arming.lists), plain_words(arming.wake_word), arming.only or book.phrases
    is_open = arming.dictation != "only"
    in_talk = [
        graph.start("say", arming.intents if is_open else ()),
        graph.start("wake", woken, wake_word),
        graph.start("say", woken, wake_word),
        Place(_END, frozenset([""]), "wake", wake_word),
        graph.start("answer", set(woken) & set(arming.answers), wake_word),
    ]
    answers = graph.start("answer", arming.answers if is_open and not arming.only else ())
    ending = graph.start("ending", [arming.amendable] if is_open else ())
    return ArmedGraph(graph.step(in_talk), graph.step([*in_talk, answers, ending]))


def graph_of_one(book: PhraseBook, arming: Arming, words: Words, is_answer: bool) -> ArmedGraph:
    """A graph of one wording alone."""
    graph = WordGraph(book, arming.lists, with_endings=False)
    start = graph.step([Place(_END, frozenset([""]), "answer" if is_answer else "say", words)])
    return ArmedGraph(graph.step([]) if is_answer else start, start)


def unfinished_run(graph: ArmedGraph, words: Words) -> int:
    """How many of the last words are the beginning of a phrase that has not ended."""
    for start in range(max(0, len(words) - 24), len(words)):
        if step := graph.in_talk.after(words[start:]):
            return 0 if step.is_end else len(words) - start
    return 0
