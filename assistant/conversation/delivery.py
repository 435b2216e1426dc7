"""Getting a line to those whom it is for: the table, one earphone or the Keeper, and the records of it."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from assistant.conversation.audience import Room
from assistant.conversation.history import History
from assistant.conversation.outlets import Outlets
from assistant.conversation.pager import Pager
from assistant.conversation.phrasing import Phrasing
from assistant.files.preferences import Preferences
from assistant.saves.ledger import Ledger
from assistant.speaking.earphones import Earphones
from assistant.speaking.sentences import joined
from assistant.speaking.voice import Priority, Speech, Voice
from state_machine.messages import KEEPER, Audience, may_be_keeper

Record = dict[str, Any]


class Confidence(NamedTuple):
    text: str
    # What the table hears in its place, if the Keeper has nowhere to get it.
    cover: str
    is_for_page: bool


class Delivery(Phrasing):
    def __init__(self, ledger: Ledger, preferences: Preferences, voice: Voice) -> None:
        super().__init__(ledger, preferences)
        self.voice, self.earphones, self.outlets = voice, Earphones(), Outlets()
        self.now = 0.0
        # How much of that time it was speaking, or could not hear.
        self.time_held = 0.0
        # These get only what the table may know.
        self.listeners: list[Callable[[Record], None]] = []
        # These get the rest, and must show it to the Keeper alone.
        self.confidants: list[Callable[[Record], None]] = []
        # These get what goes into the ear of the seat whose line is in hand, and must show it to that seat alone.
        self.askers: list[Callable[[Record], None]] = []
        # Called when all that has been said must leave the screens too.
        self.on_forgetting: list[Callable[[], None]] = []
        self.room = Room()
        # The last reply, if all of it was for the Keeper.
        self.last_confidence: Confidence | None = None
        # How far the listener has got. What was said since is still to come back to it.
        self.heard_until = math.inf
        self.last_said_at = -math.inf

    @property
    def history(self) -> History:
        return self.outlets.table.history

    @property
    def pager(self) -> Pager:
        return self.outlets.current.pager

    @property
    def ear(self) -> str:
        """The seat into whose earphone it is speaking. Nothing, while it speaks to the table."""
        return self.outlets.current.seat

    @property
    def authors_ear(self) -> str:
        """The seat whose line is in hand, if it can be answered there."""
        seat = self.room.seat
        return seat if seat and not self.room.is_anonymous and self.earphones.is_worn(seat) else ""

    @property
    def names_nobody(self) -> bool:
        """Whoever speaks up after the X-card is likely to be the one who called for it."""
        return self.room.is_anonymous or self.ledger.state.lull.kind == "card"

    @property
    def keeper_has_earphone(self) -> bool:
        return self.voice.has_earphone or self.earphones.is_worn(KEEPER)

    @contextmanager
    def addressing(self, audience: Audience) -> Iterator[None]:
        """All that is said meanwhile is for the table, or for the author of the line in hand."""
        before = self.outlets.current
        self.outlets.current = self.outlets.of(self.authors_ear if audience is Audience.PLAYER else "")
        try:
            yield
        finally:
            self.outlets.current = before

    @property
    def time_listened(self) -> float:
        """Nothing lapses while the assistant is speaking."""
        return self.now - self.time_held

    @property
    def keeper_is_alone(self) -> bool:
        return self.time_listened < self.room.alone_until

    def record(self, kind: str, /, **fields: Any) -> None:
        for listener in self.listeners:
            listener({"type": kind, "t": round(self.now, 3), **fields})

    def tone(self, name: str, in_turn: bool = False) -> None:
        if self.preferences.cues != "words":
            self._play(name, in_turn)

    def _play(self, name: str, in_turn: bool = False) -> None:
        self.record("tone", name=name)
        self.voice.tone(name, in_turn)

    @property
    def rate(self) -> int:
        return (self.ear and self.earphones.rate_of(self.ear)) or self.preferences.rate

    def say(self, news: str, then: str = "", priority: Priority = Priority.NEWS, remember: bool = True) -> None:
        line = joined([news, then])
        if not line:
            return
        if remember:
            self.outlets.current.history.add(line, self.now)
            self.last_confidence = None if may_be_keeper(self.ear) else self.last_confidence
        if self.ear:
            self.record("said", text=self.words("for_one_player"), private=True)
            for asker in self.askers:
                asker({"type": "said", "text": line})
            self._say_in_ear(self.ear, line)
            return
        self.record("said", text=line)
        self.last_said_at = self.now
        if priority is not Priority.URGENT or remember:
            self.outlets.note_speech("")
        for text, rank in ((news, priority), (then, Priority.PASSING)):
            if text and not self.preferences.screen_reader:
                self.voice.say(self._speech(text, rank))

    def _speech(self, text: str, priority: Priority) -> Speech:
        return Speech(self._as_said(text), priority, self._clips_in(text))

    def _as_said(self, text: str) -> str:
        spellings = {player.name: player.said_as for player in self.ledger.state.players if player.said_as}
        names = "|".join(map(re.escape, spellings))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: spellings[name[0]], text) if names else text

    def _clips_in(self, text: str) -> dict[str, bytes]:
        save, lowered = self.ledger.save, text.lower()
        present = [one for one in save.clip_texts if one.lower() in lowered]
        return {one: save.clip(one) for one in present if re.search(rf"(?<!\w){re.escape(one)}(?!\w)", text, re.I)}

    def confide(self, text: str, cover: str) -> None:
        """The one way out for the Keeper's words: to their page, and to their earphone or a room that is theirs."""
        if not text:
            return
        confidence = Confidence(text, cover, self.room.is_keepers_page)
        self.room.trusts_earphone |= (is_by_phone := self.earphones.is_worn(KEEPER))
        is_aloud = self.keeper_is_alone and not (self.voice.has_earphone or self.room.trusts_earphone)
        for confidant in self.confidants:
            confidant({"type": "said", "text": text, "is_aloud": is_aloud})
        if self.keeper_is_alone:
            self.room.leave_to_keeper(self.time_listened)
        if is_by_phone:
            self.record("said", text=self.words("for_the_keeper"), private=True)
            self._say_in_ear(KEEPER, text)
        elif is_aloud or self.voice.has_earphone:
            self.record("said", text=self.words("for_the_keeper"), private=True)
            self._say_to_keeper(text, is_aloud)
        elif not confidence.is_for_page:
            self.say(cover)
        self.last_confidence = confidence

    def _say_to_keeper(self, text: str, is_aloud: bool) -> None:
        if is_aloud:
            self.history.add(text, self.now, is_private=True)
        if not (is_aloud and self.preferences.screen_reader):
            self.voice.say(self._speech(text, Priority.PASSING if is_aloud else Priority.PRIVATE))

    def _say_in_ear(self, seat: str, text: str) -> None:
        self.outlets.note_speech(seat)
        self.earphones.say(seat, self._speech(text, Priority.PRIVATE))

    def say_to_author(self, text: str, cover: str, priority: Priority = Priority.NEWS, remember: bool = True) -> None:
        """A question back, or the like. `cover` is the same with no private words, and is all that the table gets."""
        with self.addressing(Audience.PLAYER):
            if text != cover or self.room.is_keepers_page:
                self.confide(text, cover)
            else:
                self.say(text, priority=priority, remember=remember)

    def by_name(self, question: str) -> str:
        """Aloud, it says whom it is for, since others may be asked something before it is answered."""
        seat = self.room.spoken.seat
        if not seat or self.names_nobody or self.room.is_preparing or self.authors_ear:
            return question
        names = (name for one in self.ledger.state.players for name in (one.name, one.character) if name)
        keeps_capital = re.match(rf"(?:{'|'.join(map(re.escape, ('I', *names)))})\b", question)
        text = question if keeps_capital else question[:1].lower() + question[1:]
        return self.words("put_to", player=seat, is_keeper=seat == KEEPER, text=text)

    def stop(self) -> None:
        if self.ear:
            self.earphones.stop(self.ear)
        else:
            self.voice.stop()

    def stop_every_ear(self) -> None:
        for seat in (KEEPER, *(one.name for one in self.ledger.state.members())):
            self.earphones.stop(seat)
        self.outlets.close_lists()

    def forget(self) -> None:
        """What it has said may hold words that are hidden again, or erased."""
        self.stop_every_ear()
        self.outlets.forget()
        self.last_confidence = None
        for listener in self.on_forgetting:
            listener()

    def own_lines(self) -> tuple[str, ...]:
        return self.history.may_echo(self.heard_until)

    def repeat(self, further_back: bool = False) -> None:
        """What the author last heard, which may be the table's line though it is repeated in their ear."""
        last, room, outlets = self.last_confidence, self.room, self.outlets
        is_theirs = last and may_be_keeper(room.seat) and (room.page is None and not last.is_for_page)
        if last and not further_back and (room.is_keepers_page or is_theirs):
            self.confide(last.text, last.cover)
        elif outlets.spoke_last(self.ear) and not outlets.current.has_the_tables and outlets.current.history.public():
            self.say(outlets.current.history.to_repeat(further_back), remember=False)
        else:
            self.say(self.history.to_repeat(further_back), priority=Priority.PASSING, remember=False)
            outlets.current.has_the_tables = True
