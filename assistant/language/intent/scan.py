"""The one pass over a line: its terms, idioms and details, which every reading of it then draws on."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz, process

from assistant.language.grammar.book import Phrase
from assistant.language.grammar.matcher import Match, matcher_for
from assistant.language.intent.examples import ANY_VERB, Bag, Forms, Nearness, examples_of, placeholder
from assistant.language.intent.meaning import Rival, Situation
from assistant.language.intent.mentions import SUBJECT_DETAILS, TERM, TEXT, Mention, finder_for, places_of
from assistant.language.text import english
from assistant.language.text.line import WHETHER, Line, idiom_term, stem
from assistant.language.text.numbers import NUMBER_WORDS, is_inside_a_number, read_number

_SAME_WORD, _SHORTEST_MISSPELT = 88, 6
_RARE, _RAREST = 0.58, 1000
_NO_PHRASE = Phrase("", "")
_LONGEST_CORRECTION, _NEAR = 6, 3
_ALWAYS_THERE = frozenset(["i", "we", placeholder(TEXT)])
# In words weighed for one command or another. The longest real requests take half of it.
_MOST_WORK = 3500
_WORK_OF_AN_ENDING = 400


class Overworked(Exception):
    """The line can be read in too many ways."""


@dataclass
class Trace:
    """What was weighed on the way to a meaning."""

    rivals: dict[str, Rival] = field(default_factory=dict)
    # Of the likeliest reading that was not taken: the rule that made it story, and what each of its words did.
    story_rule: str = ""
    roles: dict[int, str] = field(default_factory=dict)
    work: int = 0

    def spend(self, words: int) -> None:
        self.work += words
        if self.work > _MOST_WORK:
            raise Overworked

    def allow_an_ending(self) -> None:
        """Enough to finish with what is already known, after the search was given up."""
        self.work = _MOST_WORK - _WORK_OF_AN_ENDING


class Scan:
    def __init__(self, line: Line, situation: Situation, trace: Trace) -> None:
        self.line, self.situation, self.trace, self.examples = line, situation, trace, examples_of(situation.book)
        self.terms = [self._known_term(at) for at in line.whole]
        self.spans = list(self._find_terms())
        self._find_details()

    def on(self, line: Line) -> "Scan":
        """Another view of the line, or a part of it."""
        return Scan(line, self.situation, self.trace)

    def phrase(self, intent: str) -> Phrase:
        """A blank one for examples that are no command's, such as remarks."""
        return self.situation.book.phrases.get(intent, _NO_PHRASE)

    def after(self, situation: Situation) -> "Scan":
        """The same line, once an earlier part of it has been carried out."""
        later, before = copy(self), self.situation
        later.situation, later._matches = situation, {}
        if (situation.arming.lists, situation.last_player) != (before.arming.lists, before.last_player):
            later._find_details()
        return later

    def _find_details(self) -> None:
        line, situation, arming = self.line, self.situation, self.situation.arming
        self.trace.spend(3 * len(line))
        self.details = finder_for(situation.book, arming.lists, arming.speaker).find(line, situation.last_player)
        self.names = {one.start: one for one in self.details.get("player", ()) if not one.is_weak}
        listed = places_of((*self.names.values(), *self.details.get(TERM, ())))
        numbers = {at for at, word in enumerate(line.texts) if word in NUMBER_WORDS or word in english.MULTIPLES}
        signs = (at - 1 for at in numbers if line.word(at - 1) in ("minus", "negative"))
        # Where the line has a name, a number or one of the game's own terms.
        self.values = frozenset((*listed, *numbers, *signs)) - line.courtesies
        self._timed = places_of(self.details.get("duration", ()))
        self._bags: dict[range, Bag] = {}
        self._matches: dict[tuple[int, int], Match | None] = {}

    def request_at(self, at: int, stop: int) -> Match | None:
        """The exact wording that begins at a word."""
        if (at, stop) not in self._matches:
            line, match = self.line, self.request_at(at, len(self.line)) if stop < len(self.line) else None
            if stop == len(line) or (match and (match.end > stop or match.dictated)):
                self.trace.spend(10)
                matcher = matcher_for(self.situation.book, self.situation.arming)
                match = matcher.request_at(line if stop == len(line) else line.part(0, stop), at)
            self._matches[at, stop] = match
        return self._matches[at, stop]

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
        for at in line.whole:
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

    def is_rare(self, at: int) -> bool:
        """A word that only a few commands have."""
        return self.terms[at] in self.examples.users and self.examples.weight(self.terms[at]) > _RARE

    def is_an_order(self, clause: range) -> bool:
        """It asks for something, or asks something. Any other clause only tells."""
        line = self.line
        passed = english.INTERJECTIONS | english.JOINERS | english.REASONS | english.INTENSIFIERS
        first = next((at for at in clause if line.word(at) not in passed and at not in line.ignored), clause.stop)
        word, following = line.word(first), line.texts[first + 1 : min(first + 3, clause.stop)]
        if first == clause.stop or first in line.corrections or line.courtesies.issuperset(range(first, clause.stop)):
            return False
        if line.has_subject_at(first):
            wants = word in ("i", "we", "you") and not english.WANTING.isdisjoint(following) and "not" not in following
            return word == "let" or wants
        asks = word in english.ASKING or self.terms[first] == WHETHER or word in english.HELPERS
        is_a_verb = first not in line.glue and first not in self.values and not line.words[first].contracted
        return asks or (is_a_verb and self.terms[first] in self.examples.users and word not in english.NO_VERB)

    def mentions(self, intent: str, words: Collection[int]) -> list[Mention]:
        """The details of an intent among some words. Of two that overlap, the longer. A time's number is no count."""
        takes = self.examples.intents[intent].takes
        found = [one for source in takes for one in self.details.get(source, ()) if one.start in words]
        taken, chosen = set[int](), []
        for one in sorted(found, key=lambda one: (self._joins_two_values(one), one.start - one.end, -one.end)):
            is_in_a_time = one.is_a_number and {one.end - 1, one.end} <= self._timed
            is_free = taken.isdisjoint(one.words) and all(at in words for at in one.words)
            if is_free and not (is_in_a_time and not self._takes_time(intent)):
                taken.update(one.words)
                chosen.append(one)
        chosen.sort(key=lambda one: one.start)
        return sorted([*chosen, *self._corrected_numbers(chosen, set(words) - taken)], key=lambda one: one.start)

    def _joins_two_values(self, mention: Mention) -> bool:
        """Across a comma, as in "two Guile, one Grace". Each value then counts by itself, where it can."""
        return len(mention.slots) > 1 and mention.is_a_number and any(map(self.line.gap, mention.words[1:]))

    def _takes_time(self, intent: str) -> bool:
        own = self.examples.intents[intent]
        return not {"second", "minut"}.isdisjoint(own.beside.union(*own.vocabulary.values()))

    def _corrected_numbers(self, mentions: list[Mention], free: set[int]) -> Iterator[Mention]:
        """The bare number of "thirty seconds, no, forty" or "three, no, four Clues", as one of the other's kind."""
        line = self.line
        marks = line.corrections.union(*line.idioms(english.REJECTIONS))
        for start in sorted(free & self.values) if marks else ():
            if is_inside_a_number(line.texts, start) or not (found := read_number(line.texts, start)):
                continue
            number, end = found
            lead = next(at for at in range(start - 1, -2, -1) if at in marks or at not in line.glue)
            before = [one for one in mentions if start - _LONGEST_CORRECTION <= one.end <= lead and lead in marks][-1:]
            after = [one for one in mentions if one.start > end and line.corrections.issuperset(range(end, one.start))]
            for mention in (*before, *after)[:1]:
                counted = [name for name, value in mention.slots.items() if type(value) is int]
                if len(counted) == 1:
                    slots, values = mention.slots | {counted[0]: number}, frozenset(range(start, end))
                    yield replace(mention, start=start, end=end, slots=slots, values=values)

    def has_cue(self, intent: str, forms: Forms, words: range | None = None) -> bool:
        """A quick test that the line, or some of it, holds every part of some example."""
        return not self._nearness(intent, forms, words or self.line.whole).missed

    def likeliest(self, intents: Collection[str], words: range, most: int) -> list[str]:
        """The intents whose examples share the rarest terms with some words."""
        shared = Counter[str]()
        for term in self._bag(words).terms - _ALWAYS_THERE:
            users = self.examples.users.get(term, ())
            shared.update(dict.fromkeys(users, _RAREST // max(1, len(users))))
        return sorted((intent for intent in intents if shared[intent]), key=lambda intent: -shared[intent])[:most]

    def promise(self, intent: str, forms: Forms, words: range) -> float:
        """A quick estimate of how well a parse could do."""
        near = self._nearness(intent, forms, words)
        return near.found / (1 + 2 * near.missed)

    def _bag(self, words: range) -> Bag:
        if words not in self._bags:
            terms = {term for term, span in self.spans if span.start in words or span.start == span.stop == words.stop}
            # Who acts may be carried over from before the words.
            sources = (
                name
                for name, each in self.details.items()
                if name in SUBJECT_DETAILS or any(one.start in words for one in each)
            )
            self._bags[words] = Bag({*terms, *map(placeholder, sources), *_ALWAYS_THERE})
        return self._bags[words]

    def _nearness(self, intent: str, forms: Forms, words: range) -> Nearness:
        bag, own = self._bag(words), self.examples.intents[intent]
        if all(own.vocabulary[form] & bag.terms <= _ALWAYS_THERE for form in forms):
            return Nearness(missed=1)
        return self.examples.nearest(intent, forms, bag)

    def places(self, *vocabularies: Collection[str]) -> set[int]:
        return places_among(self.spans, vocabularies)

    def allowed(self, intent: str, forms: Forms) -> set[int]:
        """The words that say nothing against an intent."""
        own = self.examples.intents[intent]
        mentioned = places_of(self.mentions(intent, self.line.whole))
        return {*self.line.glue, *self.places(own.beside, *(own.vocabulary[form] for form in forms)), *mentioned}


def places_among(spans: Sequence[tuple[str, range]], vocabularies: Sequence[Collection[str]]) -> set[int]:
    """Where the terms stand that any of the vocabularies has."""
    return {at for term, span in spans if any(term in one for one in vocabularies) for at in span}
