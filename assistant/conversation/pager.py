"""Long replies in parts, and where the table has got to in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.conversation.events import EndOfList, StartOfList
from state_machine.messages import Refusal

ITEMS_AT_A_TIME = 5
_WORDS_OF_OFFER = 6
# A reply that is only a little too long is not worth asking for the rest of.
_SLACK = 1.1
_SENTENCE = re.compile(r"""(?:"[^"]*"|.)+?(?:[.?!;](?= |$)|(?<=[.?!]")(?= )|$)""")

# An answer is dropped at the next request. News and a lesson wait while questions are answered.
Kind = Literal["answer", "news", "lesson"]


def _length(pieces: Sequence[str]) -> int:
    return sum(len(piece.split()) for piece in pieces)


def fits(items: Sequence[str], most_words: int) -> bool:
    return _length(items) <= most_words * _SLACK


def in_parts(items: Sequence[str], most_words: int, is_list: bool) -> list[list[str]]:
    """A list's item is broken up only if it is too long by itself."""
    if not is_list and fits(items, most_words):
        return [list(items)]
    room, parts = most_words - _WORDS_OF_OFFER, [list[str]()]
    for item in items:
        for piece in [item] if is_list and _length([item]) <= room else map(str.strip, _SENTENCE.findall(item)):
            if parts[-1] and (_length([*parts[-1], piece]) > room or (is_list and len(parts[-1]) == ITEMS_AT_A_TIME)):
                parts.append([])
            parts[-1].append(piece)
    return parts


@dataclass
class LongReply:
    parts: list[list[str]]
    kind: Kind
    # Its pieces are the items of a list, and worth counting.
    is_counted: bool = False
    at: int = 0
    # The table has been reminded that the rest is waiting.
    was_recalled: bool = False

    @property
    def left(self) -> int:
        return sum(map(len, self.parts[self.at + 1 :]))


class Pager:
    def __init__(self) -> None:
        # The last is being read, and interrupted those before it.
        self._open: list[LongReply] = []

    @property
    def current(self) -> LongReply | None:
        return self._open[-1] if self._open else None

    @property
    def has_lesson(self) -> bool:
        return any(one.kind == "lesson" and one.left for one in self._open)

    def open(self, reply: LongReply) -> None:
        self._open = [*(one for one in self._open if one.kind != reply.kind), reply]

    def close(self, keeping: Sequence[Kind] = ()) -> None:
        self._open = [one for one in self._open if one.kind in keeping and one.left]

    def turn(self, step: int) -> LongReply:
        while step > 0 and self._open[1:] and not self._open[-1].left:
            self._open.pop()
        reply = self.current
        if reply is None or not 0 <= reply.at + step < len(reply.parts):
            raise Refusal(EndOfList() if step > 0 else StartOfList())
        reply.at += step
        return reply
