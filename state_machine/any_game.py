"""Rules that hold at any time in every game."""

from typing import Any

from state_machine import clock, roster
from state_machine.dice import MOST_DICE, MOST_SIDES
from state_machine.messages import Facts, require
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule


def roll_freely(play: Play[Any]) -> None:
    """The slots give the first dice, and `more` any others, each perhaps with a `sign` and how many to keep."""
    groups, modifier = [play.slots, *play.slots.get("more", ())], play.slots.get("modifier", 0)
    counts = [group.get("count", 1) for group in groups]
    fits = min(counts) >= 1 and sum(counts) <= MOST_DICE and all(2 <= one["sides"] <= MOST_SIDES for one in groups)
    require(fits, "dice_limit", most_dice=MOST_DICE, most_sides=MOST_SIDES)
    first, *more = rolls = [_roll_group(play, group) for group in groups]
    total = sum(one["sign"] * sum(one["kept"]) for one in rolls) + modifier
    play.tell("free_roll", **first, more=more, modifier=modifier, total=total)


def _roll_group(play: Play[Any], group: Facts) -> Facts:
    count = group.get("count", 1)
    keep = next((group[name] for name in ("highest", "lowest") if name in group), count)
    require(1 <= keep <= count, "cannot_keep", count=count)
    faces = play.draw(count, group["sides"])
    kept = sorted(faces, reverse="lowest" not in group)[:keep]
    return {"faces": faces, "sides": group["sides"], "kept": kept, "sign": group.get("sign", 1)}


ANY_GAME: list[Rule[Any]] = [
    Rule(ANY_STEP, "roll_dice", roll_freely),
    Rule(ANY_STEP, "pause", clock.pause),
    Rule(ANY_STEP, "resume", clock.resume),
    Rule(ANY_STEP, "time_left", clock.tell_time),
    Rule(ANY_STEP, "add_time", clock.add_time),
    Rule(ANY_STEP, "take_time", clock.take_time),
    Rule(ANY_STEP, "set_time", clock.set_time),
    Rule(ANY_STEP, "seats", roster.tell_seats),
    Rule(ANY_STEP, "rename_player", roster.rename),
    Rule(ANY_STEP, "nickname", roster.add_nickname),
]
