"""Conditions, and reading a sheet."""

from typing import Any

from state_machine import roster
from state_machine.commands import HouseRules, HowIs, ReadSheet, Score
from state_machine.messages import Whose, require
from state_machine.move_games import keeper
from state_machine.move_games.commands import (
    ClearCondition,
    NameCharacter,
    ReadConditions,
    ReadKeeper,
    RenameCondition,
    TakeCondition,
)
from state_machine.move_games.events import (
    CharacterNamed,
    ConditionCleared,
    ConditionRenamed,
    Conditions,
    ConditionTaken,
    Scores,
    SettingsRead,
    Sheet,
    Standing,
)
from state_machine.move_games.reasons import ConditionHeld, KeeperHasASheet, WhichCondition
from state_machine.move_games.rolls import G
from state_machine.move_games.state import Character
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule

MOST_XP_AT_ONCE = 30


def _held(player: Character, text: str) -> list[str]:
    return [one for one in player.conditions if roster.name_key(one) == roster.name_key(text)]


def take_condition(play: Play[G], command: TakeCondition, slots: int) -> bool:
    """False if all the player's slots are full."""
    player, text = play.state.named_present(command.player), command.text
    # Being the Keeper is no Condition, though "is now" can introduce either.
    require(roster.name_key(text) != "thekeeper", KeeperHasASheet(player.name))
    require(not _held(player, text), ConditionHeld(player.name, text))
    if len(player.conditions) >= slots:
        return False
    player.conditions.append(text)
    play.tell(ConditionTaken(player.name, text, len(player.conditions)))
    return True


def _condition_meant(player: Character, text: str, number: int | None) -> str:
    """By its number or its name, or else the only one."""
    named = _held(player, text) if text else player.conditions
    meant = [one for at, one in enumerate(player.conditions, 1) if one in named and number in (None, at)]
    require(len(meant) == 1, WhichCondition(player.name, list(player.conditions)))
    return meant[0]


def _clear_condition(play: Play[G], command: ClearCondition) -> None:
    player = play.state.named(command.player)
    text = _condition_meant(player, command.text, command.number)
    player.conditions.remove(text)
    play.tell(ConditionCleared(player.name, text))


def _rename_condition(play: Play[G], command: RenameCondition) -> None:
    holders = [one.name for one in play.state.members() if _held(one, command.condition)]
    player = subject(play, command.player or (holders[0] if len(holders) == 1 else ""))
    old = _condition_meant(player, command.condition, command.number)
    require(_held(player, command.text) in ([], [old]), ConditionHeld(player.name, command.text))
    player.conditions[player.conditions.index(old)] = command.text
    play.tell(ConditionRenamed(player.name, old, command.text))


def name_character(play: Play[G], command: NameCharacter) -> None:
    player = play.state.named(command.player)
    roster.check_new_name(play.state, command.text, owner=player)
    player.character = command.text
    play.tell(CharacterNamed(player.name, player.character))


def subject_name(play: Play[G], named: str) -> str:
    """The player who is asked about: the one named, the one who asks, or the only one."""
    members = play.state.members()
    name = named or play.seat or (members[0].name if len(members) == 1 else "")
    require(name, Whose())
    return name


def subject(play: Play[G], named: str) -> Character:
    player: Character = play.state.named(subject_name(play, named))
    return player


def _read_sheet(play: Play[G], command: ReadSheet) -> None:
    player = subject(play, command.player)
    play.tell(Sheet(player.name, player, play.state.adds_abilities))


def _read_standing(play: Play[G], command: HowIs) -> None:
    player = subject(play, command.player)
    play.tell(Standing(player.name, player))


def _read_conditions(play: Play[G], command: ReadConditions) -> None:
    player = subject(play, command.player)
    play.tell(Conditions(player.name, list(player.conditions)))


def _read_score(play: Play[G]) -> None:
    play.tell(Scores(play.state.members()))


def _read_settings(play: Play[G]) -> None:
    play.tell(SettingsRead(play.state.settings))


RULES: list[Rule[Any]] = [
    Rule(ANY_STEP, ClearCondition, _clear_condition),
    Rule(ANY_STEP, RenameCondition, _rename_condition),
    Rule(ANY_STEP, ReadSheet, _read_sheet),
    Rule(ANY_STEP, HowIs, _read_standing),
    Rule(ANY_STEP, ReadConditions, _read_conditions),
    Rule(ANY_STEP, ReadKeeper, keeper.read),
    Rule(ANY_STEP, Score, _read_score),
    Rule(ANY_STEP, HouseRules, _read_settings),
]
