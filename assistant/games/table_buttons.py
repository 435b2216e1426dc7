"""The buttons that every game has: taking seats, coming and going, and the evening's end."""

from typing import Any

from assistant.games.buttons import Button, Group, Words, chance, lead
from state_machine.commands import (
    Absent,
    AddPlayers,
    BeginEvening,
    ComeBack,
    EndEvening,
    Join,
    Leave,
    NamesDone,
    RenamePlayer,
    SetSetting,
)
from state_machine.evenings import EVENING_OVER
from state_machine.messages import Draft, Facts
from state_machine.state import GameState

_SEATING = "a seat"
_FOR_GOOD = "Your character leaves with you, and this page with them."


def seat_somebody(state: GameState[Any], label: str, asking: str) -> Button:
    intent = AddPlayers.intent if state.step == "names" else Join.intent

    def commands(slots: Facts) -> list[Draft]:
        return [Draft(intent, {"names": [slots["name"]]})]

    return Button(label, intent, fields=[Words("name", asking)], build=commands, identity=_SEATING)


def for_newcomer(state: GameState[Any]) -> list[Group]:
    return [Group("New to the table", [seat_somebody(state, "Take a seat", "Your name")], leads=state.step == "names")]


def leading(state: GameState[Any]) -> list[Group]:
    if state.step == "names":
        return [
            lead("When all have a seat", Button("That's everyone", NamesDone.intent)),
            chance("Somebody with no phone", seat_somebody(state, "Seat a player", "Their name")),
        ]
    return (
        [lead("Between evenings", Button("Begin the next evening", BeginEvening.intent))]
        if state.step == EVENING_OVER
        else []
    )


def while_away(name: str) -> list[Group]:
    return [lead("You are away tonight", Button("I am back", ComeBack.intent, {"player": name}))]


def the_table(state: GameState[Any], name: str = "") -> Group:
    has_real_dice = state.settings.physical_dice
    dice = {"setting": "physical_dice", "value": not has_real_dice}
    buttons = [Button("Let the Narrator roll" if has_real_dice else "Roll real dice", SetSetting.intent, dice)]
    if state.step != EVENING_OVER:
        buttons.append(Button("End the evening", EndEvening.intent))
    if name:
        buttons += [
            Button("I am away tonight", Absent.intent, {"player": name}),
            Button("Leave the game", Leave.intent, {"player": name}, caution=_FOR_GOOD),
            Button("Change my name", RenamePlayer.intent, {"player": name}, [Words("text", "Your own name", name)]),
        ]
    if state.step != "names":
        buttons.append(seat_somebody(state, "Seat a new player", "Their name"))
    return Group("The table", buttons)
