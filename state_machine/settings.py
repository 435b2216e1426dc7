"""Checking and changing a game's settings, the same way from a file and by voice."""

from collections.abc import Mapping
from typing import Any

from state_machine import events, reasons
from state_machine.messages import require
from state_machine.play import Play

# What each setting may be: a range of whole numbers, or a tuple of choices.
Allowed = range | tuple[str, ...] | tuple[bool, bool]
ON_OFF = (True, False)

COMMON: dict[str, Allowed] = {
    "physical_dice": ON_OFF,
    "coming_and_going": ON_OFF,
    "fewest_players": range(1, 13),
    "most_players": range(2, 13),
}


def check(allowed: Mapping[str, Allowed], name: str, value: Any) -> None:
    require(name in allowed, reasons.NoSuchSetting())
    values = allowed[name]
    fits = type(value) is type(values[0]) and value in values
    if isinstance(values, range):
        require(fits, reasons.SettingRange(setting=name, low=values[0], high=values[-1]))
    else:
        require(fits, reasons.SettingChoice(setting=name, choices=list(values)))


def change(allowed: Mapping[str, Allowed], play: Play[Any], name: str, value: bool | int | str) -> None:
    state = play.state
    check(allowed, name, value)
    setattr(state.settings, name, value)
    fewest, most = state.settings.fewest_players, state.settings.most_players
    enough = state.step == "names" or name != "fewest_players" or fewest <= len(state.present())
    require(enough and max(fewest, len(state.members())) <= most, reasons.PlayerLimits())
    play.tell(events.SettingChanged(setting=name, value=value))
