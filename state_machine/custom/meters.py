"""Meters, which go down and up between their least and their most, and hold, which is spent the same way."""

from state_machine.custom.commands import ChangeMeter, PassMeter, SetMeterMost, TakeHold
from state_machine.custom.events import HoldChanged, MeterChanged, MeterMostSet, MeterRead
from state_machine.custom.reasons import MeterAtItsEnd, NoneOnTheSheets, TooLittle, WhichMeter, WhichWay
from state_machine.custom.state import HOLD, METER_SIZES, MOST_HOLD, Hero, Story, Turn
from state_machine.messages import Reason, require, require_range
from state_machine.procedure import ANY_STEP, Rule
from state_machine.reasons import TwoPlayersNeeded


def is_counted(hero: Hero, name: str) -> bool:
    return name in hero.meters or name == HOLD


def none_on_the_sheets(game: Story, kind: str) -> Reason | None:
    is_lacking = {"meter": not game.meters, "track": not game.tracks, "ability": not game.abilities}.get(kind)
    return NoneOnTheSheets(kind, [*game.tracks, *game.meters]) if is_lacking else None


def _no_such_meter(game: Story) -> Reason:
    return none_on_the_sheets(game, "meter") or WhichMeter()


def _level(hero: Hero, name: str) -> int:
    return hero.meters.get(name, hero.hold)


def _most(hero: Hero, name: str) -> int:
    return hero.meter_mosts.get(name, MOST_HOLD)


def _least(game: Story, name: str) -> int:
    return game.meters[name].least if name in game.meters else 0


def _put(play: Turn, hero: Hero, name: str, wanted: int) -> None:
    before, least, most = _level(hero, name), _least(play.state, name), _most(hero, name)
    if name in hero.meters:
        value = hero.meters[name] = min(max(wanted, least), most)
        play.tell(MeterChanged(hero.name, name, value, most, before, abs(wanted - value), least))
    else:
        require(wanted >= 0, TooLittle(hero.name, name, before))
        hero.hold = require_range(wanted, 0, most)
        play.tell(HoldChanged(hero.name, hero.hold, before))


def _direction(game: Story, command: ChangeMeter) -> int:
    """Hold that is taken is gained. Healing refills a store such as Health, but would lower a burden such as Stress."""
    meter = game.meters.get(command.meter)
    implied = command.wellbeing * meter.is_a_store if meter else int(not command.wellbeing)
    require(command.step or implied, WhichWay())
    return command.step or implied


def change(play: Turn, command: ChangeMeter) -> None:
    hero, name = play.state.named(command.player), command.meter
    require(is_counted(hero, name), _no_such_meter(play.state))
    step, before = _direction(play.state, command), _level(hero, name)
    end = _most(hero, name) if step > 0 else _least(play.state, name)
    require(before != end, MeterAtItsEnd(hero.name, name, before))
    if command.all:
        require(name in hero.meters or step < 0, _no_such_meter(play.state))
        # To lose all that one has is to have none, though the meter may go lower.
        require(step > 0 or before > 0, TooLittle(hero.name, name, before))
        _put(play, hero, name, max(end, 0))
    else:
        _put(play, hero, name, before + step * require_range(command.number, 1, METER_SIZES[-1]))


def set_to(play: Turn, hero: Hero, name: str, value: int) -> None:
    _put(play, hero, name, require_range(value, _least(play.state, name), _most(hero, name)))


def read(play: Turn, hero: Hero, name: str) -> None:
    if name in hero.meters:
        play.tell(MeterRead(hero.name, name, hero.meters[name], hero.meter_mosts[name]))
    else:
        play.tell(HoldChanged(hero.name, hero.hold, before=hero.hold))


def _take_hold(play: Turn, command: TakeHold) -> None:
    hero = play.state.named(command.player)
    before = hero.hold
    hero.hold = require_range(before + require_range(command.number, 1, MOST_HOLD), 0, MOST_HOLD)
    play.tell(HoldChanged(hero.name, hero.hold, before))


def _pass_on(play: Turn, command: PassMeter) -> None:
    giver, taker, name = play.state.named(command.player), play.state.named(command.other), command.meter
    require(giver is not taker, TwoPlayersNeeded())
    count = require_range(command.number, 1, METER_SIZES[-1])
    require(count <= _level(giver, name), TooLittle(giver.name, name, _level(giver, name)))
    change(play, ChangeMeter(giver.name, name, -1, count))
    change(play, ChangeMeter(taker.name, name, 1, count))


def _set_most(play: Turn, command: SetMeterMost) -> None:
    hero, name = play.state.named(command.player), command.meter
    require(name in hero.meters, _no_such_meter(play.state))
    most = hero.meter_mosts[name] = require_range(command.number, METER_SIZES[0], METER_SIZES[-1])
    hero.meters[name] = min(hero.meters[name], most)
    play.tell(MeterMostSet(hero.name, name, hero.meters[name], most))


RULES: list[Rule[Story]] = [
    Rule(ANY_STEP, ChangeMeter, change),
    Rule(ANY_STEP, PassMeter, _pass_on),
    Rule(ANY_STEP, SetMeterMost, _set_most),
    Rule(ANY_STEP, TakeHold, _take_hold),
]
