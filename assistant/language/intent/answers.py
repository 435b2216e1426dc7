"""What answers one of the assistant's own questions: a missing value, or free words such as a place or a secret."""

import re
from dataclasses import replace

from assistant.language.grammar.book import PhraseBook, TextAnswer
from assistant.language.grammar.notation import Slot
from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.binding import bind
from assistant.language.intent.examples import ASIDE
from assistant.language.intent.meaning import Lacking, Meaning, Request, Situation, Understood, Unfollowed, Unsure, Why
from assistant.language.intent.mentions import EVERYONE, SOMEONE, TEXT
from assistant.language.intent.names import before_the_chat, name_in, players_in, without_lead
from assistant.language.intent.odd_answers import (
    around_the_answer,
    is_a_remark,
    is_a_term_in_a_sentence,
    is_an_odd_answer,
    is_no_term,
    only_leads_to_the_answer,
)
from assistant.language.intent.parse import parse
from assistant.language.intent.ranking import SURE, best_parse
from assistant.language.intent.requests import TALK_ROLES, command_of, commands_of, completed, requests_of
from assistant.language.intent.scan import Scan
from assistant.language.intent.spotting import is_story
from assistant.language.intent.wording import takes_a_number
from assistant.language.text import english
from assistant.language.text.dictation import LONGEST_DICTATION, could_be_a_name, is_chatter, is_small_talk, tidy
from assistant.language.text.line import Line
from assistant.language.text.numbers import read_number
from assistant.language.text.words import plain_words

_LONGEST_LATE_ANSWER, _LONGEST_BARE_COMMAND, _LONGEST_LINE = 6, 8, 2000
_PASSES = 0.62


def understand_value(scan: Scan, lacking: Lacking) -> Meaning | None:
    """The answer to "Who is that for?" and the like."""
    line, situation, words, requests = scan.line, scan.situation, scan.line.whole, list(lacking.requests)
    request, book = requests[lacking.index], situation.book
    intent, slots = request.command.intent, request.command.slots
    action = scan.request_at(0, len(line))
    if action and action.form == "say" and action.intent != intent and action.slots.keys() > {"player"}:
        return None  # "Ben rolls Wits" is a roll, though it names whom the question was after.
    takes = scan.examples.intents[intent].takes
    binding = bind(scan, scan.mentions(intent, words), takes, scan.phrase(intent).repeatable, 0)
    allowed = scan.allowed(intent, ("say", "wake")) | binding.explained
    given = [{name: value for name, value in one.items() if value != SOMEONE} for one in binding.commands]
    if lacking.slot == "player" and given[0].get("player") == EVERYONE:
        allowed = allowed.union(at for at in words if line.word(at) in english.PREPOSITIONS or at in scan.values)
    if lacking.slot not in given[0]:
        said = [at for at in words if at not in allowed]
        if said and takes_a_number(book, intent, lacking.slot) and (number := read_number(line.as_said, said[0])):
            given, allowed = [{lacking.slot: number[0]}], allowed.union(range(said[0], number[1]))
        elif named := [one for one in scan.names.values() if lacking.slot == "player"][:1]:
            given, allowed = [named[0].slots], allowed.union(named[0].words)
    if binding.left_over or not allowed.issuperset(words) or not given[0].keys() - slots.keys():
        return None
    roles = {word.start: f"{intent}.{lacking.slot}" for word in line.words}
    request = replace(request, text=f"{request.text}, {line.text.strip()}", roles=roles)
    commands = [each for one in given for each in commands_of(intent, slots | one, situation)]
    requests[lacking.index : lacking.index + 1] = [replace(request, command=one) for one in commands]
    meaning = completed(requests, situation)
    return replace(meaning, why=Why("answer")) if isinstance(meaning, Understood) else meaning


def text_wanted(situation: Situation) -> tuple[str, str] | None:
    """The intent and the slot of the free words that the standing question takes."""
    for intent in situation.arming.answers:
        for leaf in situation.book.parts(intent, "answer"):
            if isinstance(leaf, Slot) and leaf.source in DICTATED:
                return intent, leaf.name
    return None


def command_or_text(talk: Scan, overheard: Meaning | None, is_called: bool) -> Meaning | None:
    """While a question takes any words, a command needs no wake word: it must never be stored as the answer."""
    situation, words = talk.situation, talk.line.whole
    text = understand_text(talk, words, is_called)
    if around_the_answer(talk).is_a_term and isinstance(text, Understood) and text.why.rule == "example":
        return _with_the_answer_before(talk, text)
    overheard = None if is_a_term_in_a_sentence(talk, overheard) else overheard
    if only_leads_to_the_answer(talk, text, overheard):
        return text
    if not (text or is_called) and _is_talk_taken_for_words(talk, overheard):
        return None
    if isinstance(overheard, Understood) and text:
        refused = [situation.foresee(one.requests[0].command).refused for one in (text, overheard)]
        text = None if refused[0] and not refused[1] and talk.names else text
    if isinstance(overheard, Understood) and (text is None or covers(talk, overheard) or _is_last(talk, overheard)):
        return _with_the_answer_before(talk, overheard)
    is_an_edit = _edits(talk.line, words)
    command = bare_command(talk, is_an_edit) if situation.arming.bare or text or is_called else None
    if text and isinstance(command, Understood) and command.requests[0].command.slots == text.requests[0].command.slots:
        return text  # "Let's call it the Ivory Steps" answers, and corrects nothing.
    if only_leads_to_the_answer(talk, text, command):
        return text
    if not (text or is_called) and _is_talk_taken_for_words(talk, command):
        return None
    is_for_it = is_called or (is_an_edit and situation.just_asked)
    return command or text or (Unfollowed(Why("no_match")) if is_for_it else None)


def _with_the_answer_before(talk: Scan, ending: Understood) -> Understood:
    """ "Ann and Ben, and that's everyone"."""
    request, line = ending.requests[0], talk.line
    own = {start for start, role in request.roles.items() if role not in TALK_ROLES}
    end = next((at for at in line.whole if line.words[at].start in own), 0)
    is_key = talk.situation.book.phrases[request.command.intent].key
    head = understand_text(talk, range(end), False) if end and not is_key else None
    first = head.requests if isinstance(head, Understood) and head.why.rule == "answer" else ()
    return replace(ending, requests=(*first, *ending.requests))


def _is_talk_taken_for_words(talk: Scan, meaning: Meaning | None) -> bool:
    """ "Good luck" gives nobody an ability called Luck."""
    has_words = isinstance(meaning, Understood | Unsure) and TEXT in meaning.requests[0].command.slots
    return has_words and is_small_talk(talk.line.text)


def covers(talk: Scan, overheard: Understood, is_called: bool = False) -> bool:
    """A key phrase is found anywhere. Any other must be the whole line, as in "No one has returned" it is not."""
    said = sum(len(plain_words(text)) for text in dict.fromkeys(one.text for one in overheard.requests))
    line, taken = talk.line, {start for one in overheard.requests for start in one.roles}
    said *= all(line.words[at].start in taken for at in line.whole if line.is_capitalised(at) and at not in line.glue)
    phrases = [talk.situation.book.phrases[one.command.intent] for one in overheard.requests]
    return said >= len(talk.line) - len(talk.line.glue) * (not is_called) or any(phrase.key for phrase in phrases)


def _is_last(talk: Scan, overheard: Understood) -> bool:
    request = overheard.requests[0]
    ends_the_line = talk.line.words[-1].start in request.roles and len(request.roles) > 1
    return request.is_exact and ends_the_line and not request.command.slots


def bare_command(talk: Scan, is_an_edit: bool = False) -> Meaning | None:
    """A command that is beyond doubt, though its wake word is left out."""
    line, situation = talk.line, talk.situation
    if len(line) > _LONGEST_BARE_COMMAND * (1 + is_an_edit) or talk.trace.story_rule:
        return None
    best = best_parse(talk.on(line.as_request()), line.whole)
    if not best or (one := best.parse).intent == ASIDE:
        return None
    if (talk.phrase(one.intent).say and is_story(talk, one.core)) or not best.is_clear or one.score < SURE:
        return None
    meaning = completed(best.requests, situation)
    # A bare answer asks for nothing, so its word among others is only talk: "Shoot, I forgot".
    is_asked_for = is_an_edit or (one.exact and one.exact.form != "answer")
    if not isinstance(meaning, Understood) or (TEXT in one.commands[0] and not is_asked_for):
        return None
    is_refused = situation.arming.dictation and situation.foresee(meaning.requests[0].command).refused
    return None if is_refused else replace(meaning, why=Why("bare_command"))


def understand_text(
    scan: Scan, words: range, is_called: bool, is_a_request: Meaning | None = None
) -> Understood | Unsure | None:
    """`is_a_request` is what the words would be as one, which they are if that is likely."""
    line, situation, wanted = scan.line, scan.situation, text_wanted(scan.situation)
    is_too_long = len(line.quote(words.start, words.stop)) > 2 * LONGEST_DICTATION or len(line.text) > _LONGEST_LINE
    if wanted is None or not words or is_too_long:
        return None
    (intent, slot), book = wanted, situation.book
    text = line.written(words if slot == "names" and line.has_a_capital(words) else _as_corrected(line, words))
    around = around_the_answer(scan)
    core, is_introduced = without_lead(book, around, text)
    may_be_a_request = isinstance(is_a_request, Unsure | Lacking) and scan.is_an_order(words)
    is_a_command = isinstance(is_a_request, Understood) or may_be_a_request or _edits(line, words)
    has_names = slot == "names" and _has_names(line, words)
    if not (is_introduced or has_names) and (is_a_command or is_chatter(core, plain_words(core))):
        return _passes_the_question(scan, words)
    if not plain_words(core) or text.rstrip().endswith("?"):
        return None
    if not (is_called or is_introduced or situation.arming.bare or _is_a_bare_name(Line(core))):
        return None
    if not is_called and (is_a_remark(around, text) or (not is_introduced and is_no_term(around, core))):
        return _passes_the_question(scan, words)
    if slot == "names":
        drafts = players_in(situation, intent, around, core)
        if is_introduced and tidy(core).istitle() and tidy(core).lower() in english.INTERJECTIONS:
            drafts = [command_of(intent, {slot: [tidy(core)]}, situation)]  # "My name is Honey".
        seated = (one for one in scan.names.values() if one.slots["player"] in line.quote(one.start, one.end))
        if is_called and any(seated) and any(one.intent == intent for one in drafts):
            return None  # "Cross Ben off" adds nobody.
    else:
        drafts = [command_of(intent, {slot: one}, situation) for one in _values(book, around, core) if one]
    roles = {line.words[at].start: f"{intent}.{slot}" for at in words}
    requests = tuple(Request(one, line.text.strip(), roles=roles) for one in drafts)
    passed = None if requests and has_names else _passes_the_question(scan, words)
    if requests and slot == "names" and not line.has_a_capital(last := line.clauses(words)[-1]):
        ending = (
            _passes_the_question(scan, last) if last.start > words.start and line.word(last.start) != "and" else None
        )
        requests += ending.requests if ending else ()  # "…, and that's your lot".
    is_odd = any(is_an_odd_answer(around, one.slots.get(slot, ""), text, is_called, is_introduced) for one in drafts)
    meaning = Unsure(requests, Why("guess")) if is_odd else Understood(requests, Why("answer"))
    return passed or (meaning if requests else None)


def _as_corrected(line: Line, words: range) -> range:
    """The last words of "a clown, no wait, make that a pilot"."""
    cues = line.idioms(english.BEFORE_OTHER_WORDS, words.start + 1, words.stop - 1)
    starts = [one.stop for one in cues if line.gap(one.start) and {one.start, one.start - 1} <= line.corrections]
    # "Bell. No wait, Crane".
    starts += [
        at + 2
        for at in words[1:-2]
        if line.gap(at)
        and line.gap(at + 2)
        and {at, at + 1} <= line.corrections
        and line.word(at) in english.NOES
        and line.is_capitalised(at + 2)
    ]
    return range(max(starts, default=words.start), words.stop)


def _values(book: PhraseBook, around: TextAnswer, core: str) -> list[str]:
    if around.is_a_name:
        names = [name for part in core.split(",") if (name := name_in(book, without_lead(book, around, part)[0]))]
        is_denied = not english.NEGATIONS.isdisjoint(plain_words(core))
        return names if len(names) == 1 and could_be_a_name(names[0]) and not is_denied else []
    core = tidy(before_the_chat(core)) if around.is_a_title else core
    between = "|".join(map(re.escape, sorted(book.sayings(around.between), key=len, reverse=True)))
    parts = re.split(rf"(?i)[,;]?\s+(?:{between})\s+|[;,]", core) if between else [core]
    parts = [part for part in parts if not (english.HESITATIONS | {"and"}).issuperset(plain_words(part))]
    return [tidy(without_lead(book, around, part)[0]) for part in parts]


def _has_names(line: Line, words: range) -> bool:
    """A statement with capitals in it is worth searching for names, however it opens."""
    is_a_statement = "?" not in line.text and not (_edits(line, words) or line.word(words.start) in english.NOES)
    return is_a_statement and line.has_a_capital(words[1:]) and english.NEGATIONS.isdisjoint(line.texts)


def _edits(line: Line, words: range) -> bool:
    """ "Rename stop one…" is no stop, even if it is no command that we know."""
    first = words.start if line.padding.issuperset(words) else line.first_said(words)
    return line.word(first) in english.EDITING and not (line.is_capitalised(first + 1) and line.is_capitalised(first))


def _passes_the_question(scan: Scan, words: range) -> Understood | None:
    """ "Nah, we don't need one" is no name for anything."""
    parses = [parse(scan, intent, ("answer",), words) for intent in scan.situation.arming.answers]
    whole = [one for one in parses if not (one.missed or one.commands[0]) and len(one.telling) > 1 and not scan.names]
    best = max(whole, key=lambda one: one.score, default=None)
    return Understood(tuple(requests_of(scan, best)), Why("example")) if best and best.score >= _PASSES else None


def _is_a_bare_name(line: Line) -> bool:
    """After other talk, only words that are no sentence can be the answer: "The Sunken Library"."""
    sentence_words = english.SUBJECTS | english.BEING | english.IMPERSONAL | english.HEDGES | {"me", "us"}
    says_something = any(at not in line.glue for at in line.whole)
    return says_something and len(line) <= _LONGEST_LATE_ANSWER and sentence_words.isdisjoint(line.texts)
