"""The procedures of the game as tables: step, trigger, what it does, where it leads, and its guard."""

from collections.abc import Callable

from state_machine import evenings, roster
from state_machine.any_game import ANY_GAME
from state_machine.commands import (
    Absent,
    AddPlayers,
    BeginEvening,
    ChangeStat,
    ComeBack,
    Confirm,
    Decline,
    EndEvening,
    Explain,
    HouseRules,
    HowIs,
    Join,
    Leave,
    MoveSeat,
    MyDice,
    NamesDone,
    Next,
    Options,
    ReadSheet,
    ReadStat,
    Recap,
    RemoveSeat,
    Score,
    SetSetting,
    SetStat,
)
from state_machine.committee import (
    acclaim,
    advice,
    aid,
    answers,
    cases,
    ceremonies,
    characters,
    corrections,
    gambles,
    groups,
    hands,
    hazards,
    ideas,
    interview,
    log,
    prompts,
    reports,
    route,
    scenes,
    stymies,
    veto,
)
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
from state_machine.committee.commands.hazards import (
    AnotherUse,
    CannotHelp,
    Challenge,
    ChangeTactics,
    Cliffhanger,
    ComplicationElapsed,
    DesireAid,
    DesireHarder,
    Difficulty,
    DireNeed,
    Embarrassed,
    EndScene,
    Fullest,
    GoesOn,
    GroupHazard,
    HalfFull,
    Harrowing,
    Help,
    Insight,
    Lose,
    Move,
    NobodyHelps,
    NoConsequence,
    OfferHelp,
    Pass,
    Prevailed,
    PutForward,
    RaiseAttribute,
    RevealAbility,
    RollForIt,
    SkipScene,
    StartSand,
    Tied,
    UseAttribute,
    UseDescriptor,
    UseResource,
    UseUnattached,
)
from state_machine.committee.commands.questions import (
    CanMakeIt,
    ReadElement,
    ReadExpedition,
    ReadLog,
    ReadOpposition,
    ReadPart,
    WhereExactly,
)
from state_machine.committee.commands.set_up import (
    AddIdea,
    AddStop,
    Describe,
    FinishSetUp,
    InsertStop,
    MakeCharacters,
    PlanExpedition,
    PreviousQuestion,
    RemoveAnswer,
    RemoveIdea,
    RemoveNemesis,
    RemoveStop,
    RenameIdea,
    RenameStop,
    Revisit,
    SetDice,
    SetEra,
    SetLength,
    SetNemesis,
    SetOpposition,
    SetScenes,
    SetSecret,
    SetSite,
    SplitDice,
)
from state_machine.committee.commands.story import (
    Applause,
    Arrival,
    Concur,
    Connect,
    Destroy,
    Idea,
    Knows,
    NewElement,
    RenameElement,
    Reuse,
    Sever,
    Toast,
    Veto,
    VetoElapsed,
)
from state_machine.committee.events.story import Acknowledged
from state_machine.committee.state import Explorer, Tale, Turn
from state_machine.committee.steps import (
    BEFORE_TOAST,
    BETWEEN_SCENES,
    GROUP_DICE,
    IN_PLAY,
    IN_SCENE,
    SAND_RUNNING,
    UNDECIDED,
    WITH_DICE,
)
from state_machine.procedure import ANY_STEP, AUTO, Procedure, Rule, Shortcut
from state_machine.rules import Rules
from state_machine.time_commands import SandRanOut

Table = list[Rule[Tale]]


def add_players(play: Turn, command: AddPlayers | Join) -> None:
    roster.seat_all(play, command.names, characters.deal)
    interview.include(play.state, play.state.players[-len(command.names) :] if command.names else [])


def acknowledge(play: Turn) -> None:
    play.tell(Acknowledged())


def hero(tale: Tale) -> Explorer:
    return tale.hero


def narrator(tale: Tale) -> Explorer:
    return tale.narrator


def made_by(whose: Callable[[Tale], Explorer], do: Callable[[Turn], None]) -> Callable[[Turn, Move], None]:
    """`do`, unless the command names somebody else."""

    def checked(play: Turn, command: Move) -> None:
        hands.actor(command, whose(play.state))
        do(play)

    return checked


def hourglass_only(tale: Tale) -> bool:
    return tale.settings.hourglass_only


def no_scene_in_play(tale: Tale) -> bool:
    # A cliffhanger is the one hazard that players may join or leave: it spans two evenings.
    in_cliffhanger = tale.hazard is not None and tale.hazard.first_die_owed
    return evenings.step_in_play(tale) in BETWEEN_SCENES or in_cliffhanger


SET_UP: Table = [
    Rule("names", AddPlayers, add_players),
    Rule("names", NamesDone, roster.check_enough_players, to="offer_set_up"),
    Rule("names", Next, roster.check_enough_players, to="offer_set_up"),
    Rule("offer_set_up", Confirm, interview.plan_everything, to="interview"),
    Rule("offer_set_up", Decline, to="introductions"),
    Rule("offer_set_up", Next, to="introductions"),
    Rule(
        BEFORE_TOAST,
        PlanExpedition,
        interview.plan_expedition,
        to="interview",
        when=corrections.not_set_out,
    ),
    Rule((*BEFORE_TOAST, "scene"), MakeCharacters, interview.make_characters, to="interview"),
    Rule(BEFORE_TOAST, Revisit, interview.revisit, to="interview"),
    Rule("interview", Next, interview.skip),
    Rule("interview", Confirm, interview.skip),
    Rule("interview", Decline, interview.ask_for_change, when=interview.asks_if_right),
    Rule("interview", Decline, interview.skip),
    Rule("interview", PreviousQuestion, interview.go_back),
    Rule("interview", FinishSetUp, interview.finish),
    Rule("interview", AddStop, route.answer, when=interview.asks_for_route),
    Rule("interview", SplitDice, answers.split_dice, when=interview.asks_for_dice),
    Rule("interview", AUTO, interview.skip_absent, when=interview.asks_somebody_away),
    Rule("interview", AUTO, interview.close, to="scene", when=interview.is_over_mid_tale),
    Rule("interview", AUTO, interview.close, to="introductions", when=interview.is_over),
    Rule(BEFORE_TOAST, SetEra, answers.set_era, when=corrections.not_set_out),
    Rule(BEFORE_TOAST, SetLength, answers.set_length, when=corrections.not_set_out),
    Rule(BEFORE_TOAST, SetScenes, answers.set_scenes, when=corrections.not_set_out),
    Rule("introductions", Arrival, ceremonies.arrive),
    Rule("introductions", Knows, ceremonies.give_descriptor),
    Rule("introductions", AUTO, ceremonies.end_introduction, when=ceremonies.newcomer_is_gone),
    Rule("introductions", Toast, scenes.set_out, to="scene"),
    Rule("introductions", Next, scenes.set_out, to="scene"),
]

HAZARD: Table = [
    Rule("scene", Challenge, made_by(hero, hazards.call), to="untimed", when=hourglass_only, by=hero),
    Rule("scene", Challenge, made_by(hero, hazards.call), to="difficulty", by=hero),
    Rule("scene", SkipScene, made_by(hero, scenes.end_scene), by=hero),
    Rule("scene", AUTO, scenes.pass_turn, when=scenes.hero_is_away),
    Rule("difficulty", Difficulty, hazards.set_difficulty, to="attribute"),
    Rule("attribute", DesireAid, hazards.desire_for_aid),
    Rule("attribute", DesireHarder, hazards.desire_makes_harder),
    Rule("attribute", UseAttribute, hazards.roll_and_start, to="narrating"),
    Rule("narrating", PutForward, hands.put_forward),
    Rule(WITH_DICE, UseResource, hands.use_resource),
    Rule(WITH_DICE, UseDescriptor, hands.use_descriptor),
    Rule(WITH_DICE, UseUnattached, hands.use_unattached),
    Rule(WITH_DICE, Insight, gambles.sudden_insight),
    Rule(WITH_DICE, ChangeTactics, gambles.change_tactics),
    Rule(WITH_DICE, RevealAbility, gambles.reveal_ability),
    Rule(WITH_DICE, AnotherUse, gambles.another_use),
    Rule("narrating", Prevailed, hazards.too_soon_to_win, suggested=False),
    Rule(SAND_RUNNING, AUTO, to="victory", when=hands.target_reached),
    Rule("victory", AUTO, to="narrating", when=hands.target_not_reached),
    Rule("victory", PutForward, hazards.already_reached, suggested=False),
    Rule("victory", Prevailed, hazards.claim_victory, to="reflection", by=narrator),
    Rule("victory", Next, hazards.win, to="reflection"),
    Rule("reflection", AUTO, hazards.take_back_victory, to="had_finished", when=hazards.victory_struck_out_of_time),
    Rule("reflection", AUTO, hazards.take_back_victory, to="narrating", when=hazards.victory_struck),
    Rule("reflection", RaiseAttribute, hazards.raise_attribute),
    Rule("reflection", EndScene, made_by(hero, scenes.end_scene), to="scene", by=hero),
    Rule("reflection", Next, scenes.end_scene, to="scene"),
]

HELP: Table = [
    Rule("narrating", DireNeed, aid.ask, to="asking"),
    Rule(("asking", "helper_attribute"), Help, aid.take_over, to="narrating"),
    Rule(("asking", "helper_attribute"), CannotHelp, aid.decline, to="asking"),
    Rule("asking", OfferHelp, aid.offer, to="helper_attribute"),
    Rule("asking", Next, aid.decline),
    Rule("asking", NobodyHelps, aid.go_on_alone, to="narrating"),
    Rule("asking", AUTO, aid.go_on_alone, to="narrating", when=aid.all_declined),
]

OUT_OF_TIME: Table = [
    Rule(SAND_RUNNING, SandRanOut, hazards.scrape_through, to="no_consequence", when=hazards.dice_would_do),
    Rule(SAND_RUNNING, SandRanOut, hazards.fall_short, to="defeat"),
    Rule("victory", SandRanOut, hazards.time_up, to="had_finished"),
    Rule("had_finished", Confirm, hazards.win, to="reflection"),
    Rule("had_finished", Prevailed, hazards.claim_victory, to="reflection", by=narrator),
    Rule("had_finished", Decline, hazards.scrape_through, to="no_consequence", when=hazards.dice_would_do),
    Rule("had_finished", Decline, hazards.fall_short, to="defeat"),
    Rule("had_finished", AUTO, hazards.scrape_through, to="no_consequence", when=hazards.struck_short),
    Rule("had_finished", AUTO, hazards.fall_short, to="defeat", when=hands.target_not_reached),
    Rule("no_consequence", NoConsequence, scenes.end_scene, to="scene"),
    Rule("no_consequence", Next, scenes.end_scene, to="scene"),
    Rule(SAND_RUNNING, Embarrassed, made_by(hero, hazards.give_up), to="glasses", by=hero),
    Rule("defeat", Embarrassed, made_by(hero, stymies.begin), to="glasses", by=hero),
    Rule("defeat", Next, stymies.begin, to="glasses"),
]

STYMIE: Table = [
    Rule("glasses", HalfFull, stymies.choose_resolver, to="losses"),
    Rule("glasses", Tied, stymies.choose_resolver, to="losses"),
    Rule("glasses", RollForIt, stymies.choose_resolver, to="losses"),
    Rule("glasses", Embarrassed, acknowledge, suggested=False),
    Rule("losses", Lose, stymies.lose),
    Rule("losses", GoesOn, stymies.losses_still_owed, suggested=False),
    Rule("losses", AUTO, to="way_out", when=stymies.all_have_lost),
    Rule("way_out", GoesOn, groups.end_after_stymie, to="evening_over", when=stymies.in_cliffhanger),
    Rule("way_out", GoesOn, scenes.clear_table, to="scene", when=stymies.in_group_hazard),
    Rule("way_out", GoesOn, scenes.end_scene, to="scene"),
    Rule("way_out", Next, groups.end_after_stymie, to="evening_over", when=stymies.in_cliffhanger),
    Rule("way_out", Next, scenes.clear_table, to="scene", when=stymies.in_group_hazard),
    Rule("way_out", Next, scenes.end_scene, to="scene"),
]

GROUP_HAZARD: Table = [
    Rule(IN_SCENE, GroupHazard, groups.call_group),
    Rule((*IN_SCENE, "group_reflection"), Cliffhanger, groups.call_cliffhanger),
    Rule("scene", AUTO, to="framing", when=groups.is_called),
    Rule("framing", AUTO, to="untracked_group", when=hourglass_only),
    Rule("framing", Cliffhanger, groups.make_cliffhanger),
    Rule("framing", Fullest, groups.frame, to="group_attributes"),
    Rule("framing", Tied, groups.frame, to="group_attributes"),
    Rule("framing", RollForIt, groups.frame, to="group_attributes"),
    Rule("group_attributes", UseAttribute, groups.pick_attribute),
    Rule(GROUP_DICE, Cliffhanger, groups.turn_into_cliffhanger, when=groups.may_become_cliffhanger),
    Rule("group_attributes", AUTO, groups.skip_pickers, when=groups.picker_is_away),
    Rule("group_attributes", AUTO, to="group_narrating", when=groups.all_have_rolled),
    Rule("group_narrating", PutForward, groups.put_forward),
    Rule("group_narrating", Pass, groups.step_out),
    Rule("group_narrating", EndEvening, groups.break_off, to="evening_over", suggested=False),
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
    Rule(
        "group_reflection",
        EndScene,
        made_by(groups.ending_teller, scenes.clear_table),
        to="scene",
        by=groups.ending_teller,
    ),
    Rule("group_reflection", Next, scenes.clear_table, to="scene"),
    Rule("twist", AUTO, to="group_narrating", when=groups.back_from_cliff),
    Rule("twist", AUTO, groups.skip_narrator, when=groups.narrator_is_away),
    Rule("twist", Harrowing, groups.end_on_cliffhanger, to="evening_over"),
    Rule("twist", EndEvening, groups.end_on_cliffhanger, to="evening_over"),
    Rule("evening_over", Harrowing, acknowledge, suggested=False),
]

HOURGLASS_ONLY: Table = [
    Rule("untimed", StartSand, hazards.turn_hourglass, to="timed"),
    Rule("untimed", UseAttribute, made_by(hero, hazards.turn_hourglass), to="timed"),
    Rule("untimed", Next, hazards.turn_hourglass, to="timed"),
    Rule("timed", SandRanOut, hazards.time_up, to="timed_out"),
    Rule(("timed", "timed_out"), Prevailed, made_by(hero, hazards.stop), to="reflection", by=hero),
    Rule(("timed", "timed_out"), Embarrassed, made_by(hero, hazards.stop), to="timed_out", by=hero),
    Rule("timed_out", NoConsequence, scenes.end_scene, to="scene"),
    Rule("timed_out", GoesOn, scenes.end_scene, to="scene"),
    Rule(("timed", "timed_out"), EndScene, made_by(hero, scenes.end_scene), to="scene", by=hero),
    Rule(("timed", "timed_out"), Next, scenes.end_scene, to="scene"),
    Rule("untracked_group", EndScene, groups.end_untracked, to="scene"),
    Rule("untracked_group", Next, groups.end_untracked, to="scene"),
    Rule("untracked_group", Harrowing, groups.end_untracked_evening, to="evening_over"),
]

ENDING: Table = [
    Rule("scene", AUTO, to="closing_toast", when=ceremonies.tale_is_told),
    Rule("closing_toast", Toast, ceremonies.closing_toast, to="epilogues"),
    Rule("closing_toast", Next, ceremonies.closing_toast, to="epilogues"),
    Rule(
        "epilogues",
        EndScene,
        made_by(ceremonies.epilogue_teller, ceremonies.end_epilogue),
        by=ceremonies.epilogue_teller,
    ),
    Rule("epilogues", Next, ceremonies.end_epilogue),
    Rule("epilogues", AUTO, to="finished", when=ceremonies.epilogues_told),
]

_MAY_BREAK = (*BEFORE_TOAST, *IN_PLAY, "closing_toast", "epilogues")

ANY_TIME: Table = [
    *ANY_GAME,
    Rule(_MAY_BREAK, EndEvening, evenings.end_evening, to="evening_over"),
    Rule((*_MAY_BREAK, "evening_over"), BeginEvening, ceremonies.begin_evening),
    Rule(ANY_STEP, ComplicationElapsed, hands.end_complication),
    Rule(ANY_STEP, Join, add_players, when=no_scene_in_play),
    Rule(ANY_STEP, Leave, roster.leave, when=no_scene_in_play),
    Rule(BEFORE_TOAST, RemoveSeat, roster.remove_seat, when=corrections.not_set_out, suggested=False),
    Rule(ANY_STEP, Absent, roster.be_absent, when=no_scene_in_play),
    Rule(ANY_STEP, ComeBack, roster.come_back, when=no_scene_in_play),
    Rule(("names", *BEFORE_TOAST, "scene", "evening_over"), MoveSeat, scenes.move_seat),
    Rule((*BEFORE_TOAST, "scene", "evening_over"), SetOpposition, answers.set_opposition),
    Rule(ANY_STEP, SetEra, answers.set_era),
    Rule("names", SetLength, answers.set_length, suggested=False),
    Rule("names", SetScenes, answers.set_scenes, suggested=False),
    Rule(ANY_STEP, SetDice, answers.set_dice, when=no_scene_in_play),
    Rule(ANY_STEP, RemoveAnswer, answers.remove),
    Rule(ANY_STEP, RemoveNemesis, answers.remove_nemesis),
    Rule(ANY_STEP, AddStop, route.add),
    Rule(ANY_STEP, InsertStop, route.insert),
    Rule(ANY_STEP, RenameStop, route.rename),
    Rule(ANY_STEP, RemoveStop, route.remove),
    Rule(ANY_STEP, RenameIdea, ideas.rename),
    Rule(ANY_STEP, RemoveIdea, ideas.remove),
    Rule(ANY_STEP, SetSite, answers.set_site),
    Rule(ANY_STEP, SetSecret, answers.set_secret),
    Rule(ANY_STEP, SetNemesis, answers.set_nemesis),
    Rule(ANY_STEP, AddIdea, ideas.add),
    Rule(ANY_STEP, Describe, answers.describe),
    Rule(ANY_STEP, Idea, ideas.offer),
    Rule(ANY_STEP, Applause, acclaim.applaud),
    Rule(IN_PLAY, NewElement, log.create),
    Rule(IN_PLAY, Connect, log.connect),
    Rule(IN_PLAY, Sever, log.sever),
    Rule(IN_PLAY, Reuse, log.reuse),
    Rule(IN_PLAY, Destroy, log.destroy),
    Rule(ANY_STEP, RenameElement, log.rename),
    Rule(ANY_STEP, ReadLog, log.read),
    Rule(ANY_STEP, ReadElement, log.read_element),
    Rule(ANY_STEP, SetStat, corrections.set_stat),
    Rule(ANY_STEP, ChangeStat, corrections.change_stat),
    Rule(ANY_STEP, SetUses, corrections.set_uses),
    Rule(UNDECIDED, SetTarget, corrections.set_target),
    Rule(UNDECIDED, SetTotal, corrections.set_total),
    Rule("scene", SetLocation, corrections.set_location),
    Rule(("scene", "difficulty", "untimed"), SetTurn, corrections.set_turn),
    Rule(ANY_STEP, SetHourglass, corrections.set_hourglass),
    Rule(ANY_STEP, SetSetting, corrections.change_setting),
    Rule(ANY_STEP, SetResourceTable, corrections.set_resource_table),
    Rule(ANY_STEP, SetAcclaimTable, corrections.set_acclaim_table),
    Rule(ANY_STEP, WhereExactly, reports.where_exactly),
    Rule(ANY_STEP, MyDice, reports.dice),
    Rule(ANY_STEP, ReadSheet, reports.sheet),
    Rule(ANY_STEP, ReadPart, reports.part_of_sheet),
    Rule(ANY_STEP, ReadStat, reports.stat),
    Rule(ANY_STEP, Score, reports.score),
    Rule(ANY_STEP, Recap, reports.recap),
    Rule(ANY_STEP, ReadExpedition, reports.expedition),
    Rule(ANY_STEP, HouseRules, reports.house_rules),
    Rule(ANY_STEP, Options, advice.options),
    Rule(ANY_STEP, HowIs, reports.how_is),
    Rule(ANY_STEP, ReadOpposition, reports.oppositions),
    Rule(ANY_STEP, CanMakeIt, advice.can_make_it),
    Rule(ANY_STEP, Explain, cases.present_case),
]

VETO: Table = [
    Rule("no_veto", Veto, veto.object_to_latest, to="veto_open", suggested=False),
    Rule("veto_open", Veto, veto.object_to_latest, suggested=False),
    Rule("veto_open", Concur, veto.strike, to="no_veto"),
    Rule("veto_open", VetoElapsed, veto.lapse, to="no_veto"),
    Rule("veto_open", AUTO, veto.lapse, to="no_veto", when=veto.out_of_reach),
]

_OPENING = (Arrival.intent, Toast.intent, Challenge.intent)
_NEXT_SCENE = (Challenge.intent,)
_PLAYING_ON = (
    PutForward.intent,
    UseResource.intent,
    UseDescriptor.intent,
    UseUnattached.intent,
    Insight.intent,
    ChangeTactics.intent,
)

SHORTCUTS = [
    Shortcut("names", NamesDone.intent, (*_OPENING, PlanExpedition.intent, MakeCharacters.intent)),
    Shortcut("offer_set_up", Decline.intent, _OPENING),
    Shortcut("interview", FinishSetUp.intent, _OPENING),
    Shortcut("introductions", Toast.intent, (Challenge.intent, GroupHazard.intent, Cliffhanger.intent)),
    Shortcut("asking", NobodyHelps.intent, _PLAYING_ON),
    Shortcut("victory", Prevailed.intent, (*_NEXT_SCENE, EndScene.intent, RaiseAttribute.intent)),
    Shortcut("had_finished", Decline.intent, (NoConsequence.intent,)),
    Shortcut("had_finished", Confirm.intent, (EndScene.intent, RaiseAttribute.intent)),
    Shortcut("reflection", EndScene.intent, _NEXT_SCENE),
    Shortcut("no_consequence", NoConsequence.intent, (*_NEXT_SCENE, EndScene.intent)),
    Shortcut("defeat", Embarrassed.intent, (HalfFull.intent, Tied.intent, RollForIt.intent)),
    Shortcut("way_out", GoesOn.intent, (*_NEXT_SCENE, EndScene.intent)),
    Shortcut("group_reflection", EndScene.intent, _NEXT_SCENE),
    Shortcut("timed_out", EndScene.intent, _NEXT_SCENE),
    Shortcut("untracked_group", EndScene.intent, _NEXT_SCENE),
    *(
        Shortcut(step, ending, (Fullest.intent,), when=groups.comes_next)
        for step, ending in (("victory", Prevailed.intent), ("reflection", EndScene.intent), ("way_out", GoesOn.intent))
    ),
    Shortcut("no_consequence", NoConsequence.intent, (Fullest.intent,), when=groups.comes_next),
    Shortcut("group_reflection", EndScene.intent, (Toast.intent,), when=ceremonies.tale_is_told),
    Shortcut("way_out", GoesOn.intent, (Toast.intent,), when=ceremonies.tale_is_told),
    Shortcut("way_out", GoesOn.intent, (Harrowing.intent,), when=stymies.in_cliffhanger),
    Shortcut("untracked_group", EndScene.intent, (Toast.intent,), when=groups.closing_is_next),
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
