"""The procedures of the game as tables: step, trigger, what it does, where it leads, and its guard."""

from state_machine import evenings, roster, settings
from state_machine.any_game import ANY_GAME
from state_machine.commands import (
    Absent,
    AddPlayers,
    BeginEvening,
    ChangeStat,
    ComeBack,
    EndEvening,
    Explain,
    Join,
    Leave,
    MoveSeat,
    MyDice,
    NamesDone,
    Next,
    Options,
    ReadStat,
    Recap,
    SetSetting,
    SetStat,
    Where,
)
from state_machine.custom import bonuses, meters, mysteries, own_dice, set_up, tables, tracks
from state_machine.custom.commands import MarkTrack, RollAbility
from state_machine.custom.events import Burdens, Choices, EveningIsOver, MysteryChoices, StorySoFar, Whereabouts
from state_machine.custom.state import MOST_CONDITIONS, SET_UP_STEPS, Hero, Story, Turn
from state_machine.messages import ListFull, Prompt, require
from state_machine.move_games import clocks, corrections, keeper, rolls, sheets, side_characters, table_moves
from state_machine.move_games.commands import (
    AwardXp,
    CallMove,
    CancelMove,
    NameCharacter,
    NameKeeper,
    RemoveKeeper,
    Scene,
    TakeCondition,
)
from state_machine.move_games.events import Clocks
from state_machine.move_games.state import NO_ABILITY, Track
from state_machine.mysteries import clues, preparation
from state_machine.mysteries import machine as mystery_machine
from state_machine.mysteries import moves as mystery_moves
from state_machine.mysteries import reports as mystery_reports
from state_machine.mysteries.mysteries import named_or_active, open_opportunities, ready_questions
from state_machine.procedure import ANY_STEP, AUTO, Procedure, Rule, Shortcut
from state_machine.rules import Rules

Table = list[Rule[Story]]

STEPS = (*SET_UP_STEPS, "playing", evenings.EVENING_OVER)
MOVE_STEPS = ("no_move", "called")
_ROLLING = (CallMove.intent, RollAbility.intent)


def deal(game: Story, player_id: int, name: str) -> Hero:
    boxes = {track: Track(size) for track, size in game.tracks.items()}
    hero = Hero(player_id, name, abilities=dict.fromkeys(game.abilities, 0), tracks=boxes)
    for meter_name, meter in game.meters.items():
        hero.add_meter(meter_name, meter)
    return hero


def add_players(play: Turn, command: AddPlayers | Join) -> None:
    keeper.step_down_to_play(play, command.names)
    roster.seat_all(play, command.names, deal)


def name_keeper(play: Turn, command: NameKeeper) -> None:
    keeper.name(play, command.text, deal)


def change_setting(play: Turn, command: SetSetting) -> None:
    settings.change(settings.COMMON, play, command.setting, command.value)


def take_condition(play: Turn, command: TakeCondition) -> None:
    require(sheets.take_condition(play, command, MOST_CONDITIONS), ListFull(MOST_CONDITIONS))


def call(play: Turn, command: CallMove) -> None:
    rolls.call(play, command)
    if not (play.state.abilities or play.state.called.ability):
        play.state.called.ability = NO_ABILITY


def frame_scene(play: Turn, command: Scene) -> None:
    rolls.frame_scene(play, command)
    play.state.preparing = 0


def next_scene(play: Turn) -> None:
    frame_scene(play, Scene())


def in_play(game: Story) -> bool:
    return game.step == "playing"


def end_evening(play: Turn) -> None:
    rolls.drop_all(play)
    evenings.end_evening(play)


def begin_evening(play: Turn) -> None:
    evenings.begin_evening(play)
    play.state.preparing = 0
    recap(play)


def where(play: Turn) -> None:
    game = play.state
    if in_play(game):
        play.tell(Whereabouts(game.evening, game.names(game.focus), clocks.facts(game), named_or_active(game, None)))
        rolls.tell_what_waits(play)


def _burdens(hero: Hero) -> Burdens:
    return Burdens(
        player=hero.name,
        conditions=hero.conditions,
        tracks=hero.tracks,
        meters=hero.meters,
        meter_mosts=hero.meter_mosts,
        hold=hero.hold,
        forward=hero.forward,
        ongoing=hero.ongoing,
    )


def recap(play: Turn) -> None:
    game = play.state.for_table()
    players = [*map(_burdens, game.present())]
    resolved = sum(one.status == "resolved" for one in game.mysteries)
    play.tell(
        StorySoFar(
            game.title, players, clocks.facts(game), list(game.notes), game.met(), named_or_active(game, None), resolved
        )
    )


def options(play: Turn, command: Options) -> None:
    """While the table is being asked for something, the question says it all."""
    game, name = play.state, command.player or play.seat
    hero = game.named_present(name) if name else None
    if game.step == evenings.EVENING_OVER:
        play.tell(EveningIsOver())
    elif in_play(game) and not game.move and not game.pending_roll:
        conditions = list(hero.conditions) if hero else []
        moves, hold = rolls.moves_open_to(game, hero), hero.hold if hero else 0
        if game.has_mysteries:
            finding = [one.name for one in game.table_moves if one.finds_clue and one.name in moves]
            play.tell(MysteryChoices(finding, ready_questions(game), len(open_opportunities(game))))
        play.tell(
            Choices(name, moves, game.abilities, [*game.tracks], conditions, [*game.meters], [*game.tables], hold)
        )


def present_case(play: Turn, command: Explain) -> None:
    game = play.state
    if command.rule == "clocks":
        play.tell(Clocks(clocks.facts(game)))
    elif command.rule in ("answer", "mysteries"):
        mystery_reports.nearest_question(play)
    own_dice.present_case(play, command.rule)


def prompt(game: Story) -> Prompt:
    if game.move:
        return mystery_moves.ask_for_detail(game)
    if asked := set_up.prompt(game):
        return asked
    if game.step == "names":
        return Prompt(
            "ask_names", {"seated": len(game.members())}, (AddPlayers.intent, NamesDone.intent, NameCharacter.intent)
        )
    if in_play(game) and (filing := clues.ask_where_to_file(game)):
        return filing
    roller = game.present()[0]
    moves = [*rolls.moves_open_to(game, roller), *game.abilities]
    return Prompt(game.step, {"roller": roller.name, "moves": moves[:1]}, practice=_ROLLING)


EVENINGS: Table = [
    *set_up.RULES,
    Rule("names", AddPlayers, add_players),
    Rule(SET_UP_STEPS, AddPlayers, add_players, suggested=False),
    Rule("names", NamesDone, roster.check_enough_players, to="playing"),
    Rule("names", Next, roster.check_enough_players, to="playing"),
    Rule("playing", Scene, frame_scene),
    Rule("playing", Next, next_scene),
    Rule("playing", EndEvening, end_evening, to=evenings.EVENING_OVER),
    Rule(evenings.EVENING_OVER, BeginEvening, begin_evening),
    Rule("playing", BeginEvening, begin_evening, suggested=False),
]

ANY_TIME: Table = [
    *ANY_GAME,
    *corrections.rules(ANY_STEP, mystery_moves.apply_band),
    corrections.difficulty_rule(ANY_STEP, mystery_moves.apply_band),
    *mysteries.RULES,
    *table_moves.RULES,
    *own_dice.RULES,
    *sheets.RULES,
    *meters.RULES,
    *bonuses.RULES,
    *tables.RULES,
    *clocks.RULES,
    *side_characters.RULES,
    Rule(ANY_STEP, MarkTrack, tracks.mark),
    Rule(ANY_STEP, AwardXp, tracks.award_xp),
    Rule(ANY_STEP, SetStat, tracks.set_stat),
    Rule(ANY_STEP, ChangeStat, tracks.set_stat),
    Rule(ANY_STEP, ReadStat, tracks.read_stat),
    Rule(ANY_STEP, TakeCondition, take_condition),
    Rule(ANY_STEP, NameCharacter, sheets.name_character),
    Rule(ANY_STEP, NameKeeper, name_keeper),
    Rule(ANY_STEP, RemoveKeeper, keeper.remove),
    Rule(ANY_STEP, Join, add_players),
    Rule(ANY_STEP, Leave, roster.leave),
    Rule(ANY_STEP, Absent, roster.be_absent),
    Rule(ANY_STEP, ComeBack, roster.come_back),
    Rule(ANY_STEP, MoveSeat, roster.move_seat),
    Rule(ANY_STEP, SetSetting, change_setting),
    Rule(ANY_STEP, Where, where),
    Rule(ANY_STEP, MyDice, rolls.read_last_roll),
    Rule(ANY_STEP, Recap, recap),
    Rule(ANY_STEP, Options, options),
    Rule(ANY_STEP, Explain, present_case),
]

MOVES: Table = [
    Rule(MOVE_STEPS, CallMove, call, to="called", when=in_play),
    Rule(MOVE_STEPS, RollAbility, call, to="called", when=in_play),
    *mystery_machine.calling(MOVE_STEPS, in_play),
    *own_dice.MOVES,
    Rule("called", AUTO, rolls.drop, to="no_move", when=rolls.roller_is_gone),
    Rule("called", AUTO, mysteries.roll, to="no_move", when=mystery_moves.ready_to_roll),
    Rule("no_move", AUTO, rolls.take_up, to="called", when=rolls.any_waiting),
    Rule("called", CancelMove, rolls.cancel, to="no_move"),
    Rule("no_move", CancelMove, rolls.cancel, when=rolls.waits_for_dice),
]

# The manual draws one diagram from each of these.
TABLES = {"A move": MOVES}

RULES = Rules(
    [Procedure("move_step", MOVE_STEPS, MOVES), Procedure("step", STEPS, [*EVENINGS, *ANY_TIME])],
    [Shortcut("names", NamesDone.intent, (*_ROLLING, Scene.intent)), *set_up.SHORTCUTS],
    prompt,
    preparation.touches_hidden,
)
