"""Following words through the graph of wordings, with the slips that a phrase survives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.graph import Node
from assistant.language.grammar.slots import DICTATED, SlotReader
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import likeness
from assistant.language.text.words import UNKNOWN, plain_words

_NEGATIONS = english.NEGATIONS | {"no"}
_ALIKE_WORD = 0.8
_ENDING_WORDS, _FEWEST_KEY_WORDS, _LONGEST_KEY = 3, 4, 24
_NAMES = ("players", "two_or_more")


@dataclass(slots=True)
class Path:
    node: Node
    at: int
    slots: tuple[tuple[str, Any], ...] = ()
    said: tuple[str, ...] = ()
    # For each word dropped, changed or added: how far into the phrase, and whether it matters.
    edits: tuple[tuple[int, bool], ...] = ()
    guesses: int = 0
    dictated: tuple[str, int] = ("", 0)
    # How far into the phrase the latest step dropped a word, if it did.
    dropped: int = -1
    # The words and slots of the wording so far.
    length: int = 0

    def through(self, word: str, child: Node) -> "Path":
        said = (*self.said, word)
        return Path(child, self.at + 1, self.slots, said, self.edits, self.guesses, length=self.length + 1)

    def dropping(self, word: str, child: Node, matters: bool) -> "Path":
        edits = (*self.edits, (len(self.said), matters))
        said, length = (*self.said, word), self.length + 1
        return Path(child, self.at, self.slots, said, edits, self.guesses, dropped=len(self.said), length=length)

    def changing(self, word: str, child: Node, matters: bool) -> "Path":
        edits = (*self.edits, (len(self.said), matters))
        return Path(child, self.at + 1, self.slots, (*self.said, word), edits, self.guesses, length=self.length + 1)

    def adding(self, matters: bool) -> "Path":
        edits = (*self.edits, (len(self.said) - 1, matters))
        return Path(self.node, self.at + 1, self.slots, self.said, edits, self.guesses, length=self.length)


class Walker:
    def __init__(self, book: PhraseBook, arming: Arming, lenient: bool) -> None:
        self._slots, self._lenient = SlotReader(book.ranges, book.lists | dict(arming.lists), arming.speaker), lenient
        self._fewest = 0 if lenient else _FEWEST_KEY_WORDS
        self._keys = {intent: _words_of(book, intent) for intent, phrase in book.phrases.items() if phrase.key}

    def walk(self, root: Node, intents: set[str], line: Line, at: int) -> Iterator[Path]:
        stack, words, texts = [Path(root, at)], line.words, line.as_said
        # Slips are slow to follow, and a key phrase that survives them still has most of its words.
        near = texts[at : at + _LONGEST_KEY]
        keys = {one for one in intents & self._keys.keys() if len(self._keys[one].intersection(near)) >= self._fewest}
        while stack:
            path = stack.pop()
            if intents.isdisjoint(path.node.intents):
                continue
            if path.node.finishes and path.at > at:
                yield path
            if not path.dictated[0]:
                stack += self._steps(path, intents, keys, texts)
                if path.at > at and words[path.at - 1].contracted and "is" in path.node.words:
                    stack.append(replace(path.through("is", path.node.words["is"]), at=path.at))
                if line.called and (verb := next((one for one in ("is", "are") if one in path.node.words), "")):
                    ends = _future_ends(line, path.at)
                    stack += (replace(path.through(verb, path.node.words[verb]), at=end) for end in ends)

    def _steps(self, path: Path, intents: set[str], keys: set[str], texts: list[str]) -> Iterator[Path]:
        node, at = path.node, path.at
        heard = texts[at] if at < len(texts) else ""
        for word in (heard, *english.SAME_SOUND.get(heard, ())) if self._lenient else (heard,):
            if word in node.words:
                yield path.through(word, node.words[word])
        # "I mark" is "Ben marks", when Ben says it.
        is_speaker = path.guesses and texts[at - 1] == "i"
        if is_speaker and (verb := english.THIRD_PERSON_VERBS.get(heard, f"{heard}s")) in node.words:
            yield path.through(verb, node.words[verb])
        # "The Clues a key" is "the Clue's a key". Without the article it may well be a plural.
        if heard.endswith("s") and texts[at + 1 : at + 2] in (["a"], ["an"]):
            subject = node.words.get(heard[:-1])
            if subject and "is" in subject.words:
                yield replace(path.through(heard[:-1], subject).through("is", subject.words["is"]), at=at + 1)
        if self._lenient and heard in english.SAME_SOUND and heard not in NUMBER_WORDS and node.slots:
            texts = [*texts[:at], english.SAME_SOUND[heard][0], *texts[at + 1 :]]
        for (source, name), child in node.slots.items():
            if intents.isdisjoint(child.intents):
                continue
            if source in DICTATED:
                yield replace(path, node=child, at=len(texts), dictated=(name, at), dropped=-1, length=path.length + 1)
                continue
            # Between two names, "and" is hardly said.
            words = [{"in": "and"}.get(one, one) for one in texts] if self._lenient and source in _NAMES else texts
            for value, end, guessed in self._slots.read(source, words, at):
                filled = value if isinstance(value, tuple) else () if value is None else ((name, value),)
                spoken = plain_words(value) if guessed and isinstance(value, str) else words[at:end]
                said, guesses = (*path.said, *spoken), path.guesses + guessed
                yield Path(child, end, path.slots + filled, said, path.edits, guesses, length=path.length + 1)
        if len(path.edits) < 2:
            yield from self._edits(path, intents, keys, heard)

    def _edits(self, path: Path, intents: set[str], keys: set[str], heard: str) -> Iterator[Path]:
        """Steps that drop, change or add a word. Only key phrases may do that to a word that matters."""
        node, said = path.node, path.said
        harmless = heard and heard not in english.MEANING_CHANGERS
        for word, child in node.words.items():
            if word == heard or word in _NEGATIONS or intents.isdisjoint(child.intents):
                continue
            small, in_key = word in english.SMALL_WORDS, not keys.isdisjoint(child.intents)
            # After a second slip none is left, so most such paths can be seen to end here.
            if (small or in_key or self._lenient) and (not path.edits or _may_take(child, heard)):
                yield path.dropping(word, child, matters=not small)
            if harmless and said:
                slight = (small and heard in (*english.SMALL_WORDS, UNKNOWN)) or _alike(word, heard)
                if slight or in_key or self._lenient:
                    yield path.changing(word, child, matters=not slight)
        if harmless and said and (node.words or node.slots):
            slight = heard in english.SMALL_WORDS or heard in english.FILLERS or heard == UNKNOWN
            if slight or not keys.isdisjoint(node.intents):
                yield path.adding(matters=not slight)

    def survives(self, intent: str, form: str, path: Path) -> bool:
        """A long phrase survives an edit or two, but needs its ending; a short one survives none."""
        if not path.edits:
            return True
        length = path.length + (form == "wake")
        weighty = [place for place, matters in path.edits if matters]
        # A small word just before a dictation may be its first.
        takes_a_word = bool(path.dictated[0]) and not self._lenient and path.edits[-1][0] == len(path.said) - 1
        if len(path.said) - 1 in weighty or (takes_a_word and intent not in self._keys):
            return False
        if self._lenient:
            if weighty and (path.dictated[0] or length < 5):
                return False
            return len(path.edits) <= (2 if length >= 7 else 1 if length >= 3 else 0)
        if len(path.edits) > (2 if length >= 8 else 1 if length >= 6 else 0):
            return False
        in_ending = [place for place, _ in path.edits if place >= len(path.said) - _ENDING_WORDS]
        # A small last word that is simply not heard takes nothing from the ending.
        if path.dropped == len(path.said) - 1 and path.dropped - 1 not in in_ending:
            in_ending.remove(path.dropped)
        return not weighty or (intent in self._keys and len(in_ending) <= 1)


def _future_ends(line: Line, at: int) -> Iterator[int]:
    """ "The Keeper will be…" and "the Keeper's going to be…" are "the Keeper is…"."""
    is_contracted = at > 0 and line.words[at - 1].contracted
    for idiom in english.AS_IS:
        for said in (idiom, idiom[1:]) if is_contracted and idiom[0] == "is" else (idiom,):
            yield from [at + len(said)] * (tuple(line.texts[at : at + len(said)]) == said)


def _words_of(book: PhraseBook, intent: str) -> set[str]:
    return {word for leaf in book.parts(intent, "say") if isinstance(leaf, str) for word in plain_words(leaf)}


def _may_take(node: Node, heard: str) -> bool:
    sounds = (heard, *english.SAME_SOUND.get(heard, ()))
    return bool(node.slots or node.finishes) or any(word in node.words for word in sounds)


@lru_cache(maxsize=4000)
def _alike(word: str, heard: str) -> bool:
    return len(word) > 3 and likeness([word], [heard]) >= _ALIKE_WORD
