"""What the chronicles of games with mysteries share."""

from collections.abc import Sequence
from typing import Any

from assistant.games.chronicle import Listing, Step, mid_sentence
from assistant.speaking.sentences import spoken
from state_machine.mysteries.commands import RemoveQuestion
from state_machine.mysteries.state import GameOfMysteries, M, Question


class LastWords:
    """Each mystery and Question as it was last worded, for a telling that follows the journal."""

    def __init__(self, game: M, steps: Sequence[Step[M]]) -> None:
        self._game = game
        # Questions have their last words in the game as it stood before the next removal renumbered them.
        self._before_removals = [step.before for step in steps if step.intent == RemoveQuestion.intent]

    def follow(self, step: Step[M]) -> None:
        if step.intent == RemoveQuestion.intent:
            self._before_removals.pop(0)

    def name(self, number: int) -> str:
        return mid_sentence(self._game.mysteries[number - 1].name) or f"mystery {spoken(number)}"

    def question(self, mystery: int, number: int) -> Question:
        return (*self._before_removals, self._game)[0].mysteries[mystery - 1].questions[number - 1]


def _mystery(game: GameOfMysteries[Any], number: int) -> Listing:
    mystery = game.mysteries[number - 1]
    lines = ["Resolved." if mystery.status == "resolved" else "Still open."]
    lines += [f"Rewards: {mystery.rewards}"] if mystery.rewards and mystery.status == "resolved" else []
    for index, question in enumerate(mystery.questions, 1):
        line = f"{question.text or f'Question {index}:'} {'Answered.' if question.answered else 'Unanswered.'}"
        line += f" The answer: {question.theory.rstrip('.')}." if question.answered and question.theory else ""
        lines.append(
            f"{line} The Opportunity: {question.opportunity}" if question.answered and question.opportunity else line
        )
    clues = [text or "A Clue that was not written down" for text in mystery.clues]
    return Listing(mystery.name or f"Mystery {number}", lines, clues)


def listings(game: GameOfMysteries[Any]) -> list[Listing]:
    loose = [Listing("Clues with no mystery", [], [one or "Not written down" for one in game.loose_clues])]
    return [*(_mystery(game, number) for number in game.known_numbers()), *loose * bool(game.loose_clues)]
