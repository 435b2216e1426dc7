"""Putting the last action right: "I meant the six", "that point was for Clara"."""

import re

from assistant.language.intent.examples import FORMS, MEND
from assistant.language.intent.filling import fill
from assistant.language.intent.meaning import Request, Situation, Understood
from assistant.language.intent.reader import Reader
from assistant.language.intent.reading import read
from assistant.language.intent.requests import command_of
from assistant.language.text.line import Line
from assistant.language.text.numbers import read_number
from state_machine.messages import Draft

_ONE_DIE_CHANGED = (
    r"\b(?:the|that|my|his|her|their) (?P<old>\w+) (?:was|is|should be|should have been)"
    r"(?: really| actually)? an? (?P<new>\w+)$",
    r"\ban? (?P<new>\w+) not (?:an? )?(?P<old>\w+)$",
)


def understand_mend(reader: Reader, words: range, may_be_new: bool = True) -> Understood | None:
    """An undo and the action anew, if the words hold a correction, a value of that action's, and nothing else.

    Words that `may_be_new` make a request of their own, as "Ben should get a point" does, and need a plain correction.
    """
    line, situation, last = reader.line, reader.situation, reader.situation.mendable
    if last is None or last.intent not in reader.examples.intents:
        return None
    if line.called and (faces := _with_one_die_changed(line, words, last)):
        return _anew(line, words, Draft(last.intent, last.slots | {"faces": faces}), situation)
    mentions, takes = reader.mentions(last.intent, words), reader.examples.intents[last.intent].takes
    filling = fill(line, mentions, takes, False, words.start)
    cue = read(reader, MEND, (("wake",) if may_be_new else ("wake", "answer")) if line.called else ("say",), words)
    # "The five, not the six" needs no other cue.
    rejects = line.called and bool(filling.explained - line.corrections)
    allowed = reader.allowed(last.intent, FORMS) | reader.allowed(MEND, FORMS)
    if (cue.missed and not rejects) or filling.left_over or set(words) - allowed - filling.explained - line.corrections:
        return None
    given = filling.commands[0]
    kept = {} if given.keys() & {"minutes", "seconds", "sides"} else last.slots
    is_followed = any(last.intent in phrase.follows for phrase in situation.book.phrases.values())
    # The game may have commands of its own for these, as it has for a roll's ability.
    details = given.keys() - {"player"}
    if is_followed and details and details <= situation.book.ending_slots(last.intent):
        return None
    if not given or kept | given == last.slots:
        return None
    return _anew(line, words, Draft(last.intent, kept | given), situation)


def _with_one_die_changed(line: Line, words: range, last: Draft) -> list[int] | None:
    """The numbers of "the two was a five" are not the roll's two faces."""
    said, faces = " ".join(line.texts[words.start : words.stop]), list(last.slots.get("faces", ()))
    for match in filter(None, (re.search(pattern, said) for pattern in _ONE_DIE_CHANGED)):
        old, new = (read_number([match[name]], 0) for name in ("old", "new"))
        if old and new and old[0] in faces:
            faces[faces.index(old[0])] = new[0]
            return faces
    return None


def _anew(line: Line, words: range, mended: Draft, situation: Situation) -> Understood:
    text = line.quote(words.start, words.stop)
    anew = command_of(mended.intent, mended.slots, situation)
    return Understood((Request(Draft("undo", {}, situation.author), text), Request(anew, text)))
