"""The numbers that go up and down: tracks, clocks, XP and abilities."""

from state_machine.commands import ChangeStat, ReadStat, SetStat
from state_machine.custom.commands import (
    MarkTrack,
    MoveClock,
    NewClock,
    ReadClocks,
    RemoveClock,
    RenameClock,
    ResizeClock,
)
from state_machine.custom.events import (
    BoxesLeft,
    ClockAdded,
    ClockFacts,
    ClockMoved,
    ClockRemoved,
    ClockRenamed,
    ClockResized,
    Clocks,
    TrackMarked,
)
from state_machine.custom.reasons import HowFar, NoClocks, TrackAtItsEnd, WhichClock
from state_machine.custom.state import ABILITY_RANGE, MOST_CLOCKS, MOST_XP, SIZES, Hero, Story, Track, Turn
from state_machine.messages import ListFull, require, require_range
from state_machine.two_dice import sheets, table_moves
from state_machine.two_dice.commands import AwardXp
from state_machine.two_dice.events import AbilitySet, XpGained
from state_machine.two_dice.reasons import TooLittleXp

XP = "xp"


def _moved(track: Track, name: str, step: int, number: int, to_the_end: bool = False) -> int:
    """Where that would leave it; with no step, at `number`. What goes past either end is lost, as it is on paper."""
    if not step:
        return require_range(number, 0, track.size)
    require(track.marked != (track.size if step > 0 else 0), TrackAtItsEnd(name, full=step > 0))
    count = track.size if to_the_end else require_range(number, 1, SIZES[-1])
    return min(max(track.marked + step * count, 0), track.size)


def mark(play: Turn, command: MarkTrack) -> None:
    player = play.state.named(command.player)
    track = player.tracks[command.track]
    before, track.marked = track.marked, _moved(track, command.track, command.step, command.number, command.all)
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
    value = player.abilities.get(name, player.xp) + step * command.number if step else command.number
    if name == XP:
        _set_xp(play, player, value)
    else:
        player.abilities[name] = require_range(value, ABILITY_RANGE[0], ABILITY_RANGE[-1])
        play.tell(AbilitySet(player.name, name, value))


def read_stat(play: Turn, command: ReadStat) -> None:
    player, name = play.state.named(sheets.subject_name(play, command.player)), command.stat
    if track := player.tracks.get(name):
        play.tell(TrackMarked(player.name, name, track.marked, track.size, before=track.marked))
        if track.marked < track.size:
            play.tell(BoxesLeft(track.size - track.marked))
    elif name == XP:
        play.tell(XpGained(player.name, player.xp))
    else:
        play.tell(AbilitySet(player.name, name, player.abilities[name]))


def add_clock(game: Story, name: str, size: int) -> None:
    table_moves.check_new_term(game, name)
    require(len(game.clocks) < MOST_CLOCKS, ListFull(MOST_CLOCKS))
    game.clocks[name] = Track(require_range(size, SIZES[0], SIZES[-1]))


def new_clock(play: Turn, command: NewClock) -> None:
    add_clock(play.state, command.text, command.number)
    play.tell(ClockAdded(command.text, command.number))


def _clock_named(game: Story, name: str) -> Track:
    require(game.clocks, NoClocks())
    require(name in game.clocks, WhichClock(list(game.clocks)))
    return game.clocks[name]


def move_clock(play: Turn, command: MoveClock) -> None:
    names = list(play.state.clocks)
    name = command.clock or (names[0] if len(names) == 1 else "")
    clock, number = _clock_named(play.state, name), 1 if command.number is None else command.number
    require(command.step or command.number is not None, HowFar())
    before, clock.marked = clock.marked, _moved(clock, name, command.step, number, command.all)
    play.tell(ClockMoved(name, clock.marked, clock.size, before))


def rename_clock(play: Turn, command: RenameClock) -> None:
    game, old = play.state, command.clock
    _clock_named(game, old)
    table_moves.check_new_term(game, command.text, replacing=old)
    game.clocks = {command.text if name == old else name: clock for name, clock in game.clocks.items()}
    play.tell(ClockRenamed(old, command.text))


def resize_clock(play: Turn, command: ResizeClock) -> None:
    clock = _clock_named(play.state, command.clock)
    clock.size = require_range(command.number, max(SIZES[0], clock.marked), SIZES[-1])
    play.tell(ClockResized(command.clock, clock.marked, clock.size))


def remove_clock(play: Turn, command: RemoveClock) -> None:
    _clock_named(play.state, command.clock)
    del play.state.clocks[command.clock]
    play.tell(ClockRemoved(command.clock))


def clock_facts(game: Story) -> list[ClockFacts]:
    return [{"name": name, "marked": one.marked, "size": one.size} for name, one in game.clocks.items()]


def read_clocks(play: Turn, command: ReadClocks) -> None:
    play.tell(Clocks([one for one in clock_facts(play.state) if command.clock in ("", one["name"])]))
