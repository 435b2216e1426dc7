"""The real voice: sentences are rendered on a thread, and played through our own streams."""

import threading
import time
from collections.abc import Callable

import numpy as np

from assistant.audio.samples import Samples
from assistant.audio.streams import Stream
from assistant.files.preferences import VOLUMES, Preferences
from assistant.speaking.playlist import Playlist, Sentence
from assistant.speaking.sounds import Sounds, sentences_of
from assistant.speaking.tones import tone_samples
from assistant.speaking.voice import Priority, Speech, Voice

_DECIBELS_A_STEP = 3


class SpeakerVoice(Voice):
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.notify: Callable[[str], None] = lambda name: None
        # Called from the audio thread with every block that goes to the table's speaker.
        self.on_played: Callable[[Samples, int], None] = lambda frames, rate: None
        self.playlist, self._private = Playlist(), Playlist()
        self.streams = {"speaker": Stream("output", self._fill, preferences.speaker)}
        self.streams["speaker"].open(or_default=True)
        try:
            self._sounds = Sounds(lambda name: self.notify(name))
        except BaseException:
            self.streams["speaker"].close()
            raise
        self._work = threading.Event()
        self._thread = threading.Thread(target=self._render_all, name="voice", daemon=True)
        self._thread.start()

    def open_earphone(self, name: str) -> None:
        stream = Stream("output", lambda frames, rate: self._private.fill(frames), name)
        stream.open()
        self.streams["earphone"] = stream

    @property
    def has_earphone(self) -> bool:
        return "earphone" in self.streams and self.streams["earphone"].is_alive()

    def _fill(self, frames: Samples, rate: int) -> None:
        self.playlist.volume = 10 ** (_DECIBELS_A_STEP * (self._preferences.volume - VOLUMES[-1] + 2) / 20)
        self.playlist.fill(frames)
        self.on_played(frames, rate)

    def say(self, speech: Speech) -> None:
        playlist = self._private if speech.priority is Priority.PRIVATE else self.playlist
        playlist.add(sentences_of(speech))
        self._work.set()

    def tone(self, name: str, in_turn: bool = False) -> None:
        rate = self.streams["speaker"].rate
        if in_turn:
            self.playlist.add([Sentence("", Priority.PASSING, samples=np.pad(tone_samples(name, rate), (rate // 3,)))])
        elif self.streams["speaker"].is_alive():
            self.playlist.add_tone(tone_samples(name, rate))

    def stop(self) -> None:
        self.playlist.drop()
        self._private.drop()

    def drop_stale(self) -> None:
        self.playlist.drop(*([Priority.PASSING] if self.streams["speaker"].is_alive() else []))

    def is_busy(self) -> bool:
        return not self.playlist.is_empty() and self.streams["speaker"].is_alive()

    def names(self) -> list[str]:
        return self._sounds.voices

    def finish(self) -> None:
        while self.is_busy() or (not self._private.is_empty() and self.streams["earphone"].is_alive()):
            time.sleep(0.02)

    def close(self) -> None:
        self._sounds.is_closing = True
        self.stop()
        self._work.set()
        self._thread.join(timeout=1)
        for stream in self.streams.values():
            stream.close()
        self._sounds.close()

    def _render_all(self) -> None:
        while self._work.wait() and not self._sounds.is_closing:
            self._work.clear()
            for name, playlist in (("speaker", self.playlist), ("earphone", self._private)):
                while sentence := playlist.next_to_render():
                    voice, pace = self._preferences.voice, self._preferences.rate
                    sentence.samples = self._sounds.of(sentence, voice, pace, self.streams[name].rate)
