"""A phrase table's loose examples, and how near a bag of terms comes to them."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from assistant.language.grammar.book import Examples, PhraseBook
from assistant.language.grammar.notation import Choice, Fixed, Series, Slot, Tree
from assistant.language.text import english
from assistant.language.text.line import idiom_term, term_of
from assistant.language.text.words import plain_words

# The intent of remarks that ask for nothing.
ASIDE = "aside"
# The examples of correcting the last action, whichever that was.
MEND = "mend"
# The examples of things that are no part of any game.
OTHER_TOPICS = "other_topics"
# The term for whatever present-tense verb follows a subject.
ANY_VERB = "anyverb"
FORMS = ("say", "wake", "answer")
Forms = Collection[str]
_GLUE_WEIGHT, _LEAST_WEIGHT, _IDIOM_WEIGHT = 0.25, 0.5, 0.8
# A value that is left out can be asked for, so it counts less than a word.
_MISSING_VALUE = 0.5


@dataclass(frozen=True, slots=True)
class _AnyOf:
    """A choice. Its options of a single term are kept as a set, which is far quicker to try."""

    terms: frozenset[str]
    others: tuple["_Cue", ...]


_Cue = _AnyOf | Fixed | tuple["_Cue", ...]


class Nearness(NamedTuple):
    found: float = 0.0
    missed: float = 0.0
    terms: tuple[str, ...] = ()
    fixed: tuple[Fixed, ...] = ()


@dataclass
class Bag:
    """The terms of some words. Many examples share a piece, which is tried on them only once."""

    terms: set[str]
    tried: dict[int, Nearness] = field(default_factory=dict)


@dataclass
class IntentExamples:
    cues: dict[str, list[_Cue]] = field(default_factory=dict)
    # The terms of each form's examples, and of what may stand beside them.
    vocabulary: dict[str, set[str]] = field(default_factory=dict)
    beside: set[str] = field(default_factory=set)
    # Each kind of detail that it takes, with the slots that the first and any second mention fill.
    takes: dict[str, list[str]] = field(default_factory=dict)
    is_last_resort: bool = False
    against: set[str] = field(default_factory=set)
    trees: list[Tree] = field(default_factory=list)

    def opposes(self, term: str, slots: Mapping[str, object]) -> bool:
        """Whether a word asks for something else than these slots do, as "clears" does beside "marks"."""
        sets = self._sets.get(term, ())
        return term in self.against or any(slots.get(one.name, one.value) != one.value for one in sets)

    @cached_property
    def _sets(self) -> dict[str, frozenset[Fixed]]:
        """What each term sets, in every example that has it."""
        sets: dict[str, frozenset[Fixed]] = {}
        for term, fixed in _with_fixed(Choice(tuple(self.trees)), frozenset()):
            is_neutral = term in self.beside or term in english.GLUE - {"up"}
            sets[term] = frozenset() if is_neutral else sets.get(term, fixed) & fixed
        return sets


def placeholder(source: str) -> str:
    return f"{{{source}}}"


class ExampleBook:
    def __init__(self, book: PhraseBook) -> None:
        self._notation = book.notation
        self._compiled: dict[int, tuple[Tree, _Cue, tuple[str, ...], tuple[Slot, ...]]] = {}
        examples = book.examples
        self.intents = {intent: self._read(one) for intent, one in examples.items()}
        # A term that few commands use says more than one that many do.
        self.users: dict[str, list[str]] = {}
        for intent, one in self.intents.items():
            for term in set().union(*one.vocabulary.values()):
                self.users.setdefault(term, []).append(intent)
        self._weights = {term: _weight(term, len(users), len(examples)) for term, users in self.users.items()}
        self.known = frozenset(self.users).union(*(one.beside | one.against for one in self.intents.values()))
        idioms = [term.split() for term in self.known if " " in term]
        self.idiom_openings = frozenset(" ".join(one[:end]) for one in idioms for end in range(1, len(one)))
        self.single_words = sorted(term for term in self.users if term.isalpha())
        self._missed_weights: dict[frozenset[str], float] = {}

    def weight(self, term: str) -> float:
        return self._weights.get(term, _LEAST_WEIGHT)

    def nearest(self, intent: str, forms: Forms, bag: Bag) -> Nearness:
        nearness = (self._near(cue, bag) for form in forms for cue in self.intents[intent].cues[form])
        return max(nearness, key=_rank, default=Nearness(missed=1))

    def _near(self, cue: _Cue, bag: Bag) -> Nearness:
        near = bag.tried.get(id(cue))
        if near is None:
            near = self._nearest_option(cue, bag) if isinstance(cue, _AnyOf) else self._sum(cue, bag)
            bag.tried[id(cue)] = near
        return near

    def _nearest_option(self, choice: _AnyOf, bag: Bag) -> Nearness:
        options = [self._near(other, bag) for other in choice.others]
        if present := choice.terms & bag.terms:
            term = max(sorted(present), key=self.weight)
            options.insert(0, Nearness(self.weight(term), 0, (term,)))
        elif choice.terms:
            options.insert(0, Nearness(0, self._missed(choice.terms)))
        return options[0] if len(options) == 1 else max(options, key=_rank)

    def _sum(self, parts: Fixed | tuple[_Cue, ...], bag: Bag) -> Nearness:
        if isinstance(parts, Fixed):
            return Nearness(fixed=(parts,))
        found = missed = 0.0
        terms: tuple[str, ...] = ()
        fixed: tuple[Fixed, ...] = ()
        for part in parts:
            near = self._near(part, bag)
            missed, fixed = missed + near.missed, fixed + near.fixed
            if near.terms and near.terms[0] not in terms:
                found, terms = found + near.found, terms + near.terms
        return Nearness(found, missed, terms, fixed)

    def _missed(self, terms: frozenset[str]) -> float:
        if terms not in self._missed_weights:
            weights = [self.weight(term) * (_MISSING_VALUE if term[0] == "{" else 1) for term in terms]
            self._missed_weights[terms] = sum(weights) / len(weights)
        return self._missed_weights[terms]

    def _read(self, examples: Examples) -> IntentExamples:
        read = IntentExamples(is_last_resort=examples.last_resort)
        for form in (*FORMS, "beside", "against"):
            trees = [self._notation.parse(template) for template in getattr(examples, form)]
            compiled = [self._compile(tree) for tree in trees]
            terms = {term for _, each, _ in compiled for term in each}
            for slot in (slot for _, _, slots in compiled for slot in slots):
                names = read.takes.setdefault(slot.source, [])
                names += [slot.name] if slot.name not in names else []
            if form not in FORMS:
                setattr(read, form, terms)
            else:
                read.trees += trees
                read.cues[form], read.vocabulary[form] = [cue for cue, _, _ in compiled], terms
        return read

    def _compile(self, tree: Tree) -> tuple[_Cue, tuple[str, ...], tuple[Slot, ...]]:
        """A tree's cue, terms and slots. A piece is one tree wherever it is used, and is compiled once."""
        if id(tree) not in self._compiled:
            self._compiled[id(tree)] = (tree, *self._compile_anew(tree))
        return self._compiled[id(tree)][1:]

    def _compile_anew(self, tree: Tree) -> tuple[_Cue, tuple[str, ...], tuple[Slot, ...]]:
        if isinstance(tree, Fixed):
            return tree, (), ()
        if isinstance(tree, str | Slot):
            terms = tuple(_terms(tree))
            cues = tuple(_AnyOf(frozenset([term]), ()) for term in terms)
            return cues[0] if len(cues) == 1 else cues, terms, (tree,) if isinstance(tree, Slot) else ()
        branches = [self._compile(one) for one in (tree.parts if isinstance(tree, Series) else tree.options)]
        terms = tuple(term for _, each, _ in branches for term in each)
        slots = tuple(slot for _, _, each in branches for slot in each)
        if not isinstance(tree, Choice):
            return tuple(cue for cue, _, _ in branches), terms, slots
        choices = [cue if isinstance(cue, _AnyOf) else _AnyOf(frozenset(), (cue,)) for cue, _, _ in branches]
        single = frozenset(term for choice in choices for term in choice.terms)
        return _AnyOf(single, tuple(other for choice in choices for other in choice.others)), terms, slots


def _rank(near: Nearness) -> tuple[bool, float]:
    """A short example that is all there says more than most of a long one."""
    return not near.missed, near.found - 2 * near.missed


def _terms(leaf: str | Slot) -> Iterator[str]:
    """Words joined by hyphens are one term, which needs them together and in order."""
    if isinstance(leaf, Slot):
        yield placeholder(leaf.source)
    elif "'" in leaf and "-" not in leaf:
        yield from map(term_of, plain_words(leaf))
    else:
        words = plain_words(leaf)
        yield " ".join(map(idiom_term, words)) if len(words) > 1 else term_of(words[0])


def _with_fixed(tree: Tree, fixed: frozenset[Fixed]) -> Iterator[tuple[str, frozenset[Fixed]]]:
    if isinstance(tree, Series | Choice):
        parts = tree.parts if isinstance(tree, Series) else tree.options
        fixed = fixed.union(one for one in parts if isinstance(one, Fixed) and isinstance(tree, Series))
        yield from (found for part in parts for found in _with_fixed(part, fixed))
    elif isinstance(tree, str):
        yield from ((term, fixed) for term in _terms(tree))


def _weight(term: str, commands_with_it: int, commands: int) -> float:
    if term == ANY_VERB or (term in english.GLUE and term not in english.INTERJECTIONS):
        return _GLUE_WEIGHT
    rarity = math.log(commands / commands_with_it) / math.log(commands)
    return max(rarity, _IDIOM_WEIGHT if " " in term else _LEAST_WEIGHT)


@lru_cache(maxsize=8)
def examples_of(book: PhraseBook) -> ExampleBook:
    return ExampleBook(book)
