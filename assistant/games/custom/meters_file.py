"""The meters, hold and bonuses of a table file, in and out."""

from typing import Any

from assistant.files.table_file import Fields, plain_key
from state_machine.custom.state import HOLD, METER_SIZES, MOST_BONUS, MOST_HOLD, Hero, Meter, Story

_LEASTS = range(-METER_SIZES[-1], 1)
_BONUSES = range(-MOST_BONUS, MOST_BONUS + 1)
_HELD = {HOLD: range(MOST_HOLD + 1), "forward": _BONUSES, "ongoing": _BONUSES}


def read_meter(table: Fields, key: str) -> Meter:
    if not isinstance(table.raw(key), dict):
        return Meter(most := table.number(key, 0, METER_SIZES), most)
    parts = table.table(key)
    parts.only("start", "least", "most")
    if "most" not in parts:
        parts.fail("most is needed, such as { start = 2, most = 10 }", "most")
    return _with_parts(parts, 0, parts.number("least", 0, _LEASTS))


def _with_parts(parts: Fields, usual_most: int, least: int) -> Meter:
    most = parts.number("most", usual_most, METER_SIZES)
    return Meter(parts.number("start", most, range(least, most + 1)), most, least)


def _own_meter(parts: Fields, usual: Meter) -> Meter:
    if "least" in parts:
        parts.fail("least is the same for every player; give it under meters", "least")
    parts.only("start", "most")
    return _with_parts(parts, usual.most, usual.least)


def held_keys(game: Story) -> list[str]:
    """An ability, a track or a meter that has one of these names keeps its key."""
    taken = {plain_key(name) for name in game.on_every_sheet()}
    return [key for key in _HELD if key not in taken]


def read_hero(table: Fields, game: Story, hero: Hero) -> None:
    for name, usual in game.meters.items():
        if isinstance(table.raw(key := plain_key(name)), dict):
            own = _own_meter(table.table(key), usual)
            hero.meters[name], hero.meter_mosts[name] = own.start, own.most
        else:
            hero.meters[name] = table.number(key, usual.start, range(usual.least, usual.most + 1))
    for key in held_keys(game):
        setattr(hero, key, table.number(key, 0, _HELD[key]))


def written_meters(game: Story) -> dict[str, Any]:
    return {name: _written(one) for name, one in game.meters.items()}


def _written(meter: Meter) -> int | dict[str, int]:
    if meter.least:
        return {"start": meter.start, "least": meter.least, "most": meter.most}
    return meter.most if meter.start == meter.most else {"start": meter.start, "most": meter.most}


def written_hero(game: Story, hero: Hero) -> dict[str, Any]:
    written: dict[str, Any] = {key: getattr(hero, key) or None for key in held_keys(game)}
    for name, usual in game.meters.items():
        own = Meter(hero.meters[name], hero.meter_mosts[name], usual.least)
        if own != usual:
            written[name] = own.start if own.most == usual.most else {"start": own.start, "most": own.most}
    return written
