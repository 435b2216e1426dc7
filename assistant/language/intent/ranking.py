"""The likeliest command for a stretch of a line that is meant for the assistant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.language.intent.dictated import text_mentions, words_after
from assistant.language.intent.examples import ASIDE, MEND, OTHER_TOPICS, examples_of
from assistant.language.intent.meaning import Request, Rival, Situation
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.parse import Parse, parse
from assistant.language.intent.requests import changes_game, drafts_of, lacks, requests_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english

# The scores at which it acts, and at which it has no doubt.
ACT, SURE = 0.7, 0.85
LONGEST_REQUEST = 60
# A rival as near as this makes it ask.
_TOO_CLOSE = 0.03
# What a command is worth that the rules would not take now, that needs a value, or that drops words.
_NOT_LEGAL, _REFUSED, _LACKING, _UNFOLLOWED, _LAST_RESORT = 0.85, 0.93, 0.93, 0.8, 0.88
# Small words before a phrase that make it another: "out of the tutorial", "we're back".
_PART_OF_A_REQUEST = ("out", "of", "from", "am", "are", "is")
# A remark often comes with a request, and the request is what matters.
_ASIDE = 0.15
# In words, with the wake word.
_SAYS_WHAT_IT_WANTS = 4
_MOST_TRIED, _MOST_CANDIDATES, _MOST_FORESEEN, _LEAST_PROMISE = 28, 8, 4, 0.2


@dataclass(frozen=True)
class Ranked:
    parse: Parse
    requests: list[Request]
    worth: float
    has_rival: bool = False
    # What the line is if this is not meant: all dictation, say. The table is asked which.
    otherwise: list[Request] | None = None

    @property
    def is_clear(self) -> bool:
        one = self.parse
        return one.score >= ACT and not (one.missed or one.is_thin or one.left.unfollowed or self.has_rival)


def best_parse(scan: Scan, words: range) -> Ranked | None:
    situation, parses = scan.situation, _candidates(scan, words)
    parses.sort(key=lambda one: -_worth(situation, one))
    ranked: list[Ranked] = []
    for one in parses[:_MOST_FORESEEN]:
        if not ranked or _worth(situation, one) > ranked[0].worth - _TOO_CLOSE:
            ranked = sorted((*ranked, _ranked(scan, one)), key=lambda one: -one.worth)
    for one in parses:
        scan.trace.rivals.setdefault(one.intent, Rival(one.intent, one.score, _flaw(situation, one)))
    if not ranked:
        return None
    if other := _in_place_of_dictation(scan, ranked[0]):
        return other
    best = ranked[0]
    others = (one for one in ranked[1:] if one.parse.intent != best.parse.intent)
    rivals = [one for one in others if drafts_of(one.requests) != drafts_of(best.requests)]
    is_close = bool(rivals) and best.worth - rivals[0].worth < _TOO_CLOSE and best.parse.score < SURE
    return replace(best, has_rival=is_close or _may_be_anothers(scan, best.parse))


def _in_place_of_dictation(scan: Scan, best: Ranked) -> Ranked | None:
    """ "Question two is too hard, make it complexity five" may be no new wording for that Question, so it asks."""
    one = best.parse
    if not (one.exact and one.text and len(one.commands[0]) > 1) or scan.phrase(one.intent).text_is_all_the_rest:
        return None
    for other in _loose(scan, one.words, None) if not scan.values.isdisjoint(one.text) else ():
        places = {mention.start in one.text for mention in other.mentions if not mention.is_weak and mention.slots}
        straddles = places == {True, False} and not (other.text or other.commands[1:])
        if straddles and (rival := _ranked(scan, other)).is_clear:
            return replace(rival, otherwise=best.requests)
    return None


def _may_be_anothers(scan: Scan, one: Parse) -> bool:
    """It corrects the last action, and the line is about some other player."""
    named = {scan.names[at].slots["player"] for at in one.words if at in scan.names}
    others = named - {scan.situation.last_player, *map(str, one.commands[0].values())}
    return bool(scan.phrase(one.intent).follows and others)


def _candidates(scan: Scan, words: range) -> list[Parse]:
    exact = _exact(scan, words)
    if exact is None or exact.exact is None:
        return list(_loose(scan, words, None))
    phrase, match = scan.phrase(exact.intent), exact.exact
    if match.dictated:
        # Dictation is sealed. Only an idiom that begins before it can be another command: "call it a night".
        straddles = any(span.start < match.dictated_from < span.stop for _, span in scan.spans)
        others = _loose(scan, words, None) if straddles and not phrase.text_is_all_the_rest else ()
        return [one for one in others if one.score > SURE and not one.text and len(one.telling) > 2] or [exact]
    if len(exact.telling) == len(words):
        return [exact]
    if phrase.text_goes_to and (text := words_after(scan, exact.intent, range(match.end, words.stop))):
        return [parse(scan, exact.intent, _forms_of(scan.situation, exact.intent), words, match, text)]
    parses = [exact, *_loose(scan, words, exact)]
    # What follows "read Clue two," is no new wording for that Clue.
    is_a_question = len(match.said) >= _SAYS_WHAT_IT_WANTS and scan.line.gap(match.end)
    is_a_question = is_a_question and not changes_game(requests_of(scan, exact), scan.situation)
    return [one for one in parses if not (is_a_question and one.text)]


def _exact(scan: Scan, words: range) -> Parse | None:
    line, passed_over = scan.line, scan.line.padding
    for at in words:
        if (match := scan.request_at(at, words.stop)) or at not in passed_over or line.word(at) in _PART_OF_A_REQUEST:
            break
    if not words or match is None:
        return None
    whole = parse(scan, match.intent, _forms_of(scan.situation, match.intent), words, exact=match)
    if match.dictated:
        return _with_its_end(scan, whole)
    # "Back it out" is no "back".
    is_in_an_idiom = any(span.start < match.end < span.stop and span.start <= match.start for _, span in scan.spans)
    is_whole = passed_over.issuperset(set(words) - whole.telling) and not (whole.left.unfollowed or is_in_an_idiom)
    return replace(whole, telling=frozenset(words)) if is_whole else whole


def _with_its_end(scan: Scan, whole: Parse) -> Parse | None:
    """A name ends before a remark, and most dictation before a last detail: "…the brass key, that's Tom's"."""
    line, phrase = scan.line, scan.phrase(whole.intent)
    breaks = [at for at in whole.text[1:] if line.gap(at)]
    if phrase.text_is_all_the_rest or not breaks or whole.exact is None:
        return whole
    changes = line.idioms(english.CHANGES_OF_MIND, whole.text.start + 1, whole.end)
    if phrase.text_is_a_name and any(line.gap(one.start) and line.gap(one.stop) == 1 for one in changes):
        return None  # The "no" of "…the Condition Queasy, no, Becky does" is no part of a name.
    end = breaks[0] if phrase.text_is_a_name else breaks[-1]
    match = scan.request_at(whole.exact.start, end)
    if match is None or match.intent != whole.intent:
        return whole
    shorter = parse(scan, whole.intent, ("say", "wake"), whole.words, exact=match)
    is_all_told = end in line.glue and line.glue.union(shorter.telling).issuperset(range(end, whole.end))
    adds_a_detail = is_all_told and len(shorter.commands[0]) > len(whole.commands[0])
    tells = line.has_subject_at(end) or line.word(end) in english.REASONS or end in line.courtesies
    is_a_remark = phrase.text_is_a_name and tells and not line.is_capitalised(end)
    return shorter if (adds_a_detail or is_a_remark) and not shorter.left.unfollowed else whole


def _forms_of(situation: Situation, intent: str) -> Sequence[str]:
    return ("say", "wake", "answer") if intent in situation.arming.answers else ("say", "wake")


def _loose(scan: Scan, words: range, exact: Parse | None) -> Iterator[Parse]:
    situation = scan.situation
    intents = situation.arming.only or [one for one in scan.examples.intents if one not in (MEND, OTHER_TOPICS)]
    tried = scan.likeliest(intents, words, _MOST_TRIED) if len(words) <= LONGEST_REQUEST else []
    scan.trace.spend(len(tried))
    promises = {intent: scan.promise(intent, _forms_of(situation, intent), words) for intent in tried}
    likeliest = sorted(promises, key=lambda intent: -promises[intent])[:_MOST_CANDIDATES]
    worth_reading = [intent for intent in likeliest if promises[intent] > promises[likeliest[0]] * _LEAST_PROMISE]
    # The phrase that opens the line may well explain the rest of it too.
    for intent in dict.fromkeys([*worth_reading, *([exact.intent] if exact and tried else [])]):
        forms = _forms_of(situation, intent)
        texts = text_mentions(scan, intent, forms, words) if TEXT in scan.examples.intents[intent].takes else ()
        worded = (parse(scan, intent, forms, words, text=text) for text in texts)
        parses = (parse(scan, intent, forms, words), *(one for one in worded if not one.missed))
        yield max(parses, key=lambda one: _worth(situation, one))


def is_legal(situation: Situation, intent: str) -> bool:
    return intent in situation.always_legal or intent in (*situation.arming.legal, *situation.arming.answers, ASIDE)


def _flaw(situation: Situation, one: Parse) -> str:
    flaws = {"not_now": not is_legal(situation, one.intent), "left_over": one.left.unfollowed, "incomplete": one.missed}
    return next((flaw for flaw, holds in (flaws | {"strays": one.left.strays}).items() if holds), "")


def _worth(situation: Situation, one: Parse) -> float:
    """The score, with a little for each thing found, so that the fuller of two perfect parses wins."""
    worth = one.score + 0.03 * min(one.found, 4) + 0.01 * min(len(one.telling), 6)
    is_spelt_out = one.exact or len(one.telling) == len(one.words)
    worth += 0.02 * (one.intent in situation.arming.answers) - _ASIDE * (one.intent == ASIDE)
    worth *= _LAST_RESORT if examples_of(situation.book).intents[one.intent].is_last_resort and not is_spelt_out else 1
    return worth * (1 if is_legal(situation, one.intent) else _NOT_LEGAL) * (_UNFOLLOWED if one.left.unfollowed else 1)


def _ranked(scan: Scan, one: Parse) -> Ranked:
    situation, worth = scan.situation, _worth(scan.situation, one)
    requests = [] if one.intent == ASIDE else requests_of(scan, one)
    if requests and lacks(requests[0], situation):
        worth *= _LACKING
    elif requests and not requests[0].is_ending and situation.foresee(requests[0].command).refused:
        worth *= _REFUSED
    return Ranked(one, requests, worth)
