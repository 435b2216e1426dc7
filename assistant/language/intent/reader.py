"""What a line holds that examples ask for: its terms, idioms and details."""

from collections import Counter
from collections.abc import Collection, Iterator
from copy import copy

from rapidfuzz import fuzz, process

from assistant.language.intent.carry_over import corrected_numbers
from assistant.language.intent.examples import ANY_VERB, Bag, Nearness, examples_of, placeholder
from assistant.language.intent.meaning import Situation
from assistant.language.intent.mentions import TERM, TEXT, Mention, finder_for
from assistant.language.text import english
from assistant.language.text.line import Line, idiom_term, stem
from assistant.language.text.numbers import NUMBER_WORDS

_SAME_WORD, _SHORTEST_MISSPELT = 88, 6
_RAREST = 1000
_ALWAYS_THERE = frozenset(["i", placeholder(TEXT)])


class Reader:
    def __init__(self, line: Line, situation: Situation) -> None:
        self.line, self.situation, self.examples = line, situation, examples_of(situation.book)
        self.details = finder_for(situation.book, situation.arming.lists).find(line, situation.last_player)
        self.terms = [self._known_term(at) for at in range(len(line))]
        self.spans = list(self._find_terms())
        self.values = self._find_values()
        self._bags: dict[range, Bag] = {}

    def after(self, situation: Situation) -> "Reader":
        """The same line, once an earlier part of it has been carried out."""
        if (situation.arming.lists, situation.last_player) != (self.situation.arming.lists, self.situation.last_player):
            return Reader(self.line, situation)
        later = copy(self)
        later.situation = situation
        return later

    def _known_term(self, at: int) -> str:
        """Once it is called, a past tense or a slip of the keys is no reason to miss a word."""
        term, known = self.line.terms[at], self.examples.known
        if term in known or not self.line.called or at in self.line.glue:
            return term
        if stem(term) in known or len(term) < _SHORTEST_MISSPELT:
            return stem(term)
        alike = process.extractOne(term, self.examples.single_words, scorer=fuzz.ratio, score_cutoff=_SAME_WORD)
        return alike[0] if alike and alike[0][0] == term[0] and not self.line.is_capitalised(at) else term

    def _find_terms(self) -> Iterator[tuple[str, range]]:
        line, known = self.line, self.examples.known
        for at in range(len(line)):
            if line.words[at].contracted:
                yield "is", range(at + 1, at + 1)
            if line.called and line.texts[at].endswith("ed"):
                yield stem(line.texts[at]), range(at, at + 1)
            if self.terms[at] in known:
                yield self.terms[at], range(at, at + 1)
            if line.is_present_verb(at):
                yield ANY_VERB, range(at, at + 1)
            yield from self._idioms(idiom_term(line.texts[at]), range(at, at + 1))

    def _idioms(self, so_far: str, words: range) -> Iterator[tuple[str, range]]:
        """The idioms that begin with some words. "Here's" has an "is", and "I don't really know" an "I don't know"."""
        line, at = self.line, words.stop
        if " " in so_far and so_far in self.examples.known and line.word(at) != "not":
            yield so_far, words
        if so_far not in self.examples.idiom_openings:
            return
        if line.words[at - 1].contracted and not so_far.endswith(" is"):
            yield from self._idioms(f"{so_far} is", words)
        for skipped in range(1 + (line.word(at) in english.INTENSIFIERS)):
            if at + skipped < len(line) and not line.gap(at + skipped):
                longer = f"{so_far} {idiom_term(line.texts[at + skipped])}"
                yield from self._idioms(longer, range(words.start, at + skipped + 1))

    def _find_values(self) -> frozenset[int]:
        """Where the line has a name, a number or one of the game's own terms."""
        line, weighty = self.line, ("player", TERM)
        listed = (at for source in weighty for one in self.details.get(source, ()) for at in one.words)
        numbers = (at for at, word in enumerate(line.texts) if word in NUMBER_WORDS or word in english.MULTIPLES)
        return frozenset((*listed, *numbers)) - line.courtesies

    def mentions(self, intent: str, words: range | set[int]) -> list[Mention]:
        """The details of an intent among some words. Of two that overlap, the longer."""
        takes = self.examples.intents[intent].takes
        found = [one for source in takes for one in self.details.get(source, ()) if one.start in words]
        taken: set[int] = set()
        chosen = []
        for mention in sorted(found, key=lambda one: (one.start - one.end, -one.end)):
            if taken.isdisjoint(mention.words) and all(at in words for at in mention.words):
                taken.update(mention.words)
                chosen.append(mention)
        return sorted([*chosen, *corrected_numbers(self.line, chosen, words)], key=lambda one: one.start)

    def has_cue(self, intent: str, forms: Collection[str]) -> bool:
        """A quick test that the line holds every part of some example."""
        return not self._nearness(intent, forms, range(len(self.line))).missed

    def likeliest(self, intents: Collection[str], words: range, most: int) -> list[str]:
        """The intents whose examples share the rarest terms with some words."""
        shared = Counter[str]()
        for term in self._bag(words).terms - _ALWAYS_THERE:
            users = self.examples.users.get(term, ())
            shared.update(dict.fromkeys(users, _RAREST // max(1, len(users))))
        return sorted((intent for intent in intents if shared[intent]), key=lambda intent: -shared[intent])[:most]

    def promise(self, intent: str, forms: Collection[str], words: range) -> float:
        """A quick estimate of how well a reading could do."""
        near = self._nearness(intent, forms, words)
        return near.found / (1 + 2 * near.missed)

    def _bag(self, words: range) -> Bag:
        if words not in self._bags:
            terms = {term for term, span in self.spans if span.start in words or span.start == words.stop}
            self._bags[words] = Bag({*terms, *map(placeholder, self.details), *_ALWAYS_THERE})
        return self._bags[words]

    def _nearness(self, intent: str, forms: Collection[str], words: range) -> Nearness:
        bag, own = self._bag(words), self.examples.intents[intent]
        if all(own.vocabulary[form] & bag.terms <= _ALWAYS_THERE for form in forms):
            return Nearness(missed=1)
        return self.examples.nearest(intent, forms, bag)

    def allowed(self, intent: str, forms: Collection[str]) -> set[int]:
        """The words that say nothing against an intent."""
        own, everywhere = self.examples.intents[intent], range(len(self.line))
        vocabulary = own.beside.union(*(own.vocabulary[form] for form in forms))
        known = (at for term, span in self.spans if term in vocabulary for at in span)
        mentioned = (at for mention in self.mentions(intent, everywhere) for at in mention.words)
        return {*self.line.glue, *known, *mentioned}

    def where_said(self, intent: str) -> set[int]:
        vocabulary = self.examples.intents[intent].vocabulary["wake"]
        return {at for term, span in self.spans if term in vocabulary for at in span}
