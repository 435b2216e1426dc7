"""Changing what every sheet has on it: abilities, tracks and meters."""

from typing import TypeVar

from state_machine.custom.set_up_messages import (
    AbilitiesRead,
    AbilityAdded,
    DiceNeedIt,
    HowManyBoxes,
    MeterAdded,
    NameTooLong,
    NewAbility,
    NewMeter,
    NewTrack,
    NothingToSplit,
    ReadAbilities,
    RemoveStat,
    RenameStat,
    RollComesFirst,
    SplitAbility,
    StatRemoved,
    StatRenamed,
    TrackAdded,
    UpToWhat,
)
from state_machine.custom.state import METER_SIZES, MOST_ON_A_SHEET, Meter, Story, Turn
from state_machine.messages import ListFull, Refusal, require, require_range
from state_machine.move_games.reasons import TermTaken
from state_machine.move_games.state import NO_ABILITY, SIZES, Track
from state_machine.move_games.table_moves import check_new_term
from state_machine.procedure import ANY_STEP, Rule
from state_machine.roster import name_key

T = TypeVar("T")
# More are likelier talk, or a list, than a name.
_MOST_WORDS = 3
# A table file has these as keys of its own, so a game that used them could not be written out.
_RESERVED = ("name", "character", "soundslike", "saidas", "conditions", NO_ABILITY)


def _checked(game: Story, text: str, replacing: str = "") -> str:
    name = text.title() if text.islower() else text
    require(len(name.split()) <= _MOST_WORDS, NameTooLong(_MOST_WORDS))
    require(name_key(name) not in _RESERVED, TermTaken(name, name))
    check_new_term(game, name, replacing)
    return name


def add_ability(play: Turn, command: NewAbility) -> None:
    game = play.state
    require(len(game.abilities) < MOST_ON_A_SHEET, ListFull(MOST_ON_A_SHEET))
    game.abilities.append(name := _checked(game, command.text))
    for hero in game.players:
        hero.abilities[name] = 0
        hero.abilities_to_ask += [name] * (game.step == "numbers")
    play.tell(AbilityAdded(name, len(game.abilities), is_in_play=not game.is_setting_up))


def _split_ability(play: Turn) -> None:
    """A list that was said with no pauses is heard as one name."""
    joined = [name for name in play.state.abilities if " " in name]
    require(joined, NothingToSplit())
    _take_off(play.state, joined[-1])
    for word in joined[-1].split():
        add_ability(play, NewAbility(word))


def _add_track(play: Turn, command: NewTrack) -> None:
    game = play.state
    require(len(game.tracks) < MOST_ON_A_SHEET, ListFull(MOST_ON_A_SHEET))
    name = _checked(game, command.text)
    if command.boxes is None:
        raise Refusal(HowManyBoxes())
    size = require_range(command.boxes, SIZES[0], SIZES[-1])
    game.tracks[name] = size
    for hero in game.players:
        hero.tracks[name] = Track(size)
    play.tell(TrackAdded(name, size))


def _add_meter(play: Turn, command: NewMeter) -> None:
    game = play.state
    require(len(game.meters) < MOST_ON_A_SHEET, ListFull(MOST_ON_A_SHEET))
    name = _checked(game, command.text)
    if command.most is None:
        raise Refusal(UpToWhat())
    most = require_range(command.most, METER_SIZES[0], METER_SIZES[-1])
    meter = game.meters[name] = Meter(most if command.start is None else require_range(command.start, 0, most), most)
    for hero in game.players:
        hero.add_meter(name, meter)
    play.tell(MeterAdded(name, meter.start, meter.most))


def _check_unused(game: Story, name: str) -> None:
    require(not (game.moves() or game.pending_rolls()), RollComesFirst())
    require(not any(rule.uses(name) for rule in game.roll_rules()), DiceNeedIt(name))


def _with_key(table: dict[str, T], old: str, new: str) -> dict[str, T]:
    """In the same order. With no `new`, it is left out."""
    return {new if name == old else name: value for name, value in table.items() if new or name != old}


def _in_place(names: list[str], old: str, new: str) -> list[str]:
    return [*_with_key(dict.fromkeys(names), old, new)]


def _replace(game: Story, old: str, new: str) -> None:
    game.abilities = _in_place(game.abilities, old, new)
    game.tracks, game.meters = _with_key(game.tracks, old, new), _with_key(game.meters, old, new)
    for hero in game.players:
        hero.abilities, hero.tracks = _with_key(hero.abilities, old, new), _with_key(hero.tracks, old, new)
        hero.meters, hero.meter_mosts = _with_key(hero.meters, old, new), _with_key(hero.meter_mosts, old, new)
        hero.abilities_to_ask = _in_place(hero.abilities_to_ask, old, new)
    for move in game.table_moves:
        move.ability = new if move.ability == old else move.ability


def _take_off(game: Story, name: str) -> None:
    _check_unused(game, name)
    _replace(game, name, "")


def _rename(play: Turn, command: RenameStat) -> None:
    game, old = play.state, command.stat
    _check_unused(game, old)
    _replace(game, old, new := _checked(game, command.text, replacing=old))
    for move in (roll.move for roll in game.rolls() if roll.move.ability == old):
        move.name, move.ability = new if move.name == old else move.name, new
    play.tell(StatRenamed(old, new))


def _remove(play: Turn, command: RemoveStat) -> None:
    moves = [one.name for one in play.state.table_moves if one.ability == command.stat]
    _take_off(play.state, command.stat)
    play.tell(StatRemoved(command.stat, moves))


def _read_abilities(play: Turn) -> None:
    play.tell(AbilitiesRead([*play.state.abilities]))


def _is_setting_up(game: Story) -> bool:
    return game.is_setting_up


RULES: list[Rule[Story]] = [
    Rule(ANY_STEP, NewAbility, add_ability),
    Rule(ANY_STEP, SplitAbility, _split_ability, when=_is_setting_up),
    Rule(ANY_STEP, NewTrack, _add_track),
    Rule(ANY_STEP, NewMeter, _add_meter),
    Rule(ANY_STEP, RenameStat, _rename),
    Rule(ANY_STEP, RemoveStat, _remove),
    Rule(ANY_STEP, ReadAbilities, _read_abilities),
]
