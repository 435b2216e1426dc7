"""Everything that the assistant says: to the voice, and as records to the terminal and the display."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from assistant.conversation.audience import Room, numbers_in
from assistant.conversation.events import LessonFollows, MoreFollows, NoLesson
from assistant.conversation.history import History
from assistant.conversation.outlets import Outlets
from assistant.conversation.pager import ITEMS_AT_A_TIME, Kind, LongReply, Pager, fits, in_parts
from assistant.conversation.phrasing import Phrasing
from assistant.files.preferences import Preferences
from assistant.saves.ledger import Ledger
from assistant.speaking.earphones import Earphones
from assistant.speaking.sentences import joined
from assistant.speaking.voice import Priority, Speech, Voice
from state_machine.messages import KEEPER, Audience, Event, Refusal, Told, may_be_keeper

Record = dict[str, Any]
SECONDS_A_REPLY = 15


class Confidence(NamedTuple):
    text: str
    # What the table hears in its place, if the Keeper has nowhere to get it.
    cover: str
    is_for_page: bool


class Narration(Phrasing):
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
        self._lesson: LongReply | None = None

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

    def tell(
        self, events: Iterable[Event], then: str = "", passing: bool = False, seconds: int = SECONDS_A_REPLY
    ) -> None:
        """One reply: the events, and `then` what to do next, which newer news may drop."""
        told, bare, is_list, events = list[Told](), list[str](), False, list(events)
        self._confide_all([event.as_told() for event in events if event.audience is not Audience.TABLE])
        for event in (one for one in events if one.audience is Audience.TABLE):
            items = self.items(one := event.as_told())
            self._times_told[one.name] += 1
            if tone := self.ledger.game.sentences.tables["tones"].get(one.name):
                self.tone(tone)
                if not items and self.preferences.cues == "words":
                    items = [self.words(f"{one.name}_in_words")]
            told, bare, is_list = [*told, one], bare + items, is_list or len(items) > ITEMS_AT_A_TIME
        news = self._with_hints(bare, told, then)
        self.reply(news, then, "answer" if passing else "news", is_list, seconds)

    def _confide_all(self, events: list[Told]) -> None:
        news = self._with_hints([item for one in events for item in self.items(one)], events, "")
        covers = self.ledger.game.sentences.tables["covers"]
        filled = (self.filled(covers.get(one.name, covers["any"]), numbers_in(one.facts)) for one in events)
        self.confide(joined(news), joined(dict.fromkeys(filled)))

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
        is_plain = not seat or self.room.is_anonymous or self.room.is_preparing or self.authors_ear
        return question if is_plain else self.words("put_to", player=seat, is_keeper=seat == KEEPER, text=question)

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

    def _with_hints(self, news: list[str], events: list[Told], then: str) -> list[str]:
        """They come after the news, and give way if the reply would be too long."""
        for event in events if self.preferences.level == "guide" else ():
            source = self.hint(event.name)
            hint = "" if self.coaching.is_learnt(source, event.facts) else self.filled(source, event.facts)
            if hint and hint not in news and self.fits([*news, hint, then]):
                news = [*news, hint]
                self.coaching.count(source, event.facts)
        return news

    def fits(self, items: list[str]) -> bool:
        """Whether they make one reply, with no "more"."""
        return fits(items, self._most_words(SECONDS_A_REPLY))

    @property
    def rate(self) -> int:
        return (self.ear and self.earphones.rate_of(self.ear)) or self.preferences.rate

    def _most_words(self, seconds: int) -> int:
        return self.rate * seconds // 60

    def reply(
        self,
        news: Sequence[str],
        then: str = "",
        kind: Kind = "answer",
        is_list: bool = False,
        seconds: int = SECONDS_A_REPLY,
    ) -> None:
        """Say as much as fits in the time, and offer the rest."""
        items = [item for item in (*news, then) if item]
        parts = in_parts(items, self._most_words(seconds), is_list)
        if parts[1:]:
            self._read(LongReply(parts, kind, is_list and not then and sum(map(len, parts)) == len(items)))
        else:
            self.say(joined(news), then, Priority.NEWS if kind == "news" else Priority.PASSING)

    def teach(self, lessons: Sequence[str]) -> None:
        most_words = self._most_words(SECONDS_A_REPLY)
        self._lesson = LongReply([part for one in lessons for part in in_parts([one], most_words, True)], "lesson")
        self._read(self._lesson)

    def go_on_teaching(self) -> None:
        if self._lesson is None or not self._lesson.left:
            raise Refusal(NoLesson())
        self._lesson.at += 1
        self._read(self._lesson)

    def offer_again(self, reply: LongReply) -> None:
        """After an interruption. A lesson is offered each time, since it invites them; other news only once."""
        if reply is self.pager.current and (reply.kind == "lesson" or not reply.was_recalled):
            reply.was_recalled = True
            self.say("", self.words("lesson_waits" if reply.kind == "lesson" else "more_waits"), remember=False)

    def _read(self, reply: LongReply) -> None:
        self.pager.open(reply)
        self.turn_page(0)

    def turn_page(self, step: int) -> None:
        reply = self.pager.turn(step)
        offer = LessonFollows if reply.kind == "lesson" else MoreFollows
        then = self.sentence(offer(reply.left * reply.is_counted)) if reply.left else ""
        self.say(joined(reply.parts[reply.at]), then, Priority.NEWS if reply.kind == "news" else Priority.PASSING)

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

    def warn(self, event: Event) -> None:
        cues = self.preferences.warning_cues
        if cues in ("tones", "both"):
            self._play("warning")
        if cues in ("words", "both"):
            # Not remembered: "repeat that" is for the dice, and an old warning would be wrong.
            self.say(self.sentence(event), priority=Priority.URGENT, remember=False)

    def trouble(self, line: str) -> None:
        self.tone("trouble")
        with self.addressing(Audience.TABLE):
            self.say(line, priority=Priority.URGENT)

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

    @property
    def is_reading_list(self) -> bool:
        return self.pager.current is not None
