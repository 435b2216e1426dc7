"""The meters, hold and bonuses of a table file, in and out."""

from typing import Any

from assistant.files.table_file import Fields, plain_key
from state_machine.custom.state import HOLD, METER_SIZES, MOST_BONUS, MOST_HOLD, Hero, Meter, Story

_BONUSES = range(-MOST_BONUS, MOST_BONUS + 1)
_HELD = {HOLD: range(MOST_HOLD + 1), "forward": _BONUSES, "ongoing": _BONUSES}


def read_meter(table: Fields, key: str, usual_most: int = 0) -> Meter:
    if not isinstance(table.raw(key), dict):
        return Meter(most := table.number(key, 0, METER_SIZES), most)
    parts = table.table(key)
    parts.only("start", "most")
    if not (usual_most or "most" in parts):
        parts.fail("most is needed, such as { start = 2, most = 10 }", "most")
    most = parts.number("most", usual_most, METER_SIZES)
    return Meter(parts.number("start", most, range(most + 1)), most)


def held_keys(game: Story) -> list[str]:
    """An ability, a track or a meter that has one of these names keeps its key."""
    taken = {plain_key(name) for name in game.on_every_sheet()}
    return [key for key in _HELD if key not in taken]


def read_hero(table: Fields, game: Story, hero: Hero) -> None:
    for name, usual in game.meters.items():
        if isinstance(table.raw(key := plain_key(name)), dict):
            own = read_meter(table, key, usual.most)
            hero.meters[name], hero.meter_mosts[name] = own.start, own.most
        else:
            hero.meters[name] = table.number(key, usual.start, range(usual.most + 1))
    for key in held_keys(game):
        setattr(hero, key, table.number(key, 0, _HELD[key]))


def written_meters(game: Story) -> dict[str, Any]:
    return {name: one.most if one.start == one.most else vars(one) for name, one in game.meters.items()}


def written_hero(game: Story, hero: Hero) -> dict[str, Any]:
    written: dict[str, Any] = {key: getattr(hero, key) or None for key in held_keys(game)}
    for name, usual in game.meters.items():
        own = Meter(hero.meters[name], hero.meter_mosts[name])
        if own != usual:
            written[name] = own.start if own.most == usual.most else vars(own)
    return written
