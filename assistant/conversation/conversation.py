"""Carrying a command out, and replying."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from assistant.conversation import hearers
from assistant.conversation.audience import without_words
from assistant.conversation.commands import Back, More, NextLesson, Repeat, Stop
from assistant.conversation.discretion import Discretion
from assistant.conversation.events import DictationTooLong
from assistant.conversation.floor import Floor
from assistant.conversation.missed_answers import MissedAnswers
from assistant.conversation.narration import Narration
from assistant.conversation.pending import Action, Moment, Offer, Pending
from assistant.conversation.questions import Questions
from assistant.conversation.reasons import Reasons
from assistant.conversation.recents import Recent, Recents
from assistant.conversation.refusing import Refusing
from assistant.conversation.repertoire import Repertoire
from assistant.conversation.repertoire import is_x_card as is_x_card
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
    Draft,
    Prompt,
    Refusal,
    require,
    require_keeper,
    typed,
)
from state_machine.rules import FACES, ROLLED
from state_machine.state import GameState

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
    # No other command of its line came before it.
    is_first: bool = True


class Conversation(Repertoire):
    def __init__(self, narration: Narration) -> None:
        super().__init__(narration)
        self.replies, self.discretion = Replies(narration), Discretion(narration, self.controls)
        self.known_voices: Callable[[], KnownVoices] = KnownVoices
        self.asleep = False
        # A resumed hourglass waits for the first words that are acted on.
        self.awaiting_first_words = False
        self.recents, self.reasons, self.floor = Recents(), Reasons(), Floor(narration, self.kind_of)
        self.missed_answers = MissedAnswers()
        self._refusing = Refusing(narration, self.discretion, self.floor, self.ask)
        self._trouble_told = self._more_follow = False
        # When it last acted for the table, on the clock of utterances.
        self.acted_at = -math.inf

    @property
    def now(self) -> float:
        return self.narration.time_listened

    @property
    def pending(self) -> Pending:
        """For whoever's line is in hand."""
        return self.floor.pending

    @property
    def questions(self) -> Questions:
        return self.floor.questions

    @property
    def recent(self) -> Recent:
        """The table's, whoever spoke."""
        return self.recents.of_table

    @property
    def own_recent(self) -> Recent:
        return self.recents.of(self.narration.room.spoken.seat)

    def with_discretion(self, order: Order) -> Order:
        """Whatever is shown or saved of a private command's line comes from here, and has none of its words."""
        if not self.discretion.is_private(order.command):
            return order
        return replace(order, text=discreet_words(self.ledger.game.book, order.command), said_back="", is_private=True)

    def forget(self) -> None:
        self.narration.forget()
        self.recents, self.reasons = Recents(), Reasons()
        self.questions.keep(lambda place, one: False)
        self.floor.end_actions()

    def wait_for(self, pending: Pending) -> None:
        self.floor.wait_for(pending)

    def settle(self, question: Pending) -> None:
        self.floor.close(question)
        with self.narration.addressing(Audience.PLAYER):
            self.open_moment()

    def open_moment(self) -> None:
        self.floor.open_moment()

    def break_moment(self) -> None:
        self.floor.break_moment()

    def switch_to(self, ledger: Ledger) -> None:
        self.narration.ledger = ledger
        self.narration.room.let_players_in()
        self.floor.clear()
        self.recents = Recents(self.recent.text)

    def prompt(self) -> Prompt:
        return self.ledger.game.rules.prompt(self.ledger.state)

    def act(self, order: Order, heard: Utterance) -> bool:
        """Carry a command out and reply. False if it was refused."""
        narration, command = self.narration, order.command
        with narration.addressing(hearers.of_reply(narration, command, self.kind_of(command), bool(order.amends))):
            return self._act(self.with_discretion(order), heard)

    def _make_way(self, command: Draft, is_first: bool) -> None:
        """A reply in one ear leaves the table's speech alone."""
        narration = self.narration
        if is_x_card(command):
            narration.voice.stop()
            narration.stop_every_ear()
        if not narration.ear:
            self.acted_at = narration.now
            narration.voice.drop_stale()
        elif is_first:
            narration.stop()

    def _act(self, order: Order, heard: Utterance) -> bool:
        narration, command, before = self.narration, order.command, self.pending
        self._make_way(command, order.is_first)
        self.missed_answers.forget()
        self.note_heard(order, heard)
        self.awaiting_first_words, self._more_follow = False, order.more_follow
        if isinstance(before, Offer) and command.intent in before.answers:
            self.settle(before)
        self.floor.begin_reply()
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
                self.floor.ask_again(before)
            self.remember(order, heard)
            self._more_follow = False
        return True

    def note_heard(self, order: Order, heard: Utterance) -> None:
        order, narration = self.with_discretion(order), self.narration
        shown = without_words(order.command) if order.is_private else order.command
        marks = {"private": True} if order.is_private else {}
        is_unnamed = narration.names_nobody or self.is_anonymous(order.command)
        speaker = None if is_unnamed else public_name(heard.speaker)
        # "I" has become the speaker's name.
        slots = {k: v for k, v in shown.slots.items() if not (is_unnamed and (k, v) == ("player", heard.speaker))}
        narration.record("heard", intent=shown.intent, slots=slots, text=order.text, speaker=speaker, **marks)
        if not (heard.cued or (order.is_private and narration.room.is_keepers_page)):
            narration.tone("heard")

    def remember(self, order: Order, heard: Utterance) -> None:
        player = order.command.slots.get("player", self.recent.player)
        news = {"text": order.text, "command": order.command, "ended": heard.ended, "player": player}
        self.recents.note(self.narration.room.seat, bool(self.narration.ear), **news)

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
            self.floor.asked_at = self.narration.now
        if changed and order.text:
            self.floor.drop_overtaken_questions(is_prompt_new and bool(self.prompt().answers))
        if order.text and (changed or command.intent == RollDice.intent):
            self.recents.note(self.narration.room.seat, change=command)
        if changed and (order.text or isinstance(self.pending, Moment)):
            self.floor.note_action(self._open_to_ending(order, state))
        # The Keeper's preparation is no answer to what the table was asked, and doesn't ask it again.
        is_aside = order.is_private and all(one.audience is Audience.KEEPER for one in events)
        self.replies.tell(command, state, events, order.said_back, order.more_follow or is_aside)
        self.floor.reopen_moment()
        self.report_saving()

    def coach_again(self) -> None:
        """The table has stalled at a step whose hint was held back."""
        prompt = self.prompt()
        self.narration.coaching.relapse(self.narration.hint(prompt.name), prompt.facts)
        self.narration.reply([self.ask()])

    @property
    def awaits_set_up(self) -> bool:
        """Nothing can be played until the table answers the game's question, and no other stands before it."""
        is_first = isinstance(self.pending, Moment) and not (self.narration.is_reading_list or self.replies.coach)
        return self.ledger.state.is_setting_up and is_first and bool(self.prompt().answers)

    def ask_again(self) -> None:
        self.missed_answers.count()
        if self.awaits_set_up:
            self.narration.reply([self.narration.words("no_answer_heard")], self.ask(in_full=True))

    def _open_to_ending(self, order: Order, old: GameState[Any]) -> Action | None:
        command = order.command
        roll = next((one for one in old.pending_rolls()[::-1] if one not in self.ledger.state.pending_rolls()), None)
        if command.intent == FACES and roll:
            command = Draft(roll.intent, roll.slots | {ROLLED: roll.faces + command.slots["faces"]})
        if command.intent not in self.ledger.game.book.phrases:
            return None
        # Others may have acted since the entry that was done over.
        return Action(
            command, order.text, self.now, order.amends or self.ledger.save.position, self.narration.room.seat
        )

    def ask(self, in_full: bool = False) -> str:
        """What to do next, which may then be answered in a word."""
        self.floor.reopen_moment()
        return self.replies.ask(in_full)

    def remind(self, news: str) -> None:
        """After a jump in the state, as by undo, say where it stands now, unless a correction goes straight on."""
        self.wait_for(Moment())
        self.floor.drop_overtaken_questions(bool(self.prompt().answers))
        self.floor.end_actions()
        self.recents.note("", command=None)
        self.floor.asked_at = self.narration.now
        if self._more_follow:
            self.narration.say(news)
            return
        standing = [event for event in self.ledger.ask(Where().as_draft()) if event.tag in self.ledger.game.reminders]
        lines = [news, *(item for event in standing for item in self.narration.items(event.as_told()))]
        self.narration.pager.close()
        self.narration.reply(lines, self.ask(), "news")
        self.report_saving()

    def refuse(self, refusal: Refusal, command: Draft | None = None, more: str = "") -> None:
        self._refusing.refuse(refusal.reason, command, more)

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
