"""Whether something new is for the Keeper only. A leak costs more than a secret too many."""

from dataclasses import replace
from typing import Any

from assistant.language.grammar.book import PhraseBook
from assistant.language.intent.meaning import Situation
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.parse import Parse
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.dictation import tidy
from assistant.language.text.line import Line
from state_machine.messages import Draft

HIDDEN = "hidden"
# A game that has secrets has this piece of notation, and this command.
_MARKS, _WHISPER = "<secretly>", "whisper_secret"


def asked_around(scan: Scan, one: Parse) -> dict[str, Any]:
    """The slot for any word of secrecy outside the dictated words."""
    line, outside = scan.line, set(one.words).difference(one.text)
    if not scan.phrase(scan.phrase(one.intent).text_goes_to or one.intent).in_secret:
        return {}
    marks = line.idioms(scan.situation.book.idioms(_MARKS), one.start, one.end)
    return {HIDDEN: True} if line.has(outside, english.SECRECY) or any(map(outside.issuperset, marks)) else {}


def _without_marks(text: str, book: PhraseBook) -> str:
    """Those that open or close it as a clause of their own."""
    line = Line(text)
    start, stop = 0, len(line)
    for mark in line.idioms(book.idioms(_MARKS)):
        start = max(start, mark.stop) if mark.start == 0 and mark.stop < len(line) and line.gap(mark.stop) else start
        stop = min(stop, mark.start) if mark.start and mark.stop == len(line) and line.gap(mark.start) else stop
    return tidy(line.written(range(start, stop))) if 0 < stop - start < len(line) else text


def if_asked(command: Draft, situation: Situation) -> Draft:
    """ "…, for the Keeper only" makes it another command, and so does the Keeper's being alone."""
    book, slots = situation.book, {name: value for name, value in command.slots.items() if name != HIDDEN}
    twin, text = book.phrases[command.intent].in_secret, slots.get(TEXT, "")
    if not twin:
        return replace(command, slots=slots)
    slots |= {TEXT: _without_marks(text, book)} if text else {}
    fits = slots.keys() <= {one.name for one in book.parts(twin) if not isinstance(one, str)}
    is_hidden = HIDDEN in command.slots or slots.get(TEXT, "") != text or (situation.is_alone and fits)
    return replace(command, intent=twin if is_hidden else command.intent, slots=slots)


def read_with(intent: str, situation: Situation) -> list[Draft]:
    """A Keeper who is alone and asks for the Clues wants the prepared ones too."""
    kind = situation.book.phrases[intent].with_secrets
    whisper = Draft(_WHISPER, {"kind": kind}, situation.author)
    return [whisper] if kind and situation.is_alone and not situation.foresee(whisper).refused else []
