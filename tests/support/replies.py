"""Whether a recording of the speaker holds a reply, judged by its sound and not by a recogniser's luck."""

import re
from contextlib import closing

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import stft

from assistant.audio.samples import RATE
from assistant.files.preferences import Preferences
from assistant.speaking.renderer import Renderer

# A sentence is looked for in pieces of 0.4 s, so that a gap from a busy machine costs only one of them.
PIECE = 50


def _pieces(sound, step):
    power = np.abs(stft(sound, nperseg=512, noverlap=384)[2][4:132]) ** 2
    bands = power.reshape(16, 8, -1).sum(axis=1) ** 0.15
    pieces = sliding_window_view(bands, PIECE, axis=1)[:, ::step].transpose(1, 0, 2)
    pieces = (pieces - pieces.mean(axis=2, keepdims=True)).reshape(len(pieces), -1)
    return pieces / (np.linalg.norm(pieces, axis=1, keepdims=True) + 1e-9)


def share_played(sound, *replies):
    """For each reply, how much of it is in the sound, from 0 to 1."""
    played, shares = _pieces(sound, 1), []
    with closing(Renderer()) as renderer:
        for reply in replies:
            texts = re.split(r'(?<=[.?!])\s+|(?<=[.?!]")\s+', reply)
            sentences = [renderer.render(text, "", Preferences().rate, RATE) for text in texts]
            wanted = np.concatenate([_pieces(np.pad(one, (0, max(0, 6400 - len(one)))), 25) for one in sentences])
            shares.append(float(np.mean((wanted @ played.T).max(axis=1) > 0.93)))
    return shares


def were_played(sound, *replies):
    return min(share_played(sound, *replies)) >= 0.7
