"""Reading a stretch of a line as one command."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from assistant.language.grammar.matcher import Match
from assistant.language.intent import accounting
from assistant.language.intent.accounting import Leftovers, Uses
from assistant.language.intent.binding import Binding, Slots, bind, is_used
from assistant.language.intent.examples import Bag, Forms, Nearness, placeholder
from assistant.language.intent.mentions import EVERYONE, SUBJECT_DETAILS, TEXT, Mention, places_of
from assistant.language.intent.scan import Scan, places_among
from assistant.language.text import english
from assistant.language.text.line import is_past

_DETAIL_WEIGHT, _EXACT_WORD_WEIGHT = 0.4, 0.6
# What an example lacks counts for more than what the line has besides.
_MISSED = 1.5
_THIN = 1.5


@dataclass(frozen=True)
class Parse:
    intent: str
    # One set of slots for each time that the command is asked for.
    commands: tuple[Slots, ...]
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
    def core(self) -> "Parse":
        """From its first telling word to its last."""
        start, last = min(self.telling, default=self.start), max(self.telling, default=self.end - 1)
        return replace(self, start=start, end=last + 1)

    @property
    def is_thin(self) -> bool:
        """One or two of its words among others, as in "stop judging me", may be no request at all.

        Nor is it sure where dictated words begin and end, with other words beside them.
        """
        left, drops_an_order = self.left, bool(self.text) and self.left.drops_an_order and not self.exact
        has_strays = bool(left.strays) and (self.found < _THIN or bool(self.text) or self._has_two_values)
        return left.is_vague or drops_an_order or has_strays

    @property
    def _has_two_values(self) -> bool:
        """ "Three is too few for Ben, give him five" has two for one thing."""
        players = [str(one["player"]) for one in self.commands if "player" in one]
        return len(set(players)) < len(players) and len({frozenset(one) for one in self.commands}) == 1

    @property
    def score(self) -> float:
        """From 0 to 1."""
        return self.found / (self.found + _MISSED * self.missed + self.left.cost) if self.found > 0 else 0.0


def parse(
    scan: Scan, intent: str, forms: Forms, words: range, exact: Match | None = None, text: Mention | None = None
) -> Parse:
    """`exact` is a phrase that was matched among the words, and `text` the part of them that is dictated."""
    scan.trace.spend(len(words))
    return _Parser(scan, intent, words, exact, text).read(forms)


class _Parser:
    """The steps of one parse: find the details and the nearest example, bind the values, and account for the rest."""

    def __init__(self, scan: Scan, intent: str, words: range, exact: Match | None, text: Mention | None) -> None:
        self.scan, self.intent, self.words, self.exact, self.text = scan, intent, words, exact, text
        self.line, self.own, self.phrase = scan.line, scan.examples.intents[intent], scan.phrase(intent)
        self.given = [one for one in (exact and _as_mention(exact, words), text) if one]
        free = set(words) - places_of(self.given)
        self.subject = _subject(scan, intent, words, is_exact=exact is not None)
        said = sorted([*self.given, *filter(self._counts, scan.mentions(intent, free))], key=lambda one: one.start)
        self.mentions = [self.subject, *said] if isinstance(self.subject, Mention) else said
        self.spans = _free_terms(scan, words, free, self.mentions)

    def read(self, forms: Forms) -> Parse:
        own, words, exact, near = self.own, self.words, self.exact, self._nearest(forms)
        told, allowed = self._places(near.terms) | places_of(self.given), self._places(own.beside) | self.line.glue
        familiar = self._places(*(own.vocabulary[form] for form in forms))
        self._leave_out_remarks(told, allowed | familiar, near)
        self._leave_out_purpose(told)
        binding = bind(self.scan, self.mentions, own.takes, self.phrase.repeatable, words.start)
        commands = tuple({one.name: one.value for one in near.fixed} | slots for slots in binding.commands)
        strong = [one for one in self.mentions if not one.is_weak]
        used = [one for one in strong if is_used(one, own.takes) or placeholder(one.source) in near.terms]
        telling = told | places_of(used)
        opposed = {at for term, span in self.spans if own.opposes(term, commands[0]) for at in span} - telling
        opposed |= self._miscounted(commands, used, told, familiar)
        accounted = telling.union(allowed, binding.explained, places_of(self.mentions))
        uses = Uses(telling, accounted, familiar, opposed, {one.end for one in used if one.is_a_number})
        left = self._leftovers(uses, binding, near, counts=bool(commands[0].get("step")))
        extra_details = sum(bool(one.source) and placeholder(one.source) not in near.terms for one in used)
        found = near.found + _DETAIL_WEIGHT * (extra_details - bool(binding.left_over))
        sealed = range(exact.dictated_from, exact.end) if exact and exact.dictated else range(0)
        if sealed and accounting.is_denied(self.line, sealed.start, self.phrase.text_is_a_name):
            left.unfollowed.insert(0, sealed.start)
        one = Parse(self.intent, commands, words.start, words.stop, frozenset(telling), exact, found, near.missed, left)
        return replace(one, mentions=self.mentions, text=self.text.words if self.text else sealed)

    def _counts(self, one: Mention) -> bool:
        """Not "me" beside a dictation, nor "everyone" for a command that takes one player."""
        is_too_many = one.slots.get("player") == EVERYONE and not self.phrase.repeatable
        return not (one.is_weak and (is_too_many or (self.text and self.line.word(one.start) == "me")))

    def _nearest(self, forms: Forms) -> Nearness:
        if self.exact:
            dictated = len(str(self.exact.slots.get(TEXT, "")).split())
            return Nearness(_DETAIL_WEIGHT + _EXACT_WORD_WEIGHT * max(1, len(self.given[0].words) - dictated))
        bag = {term for term, _ in self.spans} | set(_placeholders(self.scan, self.mentions, self.own.takes))
        bag |= {self.subject} if isinstance(self.subject, str) else set()
        return self.scan.examples.nearest(self.intent, forms, Bag(bag))

    def _places(self, *vocabularies: Collection[str]) -> set[int]:
        return places_among(self.spans, vocabularies)

    def _leave_out_remarks(self, told: set[int], known: set[int], near: Nearness) -> None:
        """A remark such as "Rob was helping" gives a name only if the request has none, and never a number."""
        line, mentions, aside = self.line, self.mentions, set[int]()
        for clause in line.clauses(self.words):
            if (told - line.glue).isdisjoint(clause) and line.word(clause.start) not in english.JOINERS:
                strange = set(clause).difference(known, line.corrections, *line.idioms(english.REJECTIONS))
                kinds = {one.source for one in mentions if one.start in clause and not one.is_weak}
                # The command can use every word of "she didn't hear she'd got a four", which still only tells.
                is_reported = (
                    clause.start - 1 not in told | line.glue
                    and not line.gap(clause.start)
                    and line.word(clause.start) in english.SUBJECTS
                )
                is_reported |= clause.start in self.scan.names and is_past(line.word(self.scan.names[clause.start].end))
                aside.update(clause if (is_reported or strange - places_of(mentions)) and len(kinds) < 2 else ())
        inside = [one for one in mentions if not (one.words and one.start in aside)]
        needed = set(near.terms) - {placeholder(one.source) for one in inside}
        if not (told - line.glue or any(not one.is_weak for one in inside)):
            return
        kept = (one for one in mentions if one in inside or not one.is_a_number or placeholder(one.source) in needed)
        self.mentions = [one if one in inside or one.is_a_number else replace(one, is_weak=True) for one in kept]

    def _leave_out_purpose(self, told: set[int]) -> None:
        """A number in what the action is for is not the action's own."""
        last = max(told - self.line.glue, default=self.words.stop)
        purpose = min((at for at in self.line.purposes if at in self.words[1:] and at > last), default=self.words.stop)
        self.mentions = [one for one in self.mentions if not (one.is_a_number and one.start > purpose)]

    def _miscounted(self, commands: Sequence[Slots], used: list[Mention], told: set[int], known: set[int]) -> set[int]:
        """The words that show that a number is not meant as it would be counted."""
        line, counts, details = self.line, commands[0].get("step"), [one for one in used if one.source]
        # "Up to seven" is where a count should end, and not how much to add.
        leads = (one.start - 1 for one in details if counts and "number" in one.slots)
        opposed = {at for at in leads if line.word(at) == "to"}
        # One "minus" belongs to its own number, and turns none of the others round.
        signs = [line.word(one.start - 1) == "minus" for one in details if one.is_a_number]
        opposed |= {at for at in told if line.word(at) == "minus" and any(signs) and not all(signs)}
        # Nor does a later clause's verb turn an earlier one round: "give Ann one and take one from Ben".
        first = line.clauses(self.words)[0] if counts and commands[1:] else range(0)
        verbs = set(first) - line.glue - places_of(self.mentions)
        return opposed | verbs if verbs.isdisjoint(told | known) else opposed

    def _leftovers(self, uses: Uses, binding: Binding, near: Nearness, counts: bool) -> Leftovers:
        scan, line, words, text, phrase = self.scan, self.line, self.words, self.text, self.phrase
        left = accounting.leftovers(scan, words, uses)
        left.unfollowed += [*binding.left_over, *accounting.denials(line, words, uses.telling, binding.explained)]
        if text:
            if accounting.is_cut_short(line, text, words, uses.telling, phrase.text_is_a_name):
                left.unfollowed.append(text.end)
            left.unfollowed += [text.start] * accounting.is_denied(line, text.start, phrase.text_is_a_name)
            left.cost += accounting.text_cost(scan, text, phrase.text_is_a_question)
            weight = max((scan.examples.weight(term) for term in near.terms if term[0] != "{"), default=0)
            left.is_vague |= not self.exact and accounting.may_be_no_dictation(
                scan, text, uses.telling, weight, phrase.text_is_a_name
            )
        # With a verb that it doesn't know, a count may go either way: "Ben calms down by one Stress".
        verbs = (one.end for one in self.mentions if "player" in one.slots and not line.gap(one.end))
        left.is_vague |= counts and any(at in left.strays for at in verbs)
        left.unfollowed.sort()
        return left


def _subject(scan: Scan, intent: str, words: range, is_exact: bool) -> Mention | str:
    """Who acts, if the words leave that out: a player, "i" or "we". A request to the assistant needs no "I"."""
    subject = "" if is_exact else _carried_over(scan, words)
    lists_values = (
        scan.line.called and scan.line.gap(words.start) == 2 and words.start in scan.values - scan.names.keys()
    )
    if (lists_values or scan.phrase(intent).for_whoever_was_named) and not subject:
        subject = _only_player_named(scan, words) or ""
    source = next((one for one in SUBJECT_DETAILS if one in scan.examples.intents[intent].takes), "")
    if isinstance(subject, Mention) and source:
        return Mention(source, words.start, words.start, subject.slots, frozenset(), is_weak=True)
    return subject if subject and isinstance(subject, str) else "i" * scan.line.called


def _carried_over(scan: Scan, words: range) -> Mention | str:
    """Who acts in "…and rolls the dice". Nobody, if the words have a subject of their own."""
    line, links = scan.line, english.JOINERS | {"but"}
    first = next((at for at in words if line.word(at) not in links), words.start)
    if line.word(first - 1) not in links or line.has_subject_at(first) or first in scan.names:
        return ""
    goes_on = line.word(first).endswith("s") or (line.called and (first in line.glue or first in scan.values))
    everyone = {one.start: one for one in scan.details.get("whoever", ()) if one.slots["player"] == EVERYONE}
    for at in reversed(range(line.sentence_around(first - 1).start, first)):
        opens = line.called or line.opens_clause(at) or line.word(at - 1) in english.JOINERS | english.REASONS
        if at in scan.names and opens and (line.called or not line.gap(scan.names[at].end)):
            return scan.names[at] if goes_on else ""
        if opens and at in everyone:
            return everyone[at] if goes_on else ""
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
    implied = (source for source in SUBJECT_DETAILS if source in sources and not all(places))
    return map(placeholder, (*(one.source for one in mentions), *others, *implied))


def _as_mention(match: Match, words: range) -> Mention:
    start = max(match.start, words.start)
    return Mention("", start, match.end, match.slots, frozenset(range(start, match.end)))


def roles_in(scan: Scan, one: Parse) -> dict[int, str]:
    """What each word did, by where it begins in the text."""
    roles = {at: "small" if at in scan.line.glue else "allowed" for at in one.words if at not in scan.line.ignored}
    roles |= dict.fromkeys(one.left.remarks, "remark") | dict.fromkeys(one.left.strays, "stray")
    roles |= dict.fromkeys(one.telling, one.intent)
    values = (mention for source in scan.details.values() for mention in source) if one.exact else one.mentions
    for mention in (mention for mention in values if not mention.is_weak or mention in one.mentions):
        for name in (k for slots in one.commands for k, v in slots.items() if v in mention.slots.values()):
            places = (at for at in mention.values if at in one.words and at not in one.left.remarks)
            roles |= dict.fromkeys(places, f"{one.intent}.{name}")
    roles |= dict.fromkeys(one.text, f"{one.intent}.{TEXT}") | dict.fromkeys(one.left.unfollowed, "left_over")
    return {scan.line.words[at].start: role for at, role in roles.items() if at < len(scan.line)}
