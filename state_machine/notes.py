"""What a table asks to have remembered in any game: notes, lines and veils, and its own words for commands."""

from typing import Any

from state_machine.commands import KeepStory
from state_machine.messages import Refusal, require
from state_machine.play import Play
from state_machine.roster import name_key

MOST_NOTES = 2000
MOST_LIMITS = MOST_WORDINGS = 100


def add_note(play: Play[Any]) -> None:
    notes = play.state.notes
    require(len(notes) < MOST_NOTES, "list_full", most=MOST_NOTES)
    notes.append(play.slots["text"])
    play.tell("note_kept", number=len(notes), text=notes[-1])


def _note_meant(play: Play[Any]) -> int:
    count = len(play.state.notes)
    if subject := play.slots.get("text", "").casefold().removeprefix("the "):
        numbers = [number for number, text in enumerate(play.state.notes, 1) if subject in text.casefold()]
        require(len(numbers) == 1, "which_note", numbers=numbers)
        return numbers[0]
    number = int(play.slots.get("number", count))
    require(1 <= number <= count, "no_such_note", count=count)
    return number


def remove_note(play: Play[Any]) -> None:
    play.tell("note_removed", text=play.state.notes.pop(_note_meant(play) - 1))


def read_notes(play: Play[Any]) -> None:
    numbered = list(enumerate(play.state.notes, 1))
    play.tell("notes", notes=[numbered[_note_meant(play) - 1]] if "number" in play.slots else numbered[::-1])


def add_limit(play: Play[Any]) -> None:
    kind, text = play.slots["kind"], play.slots["text"]
    limits = {one: what for one, what in play.state.limits.items() if name_key(one) != name_key(text)}
    require(len(limits) < MOST_LIMITS, "list_full", most=MOST_LIMITS)
    play.state.limits = limits | {text: kind}
    play.tell("limit_noted", kind=kind, text=text)


def remove_limit(play: Play[Any]) -> None:
    limits, wanted = play.state.limits, name_key(play.slots["text"])
    fitting = [one for one in limits if name_key(one) == wanted] or [one for one in limits if wanted in name_key(one)]
    require(len(fitting) == 1, "no_such_limit")
    play.tell("limit_removed", kind=limits.pop(fitting[0]), text=fitting[0])


def limits_of(limits: dict[str, str], kind: str) -> list[str]:
    return [text for text, what in limits.items() if what == kind]


def read_limits(play: Play[Any]) -> None:
    play.tell("limits", lines=limits_of(play.state.limits, "line"), veils=limits_of(play.state.limits, "veil"))


def _known_as(play: Play[Any], said: str) -> str:
    return next((one for one in play.state.wordings if name_key(one) == name_key(said)), said)


def add_wording(play: Play[Any]) -> None:
    wordings, said = play.state.wordings, _known_as(play, play.slots["said"])
    require(said in wordings or len(wordings) < MOST_WORDINGS, "list_full", most=MOST_WORDINGS)
    wordings[said] = play.slots["means"]
    play.tell("wording_learnt", said=said, means=wordings[said])


def remove_wording(play: Play[Any]) -> None:
    said = _known_as(play, play.slots["wording"])
    if play.state.wordings.pop(said, None) is None:
        raise Refusal("no_such_wording")
    play.tell("wording_forgotten", said=said)


def read_wordings(play: Play[Any]) -> None:
    play.tell("wordings", wordings=list(play.state.wordings.items()))


def keep_story(play: Play[Any], command: KeepStory) -> None:
    play.state.keeps_story = command.value
    play.tell("story_is_kept" if play.state.keeps_story else "story_is_not_kept")
