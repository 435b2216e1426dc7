"""The microphone, and the watch over the thread that listens to it: silence, lag and faults."""

import math
from collections.abc import Callable

from assistant.audio.echo import can_cancel_echo
from assistant.audio.samples import Samples
from assistant.audio.streams import Stream
from assistant.conversation.inbox import Inbox, Notice
from assistant.conversation.listening_thread import HUNG_AFTER_SECONDS, ListeningThread
from assistant.conversation.sound_backlog import Captured, Entry, FromPhone, SentToSpeaker, Speaking
from assistant.files import fault_log
from assistant.hearing.engines import Engines
from assistant.hearing.listener import Listener
from assistant.hearing.reports import Attention
from assistant.speaking.playlist import Sentence

SILENT_AFTER_SECONDS = 20.0
SILENT_AT_START_SECONDS = 8.0
# Seconds of sound waiting. The sand is held from the second until it is back at the first, and the third is told.
CAUGHT_UP_SECONDS, HOLD_SECONDS, TELL_SECONDS = 1.0, 3.0, 5.0
# A trouble that comes back within this time is the same trouble, and the table has been told.
SAME_TROUBLE_SECONDS = 600.0
_RESTART_EVERY_SECONDS = 2.0


class LiveListening:
    def __init__(self, microphone_name: str, inbox: Inbox, clock: Callable[[], float]) -> None:
        self._inbox, self._clock = inbox, clock
        self.microphone = Stream("input", self.capture, microphone_name)
        self.muted = False
        self._thread: ListeningThread | None = None
        self._silent, self._silent_at = False, math.inf
        self._is_lagging = self._lag_was_told = False
        self._gaps_seen = 0
        self._restarted_at = self._phone_heard_at = -math.inf
        self._last_trouble: dict[str, float] = {}

    def start(self, engines: Engines, attention: Attention, cancel_echo: bool) -> None:
        """It waits for the first grammar. Building that starves the speaker, whose broken echo can't be cancelled."""
        self.engines, self.attention, self._cancel_echo = engines, attention, cancel_echo and can_cancel_echo()
        if cancel_echo and not self._cancel_echo:
            self._inbox.put(Notice("no_echo_cancelling"))
        thread = self._new_thread()
        thread.ready.wait(HUNG_AFTER_SECONDS)
        self._thread, self._silent_at = thread, self._clock() + SILENT_AT_START_SECONDS

    def _new_thread(self) -> ListeningThread:
        return ListeningThread(self.engines, self.attention, self._cancel_echo, self._inbox, self._clock)

    def use(self, engines: Engines) -> None:
        """A phrase that is being spoken just now is lost."""
        self.engines = engines
        if self._thread:
            self._thread.engines = engines

    @property
    def listener(self) -> Listener | None:
        return self._thread.listener if self._thread else None

    @property
    def behind(self) -> float:
        return self._thread.backlog.seconds if self._thread else 0.0

    def _queue(self, entry: Entry) -> None:
        if thread := self._thread:
            thread.backlog.put(entry)

    def capture(self, frames: Samples, rate: int) -> None:
        """Silence and muting are judged as the sound comes in, since the listener may reach it much later."""
        now = self._clock()
        if frames.any():
            self._silent_at = now + SILENT_AFTER_SECONDS
        self._queue(Captured(frames.copy(), rate, now, self.muted))

    def from_phone(self, seat: str, samples: Samples, rate: int, is_held: bool) -> None:
        """Safe from any thread, and never waits. Holding a phone's button is pushing to talk."""
        if is_held or not self.muted:
            self._phone_heard_at = self._clock()
            self._queue(FromPhone(samples, rate, self._phone_heard_at, seat, is_held))

    def played(self, frames: Samples, rate: int) -> None:
        self._queue(SentToSpeaker(frames.copy(), rate))

    def playing(self, sentence: Sentence) -> None:
        """The speaker is in this sentence now."""
        if sentence.text:
            self._queue(Speaking(sentence))

    def attend(self, attention: Attention, answering: bool = False) -> None:
        """`answering` says that the last report has been dealt with, and the listener may go on."""
        self.attention = attention
        if self._thread:
            self._thread.attention = attention
            if answering:
                self._thread.answered.set()

    def is_deaf(self) -> bool:
        has_a_phone = self._clock() - self._phone_heard_at < CAUGHT_UP_SECONDS
        has_sound = has_a_phone or (self.microphone.is_alive() and not self._silent)
        return not (has_sound and self._thread and self._thread.is_alive())

    def is_late(self) -> bool:
        """It will hear what is said now, but not soon."""
        return self._is_lagging or self._busy_for() > HOLD_SECONDS

    def _busy_for(self) -> float:
        since = self._thread.busy_since if self._thread else None
        return 0.0 if since is None else self._clock() - since

    def undecided_since(self) -> float:
        return math.inf if self._thread is None or self.is_deaf() else self._thread.undecided_since

    def check(self, just_woke: bool) -> None:
        """Called by the game's thread, which outlives any fault in the listening one."""
        now, thread = self._clock(), self._thread
        if thread is None:
            return
        if just_woke or not self.microphone.is_alive():
            self._silent_at, thread.busy_since = now + SILENT_AFTER_SECONDS, None
        if (now > self._silent_at) != self._silent and self.microphone.is_alive():
            self._silent = not self._silent
            self._inbox.put(Notice("microphone_silent" if self._silent else "microphone_back"))
        if thread.is_alive() and self._busy_for() <= HUNG_AFTER_SECONDS:
            self._check_lag(thread)
        elif now - self._restarted_at >= _RESTART_EVERY_SECONDS:
            self._restart(thread)

    def _check_lag(self, thread: ListeningThread) -> None:
        behind = thread.backlog.seconds
        self._is_lagging = behind > (CAUGHT_UP_SECONDS if self._is_lagging else HOLD_SECONDS)
        if behind > TELL_SECONDS and self._tell_once("hearing_behind"):
            self._lag_was_told = True
        if thread.backlog.gaps > self._gaps_seen:
            self._gaps_seen = thread.backlog.gaps
            self._tell_once("sound_dropped")
        if self._lag_was_told and not self._is_lagging:
            self._lag_was_told = False
            self._inbox.put(Notice("hearing_caught_up"))

    def _restart(self, thread: ListeningThread) -> None:
        if thread.is_alive():
            fault_log.note(f"Listening hung for {HUNG_AFTER_SECONDS:.0f} seconds.")
        thread.dismiss()
        if not self._tell_once("ears_restarted"):
            self._tell_once("hearing_keeps_failing")
        self._restarted_at, self._gaps_seen = self._clock(), 0
        self._thread = self._new_thread()

    def _tell_once(self, trouble: str) -> bool:
        now = self._clock()
        is_new = now - self._last_trouble.get(trouble, -math.inf) > SAME_TROUBLE_SECONDS
        self._last_trouble[trouble] = now
        if is_new:
            self._inbox.put(Notice(trouble))
        return is_new

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        self.microphone.close()
        if thread:
            thread.dismiss(wait_seconds=2)
