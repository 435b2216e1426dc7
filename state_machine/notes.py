"""What a table asks to have remembered in any game: notes, lines and veils, and its own words for commands."""

from typing import Any

from state_machine import events, reasons
from state_machine import memory_commands as commands
from state_machine.messages import DoesNotFit, ListFull, require
from state_machine.play import Play
from state_machine.roster import name_key

MOST_NOTES = 2000
MOST_LIMITS = MOST_WORDINGS = 100


def add_note(play: Play[Any], command: commands.AddNote) -> None:
    notes = play.state.notes
    require(len(notes) < MOST_NOTES, ListFull(MOST_NOTES))
    notes.append(command.text)
    play.tell(events.NoteKept(len(notes), command.text))


def _note_meant(notes: list[str], number: int | None, last: bool = False, words: str = "") -> int:
    """The one note that fits all that was said."""
    require(notes and (number is None or 1 <= number <= len(notes)), reasons.NoSuchNote(len(notes)))
    require(number is not None or last or words, reasons.NoteNotGiven(len(notes)))
    require(not last or number in (None, len(notes)), DoesNotFit())
    subject, number = words.casefold().removeprefix("the "), len(notes) if last else number
    numbers = [one for one, text in enumerate(notes, 1) if number in (None, one) and subject in text.casefold()]
    require(numbers, reasons.NoteWordsUnknown())
    require(len(numbers) == 1, reasons.WhichNote(numbers))
    return numbers[0]


def remove_note(play: Play[Any], command: commands.RemoveNote) -> None:
    notes = play.state.notes
    play.tell(events.NoteRemoved(notes.pop(_note_meant(notes, command.number, command.last, command.text) - 1)))


def reword_note(play: Play[Any], command: commands.RewordNote) -> None:
    number = _note_meant(play.state.notes, command.number, command.last)
    play.state.notes[number - 1] = command.text
    play.tell(events.NoteReworded(number, command.text))


def clear_notes(play: Play[Any]) -> None:
    require(play.state.notes, reasons.NoSuchNote(0))
    play.tell(events.NotesCleared(len(play.state.notes)))
    play.state.notes = []


def read_notes(play: Play[Any], command: commands.ReadNotes) -> None:
    notes = play.state.notes
    numbers = range(len(notes), 0, -1) if command.number is None else [_note_meant(notes, command.number)]
    play.tell(events.NotesRead([(number, notes[number - 1]) for number in numbers]))


def add_limit(play: Play[Any], command: commands.AddLimit) -> None:
    limits = {one: what for one, what in play.state.limits.items() if name_key(one) != name_key(command.text)}
    require(len(limits) < MOST_LIMITS, ListFull(MOST_LIMITS))
    play.state.limits = limits | {command.text: command.kind}
    play.tell(events.LimitNoted(command.kind, command.text))


def remove_limit(play: Play[Any], command: commands.RemoveLimit) -> None:
    limits, wanted = play.state.limits, name_key(command.text)
    fitting = [one for one in limits if name_key(one) == wanted] or [one for one in limits if wanted in name_key(one)]
    require(len(fitting) == 1, reasons.NoSuchLimit())
    play.tell(events.LimitRemoved(limits.pop(fitting[0]), fitting[0]))


def clear_limits(play: Play[Any], command: commands.ClearLimits) -> None:
    limits = play.state.limits
    gone = [limits.pop(text) for text, kind in list(limits.items()) if command.kind in (kind, "both")]
    require(gone, reasons.NoLimits(command.kind))
    play.tell(events.LimitsCleared(gone.count("line"), gone.count("veil")))


def limits_of(limits: dict[str, str], kind: str) -> list[str]:
    return [text for text, what in limits.items() if what == kind]


def read_limits(play: Play[Any]) -> None:
    play.tell(events.LimitsRead(limits_of(play.state.limits, "line"), limits_of(play.state.limits, "veil")))


def _known_as(play: Play[Any], said: str) -> str:
    return next((one for one in play.state.wordings if name_key(one) == name_key(said)), said)


def add_wording(play: Play[Any], command: commands.AddWording) -> None:
    wordings, said = play.state.wordings, _known_as(play, command.said)
    require(said in wordings or len(wordings) < MOST_WORDINGS, ListFull(MOST_WORDINGS))
    wordings[said] = command.means
    play.tell(events.WordingLearnt(said, command.means))


def remove_wording(play: Play[Any], command: commands.RemoveWording) -> None:
    said = _known_as(play, command.wording)
    require(play.state.wordings.pop(said, None) is not None, reasons.NoSuchWording())
    play.tell(events.WordingForgotten(said))


def read_wordings(play: Play[Any]) -> None:
    play.tell(events.WordingsRead(list(play.state.wordings.items())))


def keep_story(play: Play[Any], command: commands.KeepStory) -> None:
    play.state.keeps_story = command.value
    play.tell(events.StoryIsKept() if command.value else events.StoryIsNotKept())
