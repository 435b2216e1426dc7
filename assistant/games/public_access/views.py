"""A campaign as JSON, as lists for its phrases, and as a page."""

import re
from typing import Any

from assistant.games.board import Board, DieFace, Figure, Panel
from assistant.language.book import Entries
from state_machine.evenings import step_in_play
from state_machine.public_access import keys, mysteries, phases, secrets
from state_machine.public_access.state import Campaign, Roll

_STEP_NAMES = {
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
_BAND_NAMES = {"miss": "Miss", "7-9": "7 to 9", "10-11": "10 to 11", "12+": "12 or more"}


def public_state(game: Campaign) -> dict[str, Any]:
    roll, tape = game.last_roll, game.tape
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
        "mysteries": [
            {"name": one.name, "clues": len(one.clues), "active": one.status == "active"}
            for one in game.mysteries
            if one.status != "waiting"
        ],
        "last_roll": roll and {"move": roll.move.name, "dice": roll.dice, "total": roll.total, "band": roll.band},
        "tape": tape and {"prompt": tape.prompt, "prompts": tape.prompts, "waiting": phases.waiting(game)},
    }


def lists(game: Campaign) -> dict[str, Entries]:
    items = [item.text for player in game.present() for item in player.corner]
    active = [(game.mysteries[number - 1], (("mystery", number),)) for number in game.active_numbers()]
    return {
        "condition": tuple({text: text for player in game.members() for text in player.conditions}.items()),
        "item": tuple({said: text for text in items for said in _ways_to_call(text)}.items()),
        "question_words": tuple(
            (question.text, (("question", number), *where))
            for mystery, where in active
            for number, question in enumerate(mystery.questions, 1)
        ),
        "clue_words": tuple(
            (text, (("clue", number), *where))
            for mystery, where in active
            for number, text in enumerate(mystery.clues, 1)
        ),
        "mystery_name": tuple(
            (said, number)
            for number in game.active_numbers()
            for said in _ways_to_call(game.mysteries[number - 1].name)
        ),
    }


def _ways_to_call(name: str) -> list[str]:
    bare = re.sub(r"^(a|an|the|my|his|her|their) ", "", name, flags=re.IGNORECASE)
    return list(dict.fromkeys([name, bare, f"the {bare}"])) if name else []


def _roll_panel(game: Campaign, roll: Roll) -> Panel:
    move, kept, dice = roll.move, list(roll.kept), []
    for face in roll.dice:
        dice.append(DieFace(face, "" if face in kept else "dropped"))
        if face in kept:
            kept.remove(face)
    title = "Answer a Question" if move.player is None else f"{game.player(move.player).name}, {move.name.title()} Move"
    return Panel(title, "what was the last roll", [move.ability.title()] if move.ability else [], dice)


def _mystery_panels(game: Campaign, number: int) -> list[Panel]:
    facts = mysteries.facts(game, number)
    title = f"Mystery {number}" + (f", {facts['name']}" if facts["name"] else "")
    title += "" if facts["active"] else ", resolved"
    questions = [
        f"Question {one['number']}: {one['text']} Complexity {one['complexity']}"
        + (", answered" if one["answered"] else ", ready" if one["found"] >= one["needed"] else "")
        for one in facts["questions"]
    ]
    clues = [f"{index}. {text}" for index, text in enumerate(facts["clues"], 1) if text]
    count = len(facts["clues"])
    return [
        Panel(title, f"read mystery {number}", [f"{count} {'Clue' if count == 1 else 'Clues'}", *questions]),
        *(
            [
                Panel(
                    f"{'Clue' if count == 1 else 'Clues'} of mystery {number}",
                    f"read the clues of mystery {number}",
                    clues,
                )
            ]
            if clues
            else []
        ),
    ]


def _owed_line(player: str, key: str, box: int) -> str:
    return f"{player}: {key.title()}, box {box}" if key else player


def resolved_panels(game: Campaign) -> list[Panel]:
    numbers = [number for number, one in enumerate(game.mysteries, 1) if one.status == "resolved"]
    return [panel for number in numbers for panel in _mystery_panels(game, number)]


def board(game: Campaign) -> Board:
    roll, tape, step = game.last_roll, game.tape, step_in_play(game)
    figures, panels = [], []
    if roll:
        ask = "what was the last roll"
        figures = [Figure("Roll", str(roll.total), ask), Figure("Result", _BAND_NAMES[roll.band], ask)]
        panels.append(_roll_panel(game, roll))
    if tape:
        waiting = [f"Yet to be in focus: {', '.join(phases.waiting(game))}"] if phases.waiting(game) else []
        lines = [f"Prompt {tape.prompt}: {phases.teller(game, tape.prompt)}", *waiting]
        panels.append(Panel("Tonight's tape", "read the tape", lines))
    for number in game.active_numbers():
        panels += _mystery_panels(game, number)
    if owed := keys.owed(game):
        panels.append(Panel("Prompts owed", "what is owed", [_owed_line(**one) for one in owed]))
    in_play = game.step in _STEP_NAMES
    return Board(
        headline=phases.phase(game).title() if step in _STEP_NAMES else "Who is playing?",
        setting=f"Day {game.day}. {_STEP_NAMES[step]}" if in_play else "",
        figures=figures,
        panels=panels,
    )


def sheet(game: Campaign, name: str) -> list[Panel]:
    player = game.named(name)
    lines = [f"{ability.title()}: {value:+d}".replace("+0", "0") for ability, value in player.abilities.items()]
    lines += [f"Conditions: {', '.join(player.conditions)}" if player.conditions else "No Conditions"]
    lines += [f"XP: {player.xp}"]
    lines += [f"Key of {key.title()}: {', '.join(map(str, boxes))}" for key, boxes in player.boxes.items() if boxes]
    lines += [f"Taken back by {', '.join(player.takes_you_back)}"] if player.takes_you_back else []
    lines += [f"Item {n}: {item.text}" + ", marked" * item.marked for n, item in enumerate(player.corner, 1)]
    return [Panel(player.character or name, f"read {name}'s sheet", lines)]


def keepers_panels(game: Campaign) -> list[Panel]:
    lines = [f"Secret {one['number']}: {one['text']}" for one in secrets.hidden(game)]
    return [Panel("The Keeper's alone", "whisper the secrets", lines or ["Nothing is hidden."])]
