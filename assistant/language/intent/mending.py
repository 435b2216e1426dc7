"""Putting the last line right: "I meant the six", "no, Ben only gets one". A correction replaces."""

import re
from dataclasses import replace

from assistant.language.intent.binding import Binding, Slots, bind
from assistant.language.intent.examples import FORMS, MEND
from assistant.language.intent.meaning import Request, Understood, Unsure, Why
from assistant.language.intent.mentions import SOMEONE, TEXT
from assistant.language.intent.parse import parse, roles_in
from assistant.language.intent.ranking import Ranked
from assistant.language.intent.requests import after, command_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.dictation import could_be_a_name, tidy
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
        if (line.called or line.word(words.start) in english.NOES) and (
            slots := _one_die_changed(scan, words, done[places[-1]])
            or _other_words(scan, words, done[places[-1]], best)
        ):
            return _anew(scan, words, places[-1], done[places[-1]].slots | slots, {}, True)
        mentions = [
            one for one in scan.mentions(intent, words) if not one.is_weak or line.word(one.start) in ("me", "mine")
        ]
        binding = bind(scan, mentions, scan.examples.intents[intent].takes, False, words.start)
        own = parse(scan, intent, ("say", "wake"), words)
        turned = {k: v for k, v in own.commands[0].items() if k == "step" and not own.missed}
        given = {name: value for name, value in (turned | binding.commands[0]).items() if value != SOMEONE}
        at = _meant([done[at] for at in places], given, binding.rejected)
        if binding.left_over or not given or at is None:
            continue
        last = done[places[at]]
        slots = {k: v for k, v in last.slots.items() if not (given.keys() & _WHOLE_VALUES and type(v) is int)} | given
        sureness = _sureness(scan, words, last, slots, binding, best, is_new)
        if sureness is not None and slots != last.slots and not _has_its_own_command(scan, last, slots):
            mend = _anew(scan, words, places[at], slots, roles_in(scan, own), sureness)
            is_refused = after(situation, mend.requests[:1]).foresee(mend.requests[1].command).refused
            return None if is_refused and is_new else mend
    return None


def _meant(commands: list[Draft], given: Slots, rejected: Slots) -> int | None:
    """Of several commands, the one that has most in common with the correction. None if two have as much."""
    shares = [
        sum(one.slots.get(k) == v for k, v in (*given.items(), *rejected.items()) if k != "number" or rejected)
        for one in commands
    ]
    return shares.index(max(shares)) if shares.count(max(shares)) == 1 else None


def _sureness(
    scan: Scan, words: range, last: Draft, slots: Slots, binding: Binding, best: Ranked | None, is_new: bool
) -> bool | None:
    """True if the words plainly correct the command, False if they may, and None if they don't."""
    line = scan.line
    cue = parse(scan, MEND, ("wake",) if line.called else ("say",), words)
    opening = range(words.start, next((at for at in words if at not in line.corrections | line.glue), words.stop))
    # "…to make that a twelve" says what a new action is for.
    is_plain = not cue.missed and not any(at - 1 in line.purposes for at in cue.telling)
    noes = [at for at in opening if line.word(at) in english.NOES and at not in line.courtesies]
    # The "no" of "no hourglass for Ben" is that request's own.
    says_no = any(line.gap(at + 1) or not (best and at in best.parse.telling) for at in noes)
    names_the_old = bool(binding.rejected) and binding.rejected.items() <= last.slots.items()
    hint = parse(scan, MEND, ("answer",), words)
    is_hinted = line.called and not hint.missed
    known = scan.allowed(last.intent, FORMS) | scan.allowed(MEND, FORMS) | binding.explained | line.corrections
    strays = [at for at in words if at not in known and line.word(at) not in plain_words(last.slots.get(TEXT, ""))]
    # A clause that has none of the correction in it is a remark: "that's too harsh, make it one".
    told = cue.telling.union(line.corrections, scan.values, hint.telling) - line.glue
    strays = [
        at
        for c in line.clauses(words.start, words.stop)
        for at in c
        if at in strays and not (line.called and told.isdisjoint(c))
    ]
    changed = {name for name, value in slots.items() if last.slots.get(name, 1) != value}
    if not english.ADDING.isdisjoint(line.texts[words.start : words.stop]) or not scan.values.isdisjoint(strays):
        return None
    if not line.called:
        has_verb = any(at not in line.glue | line.corrections | scan.values for at in words) or bool(binding.rejected)
        is_a_remark = strays or line.has_question_mark(words.stop - 1)
        return None if is_a_remark or not (is_plain or (says_no and has_verb)) else True
    if is_new and best and best.parse.intent != last.intent and not (names_the_old or (is_plain and not strays)):
        return None
    if is_new and len(changed) > 1 and not (says_no or binding.rejected or line.corrections.intersection(opening)):
        return None
    recounts = changed == {"number"} and "player" in binding.commands[0] and not line.corrections.isdisjoint(opening)
    if not (
        is_plain
        or says_no
        or binding.rejected
        or (is_hinted and (recounts or not is_new or (best and best.parse.left.strays)))
    ):
        return None
    if (
        any(map(line.is_hedge, strays))
        and not names_the_old
        and not english.ASKING.issuperset(map(line.word, filter(line.is_hedge, strays)))
    ):
        return None
    return (
        True
        if not strays or names_the_old
        else False
        if len(strays) <= _MOST_STRAYS and (is_plain or says_no)
        else None
    )


def _has_its_own_command(scan: Scan, last: Draft, slots: Slots) -> bool:
    """As a game has for a roll's ability, which keeps the dice."""
    book = scan.situation.book
    details = {name for name, value in slots.items() if last.slots.get(name) != value}
    return any(last.intent in phrase.follows for phrase in book.phrases.values()) and details <= book.ending_slots(
        last.intent
    )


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
    line, phrase = scan.line, scan.situation.book.phrases[last.intent]
    if not last.slots.get(TEXT) or (best and best.is_clear and (best.parse.intent != last.intent or best.parse.exact)):
        return {}
    lead = next((at for at in words if at not in line.corrections | line.glue), words.stop)
    cues = [one.stop for one in line.idioms(english.BEFORE_OTHER_WORDS, words.start, words.stop) if one.start <= lead]
    text = tidy(line.quote(max(cues), words.stop)).removeprefix("just ").removeprefix("actually ") if cues else ""
    text = re.sub(
        rf"(?i),? (?:and )?(?:not|instead of|rather than) (?:the )?{re.escape(last.slots[TEXT])}$|,? instead$", "", text
    )
    is_a_value = cues and any(
        one.start >= max(cues) and one.end >= words.stop - 1 for one in scan.mentions(last.intent, words)
    )
    return {TEXT: text} if text and not is_a_value and (could_be_a_name(text) or not phrase.text_is_a_name) else {}


def _anew(scan: Scan, words: range, at: int, slots: Slots, roles: dict[int, str], is_sure: bool) -> Understood | Unsure:
    situation, text = scan.situation, scan.line.quote(words.start, words.stop)
    commands = [replace(one, author=situation.author) for one in situation.mendable]
    commands[at] = command_of(commands[at].intent, slots, situation)
    roles = {start: role if "." in role else "correction" for start, role in roles.items()}
    requests = tuple(
        Request(one, text, is_verbatim=one is not commands[at], roles=roles)
        for one in (Draft("undo", {}, situation.author), *commands)
    )
    return (Understood if is_sure else Unsure)(requests, Why("correction"))
