"""Players joining, leaving and missing an evening, for any game."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from state_machine import events, reasons
from state_machine.commands import Absent, ComeBack, Leave, MoveSeat, Nickname, RemoveSeat, RenamePlayer
from state_machine.messages import require
from state_machine.play import Play
from state_machine.state import Attendance, GameState, P, Player

LONGEST_NAME = 60


def name_key(name: str) -> str:
    """Names that differ only in case, accents or punctuation are one name."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def term_key(name: str) -> str:
    """ "The Watch move" is said as "Watch" too."""
    return name_key(re.sub(r"(?i)^the | move$", "", name))


def check_new_name(state: GameState[Any], name: str, owner: Player | None = None) -> None:
    require(0 < len(name_key(name)) <= len(name) <= LONGEST_NAME, reasons.BadName(LONGEST_NAME))
    require(name_key(name) not in ("i", "me", "myself", "you"), reasons.NotAName())
    for player in state.members():
        require(player is owner or name_key(player.name) != name_key(name), reasons.NameTaken(player.name))


def _check_players_name(state: GameState[Any], name: str, owner: Player | None = None) -> None:
    check_new_name(state, name, owner)
    others = (one for one in state.names_in_use() if owner is None or one != owner.name)
    require(term_key(name) not in map(term_key, others), reasons.NameInUse(name))


def seat(play: Play[Any], name: str, deal: Callable[[Any, int, str], P]) -> P:
    """Give a newcomer the last seat and a ready-made character."""
    state = play.state
    require(state.step == "names" or state.settings.coming_and_going, reasons.TableIsFixed())
    _check_players_name(state, name)
    most = state.settings.most_players
    require(len(state.members()) < most, reasons.TableFull(most))
    player = deal(state, max((p.id for p in state.players), default=0) + 1, name)
    state.players.append(player)
    play.tell(events.PlayerJoined(player=name, seat=len(state.members()), character=player.character))
    return player


def seat_all(play: Play[Any], names: list[str], deal: Callable[[Any, int, str], P]) -> None:
    for name in names:
        seat(play, name, deal)


def check_enough_players(play: Play[Any]) -> None:
    fewest = play.state.settings.fewest_players
    require(len(play.state.present()) >= fewest, reasons.TooFewPlayers(fewest))


def is_setting_up(state: GameState[Any]) -> bool:
    return state.is_setting_up


def remove_seat(play: Play[Any], command: RemoveSeat) -> None:
    state = play.state
    player = state.named(command.player)
    if state.step == "names":
        state.players.remove(player)
    else:  # A later step of set-up may refer to them.
        player.attendance = "left"
        check_enough_players(play)
    play.tell(events.SeatRemoved(player.name, [one.name for one in state.members()]))


def leave(play: Play[Any]) -> None:
    name = play.values(Leave).player
    if play.state.step == "names":
        remove_seat(play, RemoveSeat(name))
    else:
        _withdraw(play, name, "left")


def be_absent(play: Play[Any]) -> None:
    _withdraw(play, play.values(Absent).player, "absent")


def _withdraw(play: Play[Any], name: str, attendance: Attendance) -> None:
    state = play.state
    player = state.named(name)
    require(state.step == "names" or state.settings.coming_and_going, reasons.TableIsFixed())
    if attendance == "absent":
        state.named_present(player.name)
    was_present, player.attendance = player.attendance == "present", attendance
    state.keep_rolls(lambda roll: player.name not in (roll.roller, roll.slots.get("player")))
    if was_present and state.step != "names":
        check_enough_players(play)
    play.tell(events.PlayerLeft(name) if attendance == "left" else events.PlayerAbsent(name))


def come_back(play: Play[Any]) -> None:
    player = play.state.named(play.values(ComeBack).player)
    require(player.attendance == "absent", reasons.NotAbsent(player.name))
    player.attendance = "present"
    play.tell(events.PlayerBack(player.name))


def rename(play: Play[Any], command: RenamePlayer) -> None:
    player = play.state.named(command.player)
    # Words that were heard come with no capitals.
    name = command.text.title() if command.text.islower() and not player.name.islower() else command.text
    _check_players_name(play.state, name, owner=player)
    play.tell(events.Renamed(player.name, name))
    for roll in play.state.pending_rolls():
        if roll.slots.get("player") == player.name:
            roll.slots["player"] = name
        roll.author, roll.roller = (name if one == player.name else one for one in (roll.author, roll.roller))
    player.name = name


def add_nickname(play: Play[Any], command: Nickname) -> None:
    player = play.state.named(command.player)
    check_new_name(play.state, command.text, owner=player)
    player.sounds_like.append(command.text)
    play.tell(events.NicknameAdded(player=player.name, text=command.text))


def move_seat(play: Play[Any]) -> None:
    state, command = play.state, play.values(MoveSeat)
    player, neighbour = state.named(command.player), state.named(command.other)
    require(player is not neighbour, reasons.TwoPlayersNeeded())
    players = state.players
    if command.side == "swap":
        one, other = players.index(player), players.index(neighbour)
        players[one], players[other] = neighbour, player
    else:
        players.remove(player)
        # Seats are numbered going left.
        players.insert(players.index(neighbour) + (command.side == "left"), player)
    play.tell(events.SeatMoved(player.name, neighbour.name, command.side))
    tell_seats(play)


def tell_seats(play: Play[Any]) -> None:
    seats = [events.Seat(p.name, p.character, p.attendance) for p in play.state.members()]
    play.tell(events.SeatsRead(seats))
