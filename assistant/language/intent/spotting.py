"""Finding an answer, or an action that is legal now, inside running talk."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from assistant.language.grammar.matcher import matcher_for, suspect_of
from assistant.language.intent.dictated import text_mentions
from assistant.language.intent.meaning import Rival, Situation
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.parse import Parse, parse, roles_in
from assistant.language.intent.scan import Scan
from assistant.language.text import english, story
from assistant.language.text.line import Line

_LONGEST_ACTION, _MOST_EDGES, _SHORTEST_SENTENCE = 30, 5, 4
# The words that an action needs before "…by the water tower" may follow it.
_TELLING_ENOUGH = 3
_LINKS = english.JOINERS | english.REASONS


def names_it(line: Line, words: Collection[int]) -> bool:
    """Whether an answer has more to it than a yes or a no, which are common talk."""
    return any(at not in line.glue and line.word(at) not in english.YES_OR_NO | english.MODALS for at in words)


def next_action(scan: Scan, start: int, is_whole: bool) -> Parse | None:
    """The first action from a word on. Of those that overlap, the one that accounts for most."""
    found = [*_exact_actions(scan, start), *_loose_actions(scan, start, is_whole)]
    if not found:
        return None
    first = min(found, key=lambda one: min(one.telling))
    rivals = [one for one in found if one.start < first.end and max(one.telling) >= first.start]
    # "I'll play a two and then take a sudden insight" is two actions, and no insight about a two.
    if first.commands[0] and scan.line.word(first.end) in english.JOINERS:
        rivals = [one for one in rivals if one.intent == first.intent or one.end <= first.end]
    elif first.exact and first.commands[0] and scan.line.gap(first.end):
        # "Scene for Ben. Ben, roll…" is two as well, though the second could use the first's name.
        rivals = [
            one for one in rivals if one.intent == first.intent or min(one.telling - scan.values, default=0) < first.end
        ]
    scan.trace.rivals |= {one.intent: Rival(one.intent, one.score, "") for one in rivals}
    return max(rivals, key=lambda one: _preference(scan, one))


def is_story(scan: Scan, one: Parse, has_other_words: bool = False) -> bool:
    """Exact and loose parses alike go to the one judge."""
    situation, match = scan.situation, one.exact
    words = range(match.start, one.end) if match else one.words
    suspect = suspect_of(situation.book, one.intent, words, one.telling, match)
    is_answer = one.intent in situation.arming.answers and not suspect.is_alone
    values = frozenset() if has_other_words else scan.values
    rule = story.why_story(scan.line, replace(suspect, values=values, may_ask=suspect.may_ask or is_answer))
    return _passed_over(scan, one, rule) if rule else False


def _passed_over(scan: Scan, one: Parse, rule: str) -> bool:
    if one.exact or not scan.trace.story_rule:
        scan.trace.story_rule, scan.trace.roles = rule, roles_in(scan, one)
    scan.trace.rivals.setdefault(one.intent, Rival(one.intent, one.score, "story"))
    return True


def _preference(scan: Scan, one: Parse) -> tuple[float, ...]:
    order = (*scan.situation.arming.answers, *scan.situation.arming.legal)
    rank = order.index(one.intent) if one.intent in order else len(order)
    return len(set(one.words) - scan.line.glue), one.exact is not None, round(one.found, 1), -rank, len(one.words)


def _exact_actions(scan: Scan, start: int) -> Iterator[Parse]:
    line, situation = scan.line, scan.situation
    scan.trace.spend(2 * (len(line) - start))
    for match in matcher_for(situation.book, situation.arming).in_talk(line, start):
        forms, words = forms_in_talk(situation, match.intent, True), range(match.start, match.end)
        spans = [words]
        if words != range(start, len(line)):
            allowed = scan.allowed(match.intent, forms) | line.corrections | set(words)
            run = next(run for run in _runs(allowed, start, len(line)) if match.start in run)
            starts = [match.start, *(at for at in _starts(line, run) if at < match.start)]
            ends = [match.end, *(at for at in _ends(line, run) if at > match.end)]
            spans = [range(first, end) for first in starts[:_MOST_EDGES] for end in ends[:_MOST_EDGES]]
        parses = [parse(scan, match.intent, forms, span, exact=match) for span in spans]
        best = max(parses, key=lambda one: (not one.left.unfollowed, one.found, -len(one.words)))
        supposes = line.has_subject_at(best.end) and line.word(best.end + 1) in english.MODALS
        if not (match.woken or (supposes and match.form == "ending") or is_story(scan, best)):
            yield best
            return


def forms_in_talk(situation: Situation, intent: str, is_whole: bool) -> list[str]:
    return ["say"] * (intent in situation.arming.legal) + ["answer"] * (is_whole and intent in situation.arming.answers)


def _loose_actions(scan: Scan, start: int, is_whole: bool) -> Iterator[Parse]:
    line, situation = scan.line, scan.situation
    for intent in dict.fromkeys((*situation.arming.answers, *situation.arming.legal)):
        own = scan.examples.intents[intent]
        forms = [form for form in forms_in_talk(situation, intent, is_whole) if own.cues[form]]
        if not forms or not scan.has_cue(intent, forms):
            continue
        allowed = scan.allowed(intent, forms).union(line.corrections, *line.idioms(english.REJECTIONS))
        takes_text = any("{text}" in own.vocabulary[form] for form in forms)
        for text in (None, *(text_mentions(scan, intent, forms, range(start, len(line))) if takes_text else ())):
            runs = _runs(allowed.union(text.words) if text else allowed, start, len(line))
            for run in (run for run in runs if len(run) <= _LONGEST_ACTION and scan.has_cue(intent, forms, run)):
                starts, ends = _starts(line, run)[:_MOST_EDGES], _ends(line, run)[-_MOST_EDGES:]
                for span in (range(first, end) for first in starts for end in ends if first < end):
                    if text is None or (text.start > span.start and text.end <= span.stop):
                        one = parse(scan, intent, forms, span, text=text)
                        # Overheard words count as dictated only after the words that announce them.
                        is_announced = text is None or all(at < text.end or at in scan.values for at in one.telling)
                        if is_announced and _is_an_action(scan, one):
                            yield one


def _is_an_action(scan: Scan, one: Parse) -> bool:
    """Other words than a phrase's own must be all of a clause, and say enough."""
    situation, slots, line = scan.situation, one.commands[0], scan.line
    if one.missed or one.left.unfollowed or not one.telling or slots.get(TEXT) == "":
        return False
    crosses_sentences = any(line.gap(at) == 2 for at in range(min(one.telling) + 1, max(one.telling) + 1))
    if crosses_sentences and line.corrections.isdisjoint(one.words) and len(slots) < 2:
        return False
    if not line.opens_clause(one.end) and one.telling.isdisjoint(line.clauses(one.words)[-1]):
        return False  # It would take the first words of "…and goes through with it" from the next action.
    if not (situation.just_asked or slots or _is_more_than_yes_or_no(scan, one)):
        return not _passed_over(scan, one, "late_yes")
    if is_story(scan, one):
        return False
    told = one.telling - line.glue
    needs_more = len(told) < _TELLING_ENOUGH - (line.word(one.end) == "to") or scan.phrase(one.intent).follows
    is_cut_off = needs_more and not line.opens_clause(one.end)
    is_lone = all(at in scan.values or line.word(at) in english.YES_OR_NO for at in told)
    is_lone &= len(one.telling - scan.values) < _TELLING_ENOUGH
    says_little = is_cut_off or _is_inside_a_clause(line, one.start) or (is_lone and not _stands_alone(scan, one))
    return not (says_little and _passed_over(scan, one, "part_of_a_sentence"))


def _is_inside_a_clause(line: Line, start: int) -> bool:
    earlier = [at for at in range(line.sentence_around(start).start, start) if at not in line.courtesies]
    if not earlier or line.gap(start):
        return False
    if line.word(start) in _LINKS or line.word(start - 1) in _LINKS:
        return not line.has_subject_at(start + (line.word(start) in _LINKS)) and any(map(line.is_hedge, earlier))
    return line.is_punctuated or line.word(start - 1) in ("that", "sure", "mean")


def _stands_alone(scan: Scan, one: Parse) -> bool:
    """A mere value or a yes opens its sentence, and only a remark of the speaker's may follow it."""
    line, end, sentence = scan.line, one.end, scan.line.sentence_around(one.start)
    is_a_value = one.commands[0] and {"player", "players"}.isdisjoint(one.commands[0])
    if scan.situation.just_asked and is_a_value and scan.values.isdisjoint({*sentence} - {*one.words}):
        # "He's climbing, so Vitality", "Five, and good luck to you".
        return end == sentence.stop or (one.start == sentence.start and line.word(end) not in english.PREPOSITIONS)
    if any(at not in line.glue for at in range(sentence.start, one.start)):
        return False
    if not one.commands[0]:
        details = scan.values.difference(*(name.words for name in scan.names.values()))
        return all(at in line.glue or at in one.words or (at >= end and at in details) for at in line.whole)
    remark = end + (line.word(end) in english.REASONS)
    return line.gap(end) == 2 or (line.has_subject_at(remark) and line.word(remark) != "you")


def _is_more_than_yes_or_no(scan: Scan, one: Parse) -> bool:
    """Until somebody says something else, two words will do. After that it takes a whole sentence, or a term."""
    said = [scan.line.word(at) for at in one.words if scan.line.word(at) not in english.INTERJECTIONS]
    is_a_sentence = len(said) >= _SHORTEST_SENTENCE and "i" in said and len(one.telling) > 1
    return names_it(scan.line, one.words) or is_a_sentence or (scan.situation.arming.bare and len(set(said)) > 2)


def _runs(allowed: set[int], start: int, stop: int) -> Iterator[range]:
    first = start
    for at in (at for at in range(start, stop + 1) if at not in allowed):
        if first < at:
            yield range(first, at)
        first = at + 1


def _starts(line: Line, run: range) -> list[int]:
    return [at for at in run if line.opens_clause(at)]


def _ends(line: Line, run: range) -> list[int]:
    places = range(run.start + 1, run.stop + 1)
    return [at for at in places if line.opens_clause(at) or line.word(at) in english.PREPOSITIONS]
