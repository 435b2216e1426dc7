"""A question also hears talk, and answers that are misheard: what of that is let pass, and what is asked about."""

from assistant.language.grammar.book import TextAnswer
from assistant.language.grammar.notation import Slot
from assistant.language.intent.meaning import Meaning, Request, Understood, Unsure, Why
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.names import without_lead
from assistant.language.intent.requests import TALK_ROLES, command_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.dictation import is_small_talk, tidy
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import blurred_likeness

_SOUNDS_LIKE_A_CHOICE, _LONGEST_CHOICE = 0.8, 5
_NO_PART_OF_A_TERM = english.SUBJECTS | english.OBJECTS | english.IMPERSONAL | english.DETERMINERS | english.NEGATIONS
_NAMES_NOTHING = english.REACTIONS | english.INTERJECTIONS | english.YES_OR_NO


def is_a_remark(around: TextAnswer, text: str) -> bool:
    """One word is taken as a title, since a route may stop at Nice."""
    line, is_short = Line(text), around.is_a_name or around.is_a_term
    if len(line) == 1:
        return is_short and line.word(0) in english.REACTIONS
    return (is_short or around.is_a_title) and is_small_talk(text)


def is_no_term(around: TextAnswer, text: str) -> bool:
    """It has a sentence's small words, and no capitals: "pass the crisps"."""
    line = Line(text)
    is_a_clause = not (line.has_a_capital(line.whole[1:]) or _NO_PART_OF_A_TERM.isdisjoint(line.texts))
    return around.is_a_term and is_a_clause


def is_a_term_in_a_sentence(talk: Scan, overheard: Meaning | None) -> bool:
    """ "That will do" names no ability, though Will is a usual one."""
    around, book = around_the_answer(talk), talk.situation.book
    if not (around.is_a_term and isinstance(overheard, Understood | Unsure)):
        return False
    core = Line(without_lead(book, around, talk.line.text)[0])
    is_a_clause = core.has(core.whole, _NO_PART_OF_A_TERM | english.PREPOSITIONS)
    return is_a_clause and _is_an_answer(talk, overheard.requests[0])


def _is_an_answer(talk: Scan, request: Request) -> bool:
    return request.command.intent in talk.situation.arming.answers and TEXT in request.command.slots


def only_leads_to_the_answer(talk: Scan, answer: Meaning | None, other: Meaning | None) -> bool:
    """ "Next, Clara" seats her. It names nobody Next, and is no "next", as "next question" is."""
    if not (isinstance(answer, Understood) and isinstance(other, Understood)):
        return False
    text, request = talk.line.text, other.requests[0]
    core, is_led = without_lead(talk.situation.book, around_the_answer(talk), text)
    if request.command.slots:
        return is_led and request.command.slots == {TEXT: tidy(core).title()} and _is_an_answer(talk, request)
    roles = {role for start, role in request.roles.items() if start >= text.rfind(core)}
    is_unused = roles <= TALK_ROLES or (core[:1].isupper() and request.command.intent not in roles)
    return is_led and is_unused


def around_the_answer(talk: Scan) -> TextAnswer:
    return talk.situation.book.text_answers.get(talk.situation.question, TextAnswer())


def is_an_odd_answer(around: TextAnswer, value: str | list[str], said: str, is_called: bool, is_led: bool) -> bool:
    """`said` is what it was taken from. `is_led`: words such as "my name is" came with it."""
    if isinstance(value, list):
        return any(is_an_odd_answer(around, one, said, is_called, is_led) for one in value)
    line = Line(value)
    if around.is_a_title and line.has_subject_at(0):
        return True
    if is_called or not (len(line) and (around.is_a_name or around.is_a_term)):
        return False
    is_a_phrase = around.is_a_term and len(line) > 1 and not line.has_a_capital(line.whole[1:])
    if _is_plain_in_a_sentence(value, said):
        return around.is_a_name or is_a_phrase or _NAMES_NOTHING.issuperset(line.texts)
    return not is_led and (is_a_phrase or NUMBER_WORDS.issuperset(line.texts))


def _is_plain_in_a_sentence(value: str, said: str) -> bool:
    """Whoever wrote "It's ten gold" with its capital would have given a name one too."""
    line, words = Line(said), set(Line(value).texts) - english.FIRST_PERSON
    written = [line.quote(at, at + 1) for at in line.whole if line.word(at) in words]
    return said[:1].isupper() and bool(written) and all(map(str.islower, written))


def misheard_choice(scan: Scan) -> Unsure | None:
    """ "A day twenty", for a d twenty. A choice of one word is near too many others to be guessed at."""
    line, situation = scan.line, scan.situation
    if len(line) > _LONGEST_CHOICE or scan.trace.story_rule or "?" in line.text:
        return None
    heard = tuple(word for word in line.texts if word not in english.ARTICLES | english.FILLERS)
    choices = [
        (blurred_likeness(tuple(said.split()), heard), intent, {leaf.name: value})
        for intent in situation.arming.answers
        for leaf in situation.book.parts(intent, "answer")
        if isinstance(leaf, Slot)
        for said, value in situation.book.lists.get(leaf.source, ())
        if " " in said
    ]
    likeness, intent, slots = max(choices, key=lambda one: one[0], default=(0, "", {}))
    if likeness < _SOUNDS_LIKE_A_CHOICE:
        return None
    return Unsure((Request(command_of(intent, slots, situation), line.text.strip(), is_guess=True),), Why("misheard"))
