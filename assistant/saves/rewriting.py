"""Taking some words out of one save's contents: its state, its whole undo history, its clips and its story."""

import re
from collections.abc import Collection, Iterator, Set
from dataclasses import replace
from itertools import pairwise
from typing import Any

import msgspec

from assistant.saves import patches
from assistant.saves.contents import CLIPS, JOURNAL, STATE
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import Entry, Passage
from state_machine.messages import Told
from state_machine.state import Erasable

ERASED = "(erased)"
_FIELDS: dict[Erasable, str] = {"note": "notes", "limit": "limits", "secret": "secrets"}


def _changes(ledger: Ledger, field: str) -> Iterator[tuple[int, Any, Any]]:
    """Each entry that changes a field, with the value that its patch is for and the value that it gives."""
    save, present = ledger.save, getattr(ledger.state, field)
    for numbers in (range(save.position, 0, -1), range(save.position + 1, save.length + 1)):
        value = patches.plain(present)
        for number in numbers:
            if edits := [edit for edit in save.entry(number).patch if edit[0][0] == field]:
                other = {field: patches.plain(value)}
                patches.apply(other, edits)
                yield number, value, other[field]
                value = other[field]


def _rewordings(ledger: Ledger, kind: Erasable) -> Iterator[tuple[list[str], list[str]]]:
    if hasattr(ledger.state, field := _FIELDS[kind]):
        for _, one, other in _changes(ledger, field):
            yield ledger.restored({field: one}).texts_of(kind), ledger.restored({field: other}).texts_of(kind)


def ever_held(ledger: Ledger, kind: Erasable) -> list[list[str]]:
    """The texts of that kind as they are now, and at each point that undo or redo could reach."""
    return [ledger.state.texts_of(kind), *(texts for _, texts in _rewordings(ledger, kind))]


def with_other_wordings(ledger: Ledger, kind: Erasable, texts: Collection[str]) -> set[str]:
    """These, and whatever they said before or after being reworded."""
    lists = ((one, other) for one, other in _rewordings(ledger, kind) if len(one) == len(other) and kind != "limit")
    pairs = [
        {*pair} for one, other in lists for pair in zip(one, other, strict=True) if pair[0] != pair[1] and all(pair)
    ]
    found = set(texts)
    while more := {text for pair in pairs if pair & found for text in pair} - found:
        found |= more
    return found


def _encoded(text: str) -> bytes:
    return msgspec.json.encode(text)


def take_out(ledger: Ledger, kind: Erasable, texts: Set[str]) -> None:
    """Afterwards the game is as if they had never been given. Nothing is written yet."""
    save = ledger.save
    entries = [save.entry(number) for number in range(1, save.length + 1)]
    edits = [*patches.plain(ledger.state).items(), *((edit[0][0], edit) for one in entries for edit in one.patch)]
    fields = {field for field, value in edits if any(_encoded(text) in msgspec.json.encode(value) for text in texts)}
    emptied = set[int]()
    for field in fields:
        for number, *values in _changes(ledger, field):
            entry, states = entries[number - 1], [ledger.restored({field: one}) for one in values]
            for state in states:
                state.erase(kind, texts)
            present, wanted = (patches.plain(getattr(one, field)) for one in states)
            own = patches.between(present, wanted, (field,))
            entry.patch = [*own, *(edit for edit in entry.patch if edit[0][0] != field)]
            emptied.add(number)
    # All that is left of such a patch is the clock, which every patch sets.
    emptied = {number for number in emptied if not entries[number - 1].patch[:-1]}
    ledger.state = ledger.restored(patches.plain(ledger.state))
    ledger.state.erase(kind, texts)
    save.set_state(patches.plain(ledger.state))
    _close_up(ledger, [_without_words(one, texts) for one in entries], emptied, texts)
    _drop_unused_clips(ledger, texts)


def _close_up(ledger: Ledger, entries: list[Entry], dropped: Set[int], texts: Set[str]) -> None:
    save, story = ledger.save, ledger.save.story()
    for (number, entry), (_, following) in pairwise(enumerate(entries, 1)):
        following.is_joined &= entry.is_joined or number not in dropped
    kept = [entry for number, entry in enumerate(entries, 1) if number not in dropped]
    for number, entry in enumerate(kept, 1):
        save.set_entry(number, entry)

    def moved_up(position: int) -> int:
        return position - sum(number <= position for number in dropped)

    save.position, save.length = moved_up(save.position), len(kept)
    save.erase_story()
    for passage in story:
        save.add_passage(Passage(moved_up(passage.position), passage.evening, _struck(passage.text, texts)))


def _struck(line: str, texts: Set[str]) -> str:
    words = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return re.sub(rf"(?i)(?<!\w)(?:{words})(?!\w)", ERASED, line)


def _is_about(facts: object, texts: Set[str]) -> bool:
    """Not if it only lists one of them among others, as a recap does."""
    if isinstance(facts, dict):
        return any(_is_about(value, texts) for name, value in facts.items() if name != "kind")
    return isinstance(facts, str) and facts in texts


def _unlisted(facts: Any, texts: Set[str]) -> Any:
    if isinstance(facts, list):
        return [_unlisted(one, texts) for one in facts if not (isinstance(one, str) and one in texts)]
    if isinstance(facts, dict):
        return {name: value if name == "kind" else _unlisted(value, texts) for name, value in facts.items()}
    return "" if isinstance(facts, str) and facts in texts else facts


def _without_words(entry: Entry, texts: Set[str]) -> Entry:
    entry = replace(entry, corrects=entry.corrects and _struck(entry.corrects, texts))
    events = [Told(one.name, _unlisted(one.facts, texts)) for one in entry.events if not _is_about(one.facts, texts)]
    if len(events) < len(entry.events) or _is_about(entry.slots, texts):
        slots = {name: value for name, value in entry.slots.items() if not isinstance(value, str)}
        return replace(entry, slots=slots, events=events, text=entry.text if entry.is_private else ERASED)
    # Another note may well have some of the same words, and they are its own.
    has_its_own = _struck(str(entry.slots), texts) != str(entry.slots)
    return replace(entry, events=events, text=entry.text if has_its_own else _struck(entry.text, texts))


def _drop_unused_clips(ledger: Ledger, texts: Set[str]) -> None:
    """Words that were misheard and spelt anew, or refused, left a clip that nothing can name any more."""
    contents = ledger.save.gather()
    in_use = b"".join(data for _, _, data in contents.rows((STATE, JOURNAL)))
    for text in list(ledger.save.clip_texts):
        if text in texts or _encoded(text) not in in_use:
            contents.drop(CLIPS, text)
