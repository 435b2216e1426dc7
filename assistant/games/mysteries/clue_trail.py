"""Following each Clue through the journal. It may get its words or its mystery long after it is found, or be struck."""

from dataclasses import dataclass
from typing import Any

from assistant.games.chronicle import Step
from state_machine.mysteries.state import GameOfMysteries, M


@dataclass
class Clue:
    text: str
    stands: bool = True

    def __bool__(self) -> bool:
        return self.stands


def _piles(game: GameOfMysteries[Any]) -> list[list[str]]:
    return [game.loose_clues, *(mystery.clues for mystery in game.mysteries)]


class ClueTrail:
    def __init__(self, first: GameOfMysteries[Any]) -> None:
        self._piles = {number: [Clue(text) for text in texts] for number, texts in enumerate(_piles(first))}

    def found_in(self, step: Step[M]) -> list[Clue]:
        """Brings all that it has given before up to date, too."""
        before, found, removed = _piles(step.before), [], []
        changed = [one for one in enumerate(_piles(step.after)) if before[one[0] : one[0] + 1] != [one[1]]]
        # Piles that shrink come first, so a Clue that is filed or moved has left one by the time that another gains it.
        for number, texts in sorted(changed, key=lambda one: len(one[1]) >= len(self._piles.get(one[0], []))):
            pile = self._piles.setdefault(number, [])
            while len(pile) > len(texts):
                gone = next((at for at, text in enumerate(texts) if text != pile[at].text), len(texts))
                removed.append(pile.pop(gone if number else 0))
            while len(pile) < len(texts):
                found += [] if removed else [Clue("")]
                pile.append(removed.pop(0) if removed else found[-1])
            for clue, text in zip(pile, texts, strict=True):
                clue.text = text
        for clue in removed:
            clue.stands = False
        return found
