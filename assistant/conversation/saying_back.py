"""A command in the usual words of its phrase."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from assistant.conversation.audience import LEFT_OUT, without_words
from assistant.language.grammar.book import Entries, PhraseBook
from assistant.language.grammar.notation import Choice, Fixed, Series, Slot, Tree
from assistant.language.text.numbers import NUMBER_WORDS, in_words
from state_machine.messages import Draft

_Said = dict[frozenset[str], tuple[str, ...]]
_COUNTED = re.compile(
    rf"(?<![\w-])(?P<number>{'|'.join(NUMBER_WORDS)}) (?P<unit>minute|second|scene)s?\b(?! (break|timer))"
)


def usual_words(book: PhraseBook, command: Draft, lists: Mapping[str, Entries]) -> str:
    """The first wording that holds all of a command's slots; nothing if none does."""
    trees = book.trees[command.intent]
    endings = Choice((Series(()), *trees["ending"]))
    whole = Series((Choice((*trees["say"], *trees["wake"], *trees["answer"])), *[endings] * len(trees["ending"])))
    words = _ways(whole, command.slots, book.lists | dict(lists)).get(frozenset(command.slots), ())
    names = {word.strip(",.!").lower(): word.strip(",.!") for word in book.phrases[command.intent].example.split()[1:]}
    said = " ".join("I" + word[1:] if word.partition("'")[0] == "i" else names.get(word, word) for word in words)
    return re.sub(r"\bx p\b", "XP", _COUNTED.sub(_agreeing, said))


def discreet_words(book: PhraseBook, command: Draft) -> str:
    """For a private command: all that the table may know of it."""
    bare = without_words(command)
    drafts = [replace(bare, slots=bare.slots | {"text": LEFT_OUT})] * ("text" in command.slots) + [bare]
    wordings = (usual_words(book, one, {}) for one in drafts if command.intent in book.phrases)
    return next(filter(None, wordings), command.intent.replace("_", " "))


def _agreeing(count: re.Match[str]) -> str:
    """A wording may list either "minute" or "minutes" first."""
    return f"{count['number']} {count['unit']}{'s' * (count['number'] != 'one')}"


def _ways(tree: Tree, slots: Mapping[str, Any], lists: Mapping[str, Entries]) -> _Said:
    """For each set of the slots that the tree can say, its first wording."""
    ways: _Said = {}
    if isinstance(tree, Choice):
        for option in tree.options:
            for names, words in _ways(option, slots, lists).items():
                ways.setdefault(names, words)
    elif isinstance(tree, Series):
        ways = {frozenset(): ()}
        for part in tree.parts:
            so_far, ways, more = ways, {}, _ways(part, slots, lists)
            for names, words in so_far.items():
                for others, ending in more.items():
                    if names.isdisjoint(others):
                        ways.setdefault(names | others, words + ending)
    elif isinstance(tree, str):
        ways = {frozenset(): (tree,)}
    elif isinstance(tree, Fixed):
        ways = {frozenset([tree.name]): ()} if tree.name in slots and slots[tree.name] == tree.value else {}
    elif tree.name in slots and (said := _value(tree, slots[tree.name], lists)):
        ways = {frozenset([tree.name]): (f"{said}'s" if tree.possessive else said,)}
    return ways


def _value(slot: Slot, value: Any, lists: Mapping[str, Entries]) -> str:
    if slot.source in lists:
        return next((said for said, listed in lists[slot.source] if listed == value), "")
    if isinstance(value, list):
        return " and ".join(in_words(one) if isinstance(one, int) else str(one) for one in value)
    if isinstance(value, int):
        return ("plus " if slot.source == "signed" and value >= 0 else "") + in_words(value)
    return str(value) if slot.source == "text" else ""
