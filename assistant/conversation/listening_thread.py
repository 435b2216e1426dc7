"""The thread that feeds the listener. One that fails or hangs is left behind, with all that it holds."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import soxr

from assistant.audio.echo import EchoCanceller
from assistant.audio.samples import RATE, Samples, mono
from assistant.conversation.inbox import Heard, Inbox
from assistant.conversation.sound_backlog import Captured, FromPhone, Gap, SentToSpeaker, SoundBacklog, Speaking
from assistant.files import fault_log
from assistant.hearing.engines import Engines
from assistant.hearing.listener import Listener
from assistant.hearing.own_voice import Played
from assistant.hearing.reports import Attention
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import LAPTOP, Sound
from assistant.speaking.playlist import Sentence

HUNG_AFTER_SECONDS = 15.0
# The time that a played block takes to come back through the room and the microphone.
_ROUND_TRIP = 0.2


class ListeningThread:
    """The game's thread sets `engines` and `attention`, and this one takes them up between two blocks."""

    def __init__(
        self, engines: Engines, attention: Attention, cancel_echo: bool, inbox: Inbox, clock: Callable[[], float]
    ) -> None:
        self.engines, self.attention = engines, attention
        self._cancel_echo, self._inbox, self._clock = cancel_echo, inbox, clock
        self.backlog = SoundBacklog()
        self.answered = threading.Event()
        # It has its listener, or has failed.
        self.ready = threading.Event()
        self.listener: Listener | None = None
        self.busy_since: float | None = None
        self.undecided_since = clock()
        self._is_dismissed = False
        self._playing: tuple[Sentence, Played] | None = None
        self._resamplers: dict[tuple[type, int, str], Any] = {}
        self._thread = threading.Thread(target=self._run, name="listening", daemon=True)
        self._thread.start()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def dismiss(self, wait_seconds: float = 0) -> None:
        self._is_dismissed = True
        self.answered.set()
        self._thread.join(wait_seconds)

    def _run(self) -> None:
        try:
            self._listen()
        except Exception:  # Whatever an engine raises, the game's thread sees this one end, and says so.
            fault_log.note_exception("Listening")
            self.ready.set()

    def _listen(self) -> None:
        canceller = EchoCanceller() if self._cancel_echo else None
        engines = self.engines
        microphones = self._new_microphones(engines)
        self.ready.set()
        while not self._is_dismissed:
            entry = self.backlog.take(timeout=0.2)
            # After a gap it starts afresh, or half of one phrase might be joined to half of another.
            if isinstance(entry, Gap) or engines is not self.engines:
                engines = self.engines
                microphones = self._new_microphones(engines)
            if isinstance(entry, Captured):
                with_echo, gain = self._resampled(entry), np.float32(not entry.is_muted)
                samples = canceller.cleaned(with_echo) if canceller else with_echo
                self._hear(microphones, Sound(samples * gain, entry.at, with_echo=with_echo * gain))
            elif isinstance(entry, FromPhone):
                self._hear(microphones, Sound(self._resampled(entry, entry.seat), entry.at, entry.seat, entry.is_held))
            elif isinstance(entry, SentToSpeaker) and canceller:
                canceller.played(self._resampled(entry))
            elif isinstance(entry, Speaking):
                self._note_own_sentence(microphones.laptop, entry.sentence)

    def _new_microphones(self, engines: Engines) -> Microphones:
        microphones = Microphones(engines.listener, self.attention)
        self._playing, self.listener = None, microphones.laptop
        return microphones

    def _resampled(self, entry: Captured | FromPhone | SentToSpeaker, seat: str = LAPTOP) -> Samples:
        key = type(entry), entry.rate, seat
        if key not in self._resamplers:
            self._resamplers[key] = soxr.ResampleStream(entry.rate, RATE, 1, quality="LQ")
        samples: Samples = self._resamplers[key].resample_chunk(mono(entry.frames))
        return samples

    def _note_own_sentence(self, listener: Listener, sentence: Sentence) -> None:
        """It has waited in line with the microphone's sound, so the listener's present is when it was played."""
        now = listener.buffer.now
        if self._playing is None or self._playing[0] is not sentence:
            self._playing = sentence, Played(sentence.text, now, now)
            listener.played.append(self._playing[1])
        self._playing[1].end = now + _ROUND_TRIP

    def _hear(self, microphones: Microphones, sound: Sound) -> None:
        self.busy_since, microphones.behind = self._clock(), self.backlog.seconds
        if microphones.attention is not self.attention:
            microphones.attend(self.attention)
        for report in microphones.feed(sound):
            if self._is_dismissed:
                return
            self.answered.clear()
            self._inbox.put(Heard(report))
            self.answered.wait(timeout=HUNG_AFTER_SECONDS / 2)
            microphones.attend(self.attention)
        self.undecided_since, self.busy_since = microphones.undecided_since(), None
