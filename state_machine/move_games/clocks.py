"""Clocks that fill a segment at a time, in the open or for the Keeper alone."""

from collections.abc import Callable
from typing import Any

from state_machine.messages import Command, Draft, ListFull, require, require_range
from state_machine.move_games import table_moves
from state_machine.move_games.commands import MoveClock, NewClock, ReadClocks, RemoveClock, RenameClock, ResizeClock
from state_machine.move_games.events import (
    ClockAdded,
    ClockFacts,
    ClockMoved,
    ClockRemoved,
    ClockRenamed,
    ClockResized,
    Clocks,
)
from state_machine.move_games.reasons import HowFar, NoClocks, TermTaken, TrackAtItsEnd, WhichClock
from state_machine.move_games.rolls import G
from state_machine.move_games.state import SIZES, GameOfMoves, Track
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule

MOST_CLOCKS = 30


def moved(track: Track, name: str, step: int, number: int, to_the_end: bool = False) -> int:
    """Where that would leave it; with no step, at `number`. What goes past either end is lost, as it is on paper."""
    if not step:
        return require_range(number, 0, track.size)
    require(track.marked != (track.size if step > 0 else 0), TrackAtItsEnd(name, full=step > 0))
    count = track.size if to_the_end else require_range(number, 1, SIZES[-1])
    return min(max(track.marked + step * count, 0), track.size)


def is_hidden_clock(game: GameOfMoves[Any], draft: Draft) -> bool:
    return "clock" in draft.slots and draft.slots["clock"] in game.hidden_clocks()


def check_hidden_name(game: GameOfMoves[Any], name: str, replacing: str = "") -> None:
    table_moves.check_new_term(game, name)
    require(name == replacing or name not in game.hidden_clocks(), TermTaken(name, name))


def add(game: GameOfMoves[Any], name: str, size: int, marked: int = 0) -> None:
    table_moves.check_new_term(game, name)
    require(len(game.clocks) < MOST_CLOCKS, ListFull(MOST_CLOCKS))
    game.clocks[name] = Track(require_range(size, SIZES[0], SIZES[-1]), marked)


def _new(play: Play[G], command: NewClock) -> None:
    add(play.state, command.text, command.number)
    play.tell(ClockAdded(command.text, command.number))


def _named(game: GameOfMoves[Any], name: str) -> Track:
    if (secret := game.hidden_clocks().get(name)) and secret.clock:
        return secret.clock
    require(game.clocks, NoClocks())
    require(name in game.clocks, WhichClock(list(game.clocks)))
    return game.clocks[name]


def _move(play: Play[G], command: MoveClock) -> None:
    names = list(play.state.clocks)
    name = command.clock or (names[0] if len(names) == 1 else "")
    clock, number = _named(play.state, name), 1 if command.number is None else command.number
    require(command.step or command.number is not None, HowFar())
    before, clock.marked = clock.marked, moved(clock, name, command.step, number, command.all)
    play.tell(ClockMoved(name, clock.marked, clock.size, before))


def _rename(play: Play[G], command: RenameClock) -> None:
    game, old = play.state, command.clock
    _named(game, old)
    if secret := game.hidden_clocks().get(old):
        check_hidden_name(game, command.text, replacing=old)
        secret.text = command.text
    else:
        table_moves.check_new_term(game, command.text, replacing=old)
        game.clocks = {command.text if name == old else name: clock for name, clock in game.clocks.items()}
    play.tell(ClockRenamed(old, command.text))


def _resize(play: Play[G], command: ResizeClock) -> None:
    clock = _named(play.state, command.clock)
    clock.size = require_range(command.number, max(SIZES[0], clock.marked), SIZES[-1])
    play.tell(ClockResized(command.clock, clock.marked, clock.size))


def _remove(play: Play[G], command: RemoveClock) -> None:
    _named(play.state, command.clock)
    if secret := play.state.hidden_clocks().get(command.clock):
        secret.text = ""
    else:
        del play.state.clocks[command.clock]
    play.tell(ClockRemoved(command.clock))


def facts(game: GameOfMoves[Any], only: str = "") -> list[ClockFacts]:
    clocks = {only: _named(game, only)} if only else game.clocks
    return [{"name": name, "marked": one.marked, "size": one.size} for name, one in clocks.items()]


def _read(play: Play[G], command: ReadClocks) -> None:
    play.tell(Clocks(facts(play.state, command.clock)))


def _any_clock(game: GameOfMoves[Any]) -> bool:
    return bool(game.clocks or game.hidden_clocks())


_ON_A_CLOCK: dict[type[Command], Callable[[Play[Any], Any], None]] = {
    MoveClock: _move,
    RenameClock: _rename,
    ResizeClock: _resize,
    RemoveClock: _remove,
    ReadClocks: _read,
}

RULES: list[Rule[Any]] = [
    Rule(ANY_STEP, NewClock, _new),
    *(Rule(ANY_STEP, kind, do, when=_any_clock) for kind, do in _ON_A_CLOCK.items()),
    # At a table with none, "the clock" is more likely a timer.
    *(Rule(ANY_STEP, kind, do, listened_for=False) for kind, do in _ON_A_CLOCK.items()),
]
