"""The real earphones: sentences are rendered here, on a thread of their own, and handed to a phone as sound."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Protocol

from assistant.audio.samples import Samples
from assistant.files import fault_log
from assistant.files.preferences import RATES, Preferences
from assistant.speaking.earphones import Earphones
from assistant.speaking.playlist import Sentence
from assistant.speaking.sounds import Sounds, sentences_of
from assistant.speaking.voice import Speech

# What espeak-ng and Piper give.
SAMPLE_RATE = 22_050
_MOST_WAITING = 200

Outlet = Callable[[Samples], None]


class Ear(Protocol):
    """A seat's. Any thread may use it."""

    # 0 while it follows the table's.
    words_a_minute: int

    def is_worn(self) -> bool: ...

    def outlet(self) -> Outlet:
        """It plays nothing once the ear has been hushed or taken off, so late sound can't reach the next wearer."""

    def hush(self) -> None: ...


class PhoneEarphones(Earphones):
    def __init__(
        self, ear_of: Callable[[str], Ear | None], preferences: Preferences, on_failure: Callable[[], None]
    ) -> None:
        self._ear_of, self._preferences, self._on_failure = ear_of, preferences, on_failure
        self._waiting: dict[Ear, deque[tuple[Sentence, Outlet]]] = {}
        self._changed = threading.Condition()
        self._sounds: Sounds | None = None
        self._has_failed = self._closed = False
        self._thread = threading.Thread(target=self._render_all, name="earphones", daemon=True)
        self._thread.start()

    def is_worn(self, seat: str) -> bool:
        """With no voice, replies must go elsewhere. Whatever is said all the same tries the voice again."""
        ear = self._ear_of(seat)
        return ear is not None and ear.is_worn() and not self._has_failed

    def say(self, seat: str, speech: Speech) -> None:
        if ear := self._ear_of(seat):
            outlet = ear.outlet()
            with self._changed:
                waiting = self._waiting.setdefault(ear, deque(maxlen=_MOST_WAITING))
                waiting.extend((sentence, outlet) for sentence in sentences_of(speech))
                self._changed.notify()

    def stop(self, seat: str) -> None:
        if ear := self._ear_of(seat):
            with self._changed:
                self._waiting.pop(ear, None)
            ear.hush()

    def rate_of(self, seat: str) -> int:
        ear = self._ear_of(seat)
        return (ear.words_a_minute if ear else 0) or self._preferences.rate

    def set_rate(self, seat: str, rate: int) -> None:
        if ear := self._ear_of(seat):
            ear.words_a_minute = min(max(rate, RATES[0]), RATES[-1])

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._sounds:
            self._sounds.is_closing = True
        self._thread.join(timeout=1)
        if self._sounds:
            self._sounds.close()

    def _next(self) -> tuple[Ear, Sentence, Outlet] | None:
        """Ears take turns, so that one player's sheet doesn't hold up another's answer."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            ear = next(iter(self._waiting))
            waiting = self._waiting.pop(ear)
            sentence, outlet = waiting.popleft()
            if waiting:
                self._waiting[ear] = waiting
            return ear, sentence, outlet

    def _render_all(self) -> None:
        while job := self._next():
            try:
                has_worked = self._render(*job)
            except Exception:
                fault_log.note_exception("Speaking into a phone's earphone")
                has_worked = False
            was_working, self._has_failed = not self._has_failed, not has_worked
            if was_working and not (has_worked or self._closed):
                self._on_failure()

    def _render(self, ear: Ear, sentence: Sentence, outlet: Outlet) -> bool:
        # The renderer logs its own faults, and the table needs to hear only of one that lasts.
        self._sounds = self._sounds or Sounds(notify=lambda name: None)
        pace = ear.words_a_minute or self._preferences.rate
        outlet(self._sounds.of(sentence, self._preferences.voice, pace, SAMPLE_RATE))
        return not self._sounds.is_failing
