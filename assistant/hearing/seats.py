"""Judging how well the microphone gets each seat."""

from dataclasses import dataclass

import numpy as np

from assistant.audio.samples import Samples, decibels
from assistant.hearing.audio_buffer import AudioBuffer

# Recognition falls off quickly below this many decibels above the room's noise.
_CLEAR_ENOUGH = 14.0
_FAINTEST = -50.0
_MUCH_FAINTER = 12.0
_CLIPPED_SHARE = 0.001
_PAUSE, _SHORTEST_LINE, _LONGEST_LINE = 1.0, 0.5, 7.0


@dataclass(frozen=True)
class Seat:
    name: str
    level: float
    clarity: float
    clips: bool


def finished_line(buffer: AudioBuffer, since: float, name: str) -> Seat | None:
    """The measure of a line that has been said since then, once it is over."""
    speech = buffer.speech_between(since, buffer.now)
    if speech is None or speech[1] - speech[0] < _SHORTEST_LINE:
        return None
    if buffer.quiet_for() < _PAUSE and buffer.now - speech[0] < _LONGEST_LINE:
        return None
    samples: Samples = buffer.cut(*speech)
    return Seat(
        name, decibels(samples), buffer.clarity(*speech), bool(np.mean(np.abs(samples) > 0.97) > _CLIPPED_SHARE)
    )


def advice(seats: list[Seat]) -> list[str]:
    loudest = max(seats, key=lambda seat: seat.level)
    faint = [
        s.name for s in seats if s.level < max(_FAINTEST, loudest.level - _MUCH_FAINTER) or s.clarity < _CLEAR_ENOUGH
    ]
    clipping = [seat.name for seat in seats if seat.clips]
    lines = []
    if clipping:
        lines.append(f"The input clips for {' and '.join(clipping)}. Turn its level down, or move the microphone back.")
    if len(faint) == len(seats):
        noisy = loudest.level >= _FAINTEST
        remedy = (
            "Turn the music down, or move the microphone away from the noise" if noisy else "Turn the input level up"
        )
        lines.append(f"Everyone is too faint. {remedy}, and put it in the middle of the table.")
    elif faint:
        away = "" if loudest.name in faint else f", and away from {loudest.name}"
        who = " and ".join(faint)
        lines.append(f"{who} {'is' if len(faint) == 1 else 'are'} too faint. Move the microphone toward {who}{away}.")
    return lines or ["Every seat is clear, and nothing clips. Leave the microphone where it is."]
