"""A campaign as JSON, as lists for its phrases, and as a page."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from assistant.games import seating
from assistant.games.board import Board, Panel, Term
from assistant.games.chronicle import mid_sentence
from assistant.games.game import Lore
from assistant.games.move_games import views as move_games
from assistant.language.grammar.book import Entries
from state_machine.evenings import step_in_play
from state_machine.public_access import keys, moves, mysteries, phases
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
# Older ones go by their numbers, so that a long campaign leaves few names to listen for.
_RESOLVED_BY_NAME = 3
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
        "mysteries": [
            {"name": one.name, "clues": len(one.clues), "active": one.status == "active"}
            for one in game.mysteries
            if one.is_known
        ],
        "clocks": move_games.marked(game.clocks),
        "last_roll": move_games.public_roll(game.last_roll),
        "tape": tape and {"prompt": tape.prompt, "prompts": tape.prompts, "waiting": phases.waiting(game)},
    }


def moment(game: Campaign) -> object:
    return game.day, game.step, game.tape and game.tape.prompt


def lists(game: Campaign) -> dict[str, Entries]:
    items = [item.text for player in game.present() for item in player.corner]
    active = [(game.mysteries[number - 1], (("mystery", number),)) for number in game.active_numbers()]
    resolved = [number for number in game.known_numbers() if number not in game.active_numbers()]
    return move_games.lists(game) | {
        "item": tuple({said: text for text in items for said in move_games.ways_to_call(text)}.items()),
        "memory": tuple({text: text for player in game.members() for text in player.takes_you_back}.items()),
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
            for number in (*game.active_numbers(), *resolved[-_RESOLVED_BY_NAME:], *game.waiting_numbers())
            for said in move_games.ways_to_call(game.mysteries[number - 1].name)
        ),
    }


def mystery_title(game: Campaign, number: int) -> str:
    name = game.mysteries[number - 1].name
    return f"Mystery {number}" + (f", {name}" if name else "")


def move_title(name: str) -> str:
    return "Answer a Question" if name == "answer" else f"{name.title()} Move" if name in BOOK_MOVES else name


def _clue_lines(clues: list[str]) -> list[str]:
    return [f"{number}. {text or 'No words yet'}" for number, text in enumerate(clues, 1)]


def _counted(clues: list[str]) -> str:
    return f"{len(clues) or 'No'} {'Clue' if len(clues) == 1 else 'Clues'}"


def _mystery_panels(game: Campaign, number: int) -> list[Panel]:
    facts, column = mysteries.facts(game, number), _SHEETS + number
    questions = [
        f"Question {one['number']}: {one['text']} Complexity {one['complexity']}"
        + (", answered" if one["answered"] else ", ready" if one["found"] >= one["needed"] else "")
        for one in facts["questions"]
    ]
    title, ask, counted = mystery_title(game, number), f"read mystery {number}", _counted(facts["clues"])
    if any(facts["clues"]):
        found = Panel(
            counted, f"read the clues of mystery {number}", _clue_lines(facts["clues"]), column=column, grows=True
        )
        return [Panel(title, ask, questions, column=column), found]
    return [Panel(title, ask, [counted, *questions], column=column)]


def _standing(player: Latchkey) -> str:
    turned = sum(map(len, player.boxes.values()))
    keys_turned = [f"{turned} {'Key' if turned == 1 else 'Keys'}"] * bool(turned)
    return f"{player.name}: {', '.join([f'{player.xp} XP', *keys_turned, *player.conditions])}"


def _roll_panel(game: Campaign, roll: CampaignRoll, fades: bool) -> Panel:
    used = roll.move.clues or 0
    bonus = [] if roll.move.is_personal else [Term(used, "Clues"), Term(roll.bonus - used, "Complexity")]
    return move_games.roll_panel(game, roll, move_title(roll.move.name), fades, bonus)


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
        figures = move_games.roll_figures(roll, fades)
        panels.append(_roll_panel(game, roll, fades))
    panels += move_games.waiting_panels(game, move_title)
    if game.tape:
        panels.append(_tape_panel(game))
    if owed := keys.owed(game):
        panels.append(Panel("Prompts owed", "what is owed", [_owed_line(**one) for one in owed]))
    if loose := game.loose_clues:
        title = f"{_counted(loose)} waiting for a mystery"
        panels.append(Panel(title, "read the clues", _clue_lines(loose), grows=True))
    if step in STEP_NAMES:
        panels.append(Panel("Latchkeys", "what's the score", [*map(_standing, game.present())], column=_SHEETS))
    elif game.members():
        panels.append(seating.seats_panel(game))
    panels += [replace(one, column=_SHEETS) for one in move_games.clock_panels(game)]
    for number in game.active_numbers():
        panels += [replace(one, is_on_the_desk=True) for one in _mystery_panels(game, number)]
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
    known = [(number, one) for number, one in enumerate(game.mysteries, 1) if one.is_known]
    for number, mystery in known:
        name = mid_sentence(mystery.name) or f"mystery {number}"
        yield from (Lore(f"A Clue for {name}", text, mystery.name) for text in mystery.clues)
        for question in mystery.questions:
            yield Lore("An answered Question" if question.answered else "An open Question", question.text, mystery.name)
            if question.theory:
                yield Lore("Your answer" if question.answered else "Your theory", question.theory, question.text)
            yield Lore("An Opportunity", question.opportunity if question.answered else "")
    yield from (Lore("A Clue", text) for text in game.loose_clues)
    found = {text for number in (0, *game.known_numbers()) for text in game.clues_of(number)}
    yield from (one for one in move_games.lore(game) if one.text not in found)
    for player in game.members():
        yield from (Lore(f"In {player.name_in_story}'s Corner", item.text) for item in player.corner)


def latest_mystery(game: Campaign) -> str:
    return next((one.name for one in reversed(game.mysteries) if one.is_known and one.name), "")
