"""Reading a stretch of a line as one command."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.language.grammar.matcher import Match
from assistant.language.intent import accounting
from assistant.language.intent.accounting import Leftovers
from assistant.language.intent.binding import bind, is_used
from assistant.language.intent.examples import Bag, Nearness, placeholder
from assistant.language.intent.mentions import EVERYONE, TEXT, Mention
from assistant.language.intent.scan import Scan
from assistant.language.text import english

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
    # The words that say what is wanted, as against those that are only allowed.
    telling: frozenset[int]
    exact: Match | None = None
    # The weight of what the line shares with the example, and of what it lacks.
    found: float = 1
    missed: float = 0
    left: Leftovers = field(default_factory=Leftovers)
    mentions: Sequence[Mention] = ()
    # Where its dictated words stand.
    text: range = range(0)

    @property
    def words(self) -> range:
        return range(self.start, self.end)

    @property
    def is_thin(self) -> bool:
        """One or two of its words among others, as in "stop judging me", may be no request at all.

        Nor is it sure where dictated words begin and end, with other words beside them.
        """
        return self.left.is_vague or (bool(self.left.strays) and (self.found < _THIN or bool(self.text)))

    @property
    def score(self) -> float:
        """From 0 to 1."""
        return self.found / (self.found + _MISSED * self.missed + self.left.cost) if self.found > 0 else 0.0


def parse(
    scan: Scan,
    intent: str,
    forms: Collection[str],
    words: range,
    exact: Match | None = None,
    text: Mention | None = None,
) -> Parse:
    """`exact` is a phrase that was matched among the words, and `text` the part of them that is dictated."""
    scan.trace.spend(len(words))
    line, own, phrase = scan.line, scan.examples.intents[intent], scan.situation.book.phrases.get(intent)
    given = [one for one in (exact and _as_mention(exact, words), text) if one]
    free = set(words).difference(*(one.words for one in given))
    found = [one for one in scan.mentions(intent, free) if not (text and one.is_weak and line.word(one.start) == "me")]
    found = [
        one for one in found if one.slots.get("player") != EVERYONE or not one.is_weak or (phrase and phrase.repeatable)
    ]
    subject = _subject(scan, intent, words, is_exact=exact is not None)
    mentions = [subject] * isinstance(subject, Mention) + sorted([*given, *found], key=lambda one: one.start)

    spans = _free_terms(scan, words, free, mentions)
    bag = {term for term, _ in spans} | set(_placeholders(scan, mentions, own.takes))
    bag |= {subject} if isinstance(subject, str) else set()
    near = _exact_nearness(given[0]) if exact else scan.examples.nearest(intent, forms, Bag(bag))

    def places(*vocabularies: Collection[str]) -> set[int]:
        return {at for term, span in spans if any(term in one for one in vocabularies) for at in span}

    told, familiar = (
        places(near.terms).union(*(one.words for one in given)),
        places(*(own.vocabulary[f] for f in forms)),
    )
    allowed = places(own.beside) | line.glue
    mentions = _outside_remarks(scan, words, mentions, told, allowed | familiar, near)
    # A number in what the action is for is not the action's own.
    purpose = min(
        (at for at in line.purposes if at in words[1:] and told and at > max(told - line.glue, default=at)),
        default=words.stop,
    )
    mentions = [one for one in mentions if not (one.is_a_number and one.start > purpose)]
    binding = bind(scan, mentions, own.takes, bool(phrase and phrase.repeatable), words.start)
    commands = tuple({one.name: one.value for one in near.fixed} | slots for slots in binding.commands)
    used = [
        one
        for one in mentions
        if not one.is_weak and (is_used(one, own.takes) or placeholder(one.source) in near.terms)
    ]
    extra_details = sum(bool(one.source) and placeholder(one.source) not in near.terms for one in used)

    telling = told.union(*(one.words for one in used))
    accounted = telling.union(allowed, binding.explained, *(one.words for one in mentions))
    opposed = {at for term, span in spans if own.opposes(term, commands[0]) for at in span} - telling
    # "Up to seven" is where a count should end, and not how much to add.
    counts = commands[0].get("step")
    opposed |= {
        one.start - 1
        for one in used
        if counts and one.source and "number" in one.slots and line.word(one.start - 1) == "to"
    }
    # One "minus" belongs to its own number, and turns none of the others round.
    signs = [line.word(one.start - 1) == "minus" for one in used if one.is_a_number and one.source]
    opposed |= {at for at in told if line.word(at) == "minus" and any(signs) and not all(signs)}
    # Nor does a later clause's verb turn an earlier one round: "give Ann one and take one from Ben".
    first = line.clauses(words.start, words.stop)[0] if counts and commands[1:] else range(0)
    verbs = set(first).difference(line.glue, *(one.words for one in mentions))
    opposed |= verbs if verbs and verbs.isdisjoint(told) and not verbs & familiar else set()
    left = accounting.leftovers(
        scan, words, telling, accounted, familiar, opposed, {one.end for one in used if one.is_a_number}
    )
    left.unfollowed += [*binding.left_over, *accounting.denials(line, words, telling, binding.explained)]
    if text:
        left.unfollowed += [text.end] * accounting.is_cut_short(
            line, text, words, telling, bool(phrase and phrase.text_is_a_name)
        )
        left.cost += accounting.text_cost(scan, text, phrase is not None and phrase.text_is_a_question)
        weights = [scan.examples.weight(term) for term in near.terms if term[0] != "{"]
        left.is_vague |= not exact and accounting.may_be_no_dictation(scan, text, telling, max(weights, default=0))
    # With a verb that it doesn't know, a count may go either way: "Ben calms down by one Stress".
    left.is_vague |= bool(counts) and any(
        one.end in left.strays and not line.gap(one.end) for one in mentions if "player" in one.slots
    )
    left.unfollowed.sort()
    dictated = text.words if text else range(exact.dictated_from, exact.end) if exact and exact.dictated else range(0)
    weight = near.found + _DETAIL_WEIGHT * (extra_details - bool(binding.left_over))
    return Parse(
        intent,
        commands,
        words.start,
        words.stop,
        frozenset(telling),
        exact,
        weight,
        near.missed,
        left,
        mentions,
        dictated,
    )


def _outside_remarks(
    scan: Scan, words: range, mentions: list[Mention], told: set[int], known: set[int], near: Nearness
) -> list[Mention]:
    """A remark such as "Rob was helping" gives a name only if the request has none, and never a number."""
    line, named = scan.line, {at for one in mentions for at in one.words}
    clauses = line.clauses(words.start, words.stop)
    remarks = [
        clause
        for clause in clauses
        if (told - line.glue).isdisjoint(clause)
        and not known.union(named, line.corrections, *line.idioms(english.REJECTIONS)).issuperset(clause)
        and line.word(clause.start) not in english.JOINERS
        and len({one.source for one in mentions if one.start in clause and not one.is_weak}) < 2
    ]
    aside = {at for clause in remarks for at in clause}
    inside = [one for one in mentions if not (one.words and one.start in aside)]
    needed = set(near.terms) - {placeholder(one.source) for one in inside}
    if not (told - line.glue or any(not one.is_weak for one in inside)):
        return mentions
    return [
        one if one in inside or one.is_a_number else replace(one, is_weak=True)
        for one in mentions
        if one in inside or not one.is_a_number or placeholder(one.source) in needed
    ]


def _subject(scan: Scan, intent: str, words: range, is_exact: bool) -> Any:
    """Who acts, if the words leave that out: a player, "i" or "we". A request to the assistant needs no "I"."""
    line, phrase = scan.line, scan.situation.book.phrases.get(intent)
    subject = "" if is_exact else _carried_over(scan, words)
    if phrase and phrase.for_whoever_was_named and not subject:
        subject = _only_player_named(scan, words) or ""
    if isinstance(subject, str):
        return subject or ("i" if line.called else "")
    source = next((one for one in SUBJECT_DETAILS if one in scan.examples.intents[intent].takes), "")
    return (
        Mention(source, words.start, words.start, subject.slots, frozenset(), is_weak=True)
        if source
        else "i" * line.called
    )


def _carried_over(scan: Scan, words: range) -> Mention | str:
    """Who acts in "…and rolls the dice". Nobody, if the words have a subject of their own."""
    line, links = scan.line, english.JOINERS | {"but"}
    first = next((at for at in words if line.word(at) not in links), words.start)
    if line.word(first - 1) not in links or line.has_subject_at(first) or first in scan.names:
        return ""
    goes_on = line.word(first).endswith("s") or (line.called and (first in line.glue or first in scan.values))
    for at in reversed(range(line.sentence_around(first - 1).start, first)):
        opens = line.called or line.opens_clause(at) or line.word(at - 1) in english.JOINERS | english.REASONS
        if at in scan.names and opens and (line.called or not line.gap(scan.names[at].end)):
            return scan.names[at] if goes_on else ""
        if line.has_subject_at(at) and line.word(at) not in english.THIRD_PERSON:
            return line.word(at) if line.word(at) in ("i", "we") and not line.word(first).endswith("ed") else ""
    return ""


def _only_player_named(scan: Scan, words: range) -> Mention | None:
    """The one player whom the line is about before some words: "Marcus vaults the fence. Day Move"."""
    line, earlier = scan.line, [one for one in scan.names.values() if one.end <= words.start]
    speaks = any(line.word(at) == "i" and at not in line.courtesies for at in range(words.stop))
    if speaks or len({one.slots["player"] for one in earlier}) != 1:
        return None
    at = earlier[0].start
    return earlier[0] if line.opens_clause(at) or line.word(at - 1) in english.INTERJECTIONS | english.REASONS else None


def _free_terms(scan: Scan, words: range, free: set[int], mentions: Sequence[Mention]) -> list[tuple[str, range]]:
    """A value is no term as well, though an idiom may hold one: "calling Dusk"."""
    plain = free.difference(*(one.values for one in mentions if not one.is_weak))
    within = ((term, span) for term, span in scan.spans if words.start <= span.start and span.stop <= words.stop)
    return [(term, span) for term, span in within if (free if len(span) > 1 else plain).issuperset(span)]


def _placeholders(scan: Scan, mentions: Sequence[Mention], sources: Collection[str]) -> Iterator[str]:
    """The same words may be two kinds of detail, as a name is both a player and who acts."""
    places = {one.words for one in mentions}
    others = (source for source in sources if any(one.words in places for one in scan.details.get(source, ())))
    return map(placeholder, (*(one.source for one in mentions), *others))


def _as_mention(match: Match, words: range) -> Mention:
    start = max(match.start, words.start)
    return Mention("", start, match.end, match.slots, frozenset(range(start, match.end)))


def _exact_nearness(phrase: Mention) -> Nearness:
    dictated = len(str(phrase.slots.get(TEXT, "")).split())
    return Nearness(_DETAIL_WEIGHT + _EXACT_WORD_WEIGHT * max(1, len(phrase.words) - dictated))


def roles_in(scan: Scan, one: Parse) -> dict[int, str]:
    """What each word did, by where it begins in the text."""
    roles = {at: "small" if at in scan.line.glue else "allowed" for at in one.words if at not in scan.line.ignored}
    roles |= dict.fromkeys(one.left.remarks, "remark") | dict.fromkeys(one.left.strays, "stray")
    roles |= dict.fromkeys(one.telling, one.intent)
    values = (mention for source in scan.details.values() for mention in source) if one.exact else one.mentions
    for mention in (mention for mention in values if not mention.is_weak or mention in one.mentions):
        for name in (k for slots in one.commands for k, v in slots.items() if v in mention.slots.values()):
            roles |= {
                at: f"{one.intent}.{name}" for at in mention.values if at in one.words and at not in one.left.remarks
            }
    roles |= dict.fromkeys(one.text, f"{one.intent}.{TEXT}") | dict.fromkeys(one.left.unfollowed, "left_over")
    return {scan.line.words[at].start: role for at, role in roles.items() if at < len(scan.line)}
