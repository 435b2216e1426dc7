"""A campaign as JSON, as lists for its phrases, and as a page."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from assistant.games import seating
from assistant.games.board import Board, Panel
from assistant.games.game import Lore
from assistant.games.move_games import roll_views
from assistant.games.move_games import views as move_games
from assistant.games.mysteries import views as mystery_views
from assistant.language.grammar.book import Entries
from state_machine.evenings import step_in_play
from state_machine.mysteries.state import ANSWER
from state_machine.public_access import keys, moves, phases
from state_machine.public_access.state import BOOK_MOVES, Campaign, CampaignRoll, Latchkey

STEP_NAMES = {
    "dawn_rewards": "Rewards",
    "dawn_questions": "Dawn questions",
    "dawn_electives": "Elective Dawn questions",
    "dawn_moves": "Moves that resolve at Dawn",
    "dawn_keys": "Key prompts",
    "day_mystery": "Room for a new mystery",
    "day_scenes": "Scenes",
    "dusk_moves": "Moves that resolve at Dusk",
    "dusk_tape": "An Odyssey tape tonight?",
    "dusk_question": "Answer a Question",
    "dusk_plans": "Plans for the Night",
    "dusk_keys": "Key prompts",
    "dusk_tape_opening": "The tape's opening",
    "night_scenes": "Scenes",
    "tape_prompt": "The tape",
    "tape_scenes": "In focus",
}
# Of the television. Each mystery has one after it.
_SHEETS = 1
KEYS = {"child": "Key of the Child", "desolation": "Key of Desolation"}


def public_state(game: Campaign) -> dict[str, Any]:
    tape = game.tape
    return {
        "phase": phases.phase(game),
        "step": game.step,
        "players": {
            player.name: {
                "conditions": list(player.conditions),
                "xp": player.xp,
                "keys_owed": len(player.owed),
            }
            for player in game.members()
        },
        "mysteries": mystery_views.public_mysteries(game),
        "clocks": move_games.marked(game.clocks),
        "last_roll": move_games.public_roll(game.last_roll),
        "tape": tape and {"prompt": tape.prompt, "prompts": tape.prompts, "waiting": phases.waiting(game)},
    }


def moment(game: Campaign) -> object:
    return game.day, game.step, game.tape and game.tape.prompt


def lists(game: Campaign) -> dict[str, Entries]:
    items = [item.text for player in game.present() for item in player.corner]
    return mystery_views.lists(game) | {
        "item": tuple({said: text for text in items for said in move_games.ways_to_call(text)}.items()),
        "memory": tuple({text: text for player in game.members() for text in player.takes_you_back}.items()),
    }


def move_title(name: str) -> str:
    return mystery_views.ANSWER_TITLE if name == ANSWER else f"{name.title()} Move" if name in BOOK_MOVES else name


def _standing(player: Latchkey) -> str:
    turned = sum(map(len, player.boxes.values()))
    keys_turned = [f"{turned} {'Key' if turned == 1 else 'Keys'}"] * bool(turned)
    return f"{player.name}: {', '.join([f'{player.xp} XP', *keys_turned, *player.conditions])}"


def _roll_panel(game: Campaign, roll: CampaignRoll, fades: bool) -> Panel:
    return roll_views.roll_panel(game, roll, move_title(roll.move.name), fades, mystery_views.bonus_terms(roll))


def _owed_line(player: str, key: str, box: int) -> str:
    return f"{player}: {key.title()}, box {box}" if key else player


def _tape_panel(game: Campaign) -> Panel:
    tape = game.live_tape
    lines = [f"Prompt {tape.prompt}: {phases.teller(game, tape.prompt)}", tape.words.get(tape.prompt, "")]
    return Panel("Tonight's tape", "read the tape", [line for line in lines if line])


def board(game: Campaign) -> Board:
    roll, step = moves.roll_to_show(game), step_in_play(game)
    figures, panels = [], []
    if roll:
        fades = not moves.choice_is_open(game)
        figures = roll_views.roll_figures(roll, fades)
        panels.append(_roll_panel(game, roll, fades))
    panels += move_games.waiting_panels(game, move_title)
    if game.tape:
        panels.append(_tape_panel(game))
    if owed := keys.owed(game):
        panels.append(Panel("Prompts owed", "what is owed", [_owed_line(**one) for one in owed]))
    panels += mystery_views.loose_clue_panels(game)
    if step in STEP_NAMES:
        panels.append(Panel("Latchkeys", "what's the score", [*map(_standing, game.present())], column=_SHEETS))
    elif game.members():
        panels.append(seating.seats_panel(game))
    panels += [replace(one, column=_SHEETS) for one in move_games.clock_panels(game)]
    panels += mystery_views.panels(game, _SHEETS)
    focus = f"{', '.join(game.names(game.focus))} in focus" if game.focus else STEP_NAMES.get(step)
    return Board(
        headline=phases.phase(game).title() if step in STEP_NAMES else "Who is playing?",
        setting=f"Day {game.day}. {focus}" if game.step in STEP_NAMES else "",
        figures=figures,
        panels=panels,
    )


def sheet(game: Campaign, name: str) -> list[Panel]:
    player = game.named(name)
    panels = [Panel(player.name_in_story, f"read {name}'s sheet", sheet_lines(player))]
    questions = [
        f"{number}. {text}" + " Elective" * (number in player.electives)
        for number, text in enumerate(player.dawn_questions, 1)
    ] or [f"The electives are {' and '.join(map(str, player.electives))}"] * bool(player.electives)
    panels += [Panel("Dawn questions", f"read {name}'s Dawn questions", questions)] if questions else []
    return [*panels, *move_games.move_panels(game, player)]


def sheet_lines(player: Latchkey) -> list[str]:
    lines = move_games.sheet_lines(player)
    due = player.advancements_due
    lines += [f"{due} {'advancement' if due == 1 else 'advancements'} to spend"] if due else []
    lines += [f"Advancements: {', '.join(filter(None, player.advancements))}"] if any(player.advancements) else []
    lines += [f"{KEYS[key]}: {', '.join(map(str, boxes))}" for key, boxes in player.boxes.items() if boxes]
    lines += [f"Taken back by {', '.join(player.takes_you_back)}"] if player.takes_you_back else []
    lines += [f"Item {n}: {item.text}" + ", marked" * item.marked for n, item in enumerate(player.corner, 1)]
    lines += [f"At {move.phase.title()}: {move.text}" for move in player.moves]
    return lines + ["Advantage on the next roll"] * player.advantage_held


def lore(game: Campaign) -> Iterator[Lore]:
    yield from mystery_views.lore(game)
    for player in game.members():
        yield from (Lore(f"In {player.name_in_story}'s Corner", item.text) for item in player.corner)
