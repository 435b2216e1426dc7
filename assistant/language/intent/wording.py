"""What a command needs, by the exact wordings of its phrase."""

from collections.abc import Collection
from functools import lru_cache

from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.notation import Choice, Series, Slot, Tree


def missing_slots(book: PhraseBook, intent: str, slots: Collection[str], is_answer: bool) -> list[str]:
    """The fewest slots that would make these as complete as some exact wording's."""
    missing = (sorted(wanted.difference(slots)) for wanted in _slot_sets(book, intent, is_answer))
    return min(missing, key=len, default=[])


def takes_a_number(book: PhraseBook, intent: str, slot: str) -> bool:
    return any(isinstance(one, Slot) and one.name == slot and one.source in book.ranges for one in book.parts(intent))


@lru_cache(maxsize=1000)
def _slot_sets(book: PhraseBook, intent: str, is_answer: bool) -> list[frozenset[str]]:
    trees = book.trees[intent]
    return list(_sets(Choice((*trees["say"], *trees["wake"], *(trees["answer"] if is_answer else ())))))


def _sets(tree: Tree) -> dict[frozenset[str], None]:
    if isinstance(tree, Choice):
        return {names: None for option in tree.options for names in _sets(option)}
    if isinstance(tree, Series):
        sets: dict[frozenset[str], None] = {frozenset(): None}
        for more in map(_sets, tree.parts):
            sets = {names | others: None for names in sets for others in more}
        return sets
    return {frozenset(() if isinstance(tree, str) or tree.name in ("anything", "_") else (tree.name,)): None}
