"""Reading a stretch of a line as one command."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.language.grammar.matcher import Match
from assistant.language.intent import accounting
from assistant.language.intent.carry_over import implied_subject, only_player_named
from assistant.language.intent.examples import Bag, Nearness, placeholder
from assistant.language.intent.filling import fill, is_used
from assistant.language.intent.mentions import TEXT, Mention
from assistant.language.intent.reader import Reader

# The details that name who acts.
SUBJECT_DETAILS = ("actor", "who", "whoever")
_DETAIL_WEIGHT, _EXACT_WORD_WEIGHT = 0.4, 0.6
# What an example lacks counts for more than what the line has besides.
_MISSED = 1.5
_THIN = 1.5


@dataclass(frozen=True)
class Parse:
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
        """One or two of its words among others, as in "stop judging me", may be no request at all.

        Nor is it sure where dictated words begin and end, with other words beside them.
        """
        return self.has_a_stray_word and (self.found < _THIN or TEXT in self.commands[0])

    @property
    def score(self) -> float:
        """From 0 to 1."""
        return self.found / (self.found + _MISSED * self.missed + self.besides) if self.found else 0.0


def read(
    reader: Reader,
    intent: str,
    forms: Collection[str],
    words: range,
    exact: Match | None = None,
    text: Mention | None = None,
) -> Parse:
    """`exact` is a phrase that was matched among the words, and `text` the part of them that is dictated."""
    line, own, phrase = reader.line, reader.examples.intents[intent], reader.situation.book.phrases.get(intent)
    given = [one for one in (exact and _as_mention(exact, words), text) if one]
    free = set(words).difference(*(one.words for one in given))
    subject = _subject(reader, intent, words, is_exact=exact is not None)
    mentions = sorted([*given, *reader.mentions(intent, free)], key=lambda one: one.start)
    mentions = [subject, *mentions] if isinstance(subject, Mention) else mentions
    filling = fill(line, mentions, own.takes, bool(phrase and phrase.repeatable), words.start)

    spans = _free_terms(reader, words, free, mentions)
    bag = {term for term, _ in spans} | set(_placeholders(reader, mentions, own.takes))
    bag |= {subject} if isinstance(subject, str) else set()
    near = _exact_nearness(given[0]) if exact else reader.examples.nearest(intent, forms, Bag(bag))
    strong = [one for one in mentions if not one.is_weak]
    used = [one for one in strong if is_used(one, own.takes) or placeholder(one.source) in near.terms]
    extra_details = sum(bool(one.source) and placeholder(one.source) not in near.terms for one in used)

    def places(*vocabularies: Collection[str]) -> set[int]:
        return {at for term, span in spans if any(term in one for one in vocabularies) for at in span}

    telling = places(near.terms).union(*(one.words for one in used))
    accounted = telling.union(places(own.beside), filling.explained, line.glue, *(one.words for one in mentions))
    left = accounting.leftovers(reader, words, telling, accounted, places(*(own.vocabulary[form] for form in forms)))
    unfollowed = [*left.unfollowed, *filling.left_over, *accounting.denials(line, words, telling, filling.explained)]
    if text and accounting.is_cut_short(line, text, words, telling):
        unfollowed.append(text.end)
    is_a_question = phrase is not None and phrase.text_is_a_question
    return Parse(
        intent,
        tuple({one.name: one.value for one in near.fixed} | slots for slots in filling.commands),
        words.start,
        words.stop,
        found=near.found + _DETAIL_WEIGHT * (extra_details - bool(filling.left_over)),
        missed=near.missed,
        besides=left.cost + (accounting.text_cost(reader, text, is_a_question) if text else 0),
        telling=frozenset(telling),
        unfollowed=tuple(sorted(unfollowed)),
        exact=exact,
        has_a_stray_word=left.has_a_stray_word,
    )


def _subject(reader: Reader, intent: str, words: range, is_exact: bool) -> Mention | str:
    """Who acts, if the words leave that out: a player, "i" or "we". A request to the assistant needs no "I"."""
    line, phrase, players = reader.line, reader.situation.book.phrases.get(intent), reader.details.get("player", ())
    subject = "" if is_exact else implied_subject(line, words, players)
    if phrase and phrase.for_whoever_was_named and not subject:
        subject = only_player_named(line, words, players) or ""
    if isinstance(subject, str):
        return subject or ("i" if line.called else "")
    source = next((one for one in SUBJECT_DETAILS if one in reader.examples.intents[intent].takes), "")
    return source and Mention(source, words.start, words.start, subject.slots, frozenset(), is_weak=True)


def _free_terms(reader: Reader, words: range, free: set[int], mentions: Sequence[Mention]) -> list[tuple[str, range]]:
    """A value is no term as well, though an idiom may hold one: "calling Dusk"."""
    plain = free.difference(*(one.values for one in mentions))
    within = ((term, span) for term, span in reader.spans if words.start <= span.start and span.stop <= words.stop)
    return [(term, span) for term, span in within if (free if len(span) > 1 else plain).issuperset(span)]


def _placeholders(reader: Reader, mentions: Sequence[Mention], sources: Collection[str]) -> Iterator[str]:
    """The same words may be two kinds of detail, as a name is both a player and who acts."""
    places = {one.words for one in mentions}
    others = (source for source in sources if any(one.words in places for one in reader.details.get(source, ())))
    return map(placeholder, (*(one.source for one in mentions), *others))


def _as_mention(match: Match, words: range) -> Mention:
    start = max(match.start, words.start)
    return Mention("", start, match.end, match.slots, frozenset(range(start, match.end)))


def _exact_nearness(phrase: Mention) -> Nearness:
    dictated = len(str(phrase.slots.get(TEXT, "")).split())
    return Nearness(_DETAIL_WEIGHT + _EXACT_WORD_WEIGHT * max(1, len(phrase.words) - dictated))
