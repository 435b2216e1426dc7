"""Reading a stretch of a line as one command, with every word accounted for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz import fuzz, process

from assistant.language import english
from assistant.language.carry_over import corrected_numbers, implied_subject, only_player_named
from assistant.language.examples import ANY_VERB, Bag, Nearness, examples_of, placeholder
from assistant.language.filling import fill, is_used
from assistant.language.line import Line, idiom_term, stem
from assistant.language.matcher import Match
from assistant.language.meaning import Situation
from assistant.language.mentions import TERM, Mention, finder_for
from assistant.language.numbers import NUMBER_WORDS

# What a word costs that the nearest example lacks: by its weight if it is another command's, else by these.
_OTHERS_WORD, _OWN_WORD, _UNKNOWN_WORD, _DICTATED_WORD = 0.8, 0.05, 0.5, 0.02
# A clause that only remarks on the request, such as "we're ordering pizza", costs this share.
_REMARK = 0.2
_THIN = 1.5
_COMMAND_AS_TEXT = 0.2
# What an example lacks counts for more than what the line has besides.
_MISSED = 1.5
_DETAIL_WEIGHT, _EXACT_WORD_WEIGHT = 0.4, 0.6
_SAME_WORD, _SHORTEST_MISSPELT = 88, 6
TEXT = "text"
# The details that name who acts.
SUBJECT_DETAILS = ("actor", "who", "whoever")
_ALWAYS_THERE = frozenset(["i", placeholder(TEXT)])


@dataclass(frozen=True)
class Reading:
    intent: str
    # One set of slots for each time that the command is asked for.
    commands: tuple[dict[str, Any], ...]
    start: int
    end: int
    # The weight of what the line shares with the example, what it lacks, and what it has besides.
    found: float
    missed: float
    besides: float
    # The words that say what is wanted, as against those that are only allowed.
    telling: frozenset[int]
    # Words that mean something, and that this reading would drop.
    unfollowed: tuple[int, ...]
    exact: Match | None = None
    # A word that it has no use for stands in the same clause as its own.
    has_a_stray_word: bool = False

    @property
    def is_thin(self) -> bool:
        """One or two of its words among others, as in "stop judging me", may be no request at all."""
        return self.has_a_stray_word and self.found < _THIN

    @property
    def score(self) -> float:
        """From 0 to 1."""
        return self.found / (self.found + _MISSED * self.missed + self.besides) if self.found else 0.0


class Reader:
    def __init__(self, line: Line, situation: Situation) -> None:
        self.line, self.situation, self.examples = line, situation, examples_of(situation.book)
        self._mentions = finder_for(situation.book, situation.arming.lists).find(line, situation.last_player)
        self._terms = [self._known_term(at) for at in range(len(line))]
        self._spans = list(self._find_terms())
        self.values = self._find_values()
        self._bags: dict[range, Bag] = {}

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
            if self._terms[at] in known:
                yield self._terms[at], range(at, at + 1)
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
        listed = (at for source in weighty for one in self._mentions.get(source, ()) for at in one.words)
        numbers = (at for at, word in enumerate(line.texts) if word in NUMBER_WORDS or word in english.MULTIPLES)
        return frozenset((*listed, *numbers)) - line.courtesies

    def mentions(self, intent: str, words: range | set[int]) -> list[Mention]:
        """The details of an intent among some words. Of two that overlap, the longer."""
        takes = self.examples.intents[intent].takes
        found = [one for source in takes for one in self._mentions.get(source, ()) if one.start in words]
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

    def promise(self, intent: str, forms: Collection[str], words: range) -> float:
        """A quick estimate of how well a reading could do."""
        near = self._nearness(intent, forms, words)
        return near.found / (1 + 2 * near.missed)

    def _nearness(self, intent: str, forms: Collection[str], words: range) -> Nearness:
        if words not in self._bags:
            terms = {term for term, span in self._spans if span.start in words or span.start == words.stop}
            self._bags[words] = Bag({*terms, *map(placeholder, self._mentions), *_ALWAYS_THERE})
        bag, own = self._bags[words], self.examples.intents[intent]
        if all(own.vocabulary[form] & bag.terms <= _ALWAYS_THERE for form in forms):
            return Nearness(missed=1)
        return self.examples.nearest(intent, forms, bag)

    def allowed(self, intent: str, forms: Collection[str]) -> set[int]:
        """The words that say nothing against an intent."""
        own, everywhere = self.examples.intents[intent], range(len(self.line))
        vocabulary = own.beside.union(*(own.vocabulary[form] for form in forms))
        known = (at for term, span in self._spans if term in vocabulary for at in span)
        mentioned = (at for mention in self.mentions(intent, everywhere) for at in mention.words)
        return {*self.line.glue, *known, *mentioned}

    def where_said(self, intent: str) -> set[int]:
        vocabulary = self.examples.intents[intent].vocabulary["wake"]
        return {at for term, span in self._spans if term in vocabulary for at in span}

    def read(
        self, intent: str, forms: Collection[str], words: range, exact: Match | None = None, text: Mention | None = None
    ) -> Reading:
        """`exact` is a phrase that was matched among the words, and `text` the part of them that is dictated."""
        line, own = self.line, self.examples.intents[intent]
        given = [one for one in (exact and self._as_mention(exact, words), text) if one]
        free = set(words).difference(*(one.words for one in given))
        mentions = sorted([*given, *self.mentions(intent, free)], key=lambda one: one.start)
        phrase, players = self.situation.book.phrases.get(intent), self._mentions.get("player", ())
        subject = "" if exact else implied_subject(line, words, players)
        if phrase and phrase.for_whoever_was_named and not subject:
            subject = only_player_named(line, words, players) or ""
        if isinstance(subject, Mention) and (source := next((one for one in SUBJECT_DETAILS if one in own.takes), "")):
            mentions.insert(0, Mention(source, words.start, words.start, subject.slots, frozenset(), is_weak=True))
        filling = fill(line, mentions, own.takes, bool(phrase and phrase.repeatable), words.start)
        plain = free.difference(*(one.values for one in mentions))
        spans = [(term, span) for term, span in self._spans if (free if len(span) > 1 else plain).issuperset(span)]
        spans = [(term, span) for term, span in spans if words.start <= span.start and span.stop <= words.stop]
        bag = {term for term, _ in spans} | {placeholder(one.source) for one in mentions}
        bag.update(map(placeholder, self._other_kinds(mentions, own.takes)))
        if not isinstance(subject, Mention) and (subject or line.called):
            bag.add(subject or "i")
        near = self._exact_nearness(given[0]) if exact else self.examples.nearest(intent, forms, Bag(bag))
        used = [
            one
            for one in mentions
            if not one.is_weak and (is_used(one, own.takes) or placeholder(one.source) in near.terms)
        ]
        details = [one for one in used if not (exact and one is given[0])]
        found = near.found + sum(_DETAIL_WEIGHT for one in details if placeholder(one.source) not in near.terms)
        telling = {at for term, span in spans if term in near.terms for at in span}
        telling.update(at for one in used for at in one.words)
        beside = {at for term, span in spans if term in own.beside for at in span}
        vocabulary = set().union(*(own.vocabulary[form] for form in forms))
        familiar = {at for term, span in spans if term in vocabulary for at in span}
        accounted = telling.union(*(one.words for one in mentions)) | beside | filling.explained | line.glue
        besides, unfollowed = self._account(words, telling, accounted, familiar)
        unfollowed += self._denials(words, telling, filling.explained)
        if text and not self._ends_rightly(text, words, telling):
            unfollowed.append(text.end)
        own_clauses = [one for one in line.clauses(words.start, words.stop) if (telling - line.glue).intersection(one)]
        fixed = {one.name: one.value for one in near.fixed}
        return Reading(
            intent,
            tuple(fixed | slots for slots in filling.commands),
            words.start,
            words.stop,
            found - _DETAIL_WEIGHT * bool(filling.left_over),
            near.missed,
            besides + (self._text_cost(text) if text else 0),
            frozenset(telling),
            tuple(sorted((*unfollowed, *filling.left_over))),
            exact,
            any(set(one) - accounted - familiar - line.corrections for one in own_clauses),
        )

    def _other_kinds(self, mentions: Sequence[Mention], sources: Collection[str]) -> Iterator[str]:
        """The same words may be two kinds of detail, as a name is both a player and who acts."""
        places = {one.words for one in mentions}
        return (source for source in sources if any(one.words in places for one in self._mentions.get(source, ())))

    def _ends_rightly(self, text: Mention, words: range, telling: set[int]) -> bool:
        """Dictated words run on to a break, unless the command itself goes on after them."""
        line = self.line
        if text.end >= words.stop or line.opens_clause(text.end) or text.end in line.courtesies:
            return True
        return any(at >= text.end for at in telling) or line.word(text.end) in english.AFTERWORDS

    def _text_cost(self, text: Mention) -> float:
        """Words that commands use are more likely a command than a name."""
        is_all_known = all(self._terms[at] in self.examples.known or at in self.line.glue for at in text.words)
        opens_as_one = self._terms[text.start] in self.examples.known and text.start not in self.line.glue
        is_a_title = self.line.is_capitalised(text.end - 1)
        return _DICTATED_WORD * len(text.words) + (
            0 if is_a_title else _COMMAND_AS_TEXT * (is_all_known + opens_as_one)
        )

    def _as_mention(self, match: Match, words: range) -> Mention:
        start = max(match.start, words.start)
        return Mention("", start, match.end, match.slots, frozenset(range(start, match.end)))

    def _exact_nearness(self, phrase: Mention) -> Nearness:
        dictated = len(str(phrase.slots.get(TEXT, "")).split())
        return Nearness(0.4 + _EXACT_WORD_WEIGHT * max(1, len(phrase.words) - dictated))

    def _account(
        self, words: range, telling: set[int], accounted: set[int], familiar: set[int]
    ) -> tuple[float, list[int]]:
        """What the other words cost, and those of them that can't be passed over."""
        line, cost, unfollowed, in_remark = self.line, 0.0, [], False
        for clause in line.clauses(words.start, words.stop):
            rest = [at for at in clause if at not in accounted]
            apart = (telling - line.glue).isdisjoint(clause) and bool(telling)
            strange = [at for at in rest if at not in familiar and at not in line.corrections]
            cost += _OWN_WORD * (len(rest) - len(strange))
            cost += (_REMARK if apart else 1) * sum(map(self._cost, strange))
            if not apart:
                unfollowed += [at for at in rest if line.is_hedge(at) or (at in self.values and at in strange)]
            elif self._asks_for_more(clause, rest, strange, telling) and not (
                in_remark and self.values.isdisjoint(clause)
            ):
                unfollowed += clause
            in_remark = (
                apart
                and line.word(clause.stop) == "and"
                and any(line.word(at) not in english.JOINERS for at in strange)
            )
        return cost, unfollowed

    def _denials(self, words: range, telling: set[int], explained: set[int]) -> list[int]:
        """A "no" that takes the request back and corrects no value, though another example may have a use for it."""
        line, first = self.line, min(telling - self.line.glue, default=words.stop)
        opening = (at for at in words if at > first and line.word(at) in ("no", "nope", "nah"))
        return [
            at
            for at in opening
            if at not in telling and at not in explained | line.courtesies and not line.is_hedge(at)
        ]

    def _asks_for_more(self, clause: range, rest: Sequence[int], strange: Sequence[int], telling: set[int]) -> bool:
        """A clause apart is a remark, unless it sets a condition, takes the request back or adds a second one."""
        line, follows = self.line, clause.start > min(telling)
        if any(line.is_hedge(at) and line.word(at) in english.CONDITIONS | {"or", "except"} for at in rest):
            return True
        words = [at for at in clause if at not in line.glue and at not in line.corrections and not line.is_hedge(at)]
        if follows and not words and any(one.start in rest for one in line.idioms(english.RETRACTIONS)):
            return True
        has_subject = any(
            line.has_subject_at(at) or (at > clause.start and line.word(at) in english.BEING) for at in clause
        )
        if follows and not has_subject and any(line.is_hedge(at) or at in self.values for at in strange):
            return True
        joined = line.word(clause.start) in english.JOINERS or line.word(clause.start - 1) in english.JOINERS
        return follows and joined and bool(strange)

    def _cost(self, at: int) -> float:
        term = self._terms[at]
        return _OTHERS_WORD * self.examples.weight(term) if term in self.examples.known else _UNKNOWN_WORD
