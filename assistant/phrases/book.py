"""A game's phrase table, read from TOML. It feeds the matcher, the Vosk grammar, the help and the manual."""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec

from assistant.phrases.notation import Fixed, Slot, Wording, expand
from assistant.phrases.words import plain_words

Form = Literal["say", "wake", "answer", "ending"]
# A list gives the words for each value. A value that is a tuple of pairs sets several slots.
Entries = tuple[tuple[str, Any], ...]


class Phrase(msgspec.Struct, forbid_unknown_fields=True):
    """All the ways to say one thing. docs/adding-a-game.md describes the fields."""

    example: str
    about: str
    topic: str = "Any time"
    say: list[str] = []
    wake: list[str] = []
    answer: list[str] = []
    endings: list[str] = []
    key: bool = False
    always: bool = False
    optional_text: bool = False
    not_before: str = ""
    not_after: str = ""
    decoys: list[str] = []


@dataclass(frozen=True)
class Pattern:
    intent: str
    form: Form
    wording: Wording

    @cached_property
    def length(self) -> int:
        return sum(len(plain_words(part)) if isinstance(part, str) else isinstance(part, Slot) for part in self.wording)

    @cached_property
    def fixed(self) -> dict[str, Any]:
        return {part.name: part.value for part in self.wording if isinstance(part, Fixed)}


@dataclass
class Node:
    """A place in the tree of all wordings, which share their beginnings."""

    words: dict[str, "Node"] = field(default_factory=dict)
    slots: dict[tuple[str, str], "Node"] = field(default_factory=dict)
    patterns: list[Pattern] = field(default_factory=list)
    intents: set[str] = field(default_factory=set)


class PhraseBook:
    def __init__(self, *files: Path) -> None:
        """A later file adds wordings to an earlier one's phrases, and replaces their other fields."""
        tables: dict[str, dict[str, Any]] = {"pieces": {}, "lists": {}, "ranges": {}, "phrases": {}}
        for file in files:
            for section, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
                for name, value in table.items():
                    earlier = tables[section].get(name)
                    tables[section][name] = _merged(earlier, value) if isinstance(earlier, dict) else value
        self.pieces: dict[str, str] = tables["pieces"]
        self.phrases = msgspec.convert(tables["phrases"], dict[str, Phrase])
        self.ranges = {name: range(low, high + 1) for name, (low, high) in tables["ranges"].items()}
        self.lists: dict[str, Entries] = {
            name: tuple((said, value) for value, template in table.items() for said in self.sayings(template))
            for name, table in tables["lists"].items()
        }
        self.patterns = {intent: self._patterns(intent, phrase) for intent, phrase in self.phrases.items()}
        self.trees = {form: Node() for form in ("say", "wake", "answer", "ending")}
        for patterns in self.patterns.values():
            for pattern in patterns:
                _plant(self.trees[pattern.form], pattern)

    def sayings(self, template: str) -> list[str]:
        """The wordings of a template that has no slots."""
        return [" ".join(map(str, wording)) for wording in expand(template, self.pieces) if wording]

    def _patterns(self, intent: str, phrase: Phrase) -> list[Pattern]:
        forms: dict[Form, list[str]] = {
            "say": phrase.say,
            "wake": phrase.wake,
            "answer": phrase.answer,
            "ending": phrase.endings,
        }
        return [
            Pattern(intent, form, wording)
            for form, templates in forms.items()
            for template in templates
            for wording in expand(template, self.pieces)
            if wording
        ]


def _merged(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    added = {key: earlier[key] + value for key, value in later.items() if isinstance(earlier.get(key), list)}
    return earlier | later | added


def _plant(root: Node, pattern: Pattern) -> None:
    node = root
    node.intents.add(pattern.intent)
    for part in pattern.wording:
        if isinstance(part, Slot):
            node = _child(node.slots, (part.source, part.name), pattern)
        elif isinstance(part, str):
            for word in plain_words(part):
                node = _child(node.words, word, pattern)
    node.patterns.append(pattern)


def _child(children: dict[Any, Node], key: object, pattern: Pattern) -> Node:
    if key not in children:
        children[key] = Node()
    children[key].intents.add(pattern.intent)
    return children[key]
