"""The tones. They differ in contour and rhythm as well as pitch, and are too pure to be taken for speech."""

from functools import cache

import numpy as np

from assistant.audio.samples import Samples

# Notes as (hertz, seconds); 0 hertz is a rest. Then the loudness.
TONES: dict[str, tuple[tuple[tuple[int, float], ...], float]] = {
    "heard": (((1320, 0.07),), 0.3),
    "question": (((660, 0.07), (990, 0.1)), 0.3),
    "refused": (((330, 0.09), (247, 0.14)), 0.35),
    "soft": (((523, 0.3),), 0.12),
    "warning": (((880, 0.06), (0, 0.05), (880, 0.06), (0, 0.05), (880, 0.06)), 0.35),
    "time_up": (((784, 0.15), (659, 0.15), (523, 0.35)), 0.35),
    "trouble": (((440, 0.12), (622, 0.12), (440, 0.12), (622, 0.12)), 0.3),
}
_FADE_SECONDS = 0.012


@cache
def tone_samples(name: str, rate: int) -> Samples:
    notes, loudness = TONES[name]
    parts = []
    for hertz, seconds in notes:
        time = np.arange(int(seconds * rate)) / rate
        fade = np.minimum(1, np.minimum(time, seconds - time) / _FADE_SECONDS)
        parts.append(loudness * fade * np.sin(2 * np.pi * hertz * time))
    return np.concatenate(parts).astype(np.float32)
