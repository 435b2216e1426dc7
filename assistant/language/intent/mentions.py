"""Finding the details in a line: names, numbers, the game's terms, and the table's own Clues and items."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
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

# The list of words such as "she" and "I", which stand for a player.
PRONOUN = "pronoun"
# The player who said "I", if nobody knows who that was. The table is then asked.
SOMEONE, EVERYONE = "?", "everyone"
# The detail that holds the game's own terms. One of them is never passed over.
TERM = "term"
# The detail, and the slot, for dictated words.
TEXT = "text"
# The details that name who acts.
SUBJECT_DETAILS = ("actor", "who", "whoever")
_LONGEST_PART = 6
_SAYS_LITTLE = english.GLUE | english.GLUE_WHEN_CALLED | english.HEDGES | english.PREPOSITIONS


@dataclass(slots=True)
class Mention:
    source: str
    start: int
    end: int
    slots: dict[str, Any]
    # The words that are values. The others of a detail, such as "question" in "question two", are still terms.
    values: frozenset[int]
    # A pronoun, or a name in a remark. It gives way to a name in the request itself.
    is_weak: bool = False

    @property
    def words(self) -> range:
        return range(self.start, self.end)

    @property
    def is_a_number(self) -> bool:
        return any(type(value) is int for value in self.slots.values())


class MentionFinder:
    def __init__(self, book: PhraseBook, lists: tuple[tuple[str, Entries], ...], speaker: str) -> None:
        self._known, self._graph, self._speaker = examples_of(book).known, _details(book), speaker
        own = dict(lists)
        entries = {name: said + book.loose_lists.get(name, ()) for name, said in book.lists.items()}
        parts = {name: said + _parts(book, said) for name, said in own.items() if name != "player"}
        pronouns = tuple((word, PRONOUN) for word in sorted(english.THIRD_PERSON | english.FIRST_PERSON))
        self._slots = SlotReader(book.ranges, book.loose_lists | entries | own | parts | {PRONOUN: pronouns}, speaker)

    def find(self, line: Line, last_player: str) -> dict[str, list[Mention]]:
        """ "She" is the player whom the line last named, or else `last_player`."""
        found: dict[str, list[Mention]] = {}
        passed = line.curiosity.union(*(one[1:] for one in line.idioms(english.SET_PHRASES)))
        for at in (at for at in line.whole if at not in passed):
            for mention in self._walk(line, self._graph, Mention("", at, at, {}, frozenset())):
                if all(line.word(one) in english.FIRST_PERSON for one in mention.values or mention.words):
                    who, mention.is_weak = _as_a_party(line, mention, self._speaker), "players" not in mention.slots
                else:
                    last_player = mention.slots["player"] if mention.source == "player" else last_player
                    who = last_player
                slots = {name: who if value == PRONOUN else value for name, value in mention.slots.items()}
                is_first_person = line.word(mention.start) in english.FIRST_PERSON and len(mention.words) == 1
                if who or not (mention.is_weak or is_first_person):
                    found.setdefault(mention.source, []).append(replace(mention, slots=slots))
        if line.called:
            for source in SUBJECT_DETAILS:
                found.setdefault(source, []).extend(_everyone(line, source))
            pronouns = (one for one in found.get("who", ()) if line.word(one.start) in english.THIRD_PERSON)
            found.setdefault("player", []).extend(replace(one, source="player") for one in pronouns)
        return {source: mentions for source, mentions in found.items() if mentions}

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
            for value, end, _ in self._slots.read(source, line.texts, at, may_be_misheard, line.called):
                slots = so_far.slots | (dict(value) if isinstance(value, tuple) else {name: value})
                values = so_far.values.union(range(at, end))
                yield from self._walk(line, child, Mention("", start, end, slots, values, source == PRONOUN))


def places_of(mentions: Iterable[Mention]) -> set[int]:
    return {at for one in mentions for at in one.words}


def _everyone(line: Line, source: str) -> Iterator[Mention]:
    excepted = {one.start for one in line.idioms(english.EXCEPTIONS)}
    for words in line.idioms(english.EVERYONE):
        if not (line.gap(words.stop) == 1 or words.start in excepted):
            yield Mention(source, words.start, words.stop, {"player": EVERYONE}, frozenset(words), is_weak=True)


def _as_a_party(line: Line, mention: Mention, speaker: str) -> str:
    """Nobody in "tell me" or "I think", which ask nothing for the speaker."""
    at, is_a_pronoun = min(mention.values or mention.words), PRONOUN in mention.slots.values()
    is_told = line.word(at) == "me" and line.word(at - 1) not in english.BEFORE_A_TAKER and not line.gap(at)
    is_idle = at in line.courtesies and line.word(at + 1) not in english.WANTING and line.word(at - 1) != "for"
    is_listed = "players" in mention.slots and line.word(at + 1) not in english.WANTING
    takes_part = is_a_pronoun or len(mention.words) > 1 or is_listed
    if is_told or is_idle or (line.word(at) == "i" and not takes_part):
        return ""
    return speaker or SOMEONE * line.called


@lru_cache(maxsize=8)
def _details(book: PhraseBook) -> Node:
    sources = {source for one in examples_of(book).intents.values() for source in one.takes}.difference(DICTATED)
    return graph_of(
        (source, book.notation.parse(book.details[source]) if source in book.details else Slot(source, source))
        for source in sorted(sources | {"player", TERM})
    )


@lru_cache(maxsize=200)
def _parts(book: PhraseBook, entries: Entries) -> Entries:
    """The parts of each name that point to it alone: "Drive-In" for "the Empty Drive-In", "Wound" for "Wounds"."""
    known = examples_of(book).known
    terms = {word for entries in book.lists.values() for said, _ in entries for word in plain_words(said)}

    def says_much(word: str) -> bool:
        return not (word in _SAYS_LITTLE or word in terms or term_of(word) in known) and len(word) > 2

    names = {plain_words(said): value for said, value in entries}
    parts = {
        (words[start:end], value)
        for words, value in names.items()
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_PART, len(words)) + 1)
        if any(map(says_much, words[start:end])) and (end == len(words) or says_much(words[end - 1]))
    }
    for (*rest, word), value in ((words, value) for words, value in names.items() if words):
        other = re.sub("ies$", "y", word).removesuffix("s") if word.endswith("s") else f"{word}s"
        parts |= {((*rest, other), value)} if len(word) > 3 and (rest or other not in _SAYS_LITTLE) else set()
    owners = Counter(words for words, _ in parts)
    return tuple(sorted(((" ".join(words), value) for words, value in parts if owners[words] == 1), key=str))


@lru_cache(maxsize=32)
def finder_for(book: PhraseBook, lists: tuple[tuple[str, Entries], ...], speaker: str) -> MentionFinder:
    return MentionFinder(book, lists, speaker)
