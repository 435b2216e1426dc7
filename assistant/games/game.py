"""What the program needs to know about a game."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic

from assistant.files.table_file import Fields
from assistant.games.board import Board, Panel
from assistant.games.buttons import Group
from assistant.games.chronicle import Chronicle, Step
from assistant.language.grammar.book import Entries, PhraseBook
from assistant.speaking.sentences import Sentences
from state_machine.messages import Reason
from state_machine.play import S
from state_machine.procedure import Rule
from state_machine.rules import Rules

SHARED_FOLDER = Path(__file__).parent
MOVE_GAMES = SHARED_FOLDER / "move_games"
MYSTERIES = SHARED_FOLDER / "mysteries"


@dataclass(frozen=True)
class Lore:
    """Something that the table has found out or made up."""

    source: str
    text: str
    # Other words by which it may be asked for.
    about: str = ""


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    title: str
    # Holds phrases/, sentences.toml, tutorial.toml, theme.css, the demo, and any starter.toml.
    folder: Path
    rules: Rules[S]
    state_type: type[S]
    read_table: Callable[[Fields], S]
    write_table: Callable[[S], dict[str, Any]]
    # The fields of the JSON `state` line.
    public_state: Callable[[S], dict[str, Any]]
    # Phrase lists that come from the state, besides the players' names.
    lists: Callable[[S], Mapping[str, Entries]]
    board: Callable[[S], Board]
    sheet: Callable[[S, str], list[Panel]]
    # For a seat: a player's name, KEEPER, or nothing for somebody who has yet to take one.
    buttons: Callable[[S, str], Sequence[Group]]
    chronicle: Callable[[S, Sequence[Step[S]]], Chronicle]
    diagrams: Mapping[str, Sequence[Rule[S]]]
    has_keeper: bool = False
    # Events that make the last roll news, for the parts of the board that fade.
    roll_events: tuple[str, ...] = ()
    # The parts of "where are we" that are worth repeating after an undo.
    reminders: tuple[str, ...] = ()
    # What "what do we know about…" searches, besides the notes and the kept story.
    lore: Callable[[S], Iterable[Lore]] = lambda state: ()
    # The intent that would give words to something that a roll has just found, if that still lacks them.
    awaits_words: Callable[[S], str] = lambda state: ""
    # Why a missing value is not worth asking for, given its slot: the game has nothing of that kind.
    has_none: Callable[[S, str], Reason | None] = lambda state, slot: None
    # The player who is to think of those words, if it isn't the Keeper.
    inventor: Callable[[S], str] = lambda state: ""
    # Where the game has got to. What moves it on, such as "next", is meant for the moment that it was offered in.
    moment: Callable[[S], object] = lambda state: state.step
    # Characters that were dealt and not chosen. Nobody knows who those are, so replies name the player.
    ready_made_names: Collection[str] = ()
    # Folders of words that it has in common with other games.
    shares: tuple[Path, ...] = ()
    # Those of them that the table has no use for so far. Each has a dormant.toml, with the ways to take it up. That
    # stands in for its phrases, which so can't be mistaken for the table's own terms or its story.
    dormant: Callable[[S], Collection[Path]] = lambda state: ()
    # For a game that is known only from its table file, which gives it its title.
    own_title: Callable[[S], str] | None = None
    # How such a game begins when there is no file, to be made by voice.
    blank: Callable[[], S] | None = None
    # What tells one campaign from another in the list of saved games.
    subtitle: Callable[[S], str] = lambda state: ""

    def as_played(self, state: S) -> "Game[S]":
        return replace(self, title=self.own_title(state)) if self.own_title else self

    @property
    def book(self) -> PhraseBook:
        return self.book_without(frozenset())

    def book_without(self, dormant: frozenset[Path]) -> PhraseBook:
        return book_in(SHARED_FOLDER, *self.shares, self.folder, dormant=dormant)

    @property
    def sentences(self) -> Sentences:
        return _sentences_in(SHARED_FOLDER, *self.shares, self.folder)


@cache
def book_in(*folders: Path, dormant: frozenset[Path] = frozenset()) -> PhraseBook:
    files = (
        file for one in folders for file in sorted(one.glob("dormant.toml" if one in dormant else "phrases/*.toml"))
    )
    return PhraseBook(*(tomllib.loads(file.read_text(encoding="utf-8")) for file in files))


@cache
def _sentences_in(*folders: Path) -> Sentences:
    return Sentences(*(file for folder in folders for file in _sentence_files(folder)))


def _sentence_files(folder: Path) -> list[Path]:
    return [*sorted(folder.glob("topics/*.toml")), folder / "sentences.toml"]
