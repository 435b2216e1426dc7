"""Finding, wording, filing and striking Clues."""

from dataclasses import replace
from typing import Any

from state_machine.messages import Prompt, Refusal, require, require_range
from state_machine.mysteries import mysteries
from state_machine.mysteries.answers import Clues
from state_machine.mysteries.commands import AddClue, FileClue, MoveClue, ReadClue, ReadClues, RemoveClue, WordClue
from state_machine.mysteries.events import ClueFound, ClueKept, ClueMoved, ClueRemoved, ClueWorded, QuestionReady
from state_machine.mysteries.reasons import ClueIsThere, NoClueYet, NoSuchClue, WhichClue
from state_machine.mysteries.state import ClueRef, Find, GameOfMysteries, M
from state_machine.play import Play

_FINDS_KEPT = 8


def find(play: Play[M], mystery: int | None = None, text: str = "") -> ClueRef:
    """A Clue counts at once. With no one mystery to go to, it waits in the loose pile."""
    game = play.state
    if mystery is None:
        active = game.active_numbers()
        mystery = active[0] if len(active) == 1 else 0
    game.clues_of(mystery).append(text)
    game.latest_clue = ClueRef(mystery, len(game.clues_of(mystery)))
    if mystery:
        play.tell(ClueFound(mystery, game.latest_clue.number, text))
        _tell_ready(play, game.latest_clue)
    elif not game.active_numbers():
        play.tell(ClueKept(text))
    return ClueRef(mystery, game.latest_clue.number)


def find_by_move(play: Play[M], player: int, text: str = "", is_invented: bool = False) -> ClueRef:
    game, clue = play.state, find(play, text=text)
    serial = max((one.serial for one in game.finds), default=0) + 1
    game.finds = [*game.finds, Find(serial, replace(clue), player, is_invented)][-_FINDS_KEPT:]
    game.clue_is_fresh = True
    return clue


def unworded_finds(game: GameOfMysteries[Any]) -> list[tuple[Find, ClueRef]]:
    found = [(one, one.clue) for one in game.finds if one.clue and one.clue.mystery in (0, *game.active_numbers())]
    return [(one, clue) for one, clue in found if not _text(game, clue)]


def hand_out(play: Play[M], mystery: int | None, text: str) -> None:
    """The words of the Clue that a move has just found, if that has none yet, and else a Clue of its own."""
    game, found = play.state, play.state.latest_clue
    if found is None or not awaited_words(game):
        if not find(play, mystery, text).mystery and game.active_numbers():
            play.tell(ClueWorded(None, text))  # The table hears it now, though its mystery is yet to be named.
        game.clue_is_fresh = False
        return
    game.clues_of(found.mystery)[found.number - 1] = text
    if mystery in (None, found.mystery):
        play.tell(ClueWorded(found.number if found.mystery else None, text))
    else:
        _refile(play, found, mystery or 0)


def _tell_ready(play: Play[M], clue: ClueRef) -> None:
    game = play.state
    for number, question in enumerate(game.mysteries[clue.mystery - 1].questions, 1):
        if question.clues_needed == clue.number and not question.answered:
            play.tell(QuestionReady(clue.mystery, number))


def remove(game: GameOfMysteries[Any], clue: ClueRef) -> str:
    def shifted(other: ClueRef | None) -> ClueRef | None:
        if other is None or other.mystery != clue.mystery or other.number < clue.number:
            return other
        return None if other.number == clue.number else ClueRef(other.mystery, other.number - 1)

    text = game.clues_of(clue.mystery).pop(clue.number - 1)
    game.latest_clue = shifted(game.latest_clue)
    for finder in game.finders():
        finder.clue = shifted(finder.clue)
    return text


def add(play: Play[M], command: AddClue) -> None:
    find(play, _if_named(play.state, command.mystery), command.text)
    play.state.clue_is_fresh = False


def _if_named(game: GameOfMysteries[Any], mystery: int | None) -> int | None:
    return None if mystery is None else mysteries.meant(game, mystery)


def _text(game: GameOfMysteries[Any], clue: ClueRef) -> str:
    return game.clues_of(clue.mystery)[clue.number - 1]


def awaited_words(game: GameOfMysteries[Any]) -> str:
    """The intent that would word a Clue which a move has just found, if that has no words."""
    return WordClue.intent if game.clue_is_fresh and game.latest_clue and not _text(game, game.latest_clue) else ""


def inventor(game: GameOfMysteries[Any]) -> str:
    """The player who is to invent the Clue that awaits its words."""
    found = (one for one in game.finds[-1:] if one.is_invented and awaited_words(game))
    return next((game.player(one.player).name for one in found), "")


def any_to_file(game: GameOfMysteries[Any]) -> bool:
    return bool(game.loose_clues and game.active_numbers())


def ask_where_to_file(game: GameOfMysteries[Any]) -> Prompt | None:
    facts = {"mysteries": mysteries.active_labels(game), "loose": len(game.loose_clues)}
    return Prompt("ask_clue_mystery", facts, (FileClue.intent,)) if any_to_file(game) else None


def one_place_to_file(game: GameOfMysteries[Any]) -> bool:
    return bool(game.loose_clues) and len(game.active_numbers()) == 1


def file_loose(play: Play[M], command: FileClue) -> None:
    _refile(
        play,
        ClueRef(0, require_range(command.place, 1, len(play.state.loose_clues))),
        mysteries.meant(play.state, command.mystery),
    )


def file_in_only_mystery(play: Play[M]) -> None:
    _refile(play, ClueRef(0, 1), play.state.active_numbers()[0])


def _refile(play: Play[M], clue: ClueRef, mystery: int) -> None:
    game, text = play.state, _text(play.state, clue)
    found_by = [one for one in game.finders() if one.clue == clue]
    remove(game, clue)
    game.clues_of(mystery).append(text)
    filed = game.latest_clue = ClueRef(mystery, len(game.clues_of(mystery)))
    for finder in found_by:
        finder.clue = ClueRef(mystery, filed.number)
    play.tell(
        ClueMoved(clue.mystery, mystery, filed.number, text) if clue.mystery else ClueFound(mystery, filed.number, text)
    )
    _tell_ready(play, filed)


def move(play: Play[M], command: MoveClue) -> None:
    game, source = play.state, command.mystery
    destination = mysteries.meant(game, command.destination)
    others = [one for one in game.active_numbers() if one != destination]
    if source is None and command.clue is not None and len(others) == 1:
        source = others[0]
    clue = _meant(game, source, command.clue)
    require(clue.mystery != destination, ClueIsThere(destination))
    game.clue_is_fresh &= clue == game.latest_clue
    _refile(play, clue, destination)


def _meant(game: GameOfMysteries[Any], mystery: int | None, number: int | None) -> ClueRef:
    """With no number, the latest: of the mystery, if one is named."""
    if number is None and mystery is None:
        if game.latest_clue is None:
            raise Refusal(NoClueYet())
        return ClueRef(game.latest_clue.mystery, game.latest_clue.number)
    if mystery == 0 and number and number <= len(game.loose_clues):
        return ClueRef(0, number)
    mystery = mysteries.meant(game, mystery, active=False)
    count = len(game.clues_of(mystery))
    clue = ClueRef(mystery, count if number is None else number)
    require(1 <= clue.number <= count, NoSuchClue(mystery, count))
    return clue


def word(play: Play[M], command: WordClue) -> None:
    """Give the latest Clue its words. If it has some already, or is another mystery's, these are a new Clue's."""
    game, text = play.state, command.text
    if command.clue is not None:
        clue = _meant(game, command.mystery, command.clue)
    else:
        latest, named = game.latest_clue, _if_named(game, command.mystery)
        if latest is None or _text(game, latest) or (named and latest.mystery not in (0, named)):
            find(play, named, text)
            return
        clue = latest
    game.clues_of(clue.mystery)[clue.number - 1] = text
    if command.mystery and not clue.mystery:
        _refile(play, clue, command.mystery)
    else:
        play.tell(ClueWorded(clue.number if clue.mystery else None, text))


def strike(play: Play[M], command: RemoveClue) -> None:
    game = play.state
    require(game.loose_clues or any(map(game.clues_of, game.known_numbers())), NoClueYet())
    require(command.clue is not None or (command.last and (game.latest_clue or command.mystery)), WhichClue())
    clue = _meant(game, command.mystery, command.clue)
    text = remove(game, clue)
    play.tell(ClueRemoved(len(game.clues_of(clue.mystery)), clue.mystery, clue.number, text))


def read_one(play: Play[M], command: ReadClue) -> None:
    clue = _meant(play.state, command.mystery, command.clue)
    play.tell(ClueWorded(clue.number, _text(play.state, clue)))


def read_all(play: Play[M], command: ReadClues) -> None:
    game = play.state
    play.tell(Clues(mysteries.named_or_active(game, command.mystery), list(game.loose_clues)))
