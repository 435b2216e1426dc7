"""Choosing a game aloud. It runs as a tiny game of its own, so that it hears and speaks like any other."""

from dataclasses import dataclass, field
from pathlib import Path

from assistant.games import GAMES, game_named
from assistant.games.board import Board
from assistant.games.buttons import Button, Group, lead
from assistant.games.chronicle import Chronicle
from assistant.games.game import Game
from assistant.language.grammar.book import Entries
from state_machine.commands import Confirm, Decline, Where
from state_machine.messages import Change, Event, Prompt, Query
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Procedure, Rule
from state_machine.rules import Rules
from state_machine.state import GameState, Player
from state_machine.time_commands import Resume

_OWN_GAME = "custom"
_OWN_GAME_WORDS = (
    "game of our own",
    "game of my own",
    "game of your own",
    "our own game",
    "my own game",
    "custom game",
    "custom",
)
_OFFERS = ("offer_resume", "offer_spare")
# The assistant answers these itself.
_OF_SAVED_GAMES = ("list_games", "open_game")


@dataclass
class Lobby(GameState[Player]):
    step: str = "which_game"
    last_game: str = ""
    # For each saved game, its title and any subtitle.
    saved: list[tuple[str, str]] = field(default_factory=list)
    saved_players: list[str] = field(default_factory=list)
    chosen: str = ""
    # The save is missing, and not damaged.
    is_gone: bool = False
    # What is offered in its place: its "latest" backup, an "older" one, or its own good "parts".
    spare: str = ""
    played: str = ""

    @property
    def is_setting_up(self) -> bool:
        return True


class ChooseGame(Change, frozen=True):
    game: str


class WhatHappened(Query, frozen=True): ...


class DamageExplained(Event, frozen=True):
    is_gone: bool


def _choices() -> list[str]:
    """The games that are ready-made."""
    return [name for name in GAMES if not game_named(name).own_title]


def _choose(play: Play[Lobby], command: ChooseGame) -> None:
    play.state.chosen = command.game


def _titles(lobby: Lobby) -> dict[str, Entries]:
    titles = {name: _in_short(game_named(name).title) for name in _choices()}
    games = {said: name for name in titles for said in (name.replace("-", " "), titles[name])}
    saved = {_in_short(one) for names in lobby.saved for one in names if one} | games.keys()
    return {
        "game": (*games.items(), *((said, _OWN_GAME) for said in _OWN_GAME_WORDS)),
        "saved_title": _entries(saved),
        "saved_subtitle": _entries({_in_short(subtitle) for _, subtitle in lobby.saved if subtitle}),
        "saved_player": _entries({name.lower() for name in lobby.saved_players}),
    }


def _entries(names: set[str]) -> Entries:
    return tuple((one, one) for one in sorted(names))


def _in_short(title: str) -> str:
    return title.lower().removeprefix("the ")


def _prompt(lobby: Lobby) -> Prompt:
    facts = {name: getattr(lobby, name) for name in ("last_game", "saved", "is_gone", "spare", "played")}
    facts["games"] = [name.replace("-", " ").title() for name in _choices()]
    answers = (Confirm.intent, Decline.intent) * (lobby.step in _OFFERS) + (WhatHappened.intent,) * (
        lobby.step == "offer_spare"
    )
    return Prompt(lobby.step, facts, (*answers, ChooseGame.intent, *_OF_SAVED_GAMES))


def _buttons(lobby: Lobby, seat: str) -> list[Group]:
    games = [Button(game_named(name).title, ChooseGame.intent, {"game": name}) for name in GAMES]
    label = "Mend the damaged save" if lobby.step == "offer_spare" else "Resume the game"
    return [lead("Last time", Button(label, Confirm.intent, note=lobby.last_game)), lead("A new game", *games)]


_RULES: list[Rule[Lobby]] = [
    Rule("offer_resume", Confirm, to="resuming"),
    Rule("offer_resume", Resume, to="resuming"),
    Rule("offer_spare", Confirm, to="restoring"),
    Rule("offer_spare", Resume, to="restoring"),
    Rule("offer_spare", WhatHappened, lambda play: play.tell(DamageExplained(play.state.is_gone))),
    Rule(_OFFERS, Decline, to="which_game"),
    Rule((*_OFFERS, "which_game"), ChooseGame, _choose, to="chosen"),
    Rule(ANY_STEP, Where),
]

LOBBY = Game(
    name="lobby",
    title="Table Narrator",
    folder=Path(__file__).parent,
    rules=Rules([Procedure("step", ("which_game", *_OFFERS, "chosen", "resuming", "restoring"), _RULES)], [], _prompt),
    state_type=Lobby,
    read_table=lambda fields: Lobby(),
    write_table=lambda lobby: {},
    public_state=lambda lobby: {"game": None, "step": lobby.step},
    lists=_titles,
    board=lambda lobby: Board("Which game?"),
    sheet=lambda lobby, name: [],
    buttons=_buttons,
    chronicle=lambda lobby, steps: Chronicle("No game has begun"),
    diagrams={},
)
