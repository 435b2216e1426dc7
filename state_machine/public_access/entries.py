"""The numbered lists on a Latchkey's sheet: the Corner, memories, Dawn questions and moves."""

from collections.abc import Callable, Sized

from state_machine.messages import ListFull, require
from state_machine.move_games import sheets
from state_machine.public_access.commands import (
    AddDawnQuestion,
    AddItem,
    AddMemory,
    AddMove,
    MarkItem,
    RemoveDawnQuestion,
    RemoveItem,
    RemoveMemory,
    RewordDawnQuestion,
    RewordItem,
    RewordMemory,
    UnmarkItem,
)
from state_machine.public_access.events import EntryRemoved, EntryReworded, EntryWritten, ItemMarked, ItemUnmarked
from state_machine.public_access.latchkeys import LONGEST_LIST
from state_machine.public_access.reasons import AdvantageHeld, NoSuchEntry, NoSuchItem, WhichEntry, WhichItem
from state_machine.public_access.state import CornerItem, Latchkey, OwnMove, Turn

_WORDS: dict[str, Callable[[Latchkey], list[str]]] = {
    "item": lambda player: [item.text for item in player.corner],
    "memory": lambda player: player.takes_you_back,
    "dawn_question": lambda player: player.dawn_questions,
}


def _room_in(entries: Sized, most: int = LONGEST_LIST) -> None:
    require(len(entries) < most, ListFull(most))


def _owner(play: Turn, kind: str, named: str, words: str = "") -> Latchkey:
    """Words that stand on one sheet only say whose it is."""
    holders = [one.name for one in play.state.members() if words and words in _WORDS[kind](one)]
    return play.state.named(sheets.subject_name(play, named or (holders[0] if len(holders) == 1 else "")))


def _number_meant(player: Latchkey, kind: str, number: int | None, words: str = "", last: bool = False) -> int:
    texts = _WORDS[kind](player)
    fitting = [at for at, text in enumerate(texts, 1) if number in (None, at) and words in ("", text)]
    require(fitting, NoSuchEntry(player.name, kind, len(texts)))
    require(number is not None or words or last, WhichEntry(player.name, kind, len(texts)))
    return fitting[-1]


def add_item(play: Turn, command: AddItem) -> None:
    corner = play.state.named(command.player).corner
    _room_in(corner, 10 * LONGEST_LIST)
    corner.append(CornerItem(command.text))
    play.tell(EntryWritten(command.player, "item", len(corner), command.text))


def reword_item(play: Turn, command: RewordItem) -> None:
    player = _owner(play, "item", command.player, command.item)
    number = _number_meant(player, "item", command.number, command.item)
    player.corner[number - 1].text = command.text
    play.tell(EntryReworded(player.name, "item", number, command.text))


def remove_item(play: Turn, command: RemoveItem) -> None:
    player = _owner(play, "item", command.player, command.item)
    number = _number_meant(player, "item", command.number, command.item, command.last)
    play.tell(EntryRemoved(player.name, "item", number, player.corner.pop(number - 1).text))


def _only_item(player: Latchkey, command: MarkItem, marked: bool) -> tuple[int, CornerItem]:
    fitting = [
        (number, item)
        for number, item in enumerate(player.corner, 1)
        if item.marked == marked and command.number in (None, number) and command.item in ("", item.text)
    ]
    require(fitting, NoSuchItem(player.name, marked))
    require(len(fitting) == 1, WhichItem(player.name))
    return fitting[0]


def mark_item(play: Turn, command: MarkItem) -> None:
    player = play.state.named_present(command.player)
    require(not player.advantage_held, AdvantageHeld(player.name))
    _, item = _only_item(player, command, marked=False)
    item.marked = player.advantage_held = True
    play.tell(ItemMarked(player.name, item.text))


def unmark_item(play: Turn, command: UnmarkItem) -> None:
    number, item = _only_item(play.state.named(command.player), command, marked=True)
    item.marked = False
    play.tell(ItemUnmarked(command.player, number, item.text))


def add_memory(play: Turn, command: AddMemory) -> None:
    things = play.state.named(command.player).takes_you_back
    _room_in(things, play.state.settings.takes_you_back)
    things.append(command.text)
    play.tell(EntryWritten(command.player, "memory", len(things), command.text))


def reword_memory(play: Turn, command: RewordMemory) -> None:
    player = _owner(play, "memory", command.player, command.memory)
    number = _number_meant(player, "memory", command.number, command.memory)
    player.takes_you_back[number - 1] = command.text
    play.tell(EntryReworded(player.name, "memory", number, command.text))


def remove_memory(play: Turn, command: RemoveMemory) -> None:
    player = _owner(play, "memory", command.player, command.memory)
    number = _number_meant(player, "memory", command.number, command.memory, command.last)
    play.tell(EntryRemoved(player.name, "memory", number, player.takes_you_back.pop(number - 1)))


def add_dawn_question(play: Turn, command: AddDawnQuestion) -> None:
    questions = play.state.named(command.player).dawn_questions
    _room_in(questions)
    questions.append(command.text)
    play.tell(EntryWritten(command.player, "dawn_question", len(questions), command.text))


def reword_dawn_question(play: Turn, command: RewordDawnQuestion) -> None:
    player = _owner(play, "dawn_question", command.player)
    number = _number_meant(player, "dawn_question", command.number)
    player.dawn_questions[number - 1] = command.text
    play.tell(EntryReworded(player.name, "dawn_question", number, command.text))


def remove_dawn_question(play: Turn, command: RemoveDawnQuestion) -> None:
    player = _owner(play, "dawn_question", command.player)
    number = _number_meant(player, "dawn_question", command.number, last=command.last)
    for numbers in (player.electives, player.answered_yes):
        numbers[:] = [one - (one > number) for one in numbers if one != number]
    play.tell(EntryRemoved(player.name, "dawn_question", number, player.dawn_questions.pop(number - 1)))


def add_move(play: Turn, command: AddMove) -> None:
    own = play.state.named(command.player).moves
    _room_in(own)
    own.append(OwnMove(command.text, command.phase))
    play.tell(EntryWritten(command.player, f"{command.phase}_move", len(own), command.text))
