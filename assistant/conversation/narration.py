"""Everything that the assistant says: to the voice, and as records to the terminal and the display."""

import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from assistant.files.preferences import Preferences
from assistant.saves.ledger import Ledger
from assistant.speaking.voice import Priority, Speech, Voice
from state_machine.messages import Event, require

Record = dict[str, Any]
ITEMS_AT_A_TIME = 5
_HISTORY = 50
_OWN_LINES = 3


class Narration:
    def __init__(self, ledger: Ledger, preferences: Preferences, voice: Voice) -> None:
        self.ledger, self.preferences, self.voice = ledger, preferences, voice
        self.now = 0.0
        # How much of that time it was speaking, or could not hear.
        self.time_held = 0.0
        self.listeners: list[Callable[[Record], None]] = []
        # How far the listener has got. What was said since is still to come back to it.
        self.heard_until = math.inf
        self.last_said_at = -math.inf
        # Each line, and when it was said.
        self._history: deque[tuple[str, float]] = deque(maxlen=_HISTORY)
        self._looked_back = 0
        self._pages: list[list[str]] = []
        self._page = 0

    def record(self, kind: str, /, **fields: Any) -> None:
        for listener in self.listeners:
            listener({"type": kind, "t": round(self.now, 3), **fields})

    def tone(self, name: str, in_turn: bool = False) -> None:
        if self.preferences.cues != "words":
            self._play(name, in_turn)

    def _play(self, name: str, in_turn: bool = False) -> None:
        self.record("tone", name=name)
        self.voice.tone(name, in_turn)

    def items(self, event: Event, level: str = "") -> list[str]:
        sentences, preferences = self.ledger.game.sentences, self.preferences
        return sentences.items(event.name, event.facts, level or preferences.level, preferences.wake_word)

    def words(self, name: str, /, **facts: Any) -> str:
        return " ".join(self.items(Event(name, facts)))

    def tell(self, events: Iterable[Event], then: str = "", passing: bool = False) -> None:
        """One reply: the events, and `then` what to do next, which newer news may drop."""
        news: list[str] = []
        for event in events:
            items = self.items(event)
            if event.facts.get("private"):
                self._whisper(" ".join(items))
                continue
            if tone := self.ledger.game.sentences.tables["tones"].get(event.name):
                self.tone(tone)
                if not items and self.preferences.cues == "words":
                    items = [self.words(f"{event.name}_in_words")]
            news += self._first_page(items) if len(items) > ITEMS_AT_A_TIME else items
        self.say(" ".join(news), then, Priority.PASSING if passing else Priority.NEWS)

    def say(self, news: str, then: str = "", priority: Priority = Priority.NEWS, remember: bool = True) -> None:
        line = f"{news} {then}".strip()
        if not line:
            return
        self.record("said", text=line)
        self.last_said_at = self.now
        if remember:
            self._history.append((line, self.now))
            self._looked_back = 0
        for text, rank in ((news, priority), (then, Priority.PASSING)):
            if text and not self.preferences.screen_reader:
                self.voice.say(Speech(self._as_said(text), rank, self._clips_in(text)))

    def _as_said(self, text: str) -> str:
        spellings = {player.name: player.said_as for player in self.ledger.state.players if player.said_as}
        names = "|".join(map(re.escape, spellings))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: spellings[name[0]], text) if names else text

    def _whisper(self, text: str) -> None:
        if self.voice.has_earphone:
            self.voice.say(Speech(text, Priority.PRIVATE))
        else:
            self.say(self.words("no_earphone"))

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
            self.say(" ".join(self.items(event)), priority=Priority.URGENT, remember=False)

    def trouble(self, line: str) -> None:
        self.tone("trouble")
        self.say(line, priority=Priority.URGENT)

    def own_lines(self) -> tuple[str, ...]:
        yet_to_hear = sum(at > self.heard_until for _, at in self._history)
        return tuple(line for line, _ in self._history)[-_OWN_LINES - yet_to_hear :]

    def repeat(self, further_back: bool = False) -> None:
        back = self._looked_back + 1 if further_back else 0
        require(back < len(self._history), "nothing_said")
        self._looked_back = back
        self.say(self._history[-1 - back][0], priority=Priority.PASSING, remember=False)

    @property
    def is_reading_list(self) -> bool:
        return bool(self._pages)

    def read_list(self, items: Sequence[str]) -> None:
        self.say(" ".join(self._first_page(items)), priority=Priority.PASSING)

    def _first_page(self, items: Sequence[str]) -> list[str]:
        self._pages = [list(items[at : at + ITEMS_AT_A_TIME]) for at in range(0, len(items), ITEMS_AT_A_TIME)]
        return self._turn_to(0)

    def turn_page(self, step: int) -> None:
        wanted = self._page + step
        require(0 <= wanted < len(self._pages), "end_of_list" if step > 0 else "start_of_list")
        self.say(" ".join(self._turn_to(wanted)), priority=Priority.PASSING)

    def _turn_to(self, page: int) -> list[str]:
        self._page, left = page, sum(map(len, self._pages[page + 1 :]))
        return [*self._pages[page], *([self.words("more_follows", left=left)] if left else [])]

    def close_list(self) -> None:
        self._pages = []
