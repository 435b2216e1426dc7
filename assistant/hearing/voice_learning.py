"""Making one person's voiceprint from their talk, in which somebody else may have put a word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.voiceprints import Voiceprint, VoiceReader

# In seconds of voice, which is about three fifths of talk. A recording can't be asked for more, so less will do.
ENOUGH, _ENOUGH_IN_A_RECORDING, _PLENTY = 5.5, 1.5, 30.0
_PIECE_SECONDS, _LEAST_PIECE = 2.5, 0.6
# Likenesses: of a piece to the rest, of a piece to its speaker's request, and of two prints that would be confused.
_BELONGS, _LIKE_THE_ASKER, _TOO_ALIKE = 0.27, 0.2, 0.62
_BLOCK = RATE // 10
_PAUSE, _LONGEST_TALK = 0.5, 5.0


def in_pieces(talk: Samples) -> list[Samples]:
    return np.array_split(talk, max(1, round(len(talk) / RATE / _PIECE_SECONDS)))


def are_too_alike(one: Voiceprint, other: Voiceprint) -> bool:
    return one.likeness(other) >= _TOO_ALIKE


@dataclass
class Gathering:
    # Of the request to be learnt, where that was heard. It shows whose say-so this is.
    asker: Voiceprint | None = None
    _pieces: list[Voiceprint] = field(default_factory=list)

    def add(self, pieces: Iterable[Voiceprint]) -> None:
        long_enough = (one for one in pieces if one.seconds >= _LEAST_PIECE)
        self._pieces += [one for one in long_enough if not self.asker or one.likeness(self.asker) >= _LIKE_THE_ASKER]

    def _of_one_voice(self) -> list[Voiceprint]:
        """The most talk that is like one piece, less whatever is then unlike the rest."""
        groups = ([one for one in self._pieces if one.likeness(seed) >= _LIKE_THE_ASKER] for seed in self._pieces)
        kept = max(groups, key=lambda group: sum(one.seconds for one in group), default=[])
        while len(kept) > 2:
            fits = [one.likeness(Voiceprint.of_all(kept[:at] + kept[at + 1 :])) for at, one in enumerate(kept)]
            if min(fits) >= _BELONGS:
                break
            del kept[int(np.argmin(fits))]
        return kept

    @property
    def seconds(self) -> float:
        return sum(one.seconds for one in self._of_one_voice())

    def voiceprint(self) -> Voiceprint:
        return Voiceprint.of_all(self._of_one_voice())


def voiceprint_in(recording: Iterable[Samples], reader: VoiceReader) -> Voiceprint | None:
    """None if it has too little speech."""
    gathering = Gathering()
    for talk in _talk_in(recording):
        gathering.add(map(reader.voiceprint, in_pieces(talk)))
        if gathering.seconds >= _PLENTY:
            break
    return gathering.voiceprint() if gathering.seconds >= _ENOUGH_IN_A_RECORDING else None


def _talk_in(recording: Iterable[Samples]) -> Iterator[Samples]:
    buffer, since, held = AudioBuffer(), 0.0, np.zeros(0, np.float32)
    for samples in recording:
        held = np.concatenate([held, samples])
        while len(held) >= _BLOCK:
            buffer.add(held[:_BLOCK])
            held, speech = held[_BLOCK:], buffer.speech_between(since, buffer.now)
            if speech and (speech[1] - speech[0] >= _LONGEST_TALK or buffer.now - speech[1] >= _PAUSE):
                since = buffer.now
                yield buffer.cut(*speech)
    if speech := buffer.speech_between(since, buffer.now):
        yield buffer.cut(*speech)
