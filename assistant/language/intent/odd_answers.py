"""A question also hears talk, and answers that are misheard: what of that is let pass, and what is asked about."""

from assistant.language.grammar.book import TextAnswer
from assistant.language.grammar.notation import Slot
from assistant.language.intent.meaning import Request, Unsure, Why
from assistant.language.intent.requests import command_of
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.dictation import is_small_talk
from assistant.language.text.line import Line
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import blurred_likeness

_SOUNDS_LIKE_A_CHOICE, _LONGEST_CHOICE = 0.8, 5
_NO_PART_OF_A_TERM = english.SUBJECTS | english.OBJECTS | english.IMPERSONAL | english.DETERMINERS | english.NEGATIONS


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
        return around.is_a_name or is_a_phrase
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
