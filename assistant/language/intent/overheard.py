"""What a clerk would take from the talk without being called: an answer, or an action in the step that awaits it."""

from dataclasses import replace

from assistant.language.grammar.matcher import matcher_for
from assistant.language.grammar.slots import clash, combined
from assistant.language.intent.meaning import Meaning, Request, Situation, Understood, Unfollowed, Unsure, Why
from assistant.language.intent.mending import understand_mend
from assistant.language.intent.mentions import Mention
from assistant.language.intent.odd_answers import misheard_choice
from assistant.language.intent.parse import Parse, parse, roles_in
from assistant.language.intent.ranking import best_parse
from assistant.language.intent.requests import after, completed, drafts_of, requests_of
from assistant.language.intent.scan import Scan
from assistant.language.intent.spotting import forms_in_talk, is_story, names_it, next_action
from assistant.language.text import english, story
from assistant.language.text.line import is_past
from assistant.language.text.numbers import NUMBER_WORDS

# With a lower score, a detail that came amid other words is asked about.
_LATE_DETAIL = 0.9
_LONGEST_LIKELY_ANSWER, _LIKELY, _NAMES_ARE_COMMON = 14, 0.52, 0.2


def understand_talk(scan: Scan, is_whole: bool) -> Meaning | None:
    """`is_whole` says that the line is one whole utterance, and so may be an answer."""
    line, situation, words = scan.line, scan.situation, scan.line.whole
    match = matcher_for(situation.book, situation.arming).bare_answer(line) if is_whole else None
    if match and not match.dictated and (situation.just_asked or match.slots or names_it(line, words)):
        answer = Parse(match.intent, (match.slots,), 0, len(line), frozenset(words), match)
        return completed(requests_of(scan, answer), situation)
    may_correct = is_whole and situation.just_acted and len(line) <= 2 * _LONGEST_LIKELY_ANSWER
    if may_correct and (mend := understand_mend(scan, words)):
        return mend
    if (meaning := _actions(scan, is_whole)) or not (is_whole and situation.just_asked):
        return meaning
    return _likely_answer(scan) or misheard_choice(scan)


def _likely_answer(scan: Scan) -> Unsure | None:
    """Straight after a question, a short line that holds an answer among other words is worth asking about."""
    line, situation = scan.line, scan.situation
    said = [word for at, word in enumerate(line.texts) if at not in line.courtesies]
    tells = english.QUOTING - {"say"} | english.CONDITIONS | {"wish", "hate"}
    if len(line) > _LONGEST_LIKELY_ANSWER or "?" in line.text or any(word in tells or is_past(word) for word in said):
        return None
    if scan.trace.story_rule not in ("", "part_of_a_sentence", "late_yes"):
        return None
    parses = [parse(scan, intent, ("answer",), line.whole) for intent in situation.arming.answers]
    whole = (one for one in parses if not (one.missed or one.left.unfollowed))
    best = max(whole, key=lambda one: one.score, default=None)
    if best is None or best.score < _LIKELY + _NAMES_ARE_COMMON * ("player" in best.commands[0]) or not best.telling:
        return None
    end, requests = max(best.telling) + 1, tuple(requests_of(scan, best))
    if line.word(end - 1) in NUMBER_WORDS and line.word(end).endswith("s") and not line.gap(end):
        return None  # "The two exits".
    if best.intent in situation.always_legal or is_story(scan, best.core, has_other_words=True):
        return None
    return None if situation.foresee(requests[0].command).refused else Unsure(requests, Why("guess"))


def _actions(scan: Scan, is_whole: bool) -> Meaning | None:
    line, situation = scan.line, scan.situation
    requests: list[Request] = []
    previous, sure = None, True
    before_previous, count = scan, 0
    while True:
        if previous and (instead := _second_thought(before_previous, previous, is_whole)):
            return completed((*requests[:count], *instead.requests), situation, sure)
        one = next_action(scan, previous.end if previous else 0, is_whole)
        if previous:
            rest = range(previous.end, one.start if one else len(line))
            if fuller := _with_late_detail(before_previous, previous, rest):
                if story.is_taken_back(line, fuller.end):
                    scan.trace.story_rule = "taken_back"
                    return None
                requests[count:] = requests_of(before_previous, fuller)
                sure = sure and fuller.score >= _LATE_DETAIL
            elif one is None and (more := _request_after_and(scan, rest)):
                return completed(_joined(requests, more, situation), situation, sure)
            elif part := _loose_end(before_previous, previous, rest):
                scan.trace.roles = roles_in(scan, previous) | {line.words[at].start: "left_over" for at in part}
                return Unfollowed(Why("left_over"), line.quote(part.start, part.stop))
        if one is None:
            return completed(requests, situation, sure) if requests else None
        added = [*_for_those_named_first(scan, one, previous), *requests_of(scan, one)]
        before_previous, count, previous = scan, len(requests), one
        if drafts_of(added) != drafts_of(requests[-len(added) :]):
            requests = _joined(requests, added, situation)
            scan = scan.after(after(scan.situation, added)) if one.end < len(line) else scan


def _joined(requests: list[Request], more: list[Request], situation: Situation) -> list[Request]:
    """ "…, and you're at disadvantage" is an ending of the action before it."""
    last, slots = requests[-1].command if requests else None, more[0].command.slots
    is_an_ending = last and slots and slots.keys() <= situation.book.ending_slots(last.intent)
    if not (last and is_an_ending) or more[0].command.intent == last.intent or clash(last.slots, slots):
        return requests + more
    fuller = replace(last, slots=combined(last.slots, slots))
    return [*requests[:-1], replace(requests[-1], command=fuller), *more[1:]]


def _for_those_named_first(scan: Scan, one: Parse, previous: Parse | None) -> list[Request]:
    """In "Ann and Ben lose Gear", the phrase begins at "Ben"."""
    line, at, added = scan.line, min(one.telling), list[Request]()
    is_subject = at in scan.names and "player" in one.commands[0] and not line.word(scan.names[at].end).endswith("s")
    ends = {name.end: name for name in scan.names.values() if name.start >= (previous.end if previous else 0)}
    while is_subject and (name := ends.get(at - 1) if line.word(at - 1) == "and" else ends.get(at) if added else None):
        added, at = [*requests_of(scan, replace(one, commands=(one.commands[0] | name.slots,))), *added], name.start
    return added if line.opens_clause(at) or line.word(at - 1) in english.INTERJECTIONS else []


def _second_thought(scan: Scan, previous: Parse, is_whole: bool) -> Understood | None:
    """What takes an action's place: anything after "no, wait", or another answer to the same question."""
    line, situation, at = scan.line, scan.situation, previous.end
    changes = {one.start: one.stop for one in line.idioms(english.CHANGES_OF_MIND, at) if line.word(one.start) != "not"}
    is_an_answer = previous.intent in situation.arming.answers and not scan.phrase(previous.intent).repeatable
    is_taken_back = False
    while at < len(line) and line.word(at) not in ("and", "plus", "also"):
        if (is_taken_back or is_an_answer) and (line.opens_clause(at) or at in changes.values()):
            meaning = _actions(scan.on(line.part(at, len(line))), is_whole)
            if isinstance(meaning, Understood) and (is_taken_back or _answers_otherwise(meaning, previous, situation)):
                return _by_the_same_player(meaning, previous)
        if not (at in changes or at in line.padding or line.word(at) in ("or", "not")):
            break
        is_taken_back |= at in changes
        at = changes.get(at, at + 1)
    return None


def _by_the_same_player(meaning: Understood, previous: Parse) -> Understood:
    first, kept = meaning.requests[0], {name: value for name, value in previous.commands[0].items() if name == "player"}
    if first.command.intent != previous.intent:
        return meaning
    command = replace(first.command, slots=kept | first.command.slots)
    return replace(meaning, requests=(replace(first, command=command), *meaning.requests[1:]))


def _answers_otherwise(meaning: Understood, previous: Parse, situation: Situation) -> bool:
    command, earlier = meaning.requests[0].command, previous.commands[0]
    player = command.slots.get("player")
    is_fuller = command.slots.keys() >= earlier.keys() and earlier.get("player", player) == player
    is_fuller |= earlier.keys() == command.slots.keys() == {"player"}
    return command.intent in situation.arming.answers and is_fuller and command.intent not in situation.always_legal


def _request_after_and(scan: Scan, rest: range) -> list[Request]:
    """ "…and give Ben a point" needs no wake word, since the line's first half was for the assistant."""
    line = scan.line
    if line.word(rest.start) not in english.JOINERS or line.gap(rest.start) == 2 or len(rest) > _LONGEST_LIKELY_ANSWER:
        return []
    if line.has_a_subject(rest) or any(line.word(at).endswith("ed") for at in rest):
        return []
    best = best_parse(scan.on(line.as_request()), rest)
    is_plain = best and best.is_clear and not best.parse.left.cost and len(best.parse.telling - line.glue) > 1
    return best.requests if best and is_plain else []


def _late_details(scan: Scan, one: Parse, rest: range) -> list[Mention]:
    """Details that the action has room for, further on in its sentence. A name or a number there is story."""
    if not rest or scan.line.gap(rest.start) == 2:
        return []
    words = range(rest.start, min(rest.stop, scan.line.sentence_around(rest.start).stop))
    wanted = scan.situation.book.ending_slots(one.intent) - (one.commands[-1].keys() - {"modifier"})
    return [mention for mention in scan.mentions(one.intent, words) if wanted.intersection(mention.slots)]


def _with_late_detail(scan: Scan, one: Parse, rest: range) -> Parse | None:
    """The action with a detail that came amid other words: "…, and her radio gives her advantage"."""
    if not (late := _late_details(scan, one, rest)):
        return None
    forms = forms_in_talk(scan.situation, one.intent, True)
    fuller = parse(scan, one.intent, forms, range(one.start, late[-1].end), exact=one.exact)
    return None if fuller.left.unfollowed or fuller.commands == one.commands else fuller


def _loose_end(scan: Scan, one: Parse, rest: range) -> range:
    """The words after an action, if they ask for more or take it back. Half of that would be worse than none."""
    line = scan.line
    if not rest or (line.gap(rest.start) == 2 and rest.start not in line.corrections):
        return range(0)
    words = range(rest.start, min(rest.stop, line.sentence_around(rest.start).stop))
    said = [at for at in words if at not in line.padding]
    values = scan.values.intersection(said)
    strange = [at for at in said if at not in values and not line.is_hedge(at)]
    retractions = line.idioms(english.RETRACTIONS, words.start, words.stop)
    retracts = any(found.start not in line.courtesies for found in retractions)
    is_joined = line.word(rest.start) in english.JOINERS | {"but", "minus"} or rest.start in line.corrections
    asks_for_more = bool(values) and len(strange) <= is_joined and (is_joined or not line.opens_clause(rest.start))
    is_a_number = line.has(values, NUMBER_WORDS) and not line.has_a_subject(words)
    asks_for_more |= is_a_number and all(line.word(at) in english.LABELS for at in strange)
    # "Ben has the fullest, oh no he doesn't, David does".
    named = (each for each in scan.mentions(one.intent, words) if not each.is_weak)
    rival = next((each.start for each in named if clash(one.commands[-1], each.slots)), words.start)
    asks_for_more |= line.has(range(words.start, rival), english.NOES)
    takes_back = retracts and not strange and not values and line.word(rest.start) not in english.SUBJECTS
    asks_for_more |= line.word(rest.start) in english.MULTIPLES
    return words if asks_for_more or takes_back or _late_details(scan, one, rest) else range(0)
