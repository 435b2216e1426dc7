"""The numbers on a sheet that go up and down: tracks, XP and abilities, and any of them or a meter by name."""

from state_machine.commands import ChangeStat, ReadStat, SetStat
from state_machine.custom import meters
from state_machine.custom.commands import ChangeMeter, MarkTrack
from state_machine.custom.events import BoxesLeft, TrackMarked
from state_machine.custom.state import MOST_XP, Hero, Turn
from state_machine.messages import require, require_range
from state_machine.move_games import sheets
from state_machine.move_games.clocks import moved
from state_machine.move_games.commands import AwardXp
from state_machine.move_games.events import AbilitySet, XpGained
from state_machine.move_games.reasons import TooLittleXp

XP = "xp"


def mark(play: Turn, command: MarkTrack) -> None:
    player = play.state.named(command.player)
    track = player.tracks[command.track]
    before, track.marked = track.marked, moved(track, command.track, command.step, command.number, command.all)
    over = max(0, before + command.number - track.size) if command.step > 0 else 0
    play.tell(TrackMarked(player.name, command.track, track.marked, track.size, before, over))


def award_xp(play: Turn, command: AwardXp) -> None:
    player = play.state.named(command.player)
    _set_xp(play, player, player.xp + require_range(command.number, 1, sheets.MOST_XP_AT_ONCE))


def _set_xp(play: Turn, player: Hero, value: int) -> None:
    require(value >= 0, TooLittleXp(player.name, player.xp))
    player.xp = require_range(value, 0, MOST_XP)
    play.tell(XpGained(player.name, player.xp))


def set_stat(play: Turn, command: SetStat | ChangeStat) -> None:
    player, name = play.state.named(command.player), command.stat
    step = command.step if isinstance(command, ChangeStat) else 0
    if name in player.tracks:
        mark(play, MarkTrack(player.name, name, step, command.number))
        return
    if name not in player.abilities and meters.is_counted(player, name):
        if step:
            meters.change(play, ChangeMeter(player.name, name, step, command.number))
        else:
            meters.set_to(play, player, name, command.number)
        return
    value = player.abilities.get(name, player.xp) + step * command.number if step else command.number
    if name == XP:
        _set_xp(play, player, value)
    else:
        allowed = play.state.ability_range()
        player.abilities[name] = require_range(value, allowed[0], allowed[-1])
        play.tell(AbilitySet(player.name, name, value, play.state.adds_abilities))


def read_stat(play: Turn, command: ReadStat) -> None:
    player, name = play.state.named(sheets.subject_name(play, command.player)), command.stat
    if track := player.tracks.get(name):
        play.tell(TrackMarked(player.name, name, track.marked, track.size, before=track.marked))
        if track.marked < track.size:
            play.tell(BoxesLeft(track.size - track.marked))
    elif name == XP:
        play.tell(XpGained(player.name, player.xp))
    elif name in player.abilities:
        play.tell(AbilitySet(player.name, name, player.abilities[name], play.state.adds_abilities))
    else:
        meters.read(play, player, name)
