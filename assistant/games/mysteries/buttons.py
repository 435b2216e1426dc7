"""The buttons for Clues and answers that the players and the Keeper both have."""

from collections.abc import Iterator
from typing import Any

from assistant.games.buttons import Button, Group, Option, Pick, Words, identities, numbered
from assistant.games.mysteries.views import mystery_title
from state_machine.move_games.state import Character
from state_machine.mysteries import clues, mysteries
from state_machine.mysteries.commands import AnswerQuestion, FileClue, WordClue
from state_machine.mysteries.state import ClueRef, Find, GameOfMysteries


def mystery(game: GameOfMysteries[Any]) -> Pick:
    options = [Option(mystery_title(game, number), number) for number in game.active_numbers()]
    return Pick("mystery", "Mystery", options, options[0].value if len(options) == 1 else None)


def question_title(game: GameOfMysteries[Any], mystery: int, number: int) -> str:
    where = f" of mystery {mystery}" if len(game.active_numbers()) > 1 else ""
    return f"Question {number}{where}"


def question(game: GameOfMysteries[Any], among: list[tuple[int, int]]) -> Pick:
    options = []
    for where, number in among:
        asked = mysteries.question_of(game, where, number)
        note = f"{asked.text} Complexity {asked.complexity}".strip()
        identity = where, identities(one.text for one in game.mysteries[where - 1].questions)[number - 1]
        options.append(
            Option(question_title(game, where, number), {"mystery": where, "question": number}, note, identity)
        )
    return Pick("question", "Question", options, options[0].value if len(options) == 1 else None)


def answering(game: GameOfMysteries[Any]) -> Button:
    ready = mysteries.ready_questions(game)
    most = max((len(game.clues_of(where)) for where, _ in ready), default=0)
    used = Pick("clues", "Clues that the answer uses", numbered(range(most + 1)))
    return Button("Roll the answer", AnswerQuestion.intent, fields=[question(game, ready), used])


def _finder(game: GameOfMysteries[Any], found: Find) -> str:
    return next((f"{one.name}'s Clue" for one in game.players if one.id == found.player), "a Clue")


def clues_to_file(game: GameOfMysteries[Any], me: Character | None = None) -> Iterator[Group]:
    """A player files their own, and any that no move found. The Keeper files them all."""
    for place, words in enumerate(identities(game.loose_clues), 1):
        found = game.find_of(ClueRef(0, place))
        if me is None or found is None or found.player == me.id:
            clue = found.serial if found else words
            buttons = [
                Button(one.label, FileClue.intent, {"mystery": one.value, "place": place}, identity=(clue, one.value))
                for one in mystery(game).options
            ]
            name = _finder(game, found) if found else f"“{words[0]}”" if words[0] else "the Clue"
            yield Group(f"Which mystery is {name} for?", buttons, leads=True, identity=("filing", clue))


def clue_wordings(game: GameOfMysteries[Any], inventor: int | None = None) -> list[Button]:
    """For the Clues that moves have found and that have no words. One may be filed or renumbered while it is typed."""
    return [
        Button(
            f"Note Clue {clue.number}" if clue.mystery else "Note the Clue",
            WordClue.intent,
            {"mystery": clue.mystery, "clue": clue.number},
            [Words("text", f"Clue {clue.number}" if clue.mystery else "The Clue")],
            note=", ".join(
                [_finder(game, found), *[f"mystery {clue.mystery}"] * bool(clue.mystery and game.active_numbers()[1:])]
            ),
            identity=found.serial,
        )
        for found, clue in clues.unworded_finds(game)
        if inventor is None or (found.is_invented and found.player == inventor)
    ]
