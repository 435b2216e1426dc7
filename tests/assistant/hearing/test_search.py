"""Parakeet's beam search, over odds that are given."""

import numpy as np

from assistant.hearing.parakeet.search import QUICK, Search
from assistant.hearing.parakeet.spelling import Favoured, Speller
from assistant.hearing.word_graph import armed_graph
from benchmarks.hearing.scenes import attention_at

PIECES = [" the", " old", " rope", " held", " fast", " again"]


class AllAtOnce:
    """Each piece follows the last with no time between them, and then comes silence."""

    length = 10

    def odds(self, frame, histories):
        tokens, durations = np.full((len(histories), len(PIECES) + 1), -30.0), np.full((len(histories), 5), -30.0)
        for row, history in enumerate(histories):
            tokens[row, len(history)] = durations[row, int(len(history) == len(PIECES))] = 0
        return [tokens, durations]


def test_a_path_with_too_many_pieces_on_a_frame_moves_on_a_frame():
    attention = attention_at("committee/narrating")
    search = Search(Speller(PIECES), armed_graph(attention.book, attention.arming), Favoured({}), QUICK)
    (best,), _ = search.run(AllAtOnce())
    assert (best.tokens, best.frames) == ((0, 1, 2, 3, 4, 5), (0, 0, 0, 0, 1, 1))
