"""Setting any number, and any house value, by voice."""

from state_machine import clock, settings
from state_machine.commands import ChangeStat, SetSetting, SetStat
from state_machine.committee import acclaim, answers, characters, interview, reports, scenes
from state_machine.committee.commands.corrections import (
    SetAcclaimTable,
    SetHourglass,
    SetLocation,
    SetResourceTable,
    SetTarget,
    SetTotal,
    SetTurn,
    SetUses,
)
from state_machine.committee.events.hazards import UseGained
from state_machine.committee.events.set_up import (
    AcclaimTableSet,
    HourglassSet,
    ResourceTableSet,
    SplitIsOff,
    StatSet,
    TurnSet,
)
from state_machine.committee.events.story import Arrived
from state_machine.committee.reasons.set_up import BetweenScenesOnly
from state_machine.committee.state import ALLOWED, ATTRIBUTES, RESOURCES, TRAITS, Tale, Turn
from state_machine.messages import DoesNotFit, require, require_range

MOST_RATING = 20
MOST_TARGET = 999
LONGEST_ACCLAIM_TABLE = 30


def not_set_out(tale: Tale) -> bool:
    return tale.turn == 0


def set_stat(play: Turn, command: SetStat) -> None:
    tale, stat, value = play.state, command.stat, command.number
    player = tale.named(command.player)
    require(stat in ("acclaim", *TRAITS), DoesNotFit())
    if stat in ATTRIBUTES and interview.asks_for_dice(tale) and tale.interview.players[0] == player.id:
        answers.share_out(play, player, {stat: value})
        return
    if stat == "acclaim":
        player.acclaim = require_range(value, tale.settings.lowest_acclaim, acclaim.MOST_ACCLAIM)
    else:
        player.ratings[stat] = require_range(value, int(stat in ATTRIBUTES), MOST_RATING)
        player.own_resources |= stat in RESOURCES
    play.tell(StatSet(player=player.name, stat=stat, value=value))
    total = sum(player.ratings[name] for name in ATTRIBUTES)
    if stat in ATTRIBUTES and not_set_out(tale) and total != characters.ATTRIBUTE_DICE:
        play.tell(SplitIsOff(player.name, total))


def change_stat(play: Turn, command: ChangeStat) -> None:
    value = reports.stat_of(play.state.named(command.player), command.stat)
    set_stat(play, SetStat(command.player, command.stat, value + command.step * command.number))


def set_uses(play: Turn, command: SetUses) -> None:
    player, attribute = play.state.named(command.player), command.attribute
    uses = require_range(command.number, 0, MOST_RATING)
    player.descriptor_uses_spent[attribute] = player.ratings[attribute] - uses
    play.tell(UseGained(uses, player.name, attribute))


def set_target(play: Turn, command: SetTarget) -> None:
    play.state.live_hazard.target = require_range(command.number, 1, MOST_TARGET)
    play.tell(reports.standing(play.state.live_hazard))


def set_total(play: Turn, command: SetTotal) -> None:
    hazard = play.state.live_hazard
    hazard.correction += require_range(command.number, 0, MOST_TARGET) - hazard.total
    play.tell(reports.standing(play.state.live_hazard))


def set_location(play: Turn, command: SetLocation) -> None:
    tale = play.state
    tale.location, tale.round = require_range(command.number, 1, tale.expedition.site_number), 1
    play.tell(Arrived(several=False, **scenes.whereabouts(tale)))


def set_turn(play: Turn, command: SetTurn) -> None:
    play.state.turn, play.state.had_scene = play.state.named_present(command.player).id, None
    if play.state.step != "scene":  # There the prompt says whose it is.
        play.tell(TurnSet(command.player))


def set_hourglass(play: Turn, command: SetHourglass) -> None:
    """For one player, or else for the table. It counts from the next hazard."""
    seconds = clock.sand_in(command.minutes, command.seconds)
    if command.player:
        play.state.named(command.player).hourglass = seconds
    else:
        play.state.settings.hourglass = seconds
    play.tell(HourglassSet(player=command.player or None, seconds=seconds))


def change_setting(play: Turn, command: SetSetting) -> None:
    tale, name = play.state, command.setting
    require(name != "hourglass_only" or not (tale.hazard or tale.clock.running), BetweenScenesOnly())
    before = tale.settings.starting_acclaim
    settings.change(ALLOWED, play, command.setting, command.value)
    change = tale.settings.starting_acclaim - before if not_set_out(tale) else 0
    for player in tale.players:
        acclaim.gain(tale, player, change)


def set_resource_table(play: Turn, command: SetResourceTable) -> None:
    tale, attribute = play.state, command.attribute
    ratings = [require_range(dice, 0, MOST_RATING) for dice in (command.gear, command.associations)]
    tale.settings.resources[attribute] = ratings
    if not_set_out(tale):
        for player in tale.players:
            characters.give_resources(tale, player)
    play.tell(ResourceTableSet(attribute=attribute, ratings=ratings))


def set_acclaim_table(play: Turn, command: SetAcclaimTable) -> None:
    tale = play.state
    dice = require_range(command.count, 1, LONGEST_ACCLAIM_TABLE)
    points = require_range(command.number, 0, acclaim.MOST_ACCLAIM)
    rows = max(dice, len(tale.settings.acclaim_for_dice))
    table = [acclaim.for_dice(tale, count) for count in range(1, rows + 1)]
    table[dice - 1] = points
    tale.settings.acclaim_for_dice = table
    play.tell(AcclaimTableSet(dice=dice, points=points))
