"""Wordings that would take too much if they came first, such as "remember…" and "who is…"."""

from functools import lru_cache
from typing import NamedTuple

from assistant.language.grammar.book import PhraseBook
from assistant.language.grammar.notation import Fixed, Slot, Wording, expand
from assistant.language.intent.meaning import Request, Situation, Understood
from assistant.language.intent.mentions import TEXT
from assistant.language.intent.requests import command_of
from assistant.language.text.dictation import tidy
from assistant.language.text.line import Line
from assistant.language.text.words import plain_words
from state_machine.messages import Facts


class _Frame(NamedTuple):
    intent: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    slots: Facts


def _frame(intent: str, wording: Wording) -> _Frame:
    at = next(at for at, leaf in enumerate(wording) if isinstance(leaf, Slot))
    before, after = (
        plain_words(" ".join(leaf for leaf in part if isinstance(leaf, str))) for part in (wording[:at], wording[at:])
    )
    return _Frame(intent, before, after, {leaf.name: leaf.value for leaf in wording if isinstance(leaf, Fixed)})


@lru_cache(maxsize=8)
def _frames(book: PhraseBook) -> list[_Frame]:
    """The longest first."""
    trees = ((intent, book.notation.parse(one)) for intent, own in book.examples.items() for one in own.otherwise)
    frames = [_frame(intent, wording) for intent, tree in trees for wording in expand(tree)]
    return sorted(frames, key=lambda frame: -len(frame.before + frame.after))


def understand_by_frame(line: Line, words: range, situation: Situation, text_from: int) -> Understood | None:
    said, stop = tuple(word.text for word in line.words), words.stop
    while stop > words.start and (stop - 1 in line.courtesies or line.word(stop - 1) == "please"):
        stop -= 1
    first_told = next((at for at in words if at not in line.glue), words.start)
    for frame in _frames(situation.book) if not situation.arming.only else ():
        end = stop - len(frame.after)
        for start in range(words.start, first_told + 1) if frame.before else [first_told]:
            begin = start + len(frame.before)
            if begin < end and (said[start:begin], said[end:stop]) == (frame.before, frame.after):
                command = command_of(frame.intent, frame.slots | {TEXT: tidy(line.quote(begin, end))}, situation)
                return Understood((Request(command, line.quote(text_from, words.stop)),))
    return None
