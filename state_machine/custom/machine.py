"""The procedures of the game as tables: step, trigger, what it does, where it leads, and its guard."""

from dataclasses import asdict

from state_machine import evenings, roster, settings
from state_machine.any_game import ANY_GAME
from state_machine.custom import tracks
from state_machine.custom.state import MOST_CONDITIONS, Hero, Story, Track, Turn
from state_machine.messages import Prompt, require
from state_machine.procedure import ANY_STEP, AUTO, Procedure, Rule, Shortcut
from state_machine.rules import Rules
from state_machine.two_dice import corrections, rolls, sheets, table_moves
from state_machine.two_dice.state import NO_ABILITY

Table = list[Rule[Story]]

STEPS = ("names", "playing", evenings.EVENING_OVER)
MOVE_STEPS = ("no_move", "called")
_ROLLING = ("move", "roll_ability")


def deal(game: Story, player_id: int, name: str) -> Hero:
    boxes = {track: Track(size) for track, size in game.tracks.items()}
    return Hero(player_id, name, abilities=dict.fromkeys(game.abilities, 0), tracks=boxes)


def add_players(play: Turn) -> None:
    roster.seat_all(play, play.slots["names"], deal)


def name_keeper(play: Turn) -> None:
    roster.check_new_name(play.state, play.slots["text"])
    play.state.keeper = play.slots["text"]
    play.tell("keeper_is", text=play.state.keeper)


def change_setting(play: Turn) -> None:
    settings.change(settings.COMMON, play, play.slots["setting"], play.slots["value"])


def take_condition(play: Turn) -> None:
    require(sheets.take_condition(play, MOST_CONDITIONS), "list_full", most=MOST_CONDITIONS)


def call(play: Turn) -> None:
    """A roll of an ability alone goes by that ability's name."""
    play.slots = {"move": play.slots.get("ability")} | play.slots
    rolls.call(play)
    if not play.state.abilities:
        play.state.called.ability = NO_ABILITY


def roll(play: Turn) -> None:
    rolls.tell_result(play, rolls.roll_called(play), None)


def in_play(game: Story) -> bool:
    return game.step == "playing"


def ready_to_roll(game: Story) -> bool:
    return not rolls.missing_detail(game)


def end_evening(play: Turn) -> None:
    rolls.drop(play)
    evenings.end_evening(play)


def begin_evening(play: Turn) -> None:
    evenings.begin_evening(play)
    recap(play)


def where(play: Turn) -> None:
    game = play.state
    if in_play(game):
        play.tell("whereabouts", evening=game.evening, focus=game.names(game.focus), clocks=tracks.clock_facts(game))


def recap(play: Turn) -> None:
    game = play.state
    players = [sheets.facts(player) for player in game.present()]
    play.tell("recap", title=game.title, players=players, clocks=tracks.clock_facts(game), notes=list(game.notes))


def house_rules(play: Turn) -> None:
    play.tell("house_rules", **asdict(play.state.settings))


def present_case(play: Turn) -> None:
    topic = play.slots["rule"]
    if topic == "clocks":
        tracks.read_clocks(play)
    elif topic == "rolls" and play.state.last_roll:
        play.tell("case_roll", **rolls.roll_facts(play.state, play.state.last_roll))


def prompt(game: Story) -> Prompt:
    if game.move:
        return rolls.ask_for_detail(game)
    if game.step == "names":
        return Prompt("ask_names", {"seated": len(game.members())}, ("add_players", "names_done"))
    roller = game.present()[0]
    moves = [one.name for one in game.table_moves if one.player in (None, roller.id)]
    return Prompt(game.step, {"roller": roller.name, "moves": [*moves, *game.abilities][:1]}, practice=_ROLLING)


EVENINGS: Table = [
    Rule("names", "add_players", add_players),
    Rule("names", "names_done", roster.check_enough_players, to="playing"),
    Rule("names", "next", roster.check_enough_players, to="playing"),
    Rule("playing", "scene", rolls.frame_scene),
    Rule("playing", "next", rolls.frame_scene),
    Rule("playing", "end_evening", end_evening, to=evenings.EVENING_OVER),
    Rule(evenings.EVENING_OVER, "begin_evening", begin_evening),
    Rule("playing", "begin_evening", begin_evening, suggested=False),
]

ANY_TIME: Table = [
    *ANY_GAME,
    *corrections.rules(ANY_STEP, rolls.tell_result),
    *table_moves.RULES,
    *sheets.RULES,
    Rule(ANY_STEP, "mark_track", tracks.mark),
    Rule(ANY_STEP, "move_clock", tracks.move_clock),
    Rule(ANY_STEP, "new_clock", tracks.new_clock),
    Rule(ANY_STEP, "remove_clock", tracks.remove_clock),
    Rule(ANY_STEP, "read_clocks", tracks.read_clocks),
    Rule(ANY_STEP, "award_xp", tracks.award_xp),
    Rule(ANY_STEP, "set_stat", tracks.set_stat),
    Rule(ANY_STEP, "change_stat", tracks.set_stat),
    Rule(ANY_STEP, "read_stat", tracks.read_stat),
    Rule(ANY_STEP, "take_condition", take_condition),
    Rule(ANY_STEP, "name_character", sheets.name_character),
    Rule(ANY_STEP, "name_keeper", name_keeper),
    Rule(ANY_STEP, "join", add_players),
    Rule(ANY_STEP, "leave", roster.leave),
    Rule(ANY_STEP, "absent", roster.be_absent),
    Rule(ANY_STEP, "come_back", roster.come_back),
    Rule(ANY_STEP, "move_seat", roster.move_seat),
    Rule(ANY_STEP, "set_setting", change_setting),
    Rule(ANY_STEP, "where", where),
    Rule(ANY_STEP, "my_dice", rolls.read_last_roll),
    Rule(ANY_STEP, "recap", recap),
    Rule(ANY_STEP, "house_rules", house_rules),
    Rule(ANY_STEP, "explain", present_case),
]

MOVES: Table = [
    Rule(MOVE_STEPS, "move", call, to="called", when=in_play),
    Rule(MOVE_STEPS, "roll_ability", call, to="called", when=in_play),
    Rule("called", "move_detail", rolls.fill_in),
    Rule("called", AUTO, rolls.drop, to="no_move", when=rolls.roller_is_gone),
    Rule("called", AUTO, roll, to="no_move", when=ready_to_roll),
    Rule("called", "cancel_move", rolls.cancel, to="no_move"),
    Rule("no_move", "cancel_move", rolls.cancel, when=rolls.waits_for_dice),
]

# The manual draws one diagram from each of these.
TABLES = {"A move": MOVES}

RULES = Rules(
    [Procedure("move_step", MOVE_STEPS, MOVES), Procedure("step", STEPS, [*EVENINGS, *ANY_TIME])],
    [Shortcut("names", "names_done", (*_ROLLING, "scene"))],
    prompt,
)
