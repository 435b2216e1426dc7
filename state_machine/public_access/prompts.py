"""What the table should do next. An open detail comes before the step's own prompt."""

from state_machine.commands import AddPlayers, Join, NamesDone, Next
from state_machine.messages import Facts, Prompt
from state_machine.move_games.commands import NameKeeper, RemoveKeeper
from state_machine.mysteries import clues, mysteries
from state_machine.mysteries import moves as mystery_moves
from state_machine.public_access import keys, phases
from state_machine.public_access.commands import (
    BackDown,
    GoThrough,
    NameKey,
    NameLatchkey,
    NoTape,
    PromptTold,
    WatchTape,
)
from state_machine.public_access.state import Campaign

STEPS = ("names", "keeper", *phases.IN_ORDER, "evening_closing", "evening_over")


def prompt(game: Campaign) -> Prompt:
    return _open_detail(game) or step_prompt(game)


def _open_detail(game: Campaign) -> Prompt | None:
    if game.move_step == "called":
        return mystery_moves.ask_for_detail(game)
    if game.move_step == "night_choice" and game.has_new_move:
        return _choice("night_choice", game.player(game.called.player or 0).name)
    if game.step_before_break:
        return None
    if undecided := keys.undecided(game):
        return Prompt(
            "ask_key", {"player": undecided[0].name}, (NameKey.intent,), asked=tuple(one.name for one in undecided)
        )
    if game.move_step == "day_choice" and game.last_roll:
        return _choice("day_choice", game.player(game.last_roll.move.player or 0).name)
    return clues.ask_where_to_file(game)


def _choice(name: str, player: str) -> Prompt:
    return Prompt(name, {"player": player}, (GoThrough.intent, BackDown.intent), asked=(player,))


def step_prompt(game: Campaign) -> Prompt:
    answers = {
        "names": (AddPlayers.intent, NamesDone.intent, NameLatchkey.intent),
        "keeper": (NameKeeper.intent, Next.intent, Join.intent, RemoveKeeper.intent, NameLatchkey.intent),
        "dusk_tape": (WatchTape.intent, NoTape.intent),
        "evening_closing": (PromptTold.intent,),
    }
    name = {"names": "ask_names", "keeper": "ask_keeper"}.get(game.step, game.step)
    return Prompt(name, _facts(game), answers.get(game.step, ()))


def _facts(game: Campaign) -> Facts:
    match game.step:
        case "names":
            return {"seated": len(game.members())}
        case "dawn_rewards":
            return {"rewards": phases.rewards_due(game)}
        case "dawn_questions":
            return {"are_worded": any(player.dawn_questions for player in game.present())}
        case "dawn_moves" | "dusk_moves":
            return {"moves": phases.own_moves(game, phases.phase(game))}
        case "dawn_keys" | "dusk_keys" | "evening_closing":
            return {"keys": keys.owed(game)}
        case "day_mystery":
            return {"prepared": bool(game.waiting_numbers())}
        case "dusk_question":
            return {"ready": mysteries.ready_questions(game)}
        case "dusk_plans":
            return {"players": [player.name for player in game.present()]}
        case "dusk_tape_opening":
            return {"tellers": [phases.teller(game, n + 1) for n in range(game.live_tape.prompts)]}
        case "tape_prompt":
            tape = game.live_tape
            return {
                "prompt": tape.prompt,
                "prompts": tape.prompts,
                "player": phases.teller(game, tape.prompt),
                "text": tape.words.get(tape.prompt, ""),
            }
        case "tape_scenes":
            return {"waiting": phases.waiting(game)}
    return {}
