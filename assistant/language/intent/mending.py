"""Putting the last line right: "I meant the six", "no, Ben only gets one". A correction replaces."""

import re
from dataclasses import replace
from typing import NamedTuple

from assistant.language.intent.binding import Binding, Slots, bind
from assistant.language.intent.examples import FORMS, MEND
from assistant.language.intent.meaning import Request, Understood, Unsure, Why
from assistant.language.intent.mentions import SOMEONE, TEXT
from assistant.language.intent.parse import Parse, parse, roles_in
from assistant.language.intent.ranking import Ranked
from assistant.language.intent.requests import after, command_of, own_words
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.dictation import could_be_a_name, tidy
from assistant.language.text.line import Line
from assistant.language.text.numbers import read_number
from assistant.language.text.words import plain_words
from state_machine.messages import Draft

_ONE_DIE_CHANGED = (
    r"\b(?:the|that|my|his|her|their) (?P<old>\w+) (?:was|is|should be|should have been)"
    r"(?: really| actually)? an? (?P<new>\w+)$",
    r"\ban? (?P<new>\w+) not (?:an? )?(?P<old>\w+)$",
)
_MOST_STRAYS = 3
_WHOLE_VALUES = {"minutes", "seconds", "sides"}


def understand_mend(
    scan: Scan, words: range, best: Ranked | None = None, is_new: bool = False
) -> Understood | Unsure | None:
    """An undo and the last line anew, if the words hold a correction and a value of one of its commands.

    `best` is what else they may be. If that `is_new`, as "Ben should get a point" is, only a plain correction counts.
    """
    line, situation = scan.line, scan.situation
    done = [one for one in situation.mendable if one.intent in scan.examples.intents]
    if not words or len(done) != len(situation.mendable):
        return None
    for intent in dict.fromkeys(one.intent for one in reversed(done)):
        places = [at for at, one in enumerate(done) if one.intent == intent]
        last, may_reword = done[places[-1]], line.called or line.word(words.start) in english.NOES
        if may_reword and (slots := _one_die_changed(scan, words, last) or _other_words(scan, words, last, best)):
            return _anew(scan, words, places[-1], last.slots | slots, {}, True)
        found = scan.mentions(intent, words)
        mentions = [one for one in found if not one.is_weak or line.word(one.start) in ("me", "mine")]
        binding = bind(scan, mentions, scan.examples.intents[intent].takes, False, words.start)
        own = parse(scan, intent, ("say", "wake"), words)
        turned = {k: v for k, v in own.commands[0].items() if k == "step" and not own.missed}
        given = {name: value for name, value in (turned | binding.commands[0]).items() if value != SOMEONE}
        at = _meant([done[at] for at in places], given, binding.rejected)
        if binding.left_over or not given or at is None:
            continue
        last = done[places[at]]
        if "player" in given and any(last.slots.get(name, value) != value for name, value in binding.rejected.items()):
            continue  # "Ben should have two, not three" is about some earlier line.
        slots = {k: v for k, v in last.slots.items() if not (given.keys() & _WHOLE_VALUES and type(v) is int)} | given
        signs = _signs(scan, words, last, binding, best)
        is_anew = is_new and best and _is_anew(signs, last, slots, binding, best.parse)
        sureness = _sureness(line, signs) if _may_correct(scan, words, signs, binding) and not is_anew else None
        if sureness is False and TEXT in slots:
            return None  # The words that it can't place may be the new text.
        if sureness is not None and slots != last.slots and not _has_its_own_command(scan, last, slots):
            mend = _anew(scan, words, places[at], slots, roles_in(scan, own), sureness)
            if situation.mendable_entry:
                # With another's name in it, it may be about what was done since.
                return mend if sureness and slots.get("player") == last.slots.get("player") else None
            is_refused = after(situation, mend.requests[:1]).foresee(mend.requests[1].command).refused
            return None if is_refused and is_new else mend
    return None


def _meant(commands: list[Draft], given: Slots, rejected: Slots) -> int | None:
    """Of several commands, the one that has most in common with the correction. None if two have as much."""
    values = [(k, v) for k, v in (*given.items(), *rejected.items()) if k != "number" or rejected]
    shares = [sum(one.slots.get(k) == v for k, v in values) for one in commands]
    return shares.index(max(shares)) if shares.count(max(shares)) == 1 else None


class _Signs(NamedTuple):
    """What shows that some words are a correction, and the words that speak against it."""

    is_plain: bool
    is_hinted: bool
    says_no: bool
    opens_as_one: bool
    names_the_old: bool
    strays: list[int]


def _signs(scan: Scan, words: range, last: Draft, binding: Binding, best: Ranked | None) -> _Signs:
    line, opening = scan.line, range(words.start, scan.line.first_said(words))
    cue, hint = parse(scan, MEND, ("wake",) if line.called else ("say",), words), parse(scan, MEND, ("answer",), words)
    noes = [at for at in opening if line.word(at) in english.NOES and at not in line.courtesies]
    known = scan.allowed(last.intent, FORMS) | scan.allowed(MEND, FORMS) | binding.explained | line.corrections
    # A clause that has none of the correction in it is a remark: "that's too harsh, make it one".
    details = (one.words for one in scan.mentions(last.intent, words) if not one.is_weak)
    told = cue.telling.union(line.corrections, scan.values, hint.telling, *details) - line.glue
    said = (at for clause in line.clauses(words) if not (line.called and told.isdisjoint(clause)) for at in clause)
    old_words = set(plain_words(last.slots.get(TEXT, "")))
    old_words = old_words if old_words <= set(line.texts) else set()  # A part of them may be the new words.
    return _Signs(
        # "…to make that a twelve" says what a new action is for.
        is_plain=not cue.missed and not any(at - 1 in line.purposes for at in cue.telling),
        is_hinted=not hint.missed,
        # The "no" of "no hourglass for Ben" is that request's own.
        says_no=any(line.gap(at + 1) or not (best and at in best.parse.telling) for at in noes),
        opens_as_one=not line.corrections.isdisjoint(opening),
        names_the_old=bool(binding.rejected) and binding.rejected.items() <= last.slots.items(),
        strays=[at for at in said if at not in known and line.word(at) not in old_words],
    )


def _may_correct(scan: Scan, words: range, signs: _Signs, binding: Binding) -> bool:
    line = scan.line
    if line.has(words, english.ADDING) or not scan.values.isdisjoint(signs.strays):
        return False
    if line.called:
        return signs.is_plain or signs.says_no or signs.is_hinted or bool(binding.rejected)
    has_verb = not (line.padding | scan.values).issuperset(words) or bool(binding.rejected)
    is_a_remark = signs.strays or line.has_question_mark(words.stop - 1)
    return not is_a_remark and (signs.is_plain or (signs.says_no and has_verb))


def _is_anew(signs: _Signs, last: Draft, slots: Slots, binding: Binding, best: Parse) -> bool:
    """Whether words that would do as a new request, `best`, are that sooner than a correction."""
    if best.intent != last.intent and not (signs.names_the_old or (signs.is_plain and not signs.strays)):
        return True
    if signs.says_no or binding.rejected:
        return False
    changed = {name for name, value in slots.items() if last.slots.get(name, 1) != value}
    recounts = changed == {"number"} and "player" in binding.commands[0] and signs.opens_as_one
    return (len(changed) > 1 and not signs.opens_as_one) or not (signs.is_plain or recounts or best.left.strays)


def _sureness(line: Line, signs: _Signs) -> bool | None:
    """True if the words plainly correct the command, False if they may, and None if they don't."""
    if not signs.strays or signs.names_the_old:
        return True
    is_hedged = any(line.is_hedge(at) and line.word(at) not in english.ASKING for at in signs.strays)
    may_be_one = len(signs.strays) <= _MOST_STRAYS and (signs.is_plain or signs.says_no) and not is_hedged
    return False if may_be_one else None


def _has_its_own_command(scan: Scan, last: Draft, slots: Slots) -> bool:
    """As a game has for a roll's ability, which keeps the dice."""
    book = scan.situation.book
    details = {name for name, value in slots.items() if last.slots.get(name) != value}
    is_followed = any(last.intent in phrase.follows for phrase in book.phrases.values())
    return is_followed and details <= book.ending_slots(last.intent)


def _one_die_changed(scan: Scan, words: range, last: Draft) -> Slots:
    """The numbers of "the two was a five" are not the roll's two faces."""
    said, faces = " ".join(scan.line.texts[words.start : words.stop]), list(last.slots.get("faces", ()))
    for match in filter(None, (re.search(pattern, said) for pattern in _ONE_DIE_CHANGED if faces)):
        old, new = (read_number([match[name]], 0) for name in ("old", "new"))
        if old and new and old[0] in faces:
            faces[faces.index(old[0])] = new[0]
            return {"faces": faces}
    return {}


def _other_words(scan: Scan, words: range, last: Draft, best: Ranked | None) -> Slots:
    """ "Make that Terrified", and "Terrified, not Shaken"."""
    line, phrase = scan.line, scan.phrase(last.intent)
    if not last.slots.get(TEXT) or (best and best.is_clear and (best.parse.intent != last.intent or best.parse.exact)):
        return {}
    lead = line.first_said(words)
    cues = [one.stop for one in line.idioms(english.BEFORE_OTHER_WORDS, words.start, words.stop) if one.start <= lead]
    if not cues:
        return {}
    text = tidy(line.quote(max(cues), words.stop)).removeprefix("just ").removeprefix("actually ")
    old = re.escape(last.slots[TEXT])
    text = re.sub(rf"(?i),? (?:and )?(?:not|instead of|rather than) (?:the )?{old}$|,? instead$", "", text)
    is_a_value = any(one.start >= max(cues) and one.end >= words.stop - 1 for one in scan.mentions(last.intent, words))
    return {TEXT: text} if text and not is_a_value and (could_be_a_name(text) or not phrase.text_is_a_name) else {}


def _anew(scan: Scan, words: range, at: int, slots: Slots, roles: dict[int, str], is_sure: bool) -> Understood | Unsure:
    situation, text = scan.situation, own_words(scan.line, words, roles)
    commands = [replace(one, author=situation.author) for one in situation.mendable]
    commands[at] = command_of(commands[at].intent, slots, situation)
    roles = {start: role if "." in role else "correction" for start, role in roles.items()}
    request = Request(commands[at], text, is_a_correction=True, roles=roles)
    if entry := situation.mendable_entry:
        # An undo would take back somebody else's line.
        return Understood((replace(request, amends=entry),), Why("correction"))
    drafts = (Draft("undo", {}, situation.author), *commands)
    requests = tuple(replace(request, command=one, is_verbatim=one is not commands[at]) for one in drafts)
    return (Understood if is_sure else Unsure)(requests, Why("correction"))
