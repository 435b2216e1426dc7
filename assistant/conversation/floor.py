"""What each speaker is in the middle of: a question back, the moment to answer, and an action that may go on."""

import math
from collections.abc import Callable
from dataclasses import replace

from assistant.conversation.narration import Narration
from assistant.conversation.pending import (
    Action,
    Called,
    Guess,
    Missing,
    Moment,
    Offer,
    Pending,
    Question,
    WordsMayFollow,
    takes_any_words,
)
from assistant.conversation.questions import Place, Questions, Speaker, Standing, basis_of
from state_machine.messages import Command, Draft, Prompt


class Floor:
    """All of it is as seen by whoever's line is in hand."""

    def __init__(self, narration: Narration, kind_of: Callable[[Draft], type[Command]]) -> None:
        self._narration, self._room, self._kind_of = narration, narration.room, kind_of
        # When the game's question, or the room's, was first put, on the clock of utterances.
        self.asked_at = -math.inf
        self.clear()

    def clear(self) -> None:
        self.questions, self._moment = Questions(), Moment()
        # The known speakers who have had a line.
        self.speakers: set[str] = set()
        # Who has talked since the last reply, and when each seat was last answered in its ear.
        self._talked: set[str] = set()
        self._answered_at: dict[str, float] = {}
        # Each seat's last action, and the dice as it left them.
        self._actions: dict[str, tuple[Action, str]] = {}

    @property
    def _now(self) -> float:
        return self._narration.time_listened

    @property
    def place(self) -> Place:
        """A page with no seat, and a tap that names nobody, are part of the room."""
        room = self._room
        return (room.page or None) if room.page is not None or not room.seat else Speaker(room.seat)

    @property
    def pending(self) -> Pending:
        return self.questions.open_to(self.place, self._now) or self._own_moment()

    @property
    def standing(self) -> dict[Place, Standing]:
        return self.questions.standing(self._now)

    @property
    def has_own_question(self) -> bool:
        """A known speaker's."""
        return isinstance(self.place, Speaker) and self.place in self.standing

    def _own_moment(self) -> Moment:
        seat, moment = self._room.spoken.seat, self._moment
        if not seat:
            return moment
        is_quiet = seat not in self._talked
        action, is_still_theirs = self._action_of(seat), is_quiet and "" not in self._talked
        if seat in self._answered_at and self._answered_at[seat] >= moment.since:
            return Moment(self._answered_at[seat], True, action, is_still_theirs)
        return Moment(moment.since, moment.is_unbroken and is_quiet, action, is_still_theirs)

    def _action_of(self, seat: str) -> Action | None:
        if (last := self._moment.action) and last.is_open_to(seat):
            return last
        action, dice = self._actions.get(seat, (None, ""))
        # To do it over would give other dice to whoever has rolled since.
        return action if dice == repr(self._narration.ledger.state.dice) else None

    def prompts(self) -> list[Prompt]:
        """The game's questions, the one that concerns this speaker most first."""
        ledger = self._narration.ledger
        return ledger.game.rules.prompts_for(ledger.state, self._room.spoken.seat)

    @property
    def is_bystander(self) -> bool:
        """The game has put its question to somebody else."""
        prompt = self.prompts()[-1]
        return bool(prompt.answers) and not prompt.is_for(self._room.spoken.seat)

    def wait_for(self, pending: Pending) -> None:
        self._close_own()
        if not isinstance(pending, Moment):
            self._ask(pending)
        elif self._narration.ear:
            self._answered_at[self._narration.ear] = pending.since if pending.is_unbroken else -math.inf
        else:
            self._moment = pending
            self._talked = set() if pending.is_unbroken else self._talked

    def _close_own(self) -> None:
        """The room's question may be this speaker's, from when they were not known. A word in the ear leaves it be."""
        if isinstance(self.place, Speaker) and not (self._narration.ear or self.has_own_question):
            self.questions.close(None)
        self.questions.close(self.place)

    def _ask(self, question: Question) -> None:
        narration, place = self._narration, self.place
        is_for_anyone = isinstance(question, Offer) or (isinstance(question, Guess) and not question.author)
        if is_for_anyone and isinstance(place, Speaker):
            place = None
        if place is None:
            self._moment = Moment()
        if not isinstance(place, Speaker) and isinstance(question, Guess | Offer | Missing):
            self.asked_at = narration.now
        self.questions.pass_over(lambda one: takes_any_words(one.question) or isinstance(one.question, Called))
        basis, is_in_ear = basis_of(question, narration.ledger, self._kind_of), bool(narration.authors_ear)
        self.questions.ask(place, Standing(question, basis, narration.now, self._room.spoken.voice, is_in_ear))

    def ask_again(self, offer: Offer) -> None:
        again = replace(offer, since=self._now, is_unbroken=True)
        self.questions.ask(None, Standing(again, [], self.asked_at))

    def close(self, question: Pending) -> None:
        self.questions.keep(lambda place, one: one.question is not question)

    def begin_reply(self) -> None:
        """A command is being carried out, which ends its author's question and nobody else's."""
        place = self.place
        self.wait_for(replace(self._moment, is_unbroken=False))
        if self._narration.ear:
            return
        self.questions.interrupt(lambda at, one: isinstance(at, str))
        self.questions.pass_over(lambda one: True)
        if place is None and self._room.page is None:
            # It may have been the one who was asked, whose next words are then no dictation.
            self.questions.keep(lambda at, one: not (isinstance(at, Speaker) and takes_any_words(one.question)))

    def note_action(self, action: Action | None) -> None:
        """The game has changed."""
        seat, dice = self._room.seat, repr(self._narration.ledger.state.dice)
        self.wait_for(Moment(self._now, False, action))
        self._actions = {one: kept for one, kept in self._actions.items() if seat and one != seat}
        if action and seat:
            self._actions[seat] = action, dice

    def end_actions(self) -> None:
        self._actions = {}

    def open_moment(self) -> None:
        """It has just spoken, so a question that stands may be answered in a word."""
        self.wait_for(replace(self._moment, since=self._now, is_unbroken=True))

    def reopen_moment(self) -> None:
        """The same, but nobody's question ends: time running out doesn't cut off words that are about to be given."""
        if self._narration.ear:
            self._answered_at[self._narration.ear] = self._now
        else:
            self._moment, self._talked = replace(self._moment, since=self._now, is_unbroken=True), set()

    def break_moment(self) -> None:
        """Somebody has said something else, after which a lone yes is only talk, unless another was asked."""
        place, seat = self.place, self._room.spoken.seat
        if isinstance(self.pending, Called):
            self.wait_for(Moment() if place is None else replace(self._moment, action=None))
        elif not isinstance(self.pending, Missing | WordsMayFollow):
            self._talked.add(seat)
            self._answered_at.pop(seat, None)
            self._moment = self._moment if self.is_bystander else replace(self._moment, is_unbroken=False)
            if place is None:
                # Those who never heard a question go on talking.
                self.questions.interrupt(lambda at, one: not (one.is_in_ear and isinstance(at, Speaker)))
                self.questions.pass_over(lambda one: one.is_in_ear)
            else:
                self.questions.interrupt(lambda at, one: at in ((place, seat, None) if seat else (place,)))

    def drop_overtaken_questions(self, is_prompt_new: bool) -> None:
        """The game has changed. If it now asks something of its own, the yes of those whom it asks is for that."""
        ledger, here = self._narration.ledger, self.place
        prompt = ledger.game.rules.prompt(ledger.state)

        def is_talked_over(place: Place, question: Question) -> bool:
            if isinstance(place, Speaker):
                return place.seat in prompt.asked[:1] or (isinstance(question, Guess) and not prompt.asked)
            return place is None

        self.questions.keep(
            lambda place, one: (
                not (is_prompt_new and place != here and is_talked_over(place, one.question))
                and one.basis == basis_of(one.question, ledger, self._kind_of)
            )
        )
