"""Players joining, leaving and missing an evening, for any game."""

import unicodedata
from collections.abc import Callable
from typing import Any

from state_machine.messages import require
from state_machine.play import Play
from state_machine.state import Attendance, GameState, P, Player

LONGEST_NAME = 60


def name_key(name: str) -> str:
    """Names that differ only in case, accents or punctuation are one name."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def check_new_name(state: GameState[Any], name: str, owner: Player | None = None) -> None:
    require(0 < len(name_key(name)) <= len(name) <= LONGEST_NAME, "bad_name", longest=LONGEST_NAME)
    require(name_key(name) not in ("i", "me", "myself", "you"), "not_a_name")
    for player in state.members():
        require(player is owner or name_key(player.name) != name_key(name), "name_taken", player=player.name)


def _check_players_name(state: GameState[Any], name: str, owner: Player | None = None) -> None:
    check_new_name(state, name, owner)
    require(name_key(name) not in map(name_key, state.names_in_use()), "name_in_use", text=name)


def seat(play: Play[Any], name: str, deal: Callable[[Any, int, str], P]) -> P:
    """Give a newcomer the last seat and a ready-made character."""
    state = play.state
    require(state.step == "names" or state.settings.coming_and_going, "table_is_fixed")
    _check_players_name(state, name)
    most = state.settings.most_players
    require(len(state.members()) < most, "table_full", most=most)
    player = deal(state, max((p.id for p in state.players), default=0) + 1, name)
    state.players.append(player)
    play.tell("player_joined", player=name, seat=len(state.members()), character=player.character)
    return player


def seat_all(play: Play[Any], names: list[str], deal: Callable[[Any, int, str], P]) -> None:
    for name in names:
        seat(play, name, deal)


def check_enough_players(play: Play[Any]) -> None:
    fewest = play.state.settings.fewest_players
    require(len(play.state.present()) >= fewest, "too_few_players", fewest=fewest)


def leave(play: Play[Any]) -> None:
    _withdraw(play, "left")


def be_absent(play: Play[Any]) -> None:
    _withdraw(play, "absent")


def _withdraw(play: Play[Any], attendance: Attendance) -> None:
    state = play.state
    player = state.named(play.slots["player"])
    require(state.step == "names" or state.settings.coming_and_going, "table_is_fixed")
    if attendance == "absent":
        state.named_present(player.name)
    was_present, player.attendance = player.attendance == "present", attendance
    if state.pending_roll and state.pending_roll.slots.get("player") == player.name:
        state.pending_roll = None
    if was_present and state.step != "names":
        check_enough_players(play)
    play.tell("player_left" if attendance == "left" else "player_absent", player=player.name)


def come_back(play: Play[Any]) -> None:
    player = play.state.named(play.slots["player"])
    require(player.attendance == "absent", "not_absent", player=player.name)
    player.attendance = "present"
    play.tell("player_back", player=player.name)


def rename(play: Play[Any]) -> None:
    player = play.state.named(play.slots["player"])
    _check_players_name(play.state, play.slots["text"], owner=player)
    play.tell("renamed", old=player.name, new=play.slots["text"])
    roll = play.state.pending_roll
    if roll and roll.slots.get("player") == player.name:
        roll.slots["player"] = play.slots["text"]
    if roll and roll.author == player.name:
        roll.author = play.slots["text"]
    player.name = play.slots["text"]


def add_nickname(play: Play[Any]) -> None:
    player = play.state.named(play.slots["player"])
    check_new_name(play.state, play.slots["text"], owner=player)
    player.sounds_like.append(play.slots["text"])
    play.tell("nickname_added", player=player.name, text=play.slots["text"])


def move_seat(play: Play[Any]) -> None:
    state = play.state
    player, neighbour = state.named(play.slots["player"]), state.named(play.slots["other"])
    require(player is not neighbour, "two_players_needed")
    state.players.remove(player)
    state.players.insert(state.players.index(neighbour) + 1, player)
    tell_seats(play)


def tell_seats(play: Play[Any]) -> None:
    seats = [{"name": p.name, "character": p.character, "attendance": p.attendance} for p in play.state.members()]
    play.tell("seats", seats=seats)
