"""Everything that the assistant says, made into replies of a length that a listener can take in."""

from collections.abc import Iterable, Sequence

from assistant.conversation.audience import numbers_in
from assistant.conversation.delivery import Delivery
from assistant.conversation.delivery import Record as Record
from assistant.conversation.events import LessonFollows, MoreFollows, NoLesson
from assistant.conversation.pager import ITEMS_AT_A_TIME, Kind, LongReply, fits, in_parts
from assistant.files.preferences import Preferences
from assistant.saves.ledger import Ledger
from assistant.speaking.sentences import joined
from assistant.speaking.voice import Priority, Voice
from state_machine.messages import Audience, Event, Refusal, Told

SECONDS_A_REPLY = 15


class Narration(Delivery):
    def __init__(self, ledger: Ledger, preferences: Preferences, voice: Voice) -> None:
        super().__init__(ledger, preferences, voice)
        self._lesson: LongReply | None = None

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

    @property
    def is_reading_list(self) -> bool:
        return self.pager.current is not None
