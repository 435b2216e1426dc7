"""Dawn, Day, Dusk and Night."""

from msgspec.structs import astuple

from state_machine import evenings
from state_machine.messages import Refusal, require, require_range
from state_machine.move_games import rolls, secrets
from state_machine.move_games.commands import Scene
from state_machine.move_games.reasons import NoSecrets
from state_machine.move_games.state import Secret
from state_machine.mysteries import mysteries
from state_machine.public_access import keys, moves
from state_machine.public_access.commands import AssignPrompt, Jump, RemovePrompt, SetPrompts, WordPrompt
from state_machine.public_access.events import (
    DawnQuestionsAsked,
    NoTapeChosen,
    PhaseBegun,
    PromptAssigned,
    PromptRemoved,
    PromptWorded,
    StillOwed,
    TapeChosen,
    TapeEnded,
)
from state_machine.public_access.facts import DueMove, RewardsDue
from state_machine.public_access.reasons import AlreadyInPhase, FocusOwed
from state_machine.public_access.state import ALLOWED, Campaign, Tape, Turn

STEPS = {
    "dawn": ("dawn_rewards", "dawn_questions", "dawn_electives", "dawn_moves", "dawn_keys"),
    "day": ("day_mystery", "day_scenes"),
    "dusk": ("dusk_moves", "dusk_tape", "dusk_question", "dusk_plans", "dusk_keys", "dusk_tape_opening"),
    "night": ("night_scenes", "tape_prompt", "tape_scenes"),
}
IN_ORDER = tuple(step for steps in STEPS.values() for step in steps)
_MOST_PROMPTS = int(ALLOWED["tape_prompts"][-1])


def phase(game: Campaign) -> str:
    step = evenings.step_in_play(game)
    return next((name for name, steps in STEPS.items() if step in steps), "day")


def rewards_due(game: Campaign) -> list[RewardsDue]:
    due = [(number, one) for number, one in enumerate(game.mysteries, 1) if one.rewards_due]
    return [RewardsDue(number=number, name=one.name, rewards=one.rewards) for number, one in due]


def own_moves(game: Campaign, when: str) -> list[DueMove]:
    return [{"player": p.name, "text": move.text} for p in game.present() for move in p.moves if move.phase == when]


def no_rewards(game: Campaign) -> bool:
    return not rewards_due(game)


def no_dawn_moves(game: Campaign) -> bool:
    return not own_moves(game, "dawn")


def no_dusk_moves(game: Campaign) -> bool:
    return not own_moves(game, "dusk")


def no_free_slot(game: Campaign) -> bool:
    return not mysteries.has_free_slot(game)


def no_question_ready(game: Campaign) -> bool:
    return not mysteries.ready_questions(game)


def has_tape(game: Campaign) -> bool:
    return game.tape is not None


def no_tape(game: Campaign) -> bool:
    return game.tape is None


def give_rewards(play: Turn) -> None:
    for mystery in play.state.mysteries:
        mystery.rewards_due = False


def read_dawn_questions(play: Turn) -> None:
    """Those whose questions are the same hear them together."""
    askers: dict[tuple[str, ...], list[str]] = {}
    for player in (one for one in play.state.present() if one.dawn_questions):
        askers.setdefault(tuple(player.dawn_questions), []).append(player.name)
    if askers:
        play.tell(DawnQuestionsAsked([(names, list(questions)) for questions, names in askers.items()]))


def go_on_to_questions(play: Turn) -> None:
    give_rewards(play)
    read_dawn_questions(play)


def begin_dawn(play: Turn) -> None:
    game = play.state
    game.day += 1
    _put_tape_away(game)
    for player in game.players:
        player.answered_yes = []
    _begin(play, "dawn")


def begin_day(play: Turn) -> None:
    _begin(play, "day")


def begin_dusk(play: Turn) -> None:
    _begin(play, "dusk")


def begin_night(play: Turn) -> None:
    _begin(play, "night")


def _begin(play: Turn, name: str) -> None:
    moves.drop_all(play)
    moves.settle_rolls(play.state)
    play.state.focus = []
    play.tell(PhaseBegun(name, play.state.day))


def jump(play: Turn, command: Jump) -> None:
    """Go straight to a phase, and say what that leaves undone."""
    game, wanted = play.state, command.phase
    require(wanted != phase(game), AlreadyInPhase(wanted))
    start = IN_ORDER.index(game.step)
    onward = IN_ORDER[start:] + IN_ORDER[:start]
    skipped = onward[: onward.index(STEPS[wanted][0])]
    tape = game.tape
    owed = StillOwed(
        rewards=rewards_due(game) if "dawn_rewards" in skipped[1:] else [],
        dawn_questions="dawn_questions" in skipped[1:],
        moves=[one for when in ("dawn", "dusk") if f"{when}_moves" in skipped[1:] for one in own_moves(game, when)],
        tape_undecided="dusk_tape" in skipped and tape is None,
        prompts=tape.prompts - tape.prompt + 1 if tape and wanted != "night" else 0,
        keys=keys.owed(game),
    )
    if game.step == "dawn_rewards":
        give_rewards(play)
    if wanted == "dawn" or "dawn_rewards" in skipped[1:]:
        watched = bool(tape) and phase(game) == "night"
        game.tapes_watched += watched
        begin_dawn(play)
        play.events.pop()
    _begin(play, wanted)
    game.step = "tape_prompt" if wanted == "night" and game.tape else STEPS[wanted][0]
    if any(astuple(owed)):
        play.tell(owed)


def watch_tape(play: Turn) -> None:
    game = play.state
    if game.tape is None:
        game.tape = Tape(max([game.settings.tape_prompts, *game.next_tape]), words=game.next_tape)
        game.next_tape = {}
        _fit_tape(game)
    play.tell(TapeChosen(game.tape.prompts))


def skip_tape(play: Turn) -> None:
    _put_tape_away(play.state)
    play.tell(NoTapeChosen())


def _put_tape_away(game: Campaign) -> None:
    """The prompts of a tape that never began are the next one's. Those of one that is cut short stay as secrets."""
    unused = game.prompts_to_come()
    if game.prompts_told:
        game.secrets += [Secret(text, secrets.NOTE) for text in unused.values()]
    game.next_tape, game.tape = {} if game.prompts_told else unused, None


def _fit_tape(game: Campaign) -> None:
    """Prompts go round the table unless the Keeper assigns them."""
    tape, seats = game.live_tape, [player.id for player in game.present()]
    tape.tellers = tape.tellers[: tape.prompts]
    tape.tellers += [seats[n % len(seats)] if seats else 0 for n in range(len(tape.tellers), tape.prompts)]
    if game.step != "tape_scenes":
        tape.waiting = seats


def teller(game: Campaign, prompt: int) -> str:
    assigned = game.live_tape.tellers[prompt - 1]
    if not assigned or not game.present():
        return ""
    player = game.player(assigned)
    return (player if player.attendance == "present" else game.from_left_of(assigned)[0]).name


def waiting(game: Campaign) -> list[str]:
    return [player.name for player in game.present() if player.id in game.live_tape.waiting]


def join_focus_queue(game: Campaign, before: list[int]) -> None:
    if game.tape:
        game.tape.waiting += [player.id for player in game.present() if player.id not in before]


def set_prompts(play: Turn, command: SetPrompts) -> None:
    tape = play.state.live_tape
    tape.prompts = require_range(command.number, tape.prompt, _MOST_PROMPTS)
    _fit_tape(play.state)
    play.tell(TapeChosen(tape.prompts))


def assign_prompt(play: Turn, command: AssignPrompt) -> None:
    tape, player = play.state.live_tape, play.state.named_present(command.player)
    number = require_range(command.number, 1, tape.prompts)
    tape.tellers[number - 1] = player.id
    play.tell(PromptAssigned(number, player.name))


def word_prompt(play: Turn, command: WordPrompt) -> None:
    """For tonight's tape if one is chosen, and else for the next."""
    game = play.state
    words, most = (game.tape.words, game.tape.prompts) if game.tape else (game.next_tape, _MOST_PROMPTS)
    number = max([game.prompts_told, *words]) + 1 if command.number is None else command.number
    words[require_range(number, 1, most)] = command.text
    if number <= game.prompts_told:
        play.go_public()
    play.tell(PromptWorded(number, command.text))


def remove_prompt(play: Turn, command: RemovePrompt) -> None:
    game = play.state
    require(command.number in game.prompts_to_come(), NoSecrets())
    play.tell(PromptRemoved(command.number, (game.tape.words if game.tape else game.next_tape).pop(command.number)))


def on_last_prompt(game: Campaign) -> bool:
    return game.live_tape.prompt >= game.live_tape.prompts


def night_ends_with_prompt(game: Campaign) -> bool:
    return on_last_prompt(game) and not game.settings.scenes_after_last_prompt


def scenes_follow(game: Campaign) -> bool:
    return not night_ends_with_prompt(game)


def finish_tape(play: Turn) -> None:
    play.state.tapes_watched += 1
    play.tell(TapeEnded())
    begin_dawn(play)


def next_prompt(play: Turn) -> None:
    game = play.state
    moves.move_on(play)
    game.live_tape.prompt += 1
    game.live_tape.waiting, game.focus = [player.id for player in game.present()], []


def some_await_focus(game: Campaign) -> bool:
    return bool(waiting(game))


def insist_on_focus(play: Turn) -> None:
    raise Refusal(FocusOwed(waiting(play.state)))


def frame_scene(play: Turn, command: Scene) -> None:
    game = play.state
    moves.move_on(play)
    rolls.frame_scene(play, command)
    if game.tape:
        game.tape.waiting = [one for one in game.tape.waiting if one not in game.focus]


def close_evening(play: Turn) -> None:
    """Remember the step, then ask for the Key prompts that can't be put off any longer."""
    play.state.step_before_break = play.state.step
    moves.drop_all(play)
