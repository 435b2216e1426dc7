"""When a phone is rubbed, knocked or in a pocket: it has a sound that the others lack, and that is no voice."""

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.sources.levels import FLICKER, Levels

# By frame, with a row before those where there are several microphones.
Frames = NDArray[np.bool_]
# In decibels over the room and every other microphone, and in how many bands.
_UNSHARED, _FEWEST_BANDS = 6.0, 2
# In frames to either side: a rub lasts at least the first, and a word at the phone the second.
_A_RUB, _A_WORD = 2, 4
# In decibels. An owner's steady vowel leads by less than this, once the room has spread it.
_A_VOWEL = 13.0
# What leads by this many, and is briefer than a word, is a knock.
_A_KNOCK = 15.0
# In frames: how far apart two colours are compared, and how far around a frame its sound is judged.
_APART, _AROUND = (2, 4, 7), 25
# A voice's bands, even a whisper's, move apart by more than this many times the flicker of a noise.
_A_VOICE, _FEWEST_CELLS = 1.3, 40


def handled(above: Levels, phones: list[int]) -> Frames:
    """The levels are above the room, and of two microphones or more."""
    is_handled, known = np.zeros(above.shape[:2], bool), np.nan_to_num(above, nan=-100.0)
    second = np.partition(known, -2, axis=0)[-2].clip(0)
    for row in phones:
        leads = known[row] - second
        lead = np.sort(leads, axis=1)[:, -_FEWEST_BANDS]
        if (is_unshared := lead > _UNSHARED).any():
            # A sudden start or end spills into every band, so edges are not judged.
            change, cells = _change_of_colour(known[row], (leads > 0) & _narrowed(is_unshared, 1)[:, None])
            # The starts of its owner's syllables lead too, but briefly, and are kept though noise is all around.
            is_rubbed = _lasting(is_unshared, _A_RUB) & (cells >= _FEWEST_CELLS) & (change < _A_VOICE)
            is_rubbed &= _widened(_lasting(lead > _A_VOWEL, _A_RUB), _AROUND)
            is_knocked = (lead > _A_KNOCK) & ~_lasting(is_unshared, _A_WORD)
            is_handled[row] = _widened(is_rubbed | is_knocked, 1)
    return is_handled


def _widened(frames: Frames, reach: int) -> Frames:
    return np.convolve(frames, np.ones(2 * reach + 1), "same") > 0


def _narrowed(frames: Frames, reach: int) -> Frames:
    return ~_widened(~frames, reach)


def _lasting(frames: Frames, reach: int) -> Frames:
    return _widened(_narrowed(frames, reach), reach)


def _change_of_colour(levels: Levels, is_judged: NDArray[np.bool_]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Around each frame: how far the bands move apart, in flickers, and how many cells show it."""
    spread, cells = np.zeros((2, len(levels)))
    for apart in _APART:
        both = is_judged[apart:] & is_judged[:-apart]
        steps, weights = levels[apart:] - levels[:-apart], both / (2 * FLICKER**2)
        together = (steps * weights).sum(axis=1) / (weights.sum(axis=1) + 1e-9)
        free = (both.sum(axis=1) - 1).clip(0)
        spread[apart:] += np.sqrt(((steps - together[:, None]) ** 2 * weights).sum(axis=1) * free)
        cells[apart:] += free
    spread, cells = (np.convolve(one, np.ones(2 * _AROUND + 1), "same") for one in (spread, cells))
    return spread / cells.clip(1), cells
