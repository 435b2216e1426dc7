"""Mysteries as JSON, as lists for the phrases, on a page, and as lore."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from assistant.games.board import Panel, Term
from assistant.games.chronicle import mid_sentence
from assistant.games.game import Lore
from assistant.games.move_games import views as move_games
from assistant.language.grammar.book import Entries
from state_machine.mysteries import mysteries
from state_machine.mysteries.state import GameOfMysteries, MysteryRoll

ANSWER_TITLE = "Answer a Question"
# Older ones go by their numbers, so that a long campaign leaves few names to listen for.
_RESOLVED_BY_NAME = 3


def public_mysteries(game: GameOfMysteries[Any]) -> list[dict[str, Any]]:
    return [
        {"name": one.name, "clues": len(one.clues), "active": one.status == "active"}
        for one in game.mysteries
        if one.is_known
    ]


def lists(game: GameOfMysteries[Any]) -> dict[str, Entries]:
    """With those of any game of moves."""
    active = [(game.mysteries[number - 1], (("mystery", number),)) for number in game.active_numbers()]
    resolved = [number for number in game.known_numbers() if number not in game.active_numbers()]
    return move_games.lists(game) | {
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


def mystery_title(game: GameOfMysteries[Any], number: int) -> str:
    name = game.mysteries[number - 1].name
    return f"Mystery {number}" + (f", {name}" if name else "")


def _clue_lines(clues: list[str]) -> list[str]:
    return [f"{number}. {text or 'No words yet'}" for number, text in enumerate(clues, 1)]


def _counted(clues: list[str]) -> str:
    return f"{len(clues) or 'No'} {'Clue' if len(clues) == 1 else 'Clues'}"


def _mystery_panels(game: GameOfMysteries[Any], number: int, column: int) -> list[Panel]:
    facts = mysteries.facts(game, number)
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


def latest_mystery(game: GameOfMysteries[Any]) -> str:
    return next((one.name for one in reversed(game.mysteries) if one.is_known and one.name), "")


def panels(game: GameOfMysteries[Any], last_column: int) -> list[Panel]:
    """Each active mystery has a column of its own, after the game's."""
    each = (_mystery_panels(game, number, last_column + number) for number in game.active_numbers())
    return [replace(one, is_on_the_desk=True) for own in each for one in own]


def loose_clue_panels(game: GameOfMysteries[Any]) -> list[Panel]:
    loose = game.loose_clues
    title = f"{_counted(loose)} waiting for a mystery"
    return [Panel(title, "read the clues", _clue_lines(loose), grows=True)] if loose else []


def bonus_terms(roll: MysteryRoll) -> list[Term]:
    used = roll.move.clues or 0
    return [] if roll.move.is_personal else [Term(used, "Clues"), Term(roll.bonus - used, "Complexity")]


def lore(game: GameOfMysteries[Any]) -> Iterator[Lore]:
    """With that of any game of moves."""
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
