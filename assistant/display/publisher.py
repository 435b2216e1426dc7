"""The display's work on the game's thread, which is no more than to copy, however many pages are open."""

import math
import secrets
from collections import deque
from itertools import count

from assistant.conversation import controls
from assistant.conversation.clerk import Clerk
from assistant.conversation.narration import Record
from assistant.conversation.pending import Guess, Offer
from assistant.display.feed import Feed
from assistant.display.snapshot import Caption, Question, Snapshot
from assistant.display.table_matters import timer_lines
from assistant.language.text.words import UNKNOWN
from state_machine import clock
from state_machine.commands import Confirm, Decline
from state_machine.messages import KEEPER, Told
from state_machine.rules import copy_of

SECONDS_OF_A_ROLL = 180
_CAPTIONS_KEPT, _PHRASES_SHOWN = 24, 5


class Publisher:
    def __init__(self, clerk: Clerk) -> None:
        self._clerk, self._conversation = clerk, clerk.conversation
        self._captions: deque[Caption] = deque(maxlen=_CAPTIONS_KEPT)
        self._numbers, self._run = count(1), secrets.token_hex(4)
        self._has_news = True
        self._position, self._rolled_at = clerk.ledger.save.position, -math.inf
        clerk.narration.listeners.append(self._note)
        clerk.narration.confidants.append(lambda record: self._caption("said", record["text"], is_private=True))
        clerk.narration.on_forgetting.append(self._captions.clear)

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

    def _question(self) -> Question | None:
        pending, narration = self._conversation.pending, self._conversation.narration
        text = next(iter(narration.history.public()[-1:]), "")
        if isinstance(pending, Guess) and (pending.is_private or pending.author == KEEPER):
            confided = narration.last_confidence
            return Question(confided.text if confided else text, Confirm.intent, Decline.intent, KEEPER)
        if isinstance(pending, Guess):
            return Question(text, Confirm.intent, Decline.intent, pending.author)
        return Question(text, pending.answers[0], pending.answers[1]) if isinstance(pending, Offer) else None

    def snapshot(self) -> Snapshot:
        conversation = self._conversation
        ledger, narration, prompt = conversation.ledger, conversation.narration, conversation.prompt()
        last = ledger.last()
        return Snapshot(
            game=ledger.game,
            state=copy_of(ledger.state),
            stamp=self._clerk.taps.stamp,
            save=self._clerk.ledger.save.path,
            prompt=" ".join(narration.items(Told(prompt.name, prompt.facts), "normal")),
            phrases=[
                controls.example(conversation, one) for one in controls.step_intents(conversation)[:_PHRASES_SHOWN]
            ],
            captions=list(self._captions),
            controls=frozenset(conversation.controls),
            question=self._question(),
            last_action=(last.text or "The time running out") if last else "",
            can_redo=ledger.save.position < ledger.save.length,
            undo_is_private=any(one.is_private for one in ledger.to_undo()),
            redo_is_private=any(one.is_private for one in ledger.to_redo()),
            roll_is_fresh=self._roll_is_fresh(),
            is_asleep=conversation.asleep,
            is_reading_list=narration.is_reading_list,
            push_to_talk=narration.preferences.push_to_talk,
            wake_word=narration.preferences.wake_word.title(),
        )

    def publish(self, feed: Feed, listening: bool) -> None:
        conversation, shown = self._conversation, feed.snapshot
        sand = conversation.ledger.state.clock
        status = {
            "run": self._run,
            "seconds": None if sand.sand is None else clock.seconds_left(sand),
            "paused": sand.running and (sand.paused or conversation.asleep or conversation.awaiting_first_words),
            "listening": listening and not conversation.asleep,
        }
        has_changed = self._clerk.taps.stamp != shown.stamp
        if has_changed:
            self._notice_rolls()
        self._has_news |= timer_lines(conversation.ledger.state) != timer_lines(shown.state)
        if has_changed or self._has_news or self._roll_is_fresh() != shown.roll_is_fresh:
            feed.snapshot, self._has_news = self.snapshot(), False
        elif status == feed.status:
            return
        feed.status = status
        feed.wake()
