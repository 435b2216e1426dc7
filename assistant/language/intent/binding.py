"""From a line's mentions to commands' slots. Each value goes with what it was said beside, or else is left over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby, pairwise
from typing import Any

from assistant.language.grammar.slots import clash, combined
from assistant.language.intent.mentions import Mention
from assistant.language.intent.scan import Scan
from assistant.language.text import english
from assistant.language.text.line import Line

# A detail that sets this slot is understood, and changes nothing: the "Night" of "Night's over, take us to Dawn".
_UNUSED = "_"
# The player who acts, unless the speaker has said "I": "I'll help Alice" is not Alice helping.
ACTOR = "actor"
_NEAR = 3
_TOGETHER = ({"minutes", "seconds"}, {"advantage", "disadvantage"}, {"count", "sides"})
Takes = Mapping[str, list[str]]
Slots = dict[str, Any]


@dataclass
class Binding:
    # One set of slots for each time that the command is asked for.
    commands: list[Slots] = field(default_factory=lambda: [{}])
    # Words such as "no, I mean" that this accounts for.
    explained: set[int] = field(default_factory=set)
    # The words of values that it has no place for, and the values that were said to be wrong.
    left_over: list[int] = field(default_factory=list)
    rejected: Slots = field(default_factory=dict)


def bind(scan: Scan, mentions: Sequence[Mention], takes: Takes, repeatable: bool, start: int) -> Binding:
    line, binding = scan.line, Binding()
    named = [one for one in (_with_slots(line, one, takes, start) for one in mentions) if one.slots]
    kept = [one for one in named if not one.is_weak or _stands_in(line, one, named, repeatable)]
    groups: list[list[Mention]] = [[]]
    for mention in [one for one in kept if not _is_rejected(line, one, kept, takes, binding)]:
        group, slots = groups[-1], _slots_of(groups[-1])
        home, rival = next(((g, one) for g in groups[::-1] for one in g[::-1] if _are_rivals(one, mention)), ([], None))
        marks = _corrections_before(line, mention, rival) if rival else set()
        clashing, second = clash(slots, mention.slots), takes.get(mention.source, [])[1:]
        # The same number again is only said again after a break. "1d6 times 1d6" has two.
        is_again = rival and mention.is_a_number and mention.slots.items() <= rival.slots.items()
        if rival and is_again and "modifier" not in mention.slots and _break(line, rival, mention) == 0:
            clashing = clashing or [*mention.slots]
        competes = rival and (clashing or _may_repeat(rival, mention, repeatable)) and not _is_a_list(mention)
        if rival and marks:
            binding.explained |= marks
            home[home.index(rival)], mention = _corrected(rival, mention)
            home.append(mention)
        elif set(mention.slots.get("players", ())).intersection(slots.get("players", ())):
            binding.left_over += mention.words  # Nobody is in a list twice.
        elif rival is None or home is not group or not competes:
            group.append(mention)
        elif clashing and second and second[0] not in slots:
            group.append(replace(mention, slots={second[0]: mention.slots[clashing[0]]}))
        elif repeatable and "or" not in line.texts[rival.end : mention.start]:
            run = [*group, mention]
            cut = max(range(group.index(rival) + 1, len(run)), key=lambda at: (_break(line, *run[at - 1 : at + 1]), at))
            groups[-1:] = [run[:cut], run[cut:]]
            # "Doc stitches Kofi up" is no list of two.
            if _break(line, *run[cut - 1 : cut + 1]) == 0 and line.is_punctuated:
                binding.left_over += mention.words
        else:
            binding.left_over += mention.words
    binding.commands = _shared_out(scan, groups, binding)
    return binding


def is_used(mention: Mention, takes: Takes) -> bool:
    return takes.get(mention.source) != [_UNUSED] and list(mention.slots) != [_UNUSED]


def _slots_of(group: Sequence[Mention]) -> Slots:
    def add(slots: Slots, one: Mention) -> Slots:
        longer = {name: slots.get(name, []) + value for name, value in one.slots.items() if _is_a_list(one)}
        return combined(slots, one.slots) | longer

    return reduce(add, group, {})


def _is_a_list(mention: Mention) -> bool:
    return all(isinstance(value, list) for value in mention.slots.values())


def _are_rivals(one: Mention, other: Mention) -> bool:
    alike = any(group.intersection(one.slots) and group.intersection(other.slots) for group in _TOGETHER)
    return alike or not one.slots.keys().isdisjoint(other.slots)


def _may_repeat(rival: Mention, mention: Mention, repeatable: bool) -> bool:
    return repeatable and not mention.is_weak and mention.slots.keys() <= rival.slots.keys() - {"modifier"}


def _break(line: Line, one: Mention, following: Mention) -> int:
    """How far apart two values stand: 0 for "two for Ben", 1 for "two Ben", and more for a comma or an "and"."""
    between = line.texts[one.end : following.start]
    apart = (not english.JOINERS.isdisjoint(between)) + any(map(line.gap, range(one.end, following.start + 1)))
    return 1 + apart if apart else int(english.PREPOSITIONS.isdisjoint(between) and not between)


def _shared_out(scan: Scan, groups: list[list[Mention]], binding: Binding) -> list[Slots]:
    """What a group lacks comes from the list that it is in, else from the group before it, else from the one after."""
    line, commands = scan.line, [_slots_of(group) for group in groups]
    is_bare = [len(group) == 1 and len(group[0].slots) == 1 for group in groups]
    for run in ([*run] for bare, run in groupby(range(len(groups)), is_bare.__getitem__) if bare):
        split = _end_of_earlier_list(scan, groups, run)
        if split is None:
            binding.left_over += groups[run[0]][0].words
        for at in run[split or 0 :]:
            commands[at] = commands[run[-1] + 1] | commands[at]
    for at in range(1, len(commands)):
        said = line.texts[groups[at - 1][-1].end : groups[at][-1].end + 2]
        counts_anew = not {"a", "an", "another"}.isdisjoint(said)  # "Two Stress and a Heat".
        kept = {k: v for k, v in commands[at - 1].items() if v is not True and not (counts_anew and k == "number")}
        commands[at] = kept | commands[at]
    for at in reversed(range(len(commands) - 1)):
        shared = (k for k, v in commands[at + 1].items() if isinstance(v, str) and "number" not in commands[at])
        names = {"player", *shared}
        commands[at] = {k: v for k, v in commands[at + 1].items() if k in names} | commands[at]
    # Two numbers for one thing show that a value has strayed from its name.
    things = [{name: value for name, value in one.items() if name != "number"} for one in commands]
    for at, thing in enumerate(things):
        if thing and thing in things[:at] and commands[at] not in commands[:at]:
            binding.left_over += groups[at][-1].words
    unique = commands[:1]
    for at in range(1, len(commands)):
        is_joined = line.has(range(groups[at - 1][-1].end, groups[at][0].start), english.JOINERS)
        is_added = is_joined and "player" not in _slots_of(groups[at])
        is_said_again = commands[at].items() <= commands[at - 1].items()
        unique += [commands[at]] if is_added or not is_said_again else []
    return unique


def _end_of_earlier_list(scan: Scan, groups: list[list[Mention]], run: list[int]) -> int | None:
    """How many of some bare values go with the group before them. The rest go with the one after. None if unclear."""
    line, first, last = scan.line, groups[run[0]][0], groups[run[-1]][0]
    before, after = groups[run[0] - 1][-1:] * bool(run[0]), [one[0] for one in groups[run[-1] + 1 : run[-1] + 2]]
    alike = scan.details.get(first.source, ())
    chain = [*before, *(groups[at][0] for at in run), *after]

    def is_listed(one: Mention, following: Mention) -> bool:
        is_plain = all(word in english.IN_A_LIST for word in line.texts[one.end : following.start])
        return is_plain and any(x.end == one.end for x in alike) and any(x.start == following.start for x in alike)

    if not (after and is_listed(last, after[0])):
        return len(run)
    links = [is_listed(*chain[at : at + 2]) for at in range(len(chain) - 1)]
    verb = line.word(after[0].end)
    is_plural = verb in english.PLURAL_SIGNS
    if verb.endswith("s") and not is_plural and "player" in first.slots and after[0].end not in scan.values:
        return len(run) if before else None
    if not (before and all(links)):
        return max((at + (not before) for at, is_linked in enumerate(links) if not is_linked), default=0)
    # "Two for Ann and Ben, Cal and Dan get one": a list ends with the name after its "and", or at ", and".
    has_and = ["and" in line.texts[one.end : chain[at + 1].start] for at, one in enumerate(chain[:-1])]
    breaks = [_break(line, one, following) + bool(line.gap(one.end)) for one, following in pairwise(chain)]
    ends = (
        at for at in range(len(run) + (not is_plural)) if at == 0 or (has_and[at - 1] and not any(has_and[: at - 1]))
    )
    splits = [at for at in ends if not any(has_and[at + 1 : -1]) and (at == len(run) or has_and[-1])]
    strongest = [at for at in splits if breaks[at] == max(breaks[one] for one in splits)]
    return strongest[0] if len(strongest) == 1 else None


def _stands_in(line: Line, weak: Mention, mentions: Sequence[Mention], repeatable: bool) -> bool:
    """A pronoun counts where no name does, or as one more of a list: "Ben and me", "Ben gets two and I get one"."""
    rivals = [one for one in mentions if _are_rivals(one, weak) and one.slots != weak.slots]
    if all(one.is_weak for one in rivals) and not any(one.slots == weak.slots and not one.is_weak for one in mentions):
        first = next((one for one in mentions if one.slots == weak.slots), weak)
        return first is weak and all(_nearness(line, one) < _nearness(line, weak) for one in rivals)
    counts = any(one.is_a_number and 0 <= one.start - weak.end <= 2 for one in mentions)
    pairs = (pair for one in rivals for pair in ((one, weak), (weak, one)))
    is_listed = any(line.texts[one.end : following.start] in (["and"], ["and", "for"]) for one, following in pairs)
    is_speaker = line.word(weak.start) in english.FIRST_PERSON
    return repeatable and is_speaker and (counts or (is_listed and not line.gap(weak.start)))


def _nearness(line: Line, weak: Mention) -> float:
    """ "Him" before "my", before the subject of an earlier clause, before a name in a remark, before "I"."""
    word = line.word(weak.start) if weak.words else ""
    nearness = 4 if word in english.THIRD_PERSON else 3 if word in english.FIRST_PERSON else 1
    return {"i": 0, "everyone": 0.5, "": 2}.get(word, nearness)


def _corrections_before(line: Line, mention: Mention, rival: Mention) -> set[int]:
    """ "Ben, oh, Clara" corrects. "Ben, oh, and Clara" and "Ben, uh, Clara too" add."""
    between = range(rival.end, mention.start)
    joined = max((at for at in between if line.word(at) in english.JOINERS - {"then"}), default=-1)
    is_hesitant = all(at in line.glue for at in between)
    later = (at for at in between if at > joined)
    marks = {at for at in later if at in line.corrections or (is_hesitant and line.word(at) == "oh")}
    if line.word(rival.start - 1) == line.word(mention.start - 1) == "no" and not line.gap(mention.start):
        return set()  # "No spiders, no snakes".
    adds = line.word(mention.end) in ("too", "also") or line.texts[mention.end : mention.end + 2] == ["as", "well"]
    is_one_more = _is_a_list(mention) and all(len(value) == 1 for value in mention.slots.values())
    only_hesitates = (is_one_more or joined >= 0) and all(line.word(at) in english.HESITATIONS for at in marks)
    return set() if adds or only_hesitates else marks


def _corrected(rival: Mention, mention: Mention) -> tuple[Mention, Mention]:
    """One name after a list corrects the list's last. A time or some dice are corrected whole."""
    replaced = set(mention.slots).union(*(group for group in _TOGETHER if group.intersection(mention.slots)))
    lists = {k: rival.slots[k][:-1] + v for k, v in mention.slots.items() if isinstance(v, list) and len(v) == 1}
    rest = {name: value for name, value in rival.slots.items() if name not in replaced}
    return replace(rival, slots=rest), replace(mention, slots=mention.slots | lists)


def _with_slots(line: Line, mention: Mention, takes: Takes, start: int) -> Mention:
    names = {mention.source: takes.get(mention.source, [mention.source])[0]}
    slots = {names.get(name, name): value for name, value in mention.slots.items()}
    speaks = any(line.word(at) == "i" and _is_own_act(line, at) for at in range(start, mention.start))
    is_another = speaks and mention.source == ACTOR
    return replace(mention, slots={} if is_another else {k: v for k, v in slots.items() if k != _UNUSED})


def _is_own_act(line: Line, at: int) -> bool:
    """ "I'll help Alice" is, and "I need Ben to roll" is not."""
    wants = [one for one in range(at + 1, at + 5) if line.word(one) in ("need", "want")]
    if wants and line.word(wants[0] + 1) != "to":
        return False
    return at not in line.courtesies or line.word(at + 1) in ("shall", "would")


def _is_rejected(line: Line, mention: Mention, mentions: Sequence[Mention], takes: Takes, binding: Binding) -> bool:
    """The first value of "not Reason, Composure", or of "from Daring to Genius"."""
    rivals = [one for one in mentions if one is not mention and _are_rivals(one, mention)]
    at = mention.start
    while at > mention.start - _NEAR and line.word(at - 1) in english.DETERMINERS | {"for", "to", "with", "on"}:
        at -= 1
    denials = line.idioms(english.REJECTIONS, max(0, at - _NEAR), at)
    denial = next((one for one in denials if one.stop == at and not line.gap(at)), range(0))
    is_swapped = not {"swap", "change"}.isdisjoint(line.texts[: mention.start])
    is_swapped &= line.word(mention.end) in ("for", "with", "to", "into")
    is_left = line.word(at - 1) == "from" and line.word(mention.end) == "to"
    gives_way = (is_swapped or is_left) and len(takes.get(mention.source, ())) < 2
    if not (rivals and denial) and not (gives_way and any(0 < one.start - mention.end <= 2 for one in rivals)):
        return False
    binding.explained.update(denial)
    binding.rejected |= mention.slots
    return True
