"""The buttons for meters, hold, bonuses and tables."""

from collections.abc import Iterator

from assistant.games.buttons import Button, Field, Group, Number, Option, Pick, titled
from assistant.games.custom.meter_words import level
from assistant.games.move_games import buttons as move_games
from assistant.games.move_games.views import signed
from state_machine.custom.commands import ChangeMeter, EndBonus, RollOnTable, TakeBonus, TakeHold
from state_machine.custom.state import BONUS_KINDS, HOLD, METER_SIZES, MOST_HOLD, Hero, Story
from state_machine.messages import Facts

_WAYS = (("Lose", -1), ("Gain", 1))
_USUAL_BONUSES = (1, 2, 3, -1, -2, -3)


def for_player(game: Story, me: Hero) -> Iterator[Group]:
    mine = {"player": me.name}
    by_one = [
        Button(
            f"{verb} one {name}",
            ChangeMeter.intent,
            mine | {"meter": name, "step": step},
            note=level(game, me, name),
        )
        for name in me.meters
        for verb, step in _WAYS
    ]
    yield Group("My meters", [*by_one, *_by_any_amount(game, mine, [])])
    ending = [
        Button(f"End {signed(value)} {kind}", EndBonus.intent, mine | {"bonus": kind})
        for kind, value in me.bonuses().items()
    ]
    yield Group("My hold and bonuses", [*_hold_and_bonus(mine, []), *ending])
    yield _tables(game)


def for_keeper(game: Story) -> Iterator[Group]:
    who = move_games.player(game)
    yield Group("Meters", _by_any_amount(game, {}, [who]))
    ending = [
        Button(f"End {one.name}'s {signed(value)} {kind}", EndBonus.intent, {"player": one.name, "bonus": kind})
        for one in game.present()
        for kind, value in one.bonuses().items()
    ]
    yield Group("Hold and bonuses", [*_hold_and_bonus({}, [who]), *ending])
    yield _tables(game)


def _by_any_amount(game: Story, slots: Facts, who: list[Field]) -> list[Button]:
    meter = Pick("meter", "Meter", [Option(name, name) for name in game.meters])
    fields = [*who, meter, Number("number", "How much", 1, METER_SIZES[-1], 1)]
    ways = _WAYS if game.meters else ()
    return [Button(f"{verb} that much", ChangeMeter.intent, slots | {"step": step}, fields) for verb, step in ways]


def _hold_and_bonus(slots: Facts, who: list[Field]) -> list[Button]:
    size = Pick("number", "Bonus", [Option(signed(one), one) for one in _USUAL_BONUSES], 1)
    kind = Pick("bonus", "Kind", titled(BONUS_KINDS), BONUS_KINDS[0])
    return [
        Button("Take hold", TakeHold.intent, slots, [*who, Number("number", "How much hold", 1, MOST_HOLD, 1)]),
        Button("Spend one hold", ChangeMeter.intent, slots | {"meter": HOLD, "step": -1}, who),
        Button("Take the bonus", TakeBonus.intent, slots, [*who, size, kind]),
    ]


def _tables(game: Story) -> Group:
    return Group("Tables", [Button(f"Roll on {name}", RollOnTable.intent, {"table": name}) for name in game.tables])
