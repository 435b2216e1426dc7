"""The microphone and the listener, on a thread of their own so that they never delay the hourglass."""

import math
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import soxr

from assistant.audio.echo import new_canceller
from assistant.audio.samples import RATE, Samples, mono
from assistant.audio.streams import Stream
from assistant.conversation.inbox import Heard, Inbox, Notice
from assistant.hearing.engines import Engines
from assistant.hearing.listener import Listener
from assistant.hearing.own_voice import Played
from assistant.hearing.reports import Attention, Transcript
from assistant.speaking.playlist import Sentence

SILENT_AFTER_SECONDS = 20.0
SILENT_AT_START_SECONDS = 8.0
HUNG_AFTER_SECONDS = 15.0
# Half a minute of blocks from both streams. Past that, sound is dropped and memory stays level.
_LONGEST_BACKLOG = 3000
# The time that a played block takes to come back through the room and the microphone.
_ROUND_TRIP = 0.2


class LiveListening:
    def __init__(self, microphone_name: str, inbox: Inbox, clock: Callable[[], float]) -> None:
        self._inbox, self._clock = inbox, clock
        self._sound: queue.Queue[tuple[str, Samples, int, float]] = queue.Queue()
        self.microphone = Stream("input", self.capture, microphone_name)
        self.muted = False
        self.listener: Listener | None = None
        self._undecided_since = math.inf
        self._silent, self._silent_at = False, math.inf
        self._busy_since: float | None = None
        self._answered = threading.Event()
        self._worker: threading.Thread | None = None
        # The game's clock minus the buffer's.
        self._offset = 0.0
        self._playing: tuple[Sentence, Played] | None = None

    def start(self, engines: Engines, attention: Attention, cancel_echo: bool) -> None:
        self._engines, self.attention, self._cancel_echo = engines, attention, cancel_echo
        self._silent_at = self._clock() + SILENT_AT_START_SECONDS
        self._new_worker()

    def _new_worker(self) -> None:
        self._busy_since, self._sound = None, queue.Queue()
        self._worker = threading.Thread(target=self._work, args=(self._sound,), name="ears", daemon=True)
        self._worker.start()

    def _queue(self, kind: str, frames: Samples, rate: int) -> None:
        if self._worker and self._sound.qsize() < _LONGEST_BACKLOG:
            self._sound.put((kind, frames.copy(), rate, self._clock()))

    def capture(self, frames: Samples, rate: int) -> None:
        self._queue("heard", frames, rate)

    def played(self, frames: Samples, rate: int) -> None:
        self._queue("played", frames, rate)

    def playing(self, sentence: Sentence) -> None:
        """The speaker is in this sentence now."""
        now = self._clock() - self._offset
        if self.listener is None or not sentence.text:
            return
        if self._playing is None or self._playing[0] is not sentence:
            self._playing = sentence, Played(sentence.text, now, now)
            self.listener.played.append(self._playing[1])
        self._playing[1].end = now + _ROUND_TRIP

    def attend(self, attention: Attention, answering: bool = False) -> None:
        """`answering` says that the last report has been dealt with, and the listener may go on."""
        self.attention = attention
        if answering:
            self._answered.set()

    def is_deaf(self) -> bool:
        stuck = self._busy_since is not None and self._clock() - self._busy_since > HUNG_AFTER_SECONDS / 5
        return self._silent or stuck or not self.microphone.is_alive()

    def undecided_since(self) -> float:
        return math.inf if self.is_deaf() else self._undecided_since

    def check(self, just_woke: bool) -> None:
        """Called by the game's thread, which outlives any fault in here."""
        now = self._clock()
        if just_woke or not self.microphone.is_alive():
            self._silent_at, self._busy_since = now + SILENT_AFTER_SECONDS, None
        if (now > self._silent_at) != self._silent and self.microphone.is_alive():
            self._silent = not self._silent
            self._inbox.put(Notice("microphone_silent" if self._silent else "microphone_back"))
        hung = self._busy_since is not None and now - self._busy_since > HUNG_AFTER_SECONDS
        if self._worker and (hung or not self._worker.is_alive()):
            self._inbox.put(Notice("ears_restarted"))
            self._new_worker()

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        self.microphone.close()
        self._answered.set()
        if worker:
            worker.join(timeout=2)

    def _work(self, sound: "queue.Queue[tuple[str, Samples, int, float]]") -> None:
        try:
            self._listen(sound)
        except Exception:  # Whatever an engine raises, `check` says so and starts afresh.
            time.sleep(1)

    def _listen(self, sound: "queue.Queue[tuple[str, Samples, int, float]]") -> None:
        listener = self.listener = self._engines.listener(self.attention)
        canceller = new_canceller() if self._cancel_echo else None
        resamplers: dict[tuple[str, int], Any] = {}
        while self._worker is threading.current_thread():
            try:
                kind, frames, rate, at = sound.get(timeout=0.2)
            except queue.Empty:
                continue
            if (kind, rate) not in resamplers:
                resamplers[kind, rate] = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
            samples = resamplers[kind, rate].resample_chunk(mono(frames))
            if kind == "heard":
                if frames.any():
                    self._silent_at = at + SILENT_AFTER_SECONDS
                samples = canceller.cleaned(samples) if canceller else samples
                self._hear(listener, np.zeros_like(samples) if self.muted else samples, at)
            elif canceller:
                canceller.played(samples)

    def _hear(self, listener: Listener, samples: Samples, at: float) -> None:
        self._busy_since = self._clock()
        self._offset = at - listener.buffer.now - len(samples) / RATE
        if listener.attention is not self.attention:
            listener.attend(self.attention)
        for report in listener.feed(samples):
            if self._worker is not threading.current_thread():
                return
            if isinstance(report, Transcript) and report.started is not None and report.ended is not None:
                report = replace(report, started=report.started + self._offset, ended=report.ended + self._offset)
            self._answered.clear()
            self._inbox.put(Heard(report))
            self._answered.wait(timeout=HUNG_AFTER_SECONDS / 2)
            listener.attend(self.attention)
        self._undecided_since = listener.undecided_since() + self._offset
        self._busy_since = None
