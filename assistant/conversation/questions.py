"""The questions that stand: one for the room, and one for each seat's page, so that nobody's act ends another's."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.conversation.commands import Redo, Undo
from assistant.conversation.pending import SECONDS_ON_A_PAGE, Guess, Missing, Offer, Question, WordsMayFollow
from assistant.saves.ledger import Ledger
from state_machine.messages import Command, Draft, GraveChange, Refusal

# A page's seat, or None for the microphone and the keyboard.
Place = str | None


@dataclass(frozen=True)
class Standing:
    question: Question
    # What a yes would do, as it was when it was asked.
    basis: object = None


def basis_of(question: Question, ledger: Ledger, kind_of: Callable[[Draft], type[Command]]) -> object:
    """What its answer depends on. Steps pass, numbers shift, and undo takes back whatever came last."""
    if isinstance(question, WordsMayFollow):
        return question.action.entry <= ledger.save.position and ledger.state.step
    requests = question.requests if isinstance(question, Guess) else ()
    requests = question.lacking.requests if isinstance(question, Missing) else requests
    basis: list[object] = []
    for one in requests:
        kind = kind_of(one.command)
        if one.amends or kind in (Undo, Redo):
            basis.append(ledger.save.position)
        elif one.command.intent in ledger.game.rules.of_this_step(ledger.state):
            basis.append(ledger.game.moment(ledger.state))
        elif issubclass(kind, GraveChange) and kind.intent in ledger.game.rules.commands:
            with suppress(Refusal):
                basis.append(ledger.ask(one.command))
    return basis


class Questions:
    def __init__(self) -> None:
        self._standing: dict[Place, Standing] = {}

    def ask(self, place: Place, question: Question, basis: object) -> None:
        self._standing.pop(place, None)
        self._standing[place] = Standing(question, basis)

    def live(self, now: float) -> Iterator[tuple[Place, Question]]:
        """The newest first."""
        for place, one in reversed(self._standing.items()):
            if now - one.question.since <= (one.question.seconds if place is None else SECONDS_ON_A_PAGE):
                yield place, one.question

    def open_to(self, place: Place, now: float) -> Question | None:
        """Its own. Failing that, a yes or no may cross between the room and a page, since the question was spoken."""
        live = dict(self.live(now))
        if place in live:
            return live[place]
        if place is not None:
            return asked if isinstance(asked := live.get(None), Guess | Offer) else None
        aloud = (one for one in live.values() if isinstance(one, Guess) and one.is_unbroken and not one.is_private)
        return next((one for one in aloud if now - one.since <= one.seconds), None)

    def close(self, place: Place) -> None:
        self._standing.pop(place, None)

    def keep(self, holds: Callable[[Place, Standing], bool]) -> None:
        self._standing = {place: one for place, one in self._standing.items() if holds(place, one)}

    def interrupt(self, is_affected: Callable[[Place], bool]) -> None:
        """Something else has been said, after which a lone yes in the room is only talk."""
        for place, one in self._standing.items():
            if isinstance(one.question, Guess | Offer) and is_affected(place):
                self._standing[place] = replace(one, question=replace(one.question, is_unbroken=False))
