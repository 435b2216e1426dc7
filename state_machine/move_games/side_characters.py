"""The people of the story whom the table has met."""

from typing import Any

from state_machine import naming
from state_machine.messages import ListFull, require
from state_machine.move_games.commands import (
    NewSideCharacter,
    ReadSideCharacters,
    RemoveSideCharacter,
    RewordSideCharacter,
)
from state_machine.move_games.events import (
    SideCharacterMet,
    SideCharacterRemoved,
    SideCharacterReworded,
    SideCharacters,
)
from state_machine.move_games.reasons import NoSuchSideCharacter, WhichSideCharacter
from state_machine.move_games.rolls import G
from state_machine.move_games.state import GameOfMoves
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule

MOST_SIDE_CHARACTERS = 300


def name_in(text: str) -> str:
    """Anything after a comma says who they are."""
    return text.partition(",")[0].strip() or text


def _numbered(game: GameOfMoves[Any]) -> dict[int, str]:
    return {number: text for number, text in enumerate(game.side_characters, 1) if text}


def meet(play: Play[G], text: str) -> None:
    met = play.state.side_characters
    if text not in met:
        require(len(met) < MOST_SIDE_CHARACTERS, ListFull(MOST_SIDE_CHARACTERS))
        met.append(text)
    play.tell(SideCharacterMet(met.index(text) + 1, text))


def _new(play: Play[G], command: NewSideCharacter) -> None:
    meet(play, command.text)


def _meant(game: GameOfMoves[Any], number: int | None, words: str = "") -> int:
    met = _numbered(game)
    require(not met or number is not None or words, WhichSideCharacter())
    fitting = naming.holding_all(words, met) if number is None else [one for one in met if one == number]
    require(fitting, NoSuchSideCharacter(len(met)))
    require(len(fitting) == 1, WhichSideCharacter())
    return fitting[0]


def _reword(play: Play[G], command: RewordSideCharacter) -> None:
    play.state.side_characters[_meant(play.state, command.number) - 1] = command.text
    play.tell(SideCharacterReworded(command.number, command.text))


def _remove(play: Play[G], command: RemoveSideCharacter) -> None:
    number = _meant(play.state, command.number, command.text)
    play.tell(SideCharacterRemoved(number, play.state.side_characters.pop(number - 1)))


def _read(play: Play[G]) -> None:
    play.tell(SideCharacters(list(_numbered(play.state).items())))


RULES: list[Rule[Any]] = [
    Rule(ANY_STEP, NewSideCharacter, _new),
    Rule(ANY_STEP, RewordSideCharacter, _reword),
    Rule(ANY_STEP, RemoveSideCharacter, _remove),
    Rule(ANY_STEP, ReadSideCharacters, _read),
]
