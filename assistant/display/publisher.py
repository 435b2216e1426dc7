"""The display's work on the game's thread, which is no more than to copy, however many pages are open."""

import math
import secrets
from collections import deque
from itertools import count

from assistant.conversation import controls, situation
from assistant.conversation.clerk import Clerk
from assistant.conversation.narration import Record
from assistant.conversation.pending import Guess, Offer
from assistant.display.feed import Feed
from assistant.display.snapshot import Caption, Question, Snapshot
from assistant.display.table_matters import timer_lines
from assistant.language.text.words import UNKNOWN
from state_machine import clock, timers
from state_machine.commands import Confirm, Decline
from state_machine.messages import KEEPER, UNSEATED, Prompt, Told
from state_machine.rules import copy_of

SECONDS_OF_A_ROLL = 180
_CAPTIONS_KEPT = 24


class Publisher:
    def __init__(self, clerk: Clerk) -> None:
        self._clerk, self._conversation = clerk, clerk.conversation
        self._captions: deque[Caption] = deque(maxlen=_CAPTIONS_KEPT)
        self._numbers, self._editions, self._run = count(1), count(1), secrets.token_hex(4)
        self._has_news, self._memory = True, secrets.token_hex(4)
        self._state: object = clerk.ledger.state
        self._passing: object = None
        self._position, self._rolled_at = clerk.ledger.save.position, -math.inf
        clerk.narration.listeners.append(self._note)
        clerk.narration.confidants.append(lambda record: self._caption("said", record["text"], is_private=True))
        clerk.narration.on_forgetting.append(self._forget)

    def _forget(self) -> None:
        self._captions.clear()
        self._memory = secrets.token_hex(4)

    def _note(self, record: Record) -> None:
        if record["type"] == "heard":
            self._caption("tapped" if self._clerk.taps.is_pressing else "heard", record["text"], "private" in record)
        elif record["type"] == "said" and "private" not in record:
            self._caption("said", record["text"], is_private=False)
        self._has_news = True

    def _caption(self, kind: str, text: str, is_private: bool) -> None:
        self._captions.append(Caption(next(self._numbers), kind, text.replace(UNKNOWN, "…"), is_private))
        self._has_news = True

    def _roll_is_fresh(self) -> bool:
        return self._conversation.now - self._rolled_at < SECONDS_OF_A_ROLL

    def _notice_rolls(self) -> None:
        ledger = self._conversation.ledger
        before, self._position = self._position, ledger.save.position
        # The last entry is always looked at, because an amendment or an undo may have brought its roll back.
        numbers = range(max(1, min(before + 1, self._position), self._position - 20), self._position + 1)
        events = (event for number in numbers for event in ledger.save.entry(number).events)
        if any(event.name in ledger.game.roll_events for event in events):
            self._rolled_at = self._conversation.now

    def _questions(self) -> dict[str, Question]:
        conversation, questions = self._conversation, dict[str, Question]()
        own = dict(conversation.questions.live(conversation.now))
        for seat in (KEEPER, *(one.name for one in conversation.ledger.state.members())) if own else ():
            asked = conversation.questions.open_to(seat, conversation.now)
            if isinstance(asked, Offer):
                questions[seat] = Question(asked.text, asked.answers[0], asked.answers[1], asked.since)
            elif isinstance(asked, Guess) and (KEEPER if asked.is_private else asked.author) in ("", UNSEATED, seat):
                is_anonymous = conversation.kind_of(asked.requests[0].command).is_anonymous and seat not in own
                questions[seat] = Question(
                    asked.text, Confirm.intent, Decline.intent, asked.since, seat in own, is_anonymous
                )
        return questions

    def _worded(self, prompt: Prompt) -> str:
        return " ".join(self._conversation.narration.items(Told(prompt.name, prompt.facts), "normal"))

    def _own_prompts(self) -> dict[str, str]:
        ledger = self._conversation.ledger
        prompts = {
            name: ledger.game.rules.prompt(ledger.state.turned_to(name)) for name in ledger.state.in_mid_action()
        }
        return {name: self._worded(one) for name, one in prompts.items() if one.facts.get("player") == name}

    def snapshot(self) -> Snapshot:
        conversation = self._conversation
        ledger, narration = conversation.ledger, conversation.narration
        last = ledger.last()
        return Snapshot(
            edition=next(self._editions),
            game=ledger.game,
            state=copy_of(ledger.state),
            save=self._clerk.ledger.save.path,
            prompt=self._worded(conversation.prompt()),
            own_prompts=self._own_prompts(),
            phrases=[controls.example(conversation, one) for one in controls.step_intents(conversation)],
            arming=situation.arming_for_table(conversation),
            captions=list(self._captions),
            controls=frozenset(conversation.controls),
            questions=self._questions(),
            last_action=(last.text or "The time running out") if last else "",
            position=ledger.save.position,
            can_redo=ledger.save.position < ledger.save.length,
            undo_is_private=any(one.is_private for one in ledger.to_undo()),
            redo_is_private=any(one.is_private for one in ledger.to_redo()),
            roll_is_fresh=self._roll_is_fresh(),
            sand_waits=conversation.awaiting_first_words and ledger.state.clock.running,
            has_rung=bool(self._clerk.hourglass.rung),
            memory=self._memory,
            is_asleep=conversation.asleep,
            is_reading_list=narration.is_reading_list,
            push_to_talk=narration.preferences.push_to_talk,
            wake_word=narration.preferences.wake_word.title(),
        )

    def publish(self, feed: Feed, listening: bool, phones: str = "") -> None:
        conversation, state = self._conversation, self._conversation.ledger.state
        sand, rung = state.clock, self._clerk.hourglass.rung
        status = {
            "run": self._run,
            "seconds": None if sand.sand is None else clock.seconds_left(sand),
            "paused": sand.running and (sand.paused or conversation.asleep or conversation.awaiting_first_words),
            "listening": listening and not conversation.asleep,
            "timers": timer_lines(state, rung),
            "phones": phones,
        }
        if state is not self._state:
            self._state, self._has_news = state, True
            self._notice_rolls()
        # These change as time passes, with no word said.
        passing = (
            self._roll_is_fresh(),
            self._questions(),
            [*timers.left(state), *rung],
            conversation.awaiting_first_words,
        )
        if self._has_news or passing != self._passing:
            feed.snapshot, self._has_news, self._passing = self.snapshot(), False, passing
        elif status == feed.status:
            return
        feed.status = status
        feed.wake()
