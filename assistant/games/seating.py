"""The parts of a table file that every game shares, and the names that players answer to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import combinations
from typing import Any

from assistant.files.table_file import Fields
from assistant.games.board import Panel
from assistant.language.grammar.book import Entries
from assistant.language.text.english import SMALL_WORDS, SUBJECTS
from assistant.language.text.numbers import in_words
from assistant.language.text.sounds import name_likeness
from assistant.language.text.words import plain_words
from state_machine.messages import Event
from state_machine.notes import MOST_LIMITS, MOST_WORDINGS, limits_of
from state_machine.roster import LONGEST_NAME, name_key
from state_machine.settings import Allowed
from state_machine.state import GameState, Player, Settings

PLAYER_KEYS = ("name", "character", "sounds_like", "said_as")
TABLE_KEYS = ("game", "settings", "players", "lines", "veils", "wordings")
_LIMITS = ("line", "veil")
_ALIKE = 0.82


class NamesSoundAlike(Event, frozen=True):
    one: str
    other: str
    one_seat: int
    other_seat: int


def read_settings(fields: Fields, settings: Settings, allowed: Mapping[str, Allowed], *tables: str) -> None:
    fields.only(*allowed, *tables)
    for key, values in allowed.items():
        setattr(settings, key, fields.setting(key, getattr(settings, key), values))
    if settings.fewest_players > settings.most_players:
        fields.fail("fewest_players is above most_players; lower it")


def read_agreements(fields: Fields, state: GameState[Any]) -> None:
    """Lines, veils and wordings. Only a conversation can tell whether it would understand a wording."""
    state.limits = {text: kind for kind in _LIMITS for text in fields.texts(f"{kind}s", MOST_LIMITS) if text}
    if len(state.limits) > MOST_LIMITS:
        fields.fail(f"there are more than {MOST_LIMITS} lines and veils; remove some")
    table = fields.table("wordings")
    if len(table.entries()) > MOST_WORDINGS:
        table.fail(f"there are more than {MOST_WORDINGS}; remove some")
    state.wordings = {said: table.text(key) for said, key in table.entries()}


def written_agreements(state: GameState[Any]) -> dict[str, Any]:
    limits = {f"{kind}s": limits_of(state.limits, kind) for kind in _LIMITS}
    return written(limits | {"wordings": {said: f"Narrator, {means}" for said, means in state.wordings.items()}})


def changed_settings(state: GameState[Any]) -> dict[str, Any]:
    settings, defaults = asdict(state.settings), asdict(type(state.settings)())
    # A table that is still gathering has fewer players than a file may name.
    settings["fewest_players"] = min(settings["fewest_players"], len(state.members()) or settings["fewest_players"])
    return {key: value for key, value in settings.items() if value != defaults[key]}


def player_tables(fields: Fields, state: GameState[Any], *keys: str) -> Iterator[tuple[int, str, Fields]]:
    """Each player's seat, checked name and table. The caller seats one before asking for the next."""
    tables = fields.tables("players", "player", "name")
    fewest, most = state.settings.fewest_players, state.settings.most_players
    if tables and not fewest <= len(tables) <= most:
        fields.fail(f"the game takes {fewest} to {most} players, and the file has {len(tables)}")
    for seat, table in enumerate(tables, 1):
        table.only(*PLAYER_KEYS, *keys)
        name = table.text("name")
        if not name_key(name) or len(name) > LONGEST_NAME:
            table.fail(f'a name of 1 to {LONGEST_NAME} letters is needed, such as name = "Alice"')
        if any(name_key(player.name) == name_key(name) for player in state.players):
            table.fail(f"two players are called {name}; give one of them another name")
        yield seat, name, table


def read_player(table: Fields, player: Player) -> None:
    player.character = table.text("character", player.character)
    player.sounds_like = table.texts("sounds_like", most=10)
    player.said_as = table.text("said_as")


def written(table: Mapping[str, Any]) -> dict[str, Any]:
    """Without the empty values, which a person would not have typed."""
    return {key: value for key, value in table.items() if value not in ("", [], {}, None)}


def seats_panel(state: GameState[Any]) -> Panel:
    lines = [f"{one.name}, as {one.character}" if one.character else one.name for one in state.members()]
    return Panel("Seats", "who is playing", lines)


def player_names(state: GameState[Any]) -> Entries:
    """Own names first, so that they win over a character or a part of a name that is spelt the same."""
    members = state.members()
    entries = [(player.name, player.name) for player in members]
    entries += [(f"player {in_words(seat)}", player.name) for seat, player in enumerate(members, 1)]
    entries += [(said, p.name) for p in members for said in (*p.sounds_like, p.said_as, p.character) if said]
    parts = [(part, p.name) for p in members for part in dict.fromkeys(f"{p.name} {p.character}".split())]
    shared = Counter(plain_words(part) for part, _ in parts)
    entries += [
        (part, name)
        for part, name in parts
        if shared[plain_words(part)] == 1 and len(part) > 2 and part.lower() not in SMALL_WORDS | SUBJECTS
    ]
    unique: dict[tuple[str, ...], tuple[str, str]] = {}
    for said, name in entries:
        unique.setdefault(plain_words(said), (said, name))
    return tuple(entry for words, entry in unique.items() if words)


def names_that_sound_alike(state: GameState[Any]) -> list[Event]:
    pairs = combinations(enumerate(state.members(), 1), 2)
    return [
        NamesSoundAlike(one=one.name, other=other.name, one_seat=a, other_seat=b)
        for (a, one), (b, other) in pairs
        if name_likeness(plain_words(one.name), plain_words(other.name)) >= _ALIKE
    ]
