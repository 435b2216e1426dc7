"""The procedures of the game as tables: step, trigger, what it does, where it leads, and its guard."""

from state_machine import evenings, roster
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
from state_machine.move_games import clocks, corrections, keeper, rolls, secrets, sheets, side_characters, table_moves
from state_machine.move_games.commands import (
    AwardXp,
    CallMove,
    CancelMove,
    MoveDetail,
    NameKeeper,
    RemoveKeeper,
    Scene,
    TakeCondition,
)
from state_machine.mysteries import machine as mystery_machine
from state_machine.mysteries import moves as mystery_moves
from state_machine.mysteries import mysteries, preparation
from state_machine.mysteries import reports as mystery_reports
from state_machine.mysteries.commands import NewMystery, Odds, PresentMystery
from state_machine.procedure import ANY_STEP, AUTO, Procedure, Rule, Shortcut
from state_machine.public_access import cases, company, entries, keys, latchkeys, moves, phases, prompts, reports
from state_machine.public_access.commands import (
    AddDawnQuestion,
    AddItem,
    AddMemory,
    AddMove,
    Advance,
    AssignPrompt,
    BackDown,
    ChooseBonus,
    ChooseElectives,
    DawnYes,
    FindTape,
    GoThrough,
    Jump,
    MarkItem,
    MoveBox,
    NameKey,
    NameLatchkey,
    NewLatchkey,
    NextPrompt,
    Nostalgia,
    NoTape,
    OddHistory,
    PromptTold,
    ReadDawnQuestions,
    ReadOwed,
    ReadPart,
    ReadTapes,
    RemoveDawnQuestion,
    RemoveItem,
    RemoveMemory,
    RemovePrompt,
    RewordDawnQuestion,
    RewordItem,
    RewordMemory,
    SetPrompts,
    TurnKey,
    UnmarkItem,
    WatchTape,
    WordPrompt,
)
from state_machine.public_access.state import Campaign
from state_machine.rules import Rules

Table = list[Rule[Campaign]]

IN_PLAY = phases.IN_ORDER
MOVE_STEPS = ("no_move", "called", "night_choice", "day_choice")
_TAPE_OPEN = ("dusk_question", "dusk_plans", "dusk_keys", "dusk_tape_opening")


def in_play(game: Campaign) -> bool:
    return game.step in IN_PLAY


SET_UP: Table = [
    Rule("names", AddPlayers, company.add_players),
    Rule("names", NamesDone, roster.check_enough_players, to="keeper"),
    Rule("names", Next, roster.check_enough_players, to="keeper"),
    Rule("keeper", NameKeeper, company.name_keeper, to="day_mystery"),
    Rule("keeper", RemoveKeeper, keeper.remove, to="day_mystery", suggested=False),
    Rule("keeper", AUTO, to="day_mystery", when=company.has_keeper),
    Rule("keeper", Next, to="day_mystery"),
]

DAWN_AND_DAY: Table = [
    Rule("dawn_rewards", AUTO, phases.read_dawn_questions, to="dawn_questions", when=phases.no_rewards),
    Rule("dawn_rewards", Next, phases.go_on_to_questions, to="dawn_questions"),
    Rule("dawn_questions", Next, to="dawn_electives"),
    Rule("dawn_electives", Next, to="dawn_moves"),
    Rule("dawn_moves", AUTO, to="dawn_keys", when=phases.no_dawn_moves),
    Rule("dawn_moves", Next, to="dawn_keys"),
    Rule("dawn_keys", AUTO, phases.begin_day, to="day_mystery", when=keys.none_owed),
    Rule("dawn_keys", Next, phases.begin_day, to="day_mystery"),
    Rule("day_mystery", AUTO, to="day_scenes", when=phases.no_free_slot),
    Rule("day_mystery", NewMystery, mysteries.begin, to="day_scenes"),
    Rule("day_mystery", PresentMystery, mysteries.present_waiting, to="day_scenes"),
    Rule("day_mystery", Next, to="day_scenes"),
    Rule(("day_mystery", "day_scenes"), Scene, phases.frame_scene, to="day_scenes"),
    Rule("day_scenes", Next, phases.begin_dusk, to="dusk_moves"),
]

DUSK_AND_NIGHT: Table = [
    Rule("dusk_moves", AUTO, to="dusk_tape", when=phases.no_dusk_moves),
    Rule("dusk_moves", Next, to="dusk_tape"),
    Rule("dusk_tape", WatchTape, phases.watch_tape, to="dusk_question"),
    Rule("dusk_tape", NoTape, phases.skip_tape, to="dusk_question"),
    Rule("dusk_tape", Next, phases.skip_tape, to="dusk_question"),
    Rule(_TAPE_OPEN, WatchTape, phases.watch_tape),
    Rule(_TAPE_OPEN, NoTape, phases.skip_tape),
    Rule("dusk_question", AUTO, to="dusk_plans", when=phases.no_question_ready),
    Rule("dusk_question", Next, to="dusk_plans"),
    Rule("dusk_plans", Next, to="dusk_keys"),
    Rule("dusk_keys", AUTO, to="dusk_tape_opening", when=keys.none_owed),
    Rule("dusk_keys", Next, to="dusk_tape_opening"),
    Rule("dusk_tape_opening", AUTO, phases.begin_night, to="night_scenes", when=phases.no_tape),
    Rule("dusk_tape_opening", Next, phases.begin_night, to="tape_prompt"),
    Rule("night_scenes", Scene, phases.frame_scene),
    Rule("night_scenes", Next, phases.begin_dawn, to="dawn_rewards"),
    Rule("tape_prompt", Next, phases.finish_tape, to="dawn_rewards", when=phases.night_ends_with_prompt),
    Rule("tape_prompt", Next, to="tape_scenes"),
    Rule("tape_scenes", Scene, phases.frame_scene),
    Rule("tape_scenes", Next, phases.insist_on_focus, when=phases.some_await_focus),
    Rule("tape_scenes", Next, phases.finish_tape, to="dawn_rewards", when=phases.on_last_prompt),
    Rule("tape_scenes", Next, phases.next_prompt, to="tape_prompt"),
    Rule("tape_scenes", NextPrompt, phases.finish_tape, to="dawn_rewards", when=phases.on_last_prompt),
    Rule("tape_scenes", NextPrompt, phases.next_prompt, to="tape_prompt"),
]

EVENINGS: Table = [
    Rule(IN_PLAY, EndEvening, phases.close_evening, to="evening_closing"),
    Rule("evening_closing", Next, keys.first_narrated),
    Rule("evening_closing", EndEvening, evenings.end_evening, to="evening_over"),
    Rule("evening_closing", AUTO, evenings.end_evening, to="evening_over", when=keys.none_owed),
    Rule((*IN_PLAY, "evening_closing", "evening_over"), BeginEvening, company.begin_evening),
]

ANY_TIME: Table = [
    *ANY_GAME,
    Rule(IN_PLAY, Jump, phases.jump),
    Rule(IN_PLAY, SetPrompts, phases.set_prompts, when=phases.has_tape),
    Rule(IN_PLAY, AssignPrompt, phases.assign_prompt, when=phases.has_tape),
    Rule(ANY_STEP, WordPrompt, phases.word_prompt),
    Rule(ANY_STEP, RemovePrompt, phases.remove_prompt),
    Rule(IN_PLAY, Nostalgia, moves.nostalgia),
    Rule(IN_PLAY, TurnKey, keys.turn),
    Rule(IN_PLAY, NameKey, keys.turn, when=keys.any_undecided),
    *corrections.rules(IN_PLAY, moves.apply_band),
    Rule(IN_PLAY, MarkItem, entries.mark_item),
    Rule(ANY_STEP, FindTape, moves.find_tape),
    Rule(ANY_STEP, OddHistory, moves.tell_history),
    Rule(ANY_STEP, Join, company.add_players),
    Rule(ANY_STEP, Leave, roster.leave),
    Rule(ANY_STEP, Absent, roster.be_absent),
    Rule(ANY_STEP, ComeBack, company.come_back),
    Rule(ANY_STEP, MoveSeat, roster.move_seat),
    Rule(ANY_STEP, NameKeeper, company.name_keeper),
    Rule(ANY_STEP, RemoveKeeper, keeper.remove),
    Rule(ANY_STEP, SetSetting, company.change_setting),
    *mystery_machine.ANY_TIME,
    Rule(ANY_STEP, PromptTold, keys.narrated),
    Rule(ANY_STEP, MoveBox, keys.move_box),
    Rule(ANY_STEP, NewLatchkey, latchkeys.start_afresh),
    Rule(ANY_STEP, NameLatchkey, sheets.name_character),
    Rule(ANY_STEP, ChooseBonus, latchkeys.choose_bonus),
    Rule(ANY_STEP, SetStat, latchkeys.set_stat),
    Rule(ANY_STEP, ChangeStat, latchkeys.change_stat),
    Rule(ANY_STEP, TakeCondition, latchkeys.take_condition),
    Rule(ANY_STEP, AwardXp, latchkeys.award_xp),
    Rule(ANY_STEP, Advance, latchkeys.advance),
    Rule(ANY_STEP, DawnYes, latchkeys.answer_yes),
    Rule(ANY_STEP, ChooseElectives, latchkeys.choose_electives),
    Rule(ANY_STEP, AddDawnQuestion, entries.add_dawn_question),
    Rule(ANY_STEP, RewordDawnQuestion, entries.reword_dawn_question),
    Rule(ANY_STEP, RemoveDawnQuestion, entries.remove_dawn_question),
    Rule(ANY_STEP, AddMemory, entries.add_memory),
    Rule(ANY_STEP, RewordMemory, entries.reword_memory),
    Rule(ANY_STEP, RemoveMemory, entries.remove_memory),
    Rule(ANY_STEP, AddItem, entries.add_item),
    Rule(ANY_STEP, RewordItem, entries.reword_item),
    Rule(ANY_STEP, RemoveItem, entries.remove_item),
    Rule(ANY_STEP, AddMove, entries.add_move),
    Rule(ANY_STEP, UnmarkItem, entries.unmark_item),
    Rule(ANY_STEP, Where, reports.where),
    Rule(ANY_STEP, MyDice, rolls.read_last_roll),
    Rule(ANY_STEP, ReadPart, reports.part_of_sheet),
    Rule(ANY_STEP, ReadStat, reports.stat),
    Rule(ANY_STEP, ReadDawnQuestions, reports.dawn_questions),
    Rule(ANY_STEP, ReadTapes, reports.tapes),
    Rule(ANY_STEP, ReadOwed, reports.owed),
    Rule(ANY_STEP, Odds, mystery_reports.odds),
    Rule(ANY_STEP, Recap, reports.recap),
    Rule(ANY_STEP, Options, reports.options),
    Rule(ANY_STEP, Explain, cases.present_case),
    *sheets.RULES,
    *table_moves.RULES,
    *clocks.RULES,
    *side_characters.RULES,
    *secrets.rules(preparation.mystery_of, preparation.put_in_place),
]

# Moves run beside the phases, on a machine of their own. A new call replaces that player's own, and others' wait.
MOVES: Table = [
    Rule(MOVE_STEPS, CallMove, moves.call, to="called", when=in_play),
    *mystery_machine.calling(MOVE_STEPS, in_play),
    Rule(MOVE_STEPS[1:], AUTO, moves.drop, to="no_move", when=rolls.roller_is_gone),
    Rule("called", AUTO, moves.remind_of_night_move, to="night_choice", when=moves.night_move_is_ready),
    Rule("called", AUTO, moves.roll, to="no_move", when=mystery_moves.ready_to_roll),
    Rule("night_choice", MoveDetail, moves.fill_in_night_move),
    Rule("night_choice", GoThrough, moves.roll_night_move, to="no_move"),
    Rule("night_choice", BackDown, moves.back_down_unrolled, to="no_move"),
    Rule("no_move", AUTO, to="day_choice", when=moves.choice_is_open),
    Rule("day_choice", GoThrough, moves.go_through, to="no_move"),
    Rule("day_choice", BackDown, moves.back_down_after_roll, to="no_move"),
    Rule("day_choice", AUTO, to="no_move", when=moves.choice_is_closed),
    Rule("no_move", GoThrough, moves.go_through, when=moves.any_choice_waits, suggested=False, listened_for=False),
    Rule(
        "no_move",
        BackDown,
        moves.back_down_after_roll,
        when=moves.any_choice_waits,
        suggested=False,
        listened_for=False,
    ),
    Rule("no_move", AUTO, rolls.take_up, to="called", when=rolls.any_waiting),
    Rule(("called", "night_choice"), CancelMove, rolls.cancel, to="no_move"),
    Rule("no_move", CancelMove, rolls.cancel, when=rolls.waits_for_dice),
]

_FIRST_PHRASES = (CallMove.intent, Scene.intent, Nostalgia.intent)

SHORTCUTS = [
    Shortcut("names", NamesDone.intent, _FIRST_PHRASES),
    Shortcut("keeper", Next.intent, (*_FIRST_PHRASES, Jump.intent)),
    Shortcut("dusk_moves", Next.intent, (WatchTape.intent, NoTape.intent)),
    Shortcut("dusk_tape_opening", Next.intent, (Scene.intent,)),
    Shortcut("tape_prompt", Next.intent, (Scene.intent,), when=phases.scenes_follow),
]

# The manual draws one diagram from each of these.
TABLES = {"Dawn and Day": DAWN_AND_DAY, "Dusk and Night": DUSK_AND_NIGHT, "A move": MOVES}

RULES = Rules(
    [
        Procedure("step", prompts.STEPS, [*SET_UP, *DAWN_AND_DAY, *DUSK_AND_NIGHT, *EVENINGS, *ANY_TIME]),
        Procedure("move_step", MOVE_STEPS, MOVES),
    ],
    SHORTCUTS,
    prompts.prompt,
    preparation.touches_hidden,
)
