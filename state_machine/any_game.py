"""Rules that hold at any time in every game."""

from typing import Any

from state_machine import clock, roster
from state_machine.dice import MOST_DICE, MOST_SIDES
from state_machine.messages import require
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule


def roll_freely(play: Play[Any]) -> None:
    count, sides = play.slots.get("count", 1), play.slots["sides"]
    fits = 1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES
    require(fits, "dice_limit", most_dice=MOST_DICE, most_sides=MOST_SIDES)
    faces = play.draw(count, sides)
    play.tell("free_roll", faces=faces, sides=sides, total=sum(faces))


ANY_GAME: list[Rule[Any]] = [
    Rule(ANY_STEP, "roll_dice", roll_freely),
    Rule(ANY_STEP, "pause", clock.pause),
    Rule(ANY_STEP, "resume", clock.resume),
    Rule(ANY_STEP, "time_left", clock.tell_time),
    Rule(ANY_STEP, "add_time", clock.add_time),
    Rule(ANY_STEP, "set_time", clock.set_time),
    Rule(ANY_STEP, "seats", roster.tell_seats),
    Rule(ANY_STEP, "rename_player", roster.rename),
    Rule(ANY_STEP, "nickname", roster.add_nickname),
]
