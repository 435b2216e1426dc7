"""Made-up voiceprints, about as alike as real ones."""

from itertools import count

import numpy as np

from assistant.hearing.voiceprints import Voiceprint

_SIZE = 2048
_takes = count()


def sample_of(voice, seconds=2.5):
    """A voice is a number. No two samples are the same, and a short one is more by chance."""
    chance = np.random.default_rng([1, next(_takes)]).normal(size=_SIZE) * (2.5 / seconds) ** 0.5
    return Voiceprint.of(seconds, (np.random.default_rng([0, voice]).normal(size=_SIZE) + chance) / 4, np.zeros(_SIZE))
