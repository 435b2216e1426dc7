"""Setting any number, and any house value, by voice."""

from state_machine import clock, settings
from state_machine.committee import acclaim, characters, scenes
from state_machine.committee.state import ALLOWED, ATTRIBUTES, RESOURCES, Tale, Turn
from state_machine.messages import require, require_range

MOST_RATING = 20
MOST_TARGET = 999
LONGEST_ACCLAIM_TABLE = 30


def not_set_out(tale: Tale) -> bool:
    return tale.turn == 0


def set_stat(play: Turn) -> None:
    tale, stat, value = play.state, play.slots["stat"], play.slots["number"]
    player = tale.named(play.slots["player"])
    if stat == "acclaim":
        player.acclaim = require_range(value, tale.settings.lowest_acclaim, acclaim.MOST_ACCLAIM)
    else:
        player.ratings[stat] = require_range(value, int(stat in ATTRIBUTES), MOST_RATING)
        player.own_resources |= stat in RESOURCES
    play.tell("stat_set", player=player.name, stat=stat, value=value)


def change_stat(play: Turn) -> None:
    slots, player = play.slots, play.state.named(play.slots["player"])
    value = player.acclaim if slots["stat"] == "acclaim" else player.ratings[slots["stat"]]
    play.slots = slots | {"number": value + slots["step"] * slots.get("number", 1)}
    set_stat(play)


def set_uses(play: Turn) -> None:
    player, attribute = play.state.named(play.slots["player"]), play.slots["attribute"]
    uses = require_range(play.slots["number"], 0, MOST_RATING)
    player.descriptor_uses_spent[attribute] = player.ratings[attribute] - uses
    play.tell("use_gained", uses=uses)


def set_target(play: Turn) -> None:
    play.state.live_hazard.target = require_range(play.slots["number"], 1, MOST_TARGET)
    _tell_standing(play)


def set_total(play: Turn) -> None:
    hazard = play.state.live_hazard
    hazard.correction += require_range(play.slots["number"], 0, MOST_TARGET) - hazard.total
    _tell_standing(play)


def _tell_standing(play: Turn) -> None:
    hazard = play.state.live_hazard
    play.tell("standing", target=hazard.target, total=hazard.total, short=max(0, hazard.target - hazard.total))


def set_location(play: Turn) -> None:
    tale = play.state
    tale.location, tale.round = require_range(play.slots["number"], 1, tale.expedition.site_number), 1
    play.tell("arrived", several=False, **scenes.whereabouts(tale))


def set_turn(play: Turn) -> None:
    play.state.turn, play.state.had_scene = play.state.named_present(play.slots["player"]).id, None


def set_hourglass(play: Turn) -> None:
    """For one player, or else for the table. It counts from the next hazard."""
    seconds = require_range(clock.spoken_seconds(play), 0, clock.LONGEST_HOURGLASS)
    if "player" in play.slots:
        play.state.named(play.slots["player"]).hourglass = seconds
    else:
        play.state.settings.hourglass = seconds
    play.tell("hourglass_set", player=play.slots.get("player"), seconds=seconds)


def change_setting(play: Turn) -> None:
    tale, name = play.state, play.slots["setting"]
    require(name != "hourglass_only" or not (tale.hazard or tale.clock.running), "between_scenes_only")
    before = tale.settings.starting_acclaim
    settings.change(ALLOWED, play, play.slots["setting"], play.slots["value"])
    change = tale.settings.starting_acclaim - before if not_set_out(tale) else 0
    for player in tale.players:
        acclaim.gain(tale, player, change)


def set_resource_table(play: Turn) -> None:
    tale, attribute = play.state, play.slots["attribute"]
    ratings = [require_range(play.slots[name], 0, MOST_RATING) for name in RESOURCES]
    tale.settings.resources[attribute] = ratings
    if not_set_out(tale):
        for player in tale.players:
            characters.give_resources(tale, player)
    play.tell("resource_table_set", attribute=attribute, ratings=ratings)


def set_acclaim_table(play: Turn) -> None:
    tale = play.state
    dice = require_range(play.slots["count"], 1, LONGEST_ACCLAIM_TABLE)
    points = require_range(play.slots["number"], 0, acclaim.MOST_ACCLAIM)
    rows = max(dice, len(tale.settings.acclaim_for_dice))
    table = [acclaim.for_dice(tale, count) for count in range(1, rows + 1)]
    table[dice - 1] = points
    tale.settings.acclaim_for_dice = table
    play.tell("acclaim_table_set", dice=dice, points=points)
