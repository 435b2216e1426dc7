"""The questions that stand: one for each known speaker, each page and the room, so that nobody's act ends another's."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.conversation.commands import Redo, Undo
from assistant.conversation.pending import SECONDS_ON_A_PAGE, Guess, Missing, Offer, Question, WordsMayFollow
from assistant.saves.ledger import Ledger
from state_machine.messages import Command, Draft, GraveChange, Refusal


@dataclass(frozen=True)
class Speaker:
    seat: str


# A page's seat, a speaker who is known, or None for the room and whoever in it is not known.
Place = str | Speaker | None


@dataclass(frozen=True)
class Standing:
    question: Question
    # What a yes would do, as it was when it was asked.
    basis: object = None
    # On the clock of utterances.
    asked_at: float = 0.0
    # Whom the line that led to it was taken for. Their next line may be mistaken in the same way.
    voice: str = ""
    is_in_ear: bool = False
    # The table has gone on to something else, so a voice that is not known is unlikely to be answering this.
    is_passed: bool = False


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

    def ask(self, place: Place, one: Standing) -> None:
        self._standing.pop(place, None)
        self._standing[place] = one

    def standing(self, now: float) -> dict[Place, Standing]:
        """The newest first."""
        return {
            place: one
            for place, one in reversed(self._standing.items())
            if now - one.question.since <= (SECONDS_ON_A_PAGE if isinstance(place, str) else one.question.seconds)
        }

    def live(self, now: float) -> Iterator[tuple[Place, Question]]:
        return ((place, one.question) for place, one in self.standing(now).items())

    def open_to(self, place: Place, now: float) -> Question | None:
        """Its own. Failing that, the room's may be anybody's, and a yes or no may cross between a voice and a page."""
        live = dict(self.live(now))
        if place in live:
            return live[place]
        if isinstance(place, str):
            asked = (live.get(Speaker(place)), live.get(None))
            return next((one for one in asked if isinstance(one, Guess | Offer)), None)
        if place and None in live:
            return live[None]
        on_pages = (one for at, one in live.items() if isinstance(at, str) and (place is None or at == place.seat))
        aloud = (one for one in on_pages if isinstance(one, Guess) and one.is_unbroken and not one.is_private)
        return next((one for one in aloud if now - one.since <= one.seconds), None)

    def close(self, place: Place) -> None:
        self._standing.pop(place, None)

    def keep(self, holds: Callable[[Place, Standing], bool]) -> None:
        self._standing = {place: one for place, one in self._standing.items() if holds(place, one)}

    def interrupt(self, is_affected: Callable[[Place, Standing], bool]) -> None:
        """Something else has been said, after which a lone yes in the room is only talk."""
        for place, one in self._standing.items():
            if isinstance(one.question, Guess | Offer) and is_affected(place, one):
                self._standing[place] = replace(one, question=replace(one.question, is_unbroken=False))

    def pass_over(self, is_affected: Callable[[Standing], bool]) -> None:
        for place, one in self._standing.items():
            self._standing[place] = replace(one, is_passed=one.is_passed or is_affected(one))
