"""What waits to be played on one device, and in what order."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from assistant.audio.samples import SILENCE, Samples
from assistant.speaking.voice import Priority

# If the speaker is away for long, only the newest sentences are worth hearing.
_MOST_WAITING = 200


@dataclass(eq=False)
class Sentence:
    text: str
    priority: Priority
    clips: Mapping[str, bytes] = field(default_factory=dict)
    # None until it has been rendered.
    samples: Samples | None = None
    position: int = 0


class Playlist:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.volume = 1.0
        # Called from the audio thread with the sentence that a block is part of.
        self.on_playing: Callable[[Sentence], None] = lambda sentence: None
        self._sentences: list[Sentence] = []
        self._tone = SILENCE

    def add(self, sentences: list[Sentence]) -> None:
        with self.changed:
            self._sentences = [*self._sentences, *sentences][-_MOST_WAITING:]
            self.changed.notify_all()

    def add_tone(self, samples: Samples) -> None:
        with self.changed:
            self._tone = np.concatenate([self._tone[-2 * len(samples) :], samples])

    def drop(self, *priorities: Priority) -> None:
        """Those of these priorities, or all."""
        with self.changed:
            self._sentences = [one for one in self._sentences if priorities and one.priority not in priorities]
            self.changed.notify_all()

    def is_empty(self) -> bool:
        return not self._sentences

    def next_to_render(self) -> Sentence | None:
        with self.changed:
            unrendered = [one for one in self._sentences if one.samples is None]
            return min(unrendered, key=lambda one: one.priority is not Priority.URGENT, default=None)

    def fill(self, frames: Samples) -> None:
        """Write the next block of sound into `frames`, which has a column for each channel."""
        frames[:] = 0
        with self.changed:
            tone, self._tone = self._tone[: len(frames)], self._tone[len(frames) :]
            frames[: len(tone)] += tone[:, None]
            sentence = self._due()
            if sentence and sentence.samples is not None:
                piece = sentence.samples[sentence.position :][: len(frames)]
                frames[: len(piece)] += piece[:, None]
                sentence.position += len(frames)
                self.on_playing(sentence)
                if sentence.position >= len(sentence.samples):
                    self._sentences.remove(sentence)
        frames *= self.volume
        frames.clip(-1, 1, out=frames)

    def _due(self) -> Sentence | None:
        first = self._sentences[0] if self._sentences else None
        urgent = next((one for one in self._sentences if one.priority is Priority.URGENT), None)
        if first and urgent and urgent is not first and urgent.samples is not None:
            first.position = 0  # A sentence that is cut is said again from its start.
            return urgent
        return first
