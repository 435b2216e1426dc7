"""Fields and buttons that the players and the Keeper both have."""

from assistant.games.buttons import Button, Group, Option, Pick, Words, lead, numbered, titled
from assistant.games.public_access.views import mystery_title
from state_machine.public_access import mysteries
from state_machine.public_access.commands import AnswerQuestion, FileClue, NoTape, WatchTape, WordClue
from state_machine.public_access.state import Campaign

MOVES = titled(("day", "night", "meddling"))
TAPE_OR_NONE = (Button("We watch a tape", WatchTape.intent), Button("No tape tonight", NoTape.intent))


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
    return Button("Roll the answer", AnswerQuestion.intent, fields=[question(game, ready), used])


def is_answer_due(game: Campaign) -> bool:
    return game.step == "dusk_question" or (game.move is not None and game.move.name == "answer")


def clue_to_file(game: Campaign) -> Group:
    places = [Button(one.label, FileClue.intent, {"mystery": one.value}) for one in mystery(game).options]
    return lead("Which mystery is the Clue for?", *places)


def clue_wordings(game: Campaign, most: int) -> list[Button]:
    """For the newest Clues that have no words. Each names its Clue, as another may be found while it is typed."""
    if (latest := game.latest_clue) is None:
        return []
    unworded = [n for n, text in enumerate(game.clues_of(latest.mystery), 1) if not text and n > latest.number - most]
    if not latest.mystery:
        return [Button("Note the Clue", WordClue.intent, fields=[Words("text", "The Clue")])] * (
            latest.number in unworded
        )
    return [
        Button(f"Note Clue {n}", WordClue.intent, {"mystery": latest.mystery, "clue": n}, [Words("text", f"Clue {n}")])
        for n in unworded
    ]
