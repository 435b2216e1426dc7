"""What the television suggests saying: only what the rules would take now."""

import re
from collections.abc import Iterator
from itertools import islice

from assistant.display.snapshot import Snapshot
from assistant.hearing.finding import phrase_finder
from assistant.language.text.numbers import in_words
from state_machine.messages import Draft, Refusal

_MOST_HINTS = 5
_NUMBERS = range(1, 11)


def legal_hints(snapshot: Snapshot) -> list[str]:
    finder = phrase_finder(snapshot.game.book, snapshot.arming)
    hints: list[str] = []
    for example in snapshot.phrases:
        if len(hints) < _MOST_HINTS and (match := finder.find(example)):
            ways = _variants(snapshot, example, Draft(match.intent, match.slots))
            hints += islice((text for text, one in ways if _is_legal(snapshot, one)), 1)
    return hints


def _variants(snapshot: Snapshot, example: str, command: Draft) -> Iterator[tuple[str, Draft]]:
    """The example, and then the same with another number or another player in it."""
    yield example, command
    names = {one.name: one.name for one in snapshot.state.present()}
    for slot, value in command.slots.items():
        if type(value) is int:
            said, others = in_words(value), {in_words(number): number for number in _NUMBERS}
            yield from (_with(example, said, word, command, slot, other) for word, other in others.items())
        elif isinstance(value, str) and value in names:
            yield from (_with(example, value, other, command, slot, other) for other in names)


def _with(example: str, said: str, instead: str, command: Draft, slot: str, value: object) -> tuple[str, Draft]:
    text, count = re.subn(rf"(?<!\w){re.escape(said)}(?!\w)", lambda _: instead, example, count=1)
    return (text, Draft(command.intent, command.slots | {slot: value})) if count else (example, command)


def _is_legal(snapshot: Snapshot, command: Draft) -> bool:
    try:
        if command.intent not in snapshot.controls:
            snapshot.game.rules.apply(snapshot.state, command)
    except Refusal:
        return False
    return True
