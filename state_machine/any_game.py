"""Rules that hold at any time in every game."""

from typing import Any

from state_machine import clock, notes, roster, timers
from state_machine.commands import KeepStory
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
    # "Stop the timer" holds the sand if any runs, so this comes before the pause only when none does.
    Rule(ANY_STEP, "cancel_timer", timers.cancel, when=timers.run_alone),
    Rule(ANY_STEP, "pause", clock.pause),
    Rule(ANY_STEP, "resume", clock.resume),
    Rule(ANY_STEP, "time_left", clock.tell_time),
    Rule(ANY_STEP, "add_time", clock.add_time),
    Rule(ANY_STEP, "take_time", clock.take_time),
    Rule(ANY_STEP, "set_time", clock.set_time),
    Rule(ANY_STEP, "take_break", timers.take_break),
    Rule(ANY_STEP, "start_timer", timers.start),
    Rule(ANY_STEP, "cancel_timer", timers.cancel),
    Rule(ANY_STEP, "read_timers", timers.tell_time),
    Rule(ANY_STEP, "add_note", notes.add_note),
    Rule(ANY_STEP, "remove_note", notes.remove_note),
    Rule(ANY_STEP, "read_notes", notes.read_notes),
    Rule(ANY_STEP, "add_limit", notes.add_limit),
    Rule(ANY_STEP, "remove_limit", notes.remove_limit),
    Rule(ANY_STEP, "read_limits", notes.read_limits),
    Rule(ANY_STEP, "add_wording", notes.add_wording),
    Rule(ANY_STEP, "remove_wording", notes.remove_wording),
    Rule(ANY_STEP, "read_wordings", notes.read_wordings),
    Rule(ANY_STEP, KeepStory, notes.keep_story),
    Rule(ANY_STEP, "seats", roster.tell_seats),
    Rule(ANY_STEP, "rename_player", roster.rename),
    Rule(ANY_STEP, "nickname", roster.add_nickname),
]
