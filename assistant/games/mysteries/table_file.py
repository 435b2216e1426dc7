"""The mysteries of a table file, in and out."""

from typing import Any

from assistant.files.table_file import Fields
from assistant.games import seating
from state_machine.move_games.state import Secret
from state_machine.mysteries.questions import MOST_COMPLEXITY
from state_machine.mysteries.state import MOST_ACTIVE_MYSTERIES, GameOfMysteries, Mystery, Question


def read(fields: Fields, game: GameOfMysteries[Any]) -> None:
    for table in fields.tables("mysteries", "mystery", "name"):
        game.mysteries.append(_read_mystery(table, game))


def _public(table: Fields, key: str, value: Any, game: GameOfMysteries[Any], place: Secret) -> str:
    """The text as the table may know it: nothing, if it is marked as the Keeper's alone."""
    if not isinstance(value, dict):
        return "" if value is None else table.as_text(value, key)
    marked = Fields(value, f"{table.place}, under {key}")
    marked.only("text", "keeper_only")
    if not marked.flag("keeper_only", False):
        return marked.text("text")
    place.text = marked.text("text")
    game.secrets.append(place)
    return ""


def _read_mystery(table: Fields, game: GameOfMysteries[Any]) -> Mystery:
    table.only("name", "questions", "clues", "rewards", "waiting", "keeper_notes")
    number, full = len(game.mysteries) + 1, len(game.active_numbers()) == MOST_ACTIVE_MYSTERIES
    waiting = table.flag("waiting", False)
    if full and not waiting:
        table.fail("three mysteries are active already; add waiting = true to keep this one for later")

    def public(owner: Fields, key: str, question: int = 0) -> str:
        return _public(owner, key, owner.raw(key), game, Secret("", key, number, question))

    mystery = Mystery(public(table, "name"), "waiting" if waiting else "active", rewards=public(table, "rewards"))
    for index, entry in enumerate(table.tables("questions", "question", "text"), 1):
        entry.only("text", "complexity", "opportunity")
        if "complexity" not in entry:
            entry.fail("complexity is missing; add it, such as complexity = 4")
        complexity = entry.number("complexity", 0, range(1, MOST_COMPLEXITY + 1))
        mystery.questions.append(
            Question(public(entry, "text", index), complexity, public(entry, "opportunity", index))
        )
    for value in table.items("clues"):
        hidden = len(game.secrets)
        text = _public(table, "clues", value, game, Secret("", "clue", number))
        if len(game.secrets) == hidden:
            mystery.clues.append(text)
    game.secrets += [Secret(text, "note", number) for text in table.texts("keeper_notes")]
    return mystery


def written(game: GameOfMysteries[Any]) -> dict[int, dict[str, Any]]:
    """Those that are active or wait, by number."""
    standing = sorted([*game.active_numbers(), *game.waiting_numbers()])
    tables = {number: _written_mystery(game, number) for number in standing}
    # One that waits is blank as the table knows it.
    return {number: table for number, table in tables.items() if table != {"waiting": True}}


def _hidden(game: GameOfMysteries[Any], kind: str, mystery: int, question: int = 0) -> list[str]:
    place = (kind, mystery, question)
    return [one.text for one in game.secrets if (one.kind, one.mystery, one.question) == place and one.is_hidden]


def _written_mystery(game: GameOfMysteries[Any], number: int) -> dict[str, Any]:
    def marked(kind: str, question: int = 0) -> list[Any]:
        return [{"text": text, "keeper_only": True} for text in _hidden(game, kind, number, question)]

    def text_of(owner: object, kind: str, question: int = 0) -> Any:
        return (*marked(kind, question), getattr(owner, kind))[0]

    mystery = game.mysteries[number - 1]
    questions = [
        {
            "text": text_of(one, "text", n),
            "complexity": one.complexity,
            "opportunity": text_of(one, "opportunity", n),
        }
        for n, one in enumerate(mystery.questions, 1)
    ]
    return seating.written(
        {
            "name": text_of(mystery, "name"),
            "waiting": mystery.status == "waiting" or None,
            "rewards": text_of(mystery, "rewards"),
            "clues": [*mystery.clues, *marked("clue")],
            "keeper_notes": _hidden(game, "note", number),
            "questions": [seating.written(question) for question in questions],
        }
    )
