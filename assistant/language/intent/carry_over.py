"""What a clause leaves unsaid because an earlier one has said it: its subject, or what its number counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.language.intent.mentions import Mention
from assistant.language.text import english
from assistant.language.text.line import Line
from assistant.language.text.numbers import read_number

_LONGEST_CORRECTION, _NEAR = 6, 3


def implied_subject(line: Line, words: range, players: Sequence[Mention]) -> Mention | str:
    """Who acts in "…and rolls the dice": a player, "i" or "we". Nothing if the words have a subject of their own."""
    named = {one.start: one for one in players}
    first = next((at for at in words if line.word(at) not in english.JOINERS), words.start)
    if line.word(first - 1) not in english.JOINERS or line.has_subject_at(first) or first in named:
        return ""
    for at in reversed(range(line.sentence_around(first - 1).start, first)):
        opens = line.opens_clause(at) or line.word(at - 1) in english.JOINERS | english.REASONS
        if at in named and opens and not line.gap(named[at].end):
            return named[at] if line.word(first).endswith("s") else ""
        if line.has_subject_at(at):
            return line.word(at) if line.word(at) in ("i", "we") and not line.word(first).endswith("ed") else ""
    return ""


def only_player_named(line: Line, words: range, players: Sequence[Mention]) -> Mention | None:
    """The one player whom the line is about before some words: "Marcus vaults the fence. Day Move"."""
    earlier = [one for one in players if one.end <= words.start]
    speaks = any(line.word(at) == "i" and at not in line.courtesies for at in range(words.stop))
    is_alone = len({one.slots["player"] for one in earlier}) == 1
    return earlier[0] if is_alone and not speaks and _is_a_subject(line, earlier[0]) else None


def _is_a_subject(line: Line, player: Mention) -> bool:
    return line.opens_clause(player.start) or line.word(player.start - 1) in english.INTERJECTIONS | english.REASONS


def corrected_numbers(line: Line, mentions: Sequence[Mention], words: range | set[int]) -> Iterator[Mention]:
    """The bare number of "thirty seconds, no, forty" or "three, no, four Clues", as a mention of the other's kind."""
    taken = {at for one in mentions for at in one.words}
    marks = line.corrections.union(*line.idioms(english.REJECTIONS))
    if not marks:
        return
    for start, number, end in _numbers(line, {at for at in words if at not in taken}):
        before = [one for one in mentions if start - _LONGEST_CORRECTION <= one.end <= start][-1:]
        before = [one for one in before if not marks.isdisjoint(range(max(one.end, start - _NEAR), start))]
        after = [one for one in mentions if one.start > end and line.corrections.issuperset(range(end, one.start))]
        for mention in (*before, *after)[:1]:
            counted = [name for name, value in mention.slots.items() if type(value) is int]
            if len(counted) == 1:
                slots = mention.slots | {counted[0]: number}
                yield replace(mention, start=start, end=end, slots=slots, values=frozenset(range(start, end)))


def _numbers(line: Line, free: set[int]) -> Iterator[tuple[int, int, int]]:
    """Each number among some words: its start, its value and its end."""
    end = 0
    for at in sorted(free):
        if at >= end and (number := read_number(line.texts, at)):
            end = number[1]
            yield at, *number
