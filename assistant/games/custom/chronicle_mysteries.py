"""What the steps of a custom game did to its mysteries, as news for the chronicle."""

from collections.abc import Iterator, Sequence

from assistant.games.chronicle import Step
from assistant.games.move_games.chronicle import typed_event
from assistant.games.mysteries.chronicle import LastWords
from assistant.games.mysteries.clue_trail import ClueTrail
from state_machine.custom.state import Story
from state_machine.messages import Facts
from state_machine.move_games.events import RollCorrected, Rolled
from state_machine.mysteries.events import MysteryBegun, MysteryReopened, MysteryResolved, OpportunityTaken

CLUES_FOUND = "clues_found"
_READ = (Rolled, RollCorrected, MysteryBegun, MysteryResolved, MysteryReopened, OpportunityTaken)


class Investigation:
    def __init__(self, game: Story, steps: Sequence[Step[Story]]) -> None:
        first = steps[0].before if steps else game
        self._game, self._clues, self._words = game, ClueTrail(first), LastWords(game, steps)
        # The facts of the latest answer, which a correction may yet change.
        self._answer = Facts()
        self.at_the_start = [self._words.name(one) for one in first.active_numbers() if one in game.known_numbers()]

    def news_in(self, step: Step[Story]) -> Iterator[tuple[str, Facts]]:
        """Sentences by name, with their facts. It must be given every step, in order."""
        self._words.follow(step)
        roll = step.after.last_roll
        for saved in step.events:
            match event := typed_event(saved, _READ):
                case Rolled(player=None) if roll:
                    mystery, asked = roll.move.mystery, self._words.question(roll.move.mystery, roll.move.question)
                    self._answer = {"mystery": self._words.name(mystery), "clues": roll.move.clues, "asked": asked}
                    self._answer["band"] = event.band
                    yield "answer", self._answer
                case RollCorrected(player=None):
                    self._answer["band"] = event.band
                case OpportunityTaken():
                    yield event.tag, {"text": self._words.question(event.mystery, event.number).opportunity}
                case MysteryBegun() | MysteryResolved() | MysteryReopened():
                    if event.mystery["number"] in self._game.known_numbers():
                        yield event.tag, {"mystery": self._words.name(event.mystery["number"])}
        if found := self._clues.found_in(step):
            yield CLUES_FOUND, {"clues": found}
