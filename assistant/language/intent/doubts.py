"""A second look at a change that is about to be made. A question costs a tenth of a wrong change."""

from collections.abc import Sequence
from itertools import groupby

from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import Request
from assistant.language.intent.mentions import TERM, TEXT, places_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words, without_possessive

_UNUSED = ("", "remark", "stray")
_NO_TERMS = frozenset(("player", "players", "name", TEXT))
# The weight of a word that few commands have.
_TELLING = 0.6


def doubt_about(scan: Scan, requests: Sequence[Request]) -> str:
    """The name of the first rule that makes it ask. Nothing, if it may go ahead."""
    line, known = scan.line, {start: role for one in requests for start, role in one.roles.items()}
    roles = [known.get(word.start, "") for word in line.words]
    is_a_guess = any(one.is_guess and TEXT in one.command.slots for one in requests)
    doubts = {
        "guess": is_a_guess or _may_be_no_request(line, requests, roles),
        "passed_over": _has_a_telling_stray(scan, requests, roles) or _passes_over(scan, requests, roles),
        "edges": any(_may_hold_more(scan, one) for one in requests if one.command.slots.get(TEXT)),
        "names": any(_may_be_other_names(scan, one, requests) for one in requests if "names" in one.command.slots),
    }
    return next((rule for rule, holds in doubts.items() if holds), "")


def _may_be_no_request(line: Line, requests: Sequence[Request], roles: list[str]) -> bool:
    """A command may be a reason for another, or one of several questions, or take "his" and "her" for one player."""
    first = requests[0].command
    is_several = any(one.command.intent != first.intent for one in requests)
    tells = is_several and any(_only_tells(line, one) for one in requests if not one.is_exact)
    asks = (at for at in line.whole if roles[at] in _UNUSED and line.word(at) in english.ASKING)
    told = max((at for at in line.whole if roles[at] == first.intent), default=0)
    wonders = any(line.opens_clause(at) and line.has_question_mark(at) for at in asks) and line.has_question_mark(told)
    own = [at for at in line.whole if roles[at] not in _UNUSED and not roles[at].endswith(TEXT)]
    is_one_player = bool(requests[1:]) and len({one.command.slots.get("player") for one in requests}) == 1
    return tells or wonders or (is_one_player and line.has(own, english.HE) and line.has(own, english.SHE))


def _only_tells(line: Line, request: Request) -> bool:
    """ "…, she's had a night off", "they had a night's rest, so…"."""
    own = [at for at in line.whole if line.words[at].start in request.roles] or [0]
    is_spliced = line.gap(own[0]) == 1 and own[0] - 1 not in line.ignored and request.command.slots.keys() <= {"player"}
    return line.word(own[0]) in english.SUBJECTS and (is_spliced or line.word(own[-1] + 1) == "so")


def _has_a_telling_stray(scan: Scan, requests: Sequence[Request], roles: list[str]) -> bool:
    """Among its own words is another command's, or a name: "…one XP, and Ben is joining us"."""
    strays = (at for at, role in enumerate(roles) if role == "stray")
    weights = (
        1 if scan.line.is_capitalised(at) else scan.examples.weight(scan.terms[at])
        for at in strays
        if scan.line.is_capitalised(at) or scan.terms[at] in scan.examples.users
    )
    return max(weights, default=0) > _TELLING and (bool(requests[1:]) or requests[0].is_guess)


def _passes_over(scan: Scan, requests: Sequence[Request], roles: list[str]) -> bool:
    """Words that it has no use for may be a second request, or a part of this one."""
    line, taken = scan.line, plain_words(str([one.command.slots for one in requests]))
    used = [at for at in line.whole if roles[at] not in _UNUSED and at not in line.ignored] or [0]
    details = (one for each in scan.details.values() for one in each if one.slots.keys() - _NO_TERMS)
    listed = {at for one in details for at in one.values if line.terms[at] not in scan.examples.known}
    numbers = {at for at in line.whole if line.word(at) in NUMBER_WORDS}
    players = places_of(scan.names.values())
    own_terms = places_of(scan.details.get(TERM, ()))
    terms = (listed | own_terms) - numbers - players
    others = places_of(one for one in scan.names.values() if plain_words(one.slots["player"])[0] not in taken)
    verbs = {line.terms[at] for at in used if at not in line.glue | scan.values}
    near = range(line.sentence_around(used[0]).start, line.sentence_around(used[-1]).stop)
    near = (
        range(min(line.ignored, default=0), len(line))
        if line.called and used[0] > min(line.ignored, default=0)
        else near
    )
    for is_unused, run in groupby(near, lambda at: roles[at] in _UNUSED or at in line.glue):
        words = [*run] if is_unused else []
        new = {at for at in words if roles[at] in _UNUSED and at not in line.glue and line.word(at) not in taken}
        is_joined = line.has(words, english.JOINERS | {"but", "nor"})
        if new & terms and (
            (is_joined and (line.called or new & own_terms or players.intersection(words)))
            or any(line.terms[at] in verbs for at in new)
        ):
            return True
        if line.called and new:
            is_named = line.has_a_capital(new - terms - players) or (is_joined and new & (others | numbers))
            # "One evening, two scenes each" has no verb, where "six is too few, make it eight" has.
            is_listed = new & numbers and not (line.has_a_subject(words) or line.has(words, english.BEING))
            if is_named or (is_listed and not any(line.words[at].contracted for at in words)):
                return True
    return False


def _may_hold_more(scan: Scan, request: Request) -> bool:
    """Whether dictated words may have taken in some of the request, or a remark."""
    phrase, text = scan.phrase(request.command.intent), Line(str(request.command.slots[TEXT]))
    later = [at for at in text.whole[1:] if not (text.is_capitalised(at) or text.word(at - 1) in english.TITLES)]
    if phrase.text_is_a_name:
        return any(text.gap(at) or text.names_next(at) or text.word(at) in english.BEING for at in later)
    if not phrase.text_is_all_the_rest and any(text.gap(at) and text.courtesies >= {*text.whole[at:]} for at in later):
        return True
    # "Change note three, it's sixty, not forty" gives only a part of the new words.
    if text.texts[:2] == ["it", "is"] and any(text.gap(at) and text.word(at) == "not" for at in later):
        return True
    if request.command.intent in scan.situation.arming.answers:
        return "?" in text.text.rstrip("?")
    if request.is_exact:
        return False
    goes_on = any(text.texts[at : at + 2] == ["and", "then"] for at in later) and not phrase.text_is_all_the_rest
    start = next((at for at, word in enumerate(scan.line.words) if request.roles.get(word.start, "").endswith(TEXT)), 0)
    runs_on = not scan.line.gap(start) and any(map(text.gap, later))
    return goes_on or runs_on or any(text.gap(at) and text.word(at) in ("i", "you") for at in later)


def _may_be_other_names(scan: Scan, request: Request, requests: Sequence[Request]) -> bool:
    """A word with a capital is left out, or a name is more like some other words."""
    values = [value for one in requests for name, value in one.command.slots.items() if name in (*DICTATED, "player")]
    line = scan.line
    taken = {*plain_words(str(values)), *(line.word(at + 1) for at in line.whole if line.word(at) == "not")}
    own = [at for at in line.whole if request.roles.get(line.words[at].start, "").endswith("names")]
    left = {
        at for at in own if not (at in line.padding or line.word(at) in taken or line.terms[at] in scan.examples.known)
    }
    # "Usual suspects, …": the first word has its capital anyway.
    runs_on = 1 in left and line.word(0) in taken and not (line.gap(1) or line.words[0].contracted) and line.gap(2) > 0
    firsts = (name.split()[0] for name in request.command.slots["names"])
    is_odd = any(first in english.ARTICLES or without_possessive(first) != first for first in firsts)
    return not request.is_exact and (is_odd or runs_on or line.has_a_capital(left))
