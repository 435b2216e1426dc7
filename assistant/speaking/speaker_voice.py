"""The real voice: sentences are rendered on a thread, and played through our own streams."""

import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from assistant.audio.samples import SILENCE, Samples, decoded
from assistant.audio.streams import Stream
from assistant.files.preferences import VOLUMES, Preferences
from assistant.speaking.playlist import Playlist, Sentence
from assistant.speaking.renderer import Renderer, RenderFailed
from assistant.speaking.tones import tone_samples
from assistant.speaking.voice import Priority, Speech, Voice

_DECIBELS_A_STEP = 3
# The pause after a sentence, in words at the present rate.
_PAUSE_WORDS = 0.6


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
            self._renderer = Renderer()
        except BaseException:
            self.streams["speaker"].close()
            raise
        self._renderer.on_other_voice = lambda: self.notify("voice_replaced")
        self._failing = self._closed = False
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
        # A dictated text may hold full stops of its own, and must stay whole to be found.
        kept_whole = "|".join(map(re.escape, speech.clips)) or "$^"
        marked = re.sub(
            rf"({kept_whole})|(?<=[.?!])\s+|(?<=[.?!]\")\s+", lambda m: m[1] or "\n", speech.text, flags=re.I
        )
        playlist = self._private if speech.priority is Priority.PRIVATE else self.playlist
        playlist.add([Sentence(text, speech.priority, speech.clips) for text in marked.split("\n")])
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
        return self._renderer.voices

    def finish(self) -> None:
        while self.is_busy() or (not self._private.is_empty() and self.streams["earphone"].is_alive()):
            time.sleep(0.02)

    def close(self) -> None:
        self._closed = True
        self.stop()
        self._work.set()
        self._thread.join(timeout=1)
        for stream in self.streams.values():
            stream.close()
        self._renderer.close()

    def _render_all(self) -> None:
        while self._work.wait() and not self._closed:
            self._work.clear()
            for name, playlist in (("speaker", self.playlist), ("earphone", self._private)):
                while sentence := playlist.next_to_render():
                    sentence.samples = self._sound_of(sentence, self.streams[name].rate)

    def _sound_of(self, sentence: Sentence, rate: int) -> Samples:
        clips = {text.lower(): flac for text, flac in sentence.clips.items()}
        dictated = "|".join(map(re.escape, sorted(clips, key=len, reverse=True))) or "$^"
        pieces = [SILENCE]
        # "Alice's" is left to the voice: a clip can't take an ending.
        for part in re.split(rf"(?<!\w)({dictated})(?![\w'])", sentence.text, flags=re.I):
            if part.lower() in clips:
                pieces.append(decoded(clips[part.lower()], rate))
            elif re.search(r"\w", part):
                pieces.append(self._rendered(part, rate))
        return np.pad(np.concatenate(pieces), (0, int(rate * _PAUSE_WORDS * 60 / self._preferences.rate)))

    def _rendered(self, text: str, rate: int) -> Samples:
        for attempt in range(2):
            with suppress(RenderFailed):
                samples = self._renderer.render(text, self._preferences.voice, self._preferences.rate, rate)
                if attempt or self._failing:
                    self.notify("voice_restarted")
                self._failing = False
                return samples
            if self._closed:
                return SILENCE
        if not self._failing:
            self._failing = True
            self.notify("voice_failed")
        return SILENCE
