"""Answers to the table's questions. None of them changes the state."""

from state_machine.commands import Options, ReadStat
from state_machine.formulas.rule import BANDS
from state_machine.move_games import rolls, sheets
from state_machine.move_games.events import AbilitySet, XpGained
from state_machine.mysteries import mysteries
from state_machine.public_access import keys, phases
from state_machine.public_access.answers import (
    Choices,
    DawnQuestionsRead,
    KeysOwed,
    SheetCorner,
    SheetKeys,
    SheetMemories,
    StorySoFar,
    TapePlan,
    Whereabouts,
)
from state_machine.public_access.commands import ReadDawnQuestions, ReadPart
from state_machine.public_access.events import Tapes
from state_machine.public_access.facts import Troubles
from state_machine.public_access.state import Campaign, Turn


def where(play: Turn) -> None:
    game = play.state
    if game.step in phases.IN_ORDER:
        play.tell(Whereabouts(phases.phase(game), game.day, game.names(game.focus)))
    rolls.tell_what_waits(play)
    if keys.any_owed(game) and game.step not in ("dawn_keys", "dusk_keys", "evening_closing"):
        play.tell(KeysOwed(keys.owed(game)))


def part_of_sheet(play: Turn, command: ReadPart) -> None:
    player = play.state.named(sheets.subject_name(play, command.player))
    if command.part == "keys":
        play.tell(SheetKeys(player.name, {key: len(keys.free_boxes(play.state, player, key)) for key in player.boxes}))
    else:
        play.tell((SheetCorner if command.part == "corner" else SheetMemories)(player.name, player))


def options(play: Turn, command: Options) -> None:
    """While the table is being asked for something, the question says it all."""
    game, name = play.state, command.player or play.seat
    player = game.named_present(name) if name else None
    if game.step in ("names", "keeper", "evening_closing") or game.move_step == "called" or game.pending_roll:
        return
    move, roll = game.latest_move, keys.roll_to_lift(game, player) if player else None
    play.tell(
        Choices(
            player=name,
            step=game.step,
            phase=phases.phase(game),
            chooser=game.player(move.player).name if move and move.player and game.move_step != "no_move" else "",
            own_moves=rolls.moves_open_to(game, player),
            ready=mysteries.ready_questions(game),
            opportunities=len(mysteries.open_opportunities(game)),
            may_lift=roll is not None and roll.band != BANDS[-1],
            items=sum(not item.marked for item in player.corner) if player and not player.advantage_held else 0,
            advancements=player.advancements_due if player else 0,
            owed=len(player.owed) if player else 0,
        )
    )


def stat(play: Turn, command: ReadStat) -> None:
    player, name = sheets.subject(play, command.player), command.stat
    play.tell(
        XpGained(player.name, player.xp) if name == "xp" else AbilitySet(player.name, name, player.abilities[name])
    )


def dawn_questions(play: Turn, command: ReadDawnQuestions) -> None:
    player = sheets.subject(play, command.player)
    play.tell(DawnQuestionsRead(player.name, player))


def owed(play: Turn) -> None:
    play.tell(KeysOwed(keys.owed(play.state)))


def tapes(play: Turn) -> None:
    game = play.state
    play.tell(Tapes(game.tapes_found, game.tapes_watched))
    if tape := game.tape:
        tellers = [phases.teller(game, prompt) for prompt in range(1, tape.prompts + 1)]
        text = tape.words.get(tape.prompt, "")
        play.tell(TapePlan(tape.prompt, text, tellers, phases.waiting(game)))


def big_man_coming(game: Campaign) -> bool:
    return any(mysteries.question_of(game, *one).big_man for one in mysteries.open_opportunities(game))


def recap(play: Turn) -> None:
    game = play.state.for_table()
    play.tell(
        StorySoFar(
            day=game.day,
            phase=phases.phase(game),
            mysteries=[mysteries.facts(game, number) for number in game.active_numbers()],
            resolved=sum(one.status == "resolved" for one in game.mysteries),
            big_man=big_man_coming(game),
            watched=game.tapes_watched,
            keys=keys.owed(game),
            rewards=phases.rewards_due(game),
            notes=list(game.notes),
            met=game.met(),
            troubled=[Troubles(player=one.name, conditions=one.conditions) for one in game.present() if one.conditions],
        )
    )
