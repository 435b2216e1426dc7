"""The procedures of the game as tables: step, trigger, what it does, where it leads, and its guard."""

from state_machine import evenings, roster
from state_machine.any_game import ANY_GAME
from state_machine.procedure import ANY_STEP, AUTO, Procedure, Rule, Shortcut
from state_machine.public_access import (
    cases,
    clues,
    company,
    keys,
    latchkeys,
    moves,
    mysteries,
    phases,
    prompts,
    reports,
    secrets,
)
from state_machine.public_access.state import Campaign
from state_machine.rules import Rules
from state_machine.two_dice import corrections, rolls, sheets, table_moves

Table = list[Rule[Campaign]]

IN_PLAY = phases.IN_ORDER
MOVE_STEPS = ("no_move", "called", "night_choice", "day_choice")
_TAPE_OPEN = ("dusk_question", "dusk_plans", "dusk_keys", "dusk_tape_opening")


def in_play(game: Campaign) -> bool:
    return game.step in IN_PLAY


SET_UP: Table = [
    Rule("names", "add_players", company.add_players),
    Rule("names", "names_done", roster.check_enough_players, to="keeper"),
    Rule("names", "next", roster.check_enough_players, to="keeper"),
    Rule("keeper", "name_keeper", company.name_keeper, to="day_mystery"),
    Rule("keeper", "next", to="day_mystery"),
]

DAWN_AND_DAY: Table = [
    Rule("dawn_rewards", AUTO, phases.read_dawn_questions, to="dawn_questions", when=phases.no_rewards),
    Rule("dawn_rewards", "next", phases.go_on_to_questions, to="dawn_questions"),
    Rule("dawn_questions", "next", to="dawn_electives"),
    Rule("dawn_electives", "next", to="dawn_moves"),
    Rule("dawn_moves", AUTO, to="dawn_keys", when=phases.no_dawn_moves),
    Rule("dawn_moves", "next", to="dawn_keys"),
    Rule("dawn_keys", AUTO, phases.begin_day, to="day_mystery", when=keys.none_owed),
    Rule("dawn_keys", "next", phases.begin_day, to="day_mystery"),
    Rule("day_mystery", AUTO, to="day_scenes", when=phases.no_free_slot),
    Rule("day_mystery", "new_mystery", mysteries.begin, to="day_scenes"),
    Rule("day_mystery", "present_mystery", mysteries.present_waiting, to="day_scenes"),
    Rule("day_mystery", "next", to="day_scenes"),
    Rule(("day_mystery", "day_scenes"), "scene", phases.frame_scene, to="day_scenes"),
    Rule("day_scenes", "next", phases.begin_dusk, to="dusk_moves"),
]

DUSK_AND_NIGHT: Table = [
    Rule("dusk_moves", AUTO, to="dusk_tape", when=phases.no_dusk_moves),
    Rule("dusk_moves", "next", to="dusk_tape"),
    Rule("dusk_tape", "watch_tape", phases.watch_tape, to="dusk_question"),
    Rule("dusk_tape", "no_tape", phases.skip_tape, to="dusk_question"),
    Rule("dusk_tape", "next", phases.skip_tape, to="dusk_question"),
    Rule(_TAPE_OPEN, "watch_tape", phases.watch_tape),
    Rule(_TAPE_OPEN, "no_tape", phases.skip_tape),
    Rule("dusk_question", AUTO, to="dusk_plans", when=phases.no_question_ready),
    Rule("dusk_question", "next", to="dusk_plans"),
    Rule("dusk_plans", "next", to="dusk_keys"),
    Rule("dusk_keys", AUTO, to="dusk_tape_opening", when=keys.none_owed),
    Rule("dusk_keys", "next", to="dusk_tape_opening"),
    Rule("dusk_tape_opening", AUTO, phases.begin_night, to="night_scenes", when=phases.no_tape),
    Rule("dusk_tape_opening", "next", phases.begin_night, to="tape_prompt"),
    Rule("night_scenes", "scene", phases.frame_scene),
    Rule("night_scenes", "next", phases.begin_dawn, to="dawn_rewards"),
    Rule("tape_prompt", "next", phases.finish_tape, to="dawn_rewards", when=phases.night_ends_with_prompt),
    Rule("tape_prompt", "next", to="tape_scenes"),
    Rule("tape_scenes", "scene", phases.frame_scene),
    Rule("tape_scenes", "next", phases.insist_on_focus, when=phases.some_await_focus),
    Rule("tape_scenes", "next", phases.finish_tape, to="dawn_rewards", when=phases.on_last_prompt),
    Rule("tape_scenes", "next", phases.next_prompt, to="tape_prompt"),
    Rule("tape_scenes", "next_prompt", phases.finish_tape, to="dawn_rewards", when=phases.on_last_prompt),
    Rule("tape_scenes", "next_prompt", phases.next_prompt, to="tape_prompt"),
]

EVENINGS: Table = [
    Rule(IN_PLAY, "end_evening", phases.close_evening, to="evening_closing"),
    Rule("evening_closing", "next", keys.narrated),
    Rule("evening_closing", "end_evening", evenings.end_evening, to="evening_over"),
    Rule("evening_closing", AUTO, evenings.end_evening, to="evening_over", when=keys.none_owed),
    Rule((*IN_PLAY, "evening_closing", "evening_over"), "begin_evening", company.begin_evening),
]

ANY_TIME: Table = [
    *ANY_GAME,
    Rule(IN_PLAY, "jump", phases.jump),
    Rule(IN_PLAY, "set_prompts", phases.set_prompts, when=phases.has_tape),
    Rule(IN_PLAY, "assign_prompt", phases.assign_prompt, when=phases.has_tape),
    Rule(IN_PLAY, "word_prompt", phases.word_prompt, when=phases.has_tape),
    Rule(IN_PLAY, "nostalgia", moves.nostalgia),
    Rule(IN_PLAY, "turn_key", keys.turn),
    Rule(IN_PLAY, "name_key", keys.turn, when=keys.any_undecided),
    *corrections.rules(IN_PLAY, moves.apply_band),
    Rule(IN_PLAY, "mark_item", latchkeys.mark_item),
    Rule(ANY_STEP, "find_tape", moves.find_tape),
    Rule(ANY_STEP, "odd_history", moves.tell_history),
    Rule(ANY_STEP, "join", company.add_players),
    Rule(ANY_STEP, "leave", roster.leave),
    Rule(ANY_STEP, "absent", roster.be_absent),
    Rule(ANY_STEP, "come_back", company.come_back),
    Rule(ANY_STEP, "move_seat", roster.move_seat),
    Rule(ANY_STEP, "name_keeper", company.name_keeper),
    Rule(ANY_STEP, "set_setting", company.change_setting),
    Rule(ANY_STEP, "new_mystery", mysteries.begin),
    Rule(ANY_STEP, "present_mystery", mysteries.present_waiting),
    Rule(ANY_STEP, "rename_mystery", mysteries.rename),
    Rule(ANY_STEP, "resolve_mystery", mysteries.resolve),
    Rule(ANY_STEP, "new_question", mysteries.add_question),
    Rule(ANY_STEP, "set_complexity", mysteries.set_complexity),
    Rule(ANY_STEP, "word_question", mysteries.word_question),
    Rule(ANY_STEP, "word_opportunity", mysteries.word_opportunity),
    Rule(ANY_STEP, "word_rewards", mysteries.word_rewards),
    Rule(ANY_STEP, "take_opportunity", mysteries.take_opportunity),
    Rule(ANY_STEP, "add_clue", clues.add),
    Rule(ANY_STEP, "word_clue", clues.word),
    Rule(ANY_STEP, "remove_clue", clues.strike),
    Rule(ANY_STEP, "file_clue", clues.file_loose, when=clues.any_to_file),
    Rule(ANY_STEP, AUTO, clues.file_in_only_mystery, when=clues.one_place_to_file),
    Rule(ANY_STEP, "prompt_told", keys.narrated),
    Rule(ANY_STEP, "move_box", keys.move_box),
    Rule(ANY_STEP, "new_latchkey", latchkeys.start_afresh),
    Rule(ANY_STEP, "name_latchkey", sheets.name_character),
    Rule(ANY_STEP, "choose_bonus", latchkeys.choose_bonus),
    Rule(ANY_STEP, "set_stat", latchkeys.set_stat),
    Rule(ANY_STEP, "change_stat", latchkeys.change_stat),
    Rule(ANY_STEP, "take_condition", latchkeys.take_condition),
    Rule(ANY_STEP, "award_xp", latchkeys.award_xp),
    Rule(ANY_STEP, "advance", latchkeys.advance),
    Rule(ANY_STEP, "dawn_yes", latchkeys.answer_yes),
    Rule(ANY_STEP, "choose_electives", latchkeys.choose_electives),
    Rule(ANY_STEP, "add_dawn_question", latchkeys.add_dawn_question),
    Rule(ANY_STEP, "add_memory", latchkeys.add_memory),
    Rule(ANY_STEP, "add_item", latchkeys.add_item),
    Rule(ANY_STEP, "add_move", latchkeys.add_move),
    Rule(ANY_STEP, "unmark_item", latchkeys.unmark_item),
    Rule(ANY_STEP, "whisper_secret", secrets.whisper),
    Rule(ANY_STEP, "reveal_secret", secrets.reveal),
    Rule(ANY_STEP, "where", reports.where),
    Rule(ANY_STEP, "my_dice", rolls.read_last_roll),
    Rule(ANY_STEP, "read_part", reports.part_of_sheet),
    Rule(ANY_STEP, "read_stat", reports.stat),
    Rule(ANY_STEP, "read_dawn_questions", reports.dawn_questions),
    Rule(ANY_STEP, "read_mysteries", reports.read_mysteries),
    Rule(ANY_STEP, "read_clues", clues.read_all),
    Rule(ANY_STEP, "read_clue", clues.read_one),
    Rule(ANY_STEP, "read_tapes", reports.tapes),
    Rule(ANY_STEP, "read_owed", reports.owed),
    Rule(ANY_STEP, "odds", reports.odds),
    Rule(ANY_STEP, "recap", reports.recap),
    Rule(ANY_STEP, "house_rules", reports.house_rules),
    Rule(ANY_STEP, "explain", cases.present_case),
    *sheets.RULES,
    *table_moves.RULES,
]

# Moves run beside the phases, on a machine of their own. A new call replaces one left hanging.
MOVES: Table = [
    Rule(MOVE_STEPS, "move", rolls.call, to="called", when=in_play),
    Rule(MOVE_STEPS, "answer_question", moves.call_answer, to="called", when=in_play),
    Rule("called", "move_detail", rolls.fill_in, when=moves.is_personal),
    Rule("called", "answer_detail", moves.fill_in_answer, when=moves.is_answer),
    Rule(MOVE_STEPS[1:], AUTO, moves.drop, to="no_move", when=rolls.roller_is_gone),
    Rule("called", AUTO, to="night_choice", when=moves.night_move_is_ready),
    Rule("called", AUTO, moves.roll, to="no_move", when=moves.ready_to_roll),
    Rule("night_choice", "move_detail", moves.fill_in_night_move),
    Rule("night_choice", "go_through", moves.roll_night_move, to="no_move"),
    Rule("night_choice", "back_down", moves.back_down_unrolled, to="no_move"),
    Rule("no_move", AUTO, to="day_choice", when=moves.choice_is_open),
    Rule("day_choice", "go_through", moves.go_through, to="no_move"),
    Rule("day_choice", "back_down", moves.back_down_after_roll, to="no_move"),
    Rule("day_choice", AUTO, to="no_move", when=moves.choice_is_closed),
    Rule(("called", "night_choice"), "cancel_move", rolls.cancel, to="no_move"),
    Rule("no_move", "cancel_move", rolls.cancel, when=rolls.waits_for_dice),
]

_FIRST_PHRASES = ("move", "scene", "nostalgia")

SHORTCUTS = [
    Shortcut("names", "names_done", _FIRST_PHRASES),
    Shortcut("keeper", "next", (*_FIRST_PHRASES, "jump")),
    Shortcut("dusk_moves", "next", ("watch_tape", "no_tape")),
    Shortcut("dusk_tape_opening", "next", ("scene",)),
    Shortcut("tape_prompt", "next", ("scene",), when=phases.scenes_follow),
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
)
