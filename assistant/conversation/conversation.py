"""Carrying a command out, and keeping what is pending."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, get_args

from assistant.conversation.audience import without_words
from assistant.conversation.commands import CONTROLS, Back, More, NextLesson, Repeat, Stop
from assistant.conversation.discretion import Discretion
from assistant.conversation.events import DictationTooLong
from assistant.conversation.narration import Narration
from assistant.conversation.pending import Action, Called, Guess, Missing, Moment, Offer, Pending, WordsMayFollow
from assistant.conversation.questions import Place, Questions, Standing, basis_of
from assistant.conversation.reasons import Reasons
from assistant.conversation.replies import Replies
from assistant.conversation.saying_back import discreet_words
from assistant.conversation.speakers import public_name
from assistant.files import fault_log
from assistant.hearing.voiceprints import KnownVoices
from assistant.language.text.dictation import LONGEST_DICTATION
from assistant.language.text.utterance import Utterance
from assistant.saves.events import CannotSave, SavingAgain
from assistant.saves.ledger import Ledger
from state_machine.commands import RollDice, Where
from state_machine.messages import (
    Audience,
    Command,
    Draft,
    NotNow,
    Prompt,
    Refusal,
    require,
    require_keeper,
    typed,
)
from state_machine.rules import FACES, ROLLED
from state_machine.state import GameState
from state_machine.time_commands import Pause

_PAGING = (More.intent, Back.intent, Repeat.intent, Stop.intent, NextLesson.intent)


@dataclass(frozen=True)
class Order:
    """A command on its way to the rules."""

    command: Draft
    text: str
    # The journal entry that it does over, if any.
    amends: int = 0
    # It was asked for in one breath with the last, and one undo takes both back.
    is_joined: bool = False
    # The command in its usual words, if it is a guess.
    said_back: str = ""
    # Another of its kind follows, and answers whatever it would ask next.
    more_follow: bool = False
    is_private: bool = False


@dataclass(frozen=True)
class Recent:
    """What "she", "again" and "what did you hear" refer to."""

    text: str = ""
    command: Draft | None = None
    ended: float | None = None
    player: str = ""
    change: Draft | None = None


def is_x_card(command: Draft) -> bool:
    return command.intent == Pause.intent and "card" in command.slots


class Conversation:
    def __init__(self, narration: Narration) -> None:
        self.narration, self.replies = narration, Replies(narration)
        # Intents that the assistant answers itself, without the rules.
        self.controls = dict(CONTROLS)
        self.discretion = Discretion(narration, self.controls)
        self._handlers: dict[str, Callable[[Any], None]] = {}
        self.known_voices: Callable[[], KnownVoices] = KnownVoices
        self.asleep = False
        # A resumed hourglass waits for the first words that are acted on.
        self.awaiting_first_words = False
        self.recent, self.reasons = Recent(), Reasons()
        self.questions, self._moment = Questions(), Moment()
        self._trouble_told = self._more_follow = False
        # When the question that stands was first put, and when it last acted, on the clock of utterances.
        self.asked_at = self.acted_at = -math.inf

    @property
    def ledger(self) -> Ledger:
        return self.narration.ledger

    @property
    def now(self) -> float:
        return self.narration.time_listened

    @property
    def pending(self) -> Pending:
        """For whoever's line is in hand."""
        return self.questions.open_to(self._place, self.now) or self._moment

    @property
    def _place(self) -> Place:
        """A page with no seat, and a tap that names nobody, are part of the room."""
        return self.narration.room.page or None

    def install(self, *handlers: Callable[[Any], None]) -> None:
        """Each carries out the kind, or kinds, that its parameter `command` is annotated with."""
        for handler in handlers:
            annotation = inspect.signature(handler).parameters["command"].annotation
            for kind in get_args(annotation) or [annotation]:
                self.controls[kind.intent], self._handlers[kind.intent] = kind, handler

    def control(self, command: Command) -> None:
        if command.audience is Audience.KEEPER:
            require_keeper(command.author)
        self._handlers[command.intent](command)

    def kind_of(self, draft: Draft) -> type[Command]:
        return self.controls.get(draft.intent) or self.ledger.game.rules.commands.get(draft.intent, Command)

    def command(self, draft: Draft) -> Command:
        """Refuses a draft whose slots don't fit."""
        kind = self.controls.get(draft.intent)
        return typed(draft, kind) if kind else self.ledger.game.rules.command(draft)

    def with_discretion(self, order: Order) -> Order:
        """Whatever is shown or saved of a private command's line comes from here, and has none of its words."""
        if not self.discretion.is_private(order.command):
            return order
        return replace(order, text=discreet_words(self.ledger.game.book, order.command), said_back="", is_private=True)

    def forget(self) -> None:
        self.narration.forget()
        self.recent, self.reasons = Recent(), Reasons()
        self.questions.keep(lambda place, one: False)

    def wait_for(self, pending: Pending) -> None:
        if isinstance(pending, Moment):
            self.questions.close(self._place)
            self._moment = pending
            return
        self._moment = Moment() if self._place is None else self._moment
        self.questions.ask(self._place, pending, basis_of(pending, self.ledger, self.kind_of))
        self.asked_at = self.narration.now if isinstance(pending, Guess | Offer | Missing) else self.asked_at

    def _drop_overtaken_questions(self, is_prompt_new: bool) -> None:
        """The game has changed. If it now asks something of its own, a yes in the room is for that."""

        def holds(place: Place, one: Standing) -> bool:
            is_talked_over = place is None and self._place is not None and is_prompt_new
            return not is_talked_over and one.basis == basis_of(one.question, self.ledger, self.kind_of)

        self.questions.keep(holds)

    def settle(self, question: Pending) -> None:
        self.questions.keep(lambda place, one: one.question is not question)
        self.open_moment()

    def open_moment(self) -> None:
        """It has just spoken, so a question that stands may be answered in a word."""
        self.wait_for(replace(self._moment, since=self.now, is_unbroken=True))

    def break_moment(self) -> None:
        """Somebody has said something else, after which a lone yes is only talk."""
        if isinstance(self.pending, Called):
            self.wait_for(Moment())
        elif not isinstance(self.pending, Missing | WordsMayFollow):
            self._moment = replace(self._moment, is_unbroken=False)
            self.questions.interrupt(lambda place: self._place in (None, place))

    def switch_to(self, ledger: Ledger) -> None:
        self.narration.ledger = ledger
        self.narration.room.let_players_in()
        self.questions, self._moment, self.recent = Questions(), Moment(), Recent(self.recent.text)

    def prompt(self) -> Prompt:
        return self.ledger.game.rules.prompt(self.ledger.state)

    def act(self, order: Order, heard: Utterance) -> bool:
        """Carry a command out and reply. False if it was refused."""
        narration, command, before, order = self.narration, order.command, self.pending, self.with_discretion(order)
        if is_x_card(command):
            narration.voice.stop()
            narration.pager.close()
        self.note_heard(order, heard)
        self.acted_at = narration.now
        narration.voice.drop_stale()
        self.awaiting_first_words, self._more_follow = False, order.more_follow
        if isinstance(before, Offer) and command.intent in before.answers:
            self.settle(before)
        self.wait_for(replace(self._moment, is_unbroken=False))
        self.questions.interrupt(lambda place: place is not None)
        if command.intent not in _PAGING:
            narration.pager.close(keeping=("news", "lesson"))
        waiting = narration.pager.current
        try:
            self._keep_dictation(command, heard.clip)
            if kind := self.controls.get(command.intent):
                self.control(typed(command, kind))
            else:
                self.play(order)
        except Refusal as refusal:
            self.refuse(refusal, command)
            return False
        finally:
            if waiting and command.intent not in _PAGING and not order.more_follow:
                narration.offer_again(waiting)
            if narration.is_reading_list:
                self.open_moment()
            elif isinstance(before, Offer) and command.intent == Repeat.intent:
                self.questions.ask(None, replace(before, since=self.now, is_unbroken=True), [])
            self.remember(order, heard)
            self._more_follow = False
        return True

    def note_heard(self, order: Order, heard: Utterance) -> None:
        order, narration = self.with_discretion(order), self.narration
        shown = without_words(order.command) if order.is_private else order.command
        marks = {"private": True} if order.is_private else {}
        is_anonymous = self.kind_of(order.command).is_anonymous or is_x_card(order.command)
        speaker = None if is_anonymous else public_name(heard.speaker)
        narration.record("heard", intent=shown.intent, slots=shown.slots, text=order.text, speaker=speaker, **marks)
        if not (heard.cued or (order.is_private and narration.room.is_keepers_page)):
            narration.tone("heard")

    def remember(self, order: Order, heard: Utterance) -> None:
        player = order.command.slots.get("player", self.recent.player)
        self.recent = replace(self.recent, text=order.text, command=order.command, ended=heard.ended, player=player)

    def _keep_dictation(self, command: Draft, clip: bytes) -> None:
        texts = [command.slots["text"]] if "text" in command.slots else command.slots.get("names", [])
        require(all(len(text) <= LONGEST_DICTATION for text in texts), DictationTooLong(LONGEST_DICTATION))
        kind = None if command.intent in self.controls else self.ledger.game.rules.commands.get(command.intent)
        if clip and len(texts) == 1 and texts[0] and kind and kind.keeps_sound:
            self.ledger.save.set_clip(texts[0], clip)

    def play(self, order: Order) -> None:
        """Give a command to the rules. It is saved before anything is said."""
        ledger, command, state, order = self.ledger, order.command, self.ledger.state, self.with_discretion(order)
        was_private = ledger.save.entry(order.amends).is_private if order.amends else order.is_private
        if was_private:
            require_keeper(command.author)
        if order.amends:
            events = ledger.amend(order.amends, command, order.text)
        else:
            events = ledger.do(command, order.text, order.is_joined)
        if changed := ledger.state is not state:
            self.discretion.notice_play(command, state)
            if not was_private and self.discretion.has_hidden_again(state):
                self.forget()
        is_prompt_new = changed and ledger.game.rules.prompt(state) != self.prompt()
        if is_prompt_new:
            self.asked_at = self.narration.now
        if changed and order.text:
            self._drop_overtaken_questions(is_prompt_new and bool(self.prompt().answers))
        if order.text and (changed or command.intent == RollDice.intent):
            self.recent = replace(self.recent, change=command)
        if changed and (order.text or isinstance(self.pending, Moment)):
            self.wait_for(Moment(self.now, False, self._open_to_ending(order, state)))
        # The Keeper's preparation is no answer to what the table was asked, and doesn't ask it again.
        is_aside = order.is_private and all(one.audience is Audience.KEEPER for one in events)
        self.replies.tell(command, state, events, order.said_back, order.more_follow or is_aside)
        self._reopen_moment()
        self.report_saving()

    def coach_again(self) -> None:
        """The table has stalled at a step whose hint was held back."""
        prompt = self.prompt()
        self.narration.coaching.relapse(self.narration.hint(prompt.name), prompt.facts)
        self.narration.reply([self.ask()])

    def _open_to_ending(self, order: Order, old: GameState[Any]) -> Action | None:
        command = order.command
        roll = next((one for one in old.pending_rolls()[::-1] if one not in self.ledger.state.pending_rolls()), None)
        if command.intent == FACES and roll:
            command = Draft(roll.intent, roll.slots | {ROLLED: roll.faces + command.slots["faces"]})
        is_spoken = command.intent in self.ledger.game.book.phrases
        return Action(command, order.text, self.now, self.ledger.save.position) if is_spoken else None

    def _reopen_moment(self) -> None:
        """Time running out doesn't cut off words that somebody is about to give."""
        self._moment = replace(self._moment, since=self.now, is_unbroken=True)

    def ask(self, in_full: bool = False) -> str:
        """What to do next, which may then be answered in a word."""
        self._reopen_moment()
        return self.replies.ask(in_full)

    def remind(self, news: str) -> None:
        """After a jump in the state, as by undo, say where it stands now, unless a correction goes straight on."""
        self.wait_for(Moment())
        self._drop_overtaken_questions(bool(self.prompt().answers))
        self.recent = replace(self.recent, command=None)
        self.asked_at = self.narration.now
        if self._more_follow:
            self.narration.say(news)
            return
        standing = [event for event in self.ledger.ask(Where().as_draft()) if event.tag in self.ledger.game.reminders]
        lines = [news, *(item for event in standing for item in self.narration.items(event.as_told()))]
        self.narration.pager.close()
        self.narration.reply(lines, self.ask(), "news")
        self.report_saving()

    def refuse(self, refusal: Refusal, command: Draft | None = None, more: str = "") -> None:
        narration, then = self.narration, ""
        reason = narration.sentence(refusal.reason)
        if command and isinstance(refusal.reason, NotNow):
            if source := self.ledger.game.sentences.tables["not_now"].get(command.intent):
                reason = narration.filled(source)
            then = self.ask(in_full=True)
        if command and self.discretion.is_private(command):
            self.discretion.refuse(refusal.reason, command, more)
        else:
            narration.record("refused", reason=reason)
            narration.tone("refused")
            narration.reply([reason, more], then, "news")
        self.open_moment()

    def report_saving(self) -> None:
        """Say once when saving stops working, and once when it works again."""
        news, self.ledger.save.news = self.ledger.save.news, []
        for event in news:
            self.narration.trouble(self.narration.sentence(event))
        if bool(self.ledger.trouble) != self._trouble_told:
            self._trouble_told = not self._trouble_told
            fault_log.note(f"Saving: {self.ledger.trouble or 'works again'}.")
            event = CannotSave(self.ledger.trouble) if self._trouble_told else SavingAgain()
            self.narration.trouble(self.narration.sentence(event))
