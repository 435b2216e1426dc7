"""From a speech to sentences, and from a sentence to its sound, with dictated words in their own recordings."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from assistant.audio.samples import SILENCE, Samples, decoded
from assistant.speaking.playlist import Sentence
from assistant.speaking.renderer import Renderer, RenderFailed
from assistant.speaking.voice import Speech

# The pause after a sentence, in words at the present rate.
_PAUSE_WORDS = 0.6


def sentences_of(speech: Speech) -> list[Sentence]:
    # A dictated text may hold full stops of its own, and must stay whole to be found.
    kept_whole = "|".join(map(re.escape, speech.clips)) or "$^"
    marked = re.sub(rf"({kept_whole})|(?<=[.?!])\s+|(?<=[.?!]\")\s+", lambda m: m[1] or "\n", speech.text, flags=re.I)
    return [Sentence(text, speech.priority, speech.clips) for text in marked.split("\n")]


class Sounds:
    """It has a voice's process of its own, and is for one thread."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        """`notify` gets the name of a sentence about the voice's health."""
        self._renderer, self._notify = Renderer(), notify
        self._renderer.on_other_voice = lambda: notify("voice_replaced")
        self.voices = self._renderer.voices
        self.is_failing = self.is_closing = False

    def of(self, sentence: Sentence, voice: str, words_a_minute: int, rate: int) -> Samples:
        clips = {text.lower(): flac for text, flac in sentence.clips.items()}
        dictated = "|".join(map(re.escape, sorted(clips, key=len, reverse=True))) or "$^"
        pieces = [SILENCE]
        # "Alice's" is left to the voice: a clip can't take an ending.
        for part in re.split(rf"(?<!\w)({dictated})(?![\w'])", sentence.text, flags=re.I):
            if part.lower() in clips:
                pieces.append(decoded(clips[part.lower()], rate))
            elif re.search(r"\w", part):
                pieces.append(self._rendered(part, voice, words_a_minute, rate))
        return np.pad(np.concatenate(pieces), (0, int(rate * _PAUSE_WORDS * 60 / words_a_minute)))

    def _rendered(self, text: str, voice: str, words_a_minute: int, rate: int) -> Samples:
        for attempt in range(2):
            with suppress(RenderFailed):
                samples = self._renderer.render(text, voice, words_a_minute, rate)
                if attempt or self.is_failing:
                    self._notify("voice_restarted")
                self.is_failing = False
                return samples
            if self.is_closing:
                return SILENCE
        if not self.is_failing:
            self.is_failing = True
            self._notify("voice_failed")
        return SILENCE

    def close(self) -> None:
        self._renderer.close()
