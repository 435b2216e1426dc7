"""From a line's mentions to a command's slots: what adds up, what is corrected, and what asks for it twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.language.grammar.slots import clash, combined
from assistant.language.intent.mentions import Mention
from assistant.language.text import english
from assistant.language.text.line import Line

# A detail that sets this slot is understood, and changes nothing: the "Night" of "Night's over, take us to Dawn".
_UNUSED = "_"
# The player who acts, unless the speaker has said "I": "I'll help Alice" is not Alice helping.
ACTOR = "actor"
_NEAR = 3
_FOR = ("for", "with", "to", "into")
_TOGETHER = ({"minutes", "seconds"}, {"advantage", "disadvantage"}, {"count", "sides"})


@dataclass
class Filling:
    # One set of slots for each time that the command is asked for.
    commands: list[dict[str, Any]] = field(default_factory=lambda: [{}])
    # Words such as "no, I mean" that this accounts for.
    explained: set[int] = field(default_factory=set)
    # The words of values that it has no place for.
    left_over: list[int] = field(default_factory=list)


def fill(
    line: Line, mentions: Sequence[Mention], takes: Mapping[str, list[str]], repeatable: bool, start: int
) -> Filling:
    filling = Filling()
    named = [_with_slots(line, one, takes, start) for one in mentions]
    spelt_out = {name for one in named if not one.is_weak for name in one.slots}
    kept = [one for one in named if one.slots and not (one.is_weak and spelt_out.issuperset(one.slots))]
    kept = [one for one in kept if not _is_rejected(line, one, kept, takes, filling)]
    shared: list[int] = []
    for index, mention in enumerate(kept):
        slots, earlier = filling.commands[-1], [one for one in kept[:index] if _are_rivals(one, mention)]
        between = range(earlier[-1].end if earlier else mention.start, mention.start)
        clashing, second = clash(slots, mention.slots), takes.get(mention.source, [])[1:]
        is_list = all(isinstance(value, list) for value in mention.slots.values())
        is_one_more = is_list and all(len(value) == 1 for value in mention.slots.values())
        is_twice = repeatable and slots.keys() & mention.slots and _is_said_twice(line, mention, earlier)
        corrections = _corrections_in(line, between)
        if corrections and not (is_one_more and all(line.word(at) in english.HESITATIONS for at in corrections)):
            filling.explained |= corrections
            filling.commands[-1] = _corrected(slots, mention.slots)
        elif not (clashing or is_twice or (is_list and earlier)):
            slots |= combined(slots, mention.slots)
        elif is_list:
            slots |= {name: slots.get(name, []) + value for name, value in mention.slots.items()}
        elif second and second[0] not in slots:
            slots[second[0]] = mention.slots[clashing[0]]
        elif repeatable and _is_joined(line, kept[index - 1].end, mention.start):
            # "Alice and Ben get two": what follows a list is for all of it.
            shared += [len(filling.commands) - 1] if earlier[-1] is kept[index - 1] else []
            filling.commands.append(dict(mention.slots))
        else:
            filling.left_over += mention.words
    for index in range(1, len(filling.commands)):
        filling.commands[index] = _inherited(filling.commands[index - 1], filling.commands[index])
    for index in reversed(shared):
        filling.commands[index] = filling.commands[index + 1] | filling.commands[index]
    return filling


def _corrections_in(line: Line, between: range) -> set[int]:
    """ "Ben, oh, Clara" corrects, and "Ben, oh, and Clara" adds."""
    joined = max((at for at in between if line.word(at) in english.JOINERS - {"then"}), default=-1)
    is_hesitant = all(at in line.glue for at in between)
    return {at for at in between if at > joined and (at in line.corrections or (is_hesitant and line.word(at) == "oh"))}


def is_used(mention: Mention, takes: Mapping[str, list[str]]) -> bool:
    return takes.get(mention.source) != [_UNUSED] and list(mention.slots) != [_UNUSED]


def _are_rivals(one: Mention, other: Mention) -> bool:
    alike = any(group.intersection(one.slots) and group.intersection(other.slots) for group in _TOGETHER)
    return alike or not one.slots.keys().isdisjoint(other.slots)


def _with_slots(line: Line, mention: Mention, takes: Mapping[str, list[str]], start: int) -> Mention:
    names = {mention.source: takes.get(mention.source, [mention.source])[0]}
    slots = {names.get(name, name): value for name, value in mention.slots.items()}
    speaks = any(line.word(at) == "i" and _is_own_act(line, at) for at in range(start, mention.start))
    if mention.source == ACTOR and speaks:
        slots = {}
    return replace(mention, slots={name: value for name, value in slots.items() if name != _UNUSED})


def _is_own_act(line: Line, at: int) -> bool:
    """ "I'll help Alice" is, and "I need Ben to roll" is not."""
    wants = [one for one in range(at + 1, at + 5) if line.word(one) in ("need", "want")]
    if wants and line.word(wants[0] + 1) != "to":
        return False
    return at not in line.courtesies or line.word(at + 1) in ("shall", "would")


def _is_rejected(
    line: Line, mention: Mention, mentions: Sequence[Mention], takes: Mapping[str, list[str]], filling: Filling
) -> bool:
    """The first value of "not Reason, Composure", or of "from Daring to Genius"."""
    rivals = [one for one in mentions if one is not mention and _are_rivals(one, mention)]
    if not rivals:
        return False
    at = mention.start
    while at > mention.start - _NEAR and line.word(at - 1) in english.DETERMINERS | {"for", "to", "with", "on"}:
        at -= 1
    for rejection in line.idioms(english.REJECTIONS, max(0, at - _NEAR), at):
        if rejection.stop == at:
            filling.explained.update(rejection)
            return True
    is_swapped = not {"swap", "change"}.isdisjoint(line.texts[: mention.start]) and line.word(mention.end) in _FOR
    is_left = line.word(at - 1) == "from" and line.word(mention.end) == "to" and len(takes.get(mention.source, ())) < 2
    return (is_swapped or is_left) and any(0 < one.start - mention.end <= 2 for one in rivals)


def _corrected(slots: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """One name after a list corrects the list's last. A time or some dice are corrected whole."""
    lists = {
        name: slots[name][:-1] + value
        for name, value in later.items()
        if isinstance(value, list) and len(value) == 1 and name in slots
    }
    replaced = {name for group in _TOGETHER if group.intersection(later) for name in group}
    return {name: value for name, value in slots.items() if name not in replaced} | {**later, **lists}


def _is_said_twice(line: Line, mention: Mention, earlier: Sequence[Mention]) -> bool:
    """ "One for Alice and one for Ben", "a four and another four"."""
    between = line.texts[earlier[-1].end : mention.start] if earlier else []
    return "and" in between and "player" not in mention.slots and not mention.is_weak


def _is_joined(line: Line, after: int, before: int) -> bool:
    words = line.texts[after:before]
    joined = english.JOINERS.intersection(words) or any(map(line.gap, range(after, before + 1)))
    return "or" not in words and bool(joined or not line.is_punctuated)


def _inherited(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in earlier.items() if value is not True} | dict(later)
