"""Fields and buttons that the players and the Keeper both have."""

from collections.abc import Iterator

from assistant.games.buttons import Button, Group, Option, Pick, Words, lead, numbered
from assistant.games.public_access.views import mystery_title
from state_machine.public_access import clues, mysteries
from state_machine.public_access.state import Campaign

MOVE = Pick("move", "Move", [Option(name.title(), name) for name in ("day", "night", "meddling")])
TAPE_OR_NONE = (Button("We watch a tape", "watch_tape"), Button("No tape tonight", "no_tape"))
CANCEL_MOVE = Button("Cancel the move", "cancel_move")


def edge(advantage: bool = False, disadvantage: bool = False, is_called: bool = False) -> Pick:
    """If a move `is_called` already with one of the two, the player may cancel that with the other."""

    def value(up: bool, down: bool) -> dict[str, bool]:
        return {"advantage": up, "disadvantage": down}

    is_set = is_called and advantage != disadvantage
    options = [
        Option("One of each", value(True, True)) if is_set else Option("Neither", value(False, False)),
        Option("Advantage", value(True, False)),
        Option("Disadvantage", value(False, True)),
    ]
    chosen = value(advantage and not disadvantage, disadvantage and not advantage)
    return Pick("edge", "Advantage or disadvantage", options, chosen)


def mystery(game: Campaign) -> Pick:
    options = [Option(mystery_title(game, number), number) for number in game.active_numbers()]
    return Pick("mystery", "Mystery", options, options[0].value if len(options) == 1 else None)


def question_title(game: Campaign, mystery: int, number: int) -> str:
    where = f" of mystery {mystery}" if len(game.active_numbers()) > 1 else ""
    return f"Question {number}{where}"


def question(game: Campaign, among: list[tuple[int, int]]) -> Pick:
    options = []
    for where, number in among:
        asked = mysteries.question_of(game, where, number)
        note = f"{asked.text} Complexity {asked.complexity}".strip()
        options.append(Option(question_title(game, where, number), {"mystery": where, "question": number}, note))
    return Pick("question", "Question", options, options[0].value if len(options) == 1 else None)


def answering(game: Campaign) -> Button:
    ready = mysteries.ready_questions(game)
    most = max((len(game.clues_of(where)) for where, _ in ready), default=0)
    used = Pick("clues", "Clues that the answer uses", numbered(range(most + 1)))
    return Button("Roll the answer", "answer_question", fields=[question(game, ready), used])


def is_answer_due(game: Campaign) -> bool:
    return game.step == "dusk_question" or (game.move is not None and game.move.name == "answer")


def open_clue(game: Campaign, may_word: bool) -> Iterator[Group]:
    """A Clue counts at once, and its mystery and its words follow."""
    if clues.any_to_file(game):
        places = [Button(one.label, "file_clue", {"mystery": one.value}) for one in mystery(game).options]
        yield lead("Which mystery is the Clue for?", *places)
    latest = game.latest_clue
    if latest and may_word and not game.clues_of(latest.mystery)[latest.number - 1]:
        wording = Button("Note the Clue", "word_clue", fields=[Words("text", "The Clue")])
        roll = game.last_roll
        is_just_found = roll is not None and roll.clue == latest and not (roll.chosen or roll.settled)
        yield Group("Words for the new Clue", [wording], leads=is_just_found, is_a_chance=True)
