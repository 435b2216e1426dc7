"""Finding the details in a line: names, numbers, the game's terms, and the table's own Clues and items."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from assistant.language.grammar.book import Entries, PhraseBook
from assistant.language.grammar.graph import Node, graph_of
from assistant.language.grammar.notation import Slot
from assistant.language.grammar.slots import DICTATED, SlotReader, combined
from assistant.language.intent.examples import examples_of
from assistant.language.text import english
from assistant.language.text.line import Line, term_of
from assistant.language.text.words import plain_words

# The list of words such as "she", which stand for a player.
PRONOUN = "pronoun"
# The detail that holds the game's own terms. One of them is never passed over.
TERM = "term"
# The detail, and the slot, for dictated words.
TEXT = "text"
_LONGEST_PART = 6


@dataclass(slots=True)
class Mention:
    source: str
    start: int
    end: int
    slots: dict[str, Any]
    # The words that are values. The others of a detail, such as "question" in "question two", are still terms.
    values: frozenset[int]
    # A pronoun, which gives way to a name.
    is_weak: bool = False

    @property
    def words(self) -> range:
        return range(self.start, self.end)


class MentionFinder:
    def __init__(self, book: PhraseBook, lists: tuple[tuple[str, Entries], ...]) -> None:
        self._known, self._graph = examples_of(book).known, _details(book)
        own = dict(lists)
        entries = {name: said + book.loose_lists.get(name, ()) for name, said in book.lists.items()}
        parts = {name: said + _parts(book, said) for name, said in own.items() if name != "player"}
        pronouns = tuple((word, PRONOUN) for word in sorted(english.THIRD_PERSON))
        self._slots = SlotReader(book.ranges, book.loose_lists | entries | own | parts | {PRONOUN: pronouns})

    def find(self, line: Line, last_player: str) -> dict[str, list[Mention]]:
        """ "She" is the player whom the line last named, or else `last_player`."""
        found: dict[str, list[Mention]] = {}
        for at in range(len(line)):
            for mention in self._walk(line, self._graph, Mention("", at, at, {}, frozenset())):
                if mention.source == "player":
                    last_player = mention.slots["player"]
                if mention.is_weak:
                    mention = replace(mention, slots=dict.fromkeys(mention.slots, last_player))
                if last_player or not mention.is_weak:
                    found.setdefault(mention.source, []).append(mention)
        return found

    def _walk(self, line: Line, node: Node, so_far: Mention) -> Iterator[Mention]:
        start, at = so_far.start, so_far.end
        if at > start:
            for finish in node.finishes:
                slots = combined(so_far.slots, finish.fixed)
                yield Mention(finish.intent, start, at, slots, so_far.values, so_far.is_weak)
            if line.words[at - 1].contracted and "is" in node.words:
                yield from self._walk(line, node.words["is"], so_far)
        if at >= len(line) or (at > start and line.gap(at) == 2):
            return
        if child := node.words.get(line.texts[at]):
            yield from self._walk(line, child, Mention("", start, at + 1, so_far.slots, so_far.values, so_far.is_weak))
        may_be_misheard = line.called and line.terms[at] not in self._known and at not in line.glue
        for (source, name), child in node.slots.items():
            for value, end, _ in self._slots.read(source, line.texts, at, by_sound=may_be_misheard):
                slots = so_far.slots | (dict(value) if isinstance(value, tuple) else {name: value})
                values = so_far.values.union(range(at, end))
                yield from self._walk(line, child, Mention("", start, end, slots, values, source == PRONOUN))


@lru_cache(maxsize=8)
def _details(book: PhraseBook) -> Node:
    sources = {source for one in examples_of(book).intents.values() for source in one.takes}.difference(DICTATED)
    return graph_of(
        (source, book.notation.parse(book.details[source]) if source in book.details else Slot(source, source))
        for source in sorted(sources | {"player", TERM})
    )


@lru_cache(maxsize=200)
def _parts(book: PhraseBook, entries: Entries) -> Entries:
    """The parts of each name that point to it alone: "the Drive-In" for "the Empty Drive-In"."""
    known = examples_of(book).known
    terms = {word for entries in book.lists.values() for said, _ in entries for word in plain_words(said)}

    def says_much(word: str) -> bool:
        common = word in english.GLUE or word in english.GLUE_WHEN_CALLED or word in english.HEDGES
        return not (common or word in terms or term_of(word) in known or word in english.PREPOSITIONS) and len(word) > 2

    parts = {
        (words[start:end], value)
        for said, value in entries
        for words in [plain_words(said)]
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_PART, len(words)) + 1)
        if any(map(says_much, words[start:end])) and (end == len(words) or says_much(words[end - 1]))
    }
    owners = Counter(words for words, _ in parts)
    return tuple(sorted(((" ".join(words), value) for words, value in parts if owners[words] == 1), key=str))


@lru_cache(maxsize=32)
def finder_for(book: PhraseBook, lists: tuple[tuple[str, Entries], ...]) -> MentionFinder:
    return MentionFinder(book, lists)
