"""Rules that hold at any time in every game."""

from typing import Any

from state_machine import clock, commands, evenings, notes, roster, timers
from state_machine import memory_commands as memory
from state_machine import time_commands as timing
from state_machine.events import FreeRoll
from state_machine.formulas.throws import throw
from state_machine.play import Play
from state_machine.procedure import ANY_STEP, Rule


def roll_freely(play: Play[Any], command: commands.RollDice) -> None:
    (formula := command.formula).check()
    throws = [throw(group, play.draw_some) for group in formula.groups]
    total = sum(one.total for one in throws) + formula.modifier
    play.tell(FreeRoll(total, [one.as_told() for one in throws], formula.modifier))


ANY_GAME: list[Rule[Any]] = [
    Rule(ANY_STEP, commands.RollDice, roll_freely),
    # "The timer" is the sand if any runs, so these come before the game's own pause only when none does.
    Rule(ANY_STEP, timing.CancelTimer, timers.cancel, when=timers.stand_alone),
    Rule(ANY_STEP, timing.PauseTimer, timers.pause, when=timers.only_a_timer_runs),
    Rule(ANY_STEP, timing.ResumeTimer, timers.resume, when=timers.only_a_timer_is_paused),
    Rule(ANY_STEP, timing.Pause, clock.pause),
    Rule(ANY_STEP, timing.Resume, clock.resume),
    Rule(ANY_STEP, timing.TimeLeft, clock.tell_time, when=clock.sand_is_falling),
    Rule(ANY_STEP, timing.TimeLeft, clock.tell_time, listened_for=False),
    Rule(ANY_STEP, timing.AddTime, clock.add_time),
    Rule(ANY_STEP, timing.TakeTime, clock.take_time),
    Rule(ANY_STEP, timing.SetTime, clock.set_time),
    Rule(evenings.EVENING_OVER, commands.EndEvening, evenings.say_it_is_over, suggested=False),
    Rule(ANY_STEP, timing.TakeBreak, timers.take_break),
    Rule(ANY_STEP, timing.StartTimer, timers.start),
    Rule(ANY_STEP, timing.CancelTimer, timers.cancel),
    Rule(ANY_STEP, timing.PauseTimer, timers.pause),
    Rule(ANY_STEP, timing.ResumeTimer, timers.resume),
    Rule(ANY_STEP, timing.ReadTimers, timers.read),
    Rule(ANY_STEP, memory.AddNote, notes.add_note),
    Rule(ANY_STEP, memory.RemoveNote, notes.remove_note),
    Rule(ANY_STEP, memory.RewordNote, notes.reword_note),
    Rule(ANY_STEP, memory.ClearNotes, notes.clear_notes),
    Rule(ANY_STEP, memory.ReadNotes, notes.read_notes),
    Rule(ANY_STEP, memory.AddLimit, notes.add_limit),
    Rule(ANY_STEP, memory.RemoveLimit, notes.remove_limit),
    Rule(ANY_STEP, memory.ClearLimits, notes.clear_limits),
    Rule(ANY_STEP, memory.ReadLimits, notes.read_limits),
    Rule(ANY_STEP, memory.AddWording, notes.add_wording),
    Rule(ANY_STEP, memory.RemoveWording, notes.remove_wording),
    Rule(ANY_STEP, memory.ReadWordings, notes.read_wordings),
    Rule(ANY_STEP, memory.KeepStory, notes.keep_story),
    Rule(ANY_STEP, commands.Seats, roster.tell_seats),
    Rule(ANY_STEP, commands.RemoveSeat, roster.remove_seat, when=roster.is_setting_up),
    Rule(ANY_STEP, commands.RenamePlayer, roster.rename),
    Rule(ANY_STEP, commands.Nickname, roster.add_nickname),
]
