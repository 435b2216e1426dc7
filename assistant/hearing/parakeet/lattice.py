"""One clip's odds for the next piece, after any pieces and at any frame. They are worked out as they are needed."""

from collections.abc import Sequence

import numpy as np

from assistant.hearing.parakeet.network import Floats, Network
from assistant.speech_models.parakeet_layout import WIDTH

Tokens = tuple[int, ...]


class Lattice:
    def __init__(self, network: Network, frames: Floats) -> None:
        self._network, self._frames = network, frames
        self.length, self.blank = len(frames), network.blank
        expected, state = network.predict([network.blank], np.zeros((1, 4 * WIDTH), np.float32))
        self._predicted: dict[Tokens, tuple[Floats, Floats]] = {(): (expected[0], state[0])}

    def odds(self, frame: int, histories: Sequence[Tokens]) -> list[Floats]:
        """A row for each history: log-probabilities of the next token, and of moving on by 0 to 4 frames."""
        if new := [one for one in dict.fromkeys(histories) if one not in self._predicted]:
            states = np.array([self._predicted[one[:-1]][1] for one in new])
            expected, after = self._network.predict([one[-1] for one in new], states)
            self._predicted.update(zip(new, zip(expected, after, strict=True), strict=True))
        return self._network.join(self._frames[frame] + np.array([self._predicted[one][0] for one in histories]))

    def chances(self, tokens: Tokens, frames: Sequence[int]) -> Floats:
        """A row for each token of a path that has been searched: the chance of every piece in its place."""
        expected = np.array([self._predicted[tokens[:at]][0] for at in range(len(tokens))])
        return np.exp(self._network.join(self._frames[list(frames)] + expected)[0][:, :-1])
