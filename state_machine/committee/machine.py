"""The procedures of the game as tables: step, trigger, what it does, where it leads, and its guard."""

from state_machine import evenings, roster
from state_machine.any_game import ANY_GAME
from state_machine.committee import (
    acclaim,
    aid,
    cases,
    ceremonies,
    characters,
    corrections,
    gambles,
    groups,
    hands,
    hazards,
    interview,
    log,
    prompts,
    reports,
    scenes,
    stymies,
    veto,
)
from state_machine.committee.state import Explorer, Tale, Turn
from state_machine.procedure import ANY_STEP, AUTO, Procedure, Rule, Shortcut
from state_machine.rules import SAND_RAN_OUT, Rules

Table = list[Rule[Tale]]

BEFORE_TOAST = ("offer_set_up", "interview", "introductions")
SAND_RUNNING = ("narrating", "asking", "helper_attribute")
WITH_DICE = ("narrating", "group_narrating")
GROUP_DICE = ("group_attributes", "group_narrating")
IN_STYMIE = ("glasses", "losses", "way_out")
IN_SCENE = (
    *("scene", "difficulty", "attribute", *SAND_RUNNING, "victory", "had_finished", "reflection"),
    *("no_consequence", "defeat", *IN_STYMIE, "untimed", "timed", "timed_out"),
)
IN_GROUP = ("framing", "group_attributes", "group_narrating", "group_reflection", "twist", "untracked_group")
IN_PLAY = (*IN_SCENE, *IN_GROUP)
BETWEEN_SCENES = ("names", "offer_set_up", "introductions", "scene", "framing", "twist", "evening_over")
UNDECIDED = ("attribute", *SAND_RUNNING, "victory", "group_attributes", "group_narrating")


def add_players(play: Turn) -> None:
    roster.seat_all(play, play.slots["names"], characters.deal)


def acknowledge(play: Turn) -> None:
    play.tell("acknowledged")


def hero(tale: Tale) -> Explorer:
    return tale.hero


def narrator(tale: Tale) -> Explorer:
    return tale.narrator


def hourglass_only(tale: Tale) -> bool:
    return tale.settings.hourglass_only


def no_scene_in_play(tale: Tale) -> bool:
    # A cliffhanger is the one hazard that players may join or leave: it spans two evenings.
    in_cliffhanger = tale.hazard is not None and tale.hazard.first_die_owed
    return evenings.step_in_play(tale) in BETWEEN_SCENES or in_cliffhanger


SET_UP: Table = [
    Rule("names", "add_players", add_players),
    Rule("names", "names_done", roster.check_enough_players, to="offer_set_up"),
    Rule("names", "next", roster.check_enough_players, to="offer_set_up"),
    Rule("offer_set_up", "confirm", interview.plan_everything, to="interview"),
    Rule("offer_set_up", "decline", to="introductions"),
    Rule("offer_set_up", "next", to="introductions"),
    Rule(
        BEFORE_TOAST,
        "plan_expedition",
        interview.plan_expedition,
        to="interview",
        when=corrections.not_set_out,
    ),
    Rule((*BEFORE_TOAST, "scene"), "make_characters", interview.make_characters, to="interview"),
    Rule(BEFORE_TOAST, "revisit", interview.revisit, to="interview"),
    Rule("interview", "next", interview.skip),
    Rule("interview", "confirm", interview.skip),
    Rule("interview", "decline", interview.ask_for_change, when=interview.asks_if_right),
    Rule("interview", "decline", interview.skip),
    Rule("interview", "previous_question", interview.go_back),
    Rule("interview", "finish_set_up", interview.finish),
    Rule("interview", "add_stop", interview.add_stop, when=interview.asks_for_route),
    Rule("interview", "split_dice", interview.split_dice, when=interview.asks_for_dice),
    Rule("interview", AUTO, interview.close, to="scene", when=interview.is_over_mid_tale),
    Rule("interview", AUTO, interview.close, to="introductions", when=interview.is_over),
    Rule(BEFORE_TOAST, "set_era", interview.set_era, when=corrections.not_set_out),
    Rule(BEFORE_TOAST, "set_length", interview.set_length, when=corrections.not_set_out),
    Rule(BEFORE_TOAST, "set_scenes", interview.set_scenes, when=corrections.not_set_out),
    Rule("introductions", "arrival", ceremonies.arrive),
    Rule("introductions", "knows", ceremonies.give_descriptor),
    Rule("introductions", AUTO, ceremonies.end_introduction, when=ceremonies.newcomer_is_gone),
    Rule("introductions", "toast", scenes.set_out, to="scene"),
    Rule("introductions", "next", scenes.set_out, to="scene"),
]

HAZARD: Table = [
    Rule("scene", "challenge", hazards.call, to="untimed", when=hourglass_only, by=hero),
    Rule("scene", "challenge", hazards.call, to="difficulty", by=hero),
    Rule("scene", "skip_scene", scenes.end_scene, by=hero),
    Rule("scene", AUTO, scenes.pass_turn, when=scenes.hero_is_away),
    Rule("difficulty", "difficulty", hazards.set_difficulty, to="attribute"),
    Rule("attribute", "desire_aid", hazards.desire_for_aid),
    Rule("attribute", "desire_harder", hazards.desire_makes_harder),
    Rule("attribute", "use_attribute", hazards.roll_and_start, to="narrating"),
    Rule("narrating", "put_forward", hands.put_forward),
    Rule(WITH_DICE, "use_resource", hands.use_resource),
    Rule(WITH_DICE, "use_descriptor", hands.use_descriptor),
    Rule(WITH_DICE, "use_unattached", hands.use_unattached),
    Rule(WITH_DICE, "insight", gambles.sudden_insight),
    Rule(WITH_DICE, "change_tactics", gambles.change_tactics),
    Rule(WITH_DICE, "reveal_ability", gambles.reveal_ability),
    Rule(WITH_DICE, "another_use", gambles.another_use),
    Rule("narrating", "prevailed", hazards.too_soon_to_win, suggested=False),
    Rule(SAND_RUNNING, AUTO, to="victory", when=hands.target_reached),
    Rule("victory", AUTO, to="narrating", when=hands.target_not_reached),
    Rule("victory", "put_forward", hazards.already_reached, suggested=False),
    Rule("victory", "prevailed", hazards.win, to="reflection", by=narrator),
    Rule("victory", "next", hazards.win, to="reflection"),
    Rule("reflection", AUTO, hazards.take_back_victory, to="had_finished", when=hazards.victory_struck_out_of_time),
    Rule("reflection", AUTO, hazards.take_back_victory, to="narrating", when=hazards.victory_struck),
    Rule("reflection", "raise_attribute", hazards.raise_attribute),
    Rule("reflection", "end_scene", scenes.end_scene, to="scene", by=hero),
    Rule("reflection", "next", scenes.end_scene, to="scene"),
]

HELP: Table = [
    Rule("narrating", "dire_need", aid.ask, to="asking"),
    Rule(("asking", "helper_attribute"), "help", aid.take_over, to="narrating"),
    Rule(("asking", "helper_attribute"), "cannot_help", aid.decline, to="asking"),
    Rule("asking", "offer_help", aid.offer, to="helper_attribute"),
    Rule("asking", "next", aid.decline),
    Rule("asking", "nobody_helps", aid.go_on_alone, to="narrating"),
    Rule("asking", AUTO, aid.go_on_alone, to="narrating", when=aid.all_declined),
]

OUT_OF_TIME: Table = [
    Rule(SAND_RUNNING, SAND_RAN_OUT, hazards.scrape_through, to="no_consequence", when=hazards.dice_would_do),
    Rule(SAND_RUNNING, SAND_RAN_OUT, hazards.fall_short, to="defeat"),
    Rule("victory", SAND_RAN_OUT, hazards.time_up, to="had_finished"),
    Rule("had_finished", "confirm", hazards.win, to="reflection"),
    Rule("had_finished", "prevailed", hazards.win, to="reflection", by=narrator),
    Rule("had_finished", "decline", hazards.scrape_through, to="no_consequence", when=hazards.dice_would_do),
    Rule("had_finished", "decline", hazards.fall_short, to="defeat"),
    Rule("had_finished", AUTO, hazards.scrape_through, to="no_consequence", when=hazards.struck_short),
    Rule("had_finished", AUTO, hazards.fall_short, to="defeat", when=hands.target_not_reached),
    Rule("no_consequence", "no_consequence", scenes.end_scene, to="scene"),
    Rule("no_consequence", "next", scenes.end_scene, to="scene"),
    Rule(SAND_RUNNING, "embarrassed", hazards.give_up, to="glasses", by=hero),
    Rule("defeat", "embarrassed", stymies.begin, to="glasses", by=hero),
    Rule("defeat", "next", stymies.begin, to="glasses"),
]

STYMIE: Table = [
    Rule("glasses", "half_full", stymies.choose_resolver, to="losses"),
    Rule("glasses", "tied", stymies.choose_resolver, to="losses"),
    Rule("glasses", "roll_for_it", stymies.choose_resolver, to="losses"),
    Rule("glasses", "embarrassed", acknowledge, suggested=False),
    Rule("losses", "lose", stymies.lose),
    Rule("losses", "goes_on", stymies.losses_still_owed, suggested=False),
    Rule("losses", AUTO, to="way_out", when=stymies.all_have_lost),
    Rule("way_out", "goes_on", groups.end_after_stymie, to="evening_over", when=stymies.in_cliffhanger),
    Rule("way_out", "goes_on", scenes.clear_table, to="scene", when=stymies.in_group_hazard),
    Rule("way_out", "goes_on", scenes.end_scene, to="scene"),
    Rule("way_out", "next", groups.end_after_stymie, to="evening_over", when=stymies.in_cliffhanger),
    Rule("way_out", "next", scenes.clear_table, to="scene", when=stymies.in_group_hazard),
    Rule("way_out", "next", scenes.end_scene, to="scene"),
]

GROUP_HAZARD: Table = [
    Rule(IN_SCENE, "group_hazard", groups.call_group),
    Rule((*IN_SCENE, "group_reflection"), "cliffhanger", groups.call_cliffhanger),
    Rule("scene", AUTO, to="framing", when=groups.is_called),
    Rule("framing", AUTO, to="untracked_group", when=hourglass_only),
    Rule("framing", "cliffhanger", groups.make_cliffhanger),
    Rule("framing", "fullest", groups.frame, to="group_attributes"),
    Rule("framing", "tied", groups.frame, to="group_attributes"),
    Rule("framing", "roll_for_it", groups.frame, to="group_attributes"),
    Rule("group_attributes", "use_attribute", groups.pick_attribute),
    Rule(GROUP_DICE, "cliffhanger", groups.turn_into_cliffhanger, when=groups.may_become_cliffhanger),
    Rule("group_attributes", AUTO, groups.skip_pickers, when=groups.picker_is_away),
    Rule("group_attributes", AUTO, to="group_narrating", when=groups.all_have_rolled),
    Rule("group_narrating", "put_forward", groups.put_forward),
    Rule("group_narrating", "pass", groups.step_out),
    Rule("group_narrating", "end_evening", groups.break_off, to="evening_over", suggested=False),
    Rule("group_narrating", AUTO, groups.hang, to="twist", when=groups.at_cliff),
    Rule("group_narrating", AUTO, groups.win, to="group_reflection", when=hands.target_reached),
    Rule("group_narrating", AUTO, groups.ask_latecomers, to="group_attributes", when=groups.has_latecomer),
    Rule("group_narrating", AUTO, groups.fail, to="glasses", when=groups.nobody_left),
    Rule("group_narrating", AUTO, groups.skip_narrator, when=groups.narrator_is_away),
    Rule(
        "group_reflection",
        AUTO,
        hazards.take_back_victory,
        to="group_narrating",
        when=hands.target_not_reached,
    ),
    Rule("group_reflection", "end_scene", scenes.clear_table, to="scene", by=groups.ending_teller),
    Rule("group_reflection", "next", scenes.clear_table, to="scene"),
    Rule("twist", AUTO, to="group_narrating", when=groups.back_from_cliff),
    Rule("twist", AUTO, groups.skip_narrator, when=groups.narrator_is_away),
    Rule("twist", "harrowing", groups.end_on_cliffhanger, to="evening_over"),
    Rule("twist", "end_evening", groups.end_on_cliffhanger, to="evening_over"),
    Rule("evening_over", "harrowing", acknowledge, suggested=False),
]

HOURGLASS_ONLY: Table = [
    Rule("untimed", "start_sand", hazards.turn_hourglass, to="timed"),
    Rule("untimed", "use_attribute", hazards.turn_hourglass, to="timed"),
    Rule("untimed", "next", hazards.turn_hourglass, to="timed"),
    Rule("timed", SAND_RAN_OUT, hazards.time_up, to="timed_out"),
    Rule(("timed", "timed_out"), "prevailed", hazards.stop, to="reflection", by=hero),
    Rule(("timed", "timed_out"), "embarrassed", hazards.stop, to="timed_out", by=hero),
    Rule("timed_out", "no_consequence", scenes.end_scene, to="scene"),
    Rule("timed_out", "goes_on", scenes.end_scene, to="scene"),
    Rule(("timed", "timed_out"), "end_scene", scenes.end_scene, to="scene", by=hero),
    Rule(("timed", "timed_out"), "next", scenes.end_scene, to="scene"),
    Rule("untracked_group", "end_scene", groups.end_untracked, to="scene"),
    Rule("untracked_group", "next", groups.end_untracked, to="scene"),
    Rule("untracked_group", "harrowing", groups.end_untracked_evening, to="evening_over"),
]

ENDING: Table = [
    Rule("scene", AUTO, to="closing_toast", when=ceremonies.tale_is_told),
    Rule("closing_toast", "toast", ceremonies.closing_toast, to="epilogues"),
    Rule("closing_toast", "next", ceremonies.closing_toast, to="epilogues"),
    Rule("epilogues", "end_scene", ceremonies.end_epilogue, by=ceremonies.epilogue_teller),
    Rule("epilogues", "next", ceremonies.end_epilogue),
    Rule("epilogues", AUTO, to="finished", when=ceremonies.epilogues_told),
]

_MAY_BREAK = (*BEFORE_TOAST, *IN_PLAY, "closing_toast", "epilogues")

ANY_TIME: Table = [
    *ANY_GAME,
    Rule(_MAY_BREAK, "end_evening", evenings.end_evening, to="evening_over"),
    Rule((*_MAY_BREAK, "evening_over"), "begin_evening", ceremonies.begin_evening),
    Rule(ANY_STEP, "complication_elapsed", hands.end_complication),
    Rule(ANY_STEP, "join", add_players, when=no_scene_in_play),
    Rule(ANY_STEP, "leave", roster.leave, when=no_scene_in_play),
    Rule(ANY_STEP, "absent", roster.be_absent, when=no_scene_in_play),
    Rule(ANY_STEP, "come_back", roster.come_back, when=no_scene_in_play),
    Rule(("names", *BEFORE_TOAST, "scene", "evening_over"), "move_seat", scenes.move_seat),
    Rule((*BEFORE_TOAST, "scene", "evening_over"), "set_opposition", interview.set_opposition),
    Rule(ANY_STEP, "set_site", interview.set_site),
    Rule(ANY_STEP, "set_secret", interview.set_secret),
    Rule(ANY_STEP, "set_nemesis", interview.set_nemesis),
    Rule(ANY_STEP, "add_idea", interview.add_idea),
    Rule(ANY_STEP, "describe", interview.describe),
    Rule(ANY_STEP, "idea", scenes.offer_idea),
    Rule(ANY_STEP, "applause", acclaim.applaud),
    Rule(IN_PLAY, "new_element", log.create),
    Rule(IN_PLAY, "connect", log.connect),
    Rule(IN_PLAY, "sever", log.sever),
    Rule(IN_PLAY, "reuse", log.reuse),
    Rule(IN_PLAY, "destroy", log.destroy),
    Rule(ANY_STEP, "rename_element", log.rename),
    Rule(ANY_STEP, "read_log", log.read),
    Rule(ANY_STEP, "read_element", log.read_element),
    Rule(ANY_STEP, "set_stat", corrections.set_stat),
    Rule(ANY_STEP, "change_stat", corrections.change_stat),
    Rule(ANY_STEP, "set_uses", corrections.set_uses),
    Rule(UNDECIDED, "set_target", corrections.set_target),
    Rule(UNDECIDED, "set_total", corrections.set_total),
    Rule("scene", "set_location", corrections.set_location),
    Rule(("scene", "difficulty", "untimed"), "set_turn", corrections.set_turn),
    Rule(ANY_STEP, "set_hourglass", corrections.set_hourglass),
    Rule(ANY_STEP, "set_setting", corrections.change_setting),
    Rule(ANY_STEP, "set_resource_table", corrections.set_resource_table),
    Rule(ANY_STEP, "set_acclaim_table", corrections.set_acclaim_table),
    Rule(ANY_STEP, "where", reports.where),
    Rule(ANY_STEP, "my_dice", reports.dice),
    Rule(ANY_STEP, "read_sheet", reports.sheet),
    Rule(ANY_STEP, "read_part", reports.part_of_sheet),
    Rule(ANY_STEP, "read_stat", reports.stat),
    Rule(ANY_STEP, "score", reports.score),
    Rule(ANY_STEP, "recap", reports.recap),
    Rule(ANY_STEP, "read_expedition", reports.expedition),
    Rule(ANY_STEP, "house_rules", reports.house_rules),
    Rule(ANY_STEP, "options", reports.options),
    Rule(ANY_STEP, "can_make_it", reports.can_make_it),
    Rule(ANY_STEP, "explain", cases.present_case),
]

VETO: Table = [
    Rule("no_veto", "veto", veto.object_to_latest, to="veto_open", suggested=False),
    Rule("veto_open", "veto", veto.object_to_latest, suggested=False),
    Rule("veto_open", "concur", veto.strike, to="no_veto"),
    Rule("veto_open", "veto_elapsed", veto.lapse, to="no_veto"),
    Rule("veto_open", AUTO, veto.lapse, to="no_veto", when=veto.out_of_reach),
]

_OPENING = ("arrival", "toast", "challenge")
_NEXT_SCENE = ("challenge",)
_PLAYING_ON = ("put_forward", "use_resource", "use_descriptor", "use_unattached", "insight", "change_tactics")

SHORTCUTS = [
    Shortcut("names", "names_done", (*_OPENING, "plan_expedition", "make_characters")),
    Shortcut("offer_set_up", "decline", _OPENING),
    Shortcut("interview", "finish_set_up", _OPENING),
    Shortcut("introductions", "toast", ("challenge", "group_hazard", "cliffhanger")),
    Shortcut("asking", "nobody_helps", _PLAYING_ON),
    Shortcut("victory", "prevailed", (*_NEXT_SCENE, "end_scene", "raise_attribute")),
    Shortcut("had_finished", "decline", ("no_consequence",)),
    Shortcut("had_finished", "confirm", ("end_scene", "raise_attribute")),
    Shortcut("reflection", "end_scene", _NEXT_SCENE),
    Shortcut("no_consequence", "no_consequence", (*_NEXT_SCENE, "end_scene")),
    Shortcut("defeat", "embarrassed", ("half_full", "tied", "roll_for_it")),
    Shortcut("way_out", "goes_on", (*_NEXT_SCENE, "end_scene")),
    Shortcut("group_reflection", "end_scene", _NEXT_SCENE),
    Shortcut("timed_out", "end_scene", _NEXT_SCENE),
    Shortcut("untracked_group", "end_scene", _NEXT_SCENE),
    *(
        Shortcut(step, ending, ("fullest",), when=groups.comes_next)
        for step, ending in (("victory", "prevailed"), ("reflection", "end_scene"), ("way_out", "goes_on"))
    ),
    Shortcut("no_consequence", "no_consequence", ("fullest",), when=groups.comes_next),
    Shortcut("group_reflection", "end_scene", ("toast",), when=ceremonies.tale_is_told),
    Shortcut("way_out", "goes_on", ("toast",), when=ceremonies.tale_is_told),
    Shortcut("way_out", "goes_on", ("harrowing",), when=stymies.in_cliffhanger),
    Shortcut("untracked_group", "end_scene", ("toast",), when=groups.closing_is_next),
]

# The manual draws one diagram from each of these.
TABLES = {
    "Set-up": SET_UP,
    "A hazard": HAZARD,
    "Help": HELP,
    "Out of time": OUT_OF_TIME,
    "A stymie": STYMIE,
    "A group hazard": GROUP_HAZARD,
    "Hourglass only": HOURGLASS_ONLY,
    "The ending": ENDING,
}

RULES = Rules(
    [
        Procedure("step", prompts.STEPS, [rule for table in (*TABLES.values(), ANY_TIME) for rule in table]),
        Procedure("veto_step", ("no_veto", "veto_open"), VETO),
    ],
    SHORTCUTS,
    prompts.prompt,
)
