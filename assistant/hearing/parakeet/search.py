"""A beam search of one clip, for its free readings and for those that hold an armed phrase, in one pass."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from assistant.hearing.parakeet.lattice import Lattice, Tokens
from assistant.hearing.parakeet.network import Floats
from assistant.hearing.parakeet.spelling import Favoured, Progress, Speller
from assistant.hearing.word_graph import ArmedGraph

# In nats. Each letter earns a little, or silence would win in noise.
LETTER_BONUS = 0.3
# Within a phrase it earns more, which keeps a garbled phrase in the beam. That is no part of a reading's fit.
_PHRASE_BONUS = 0.45
_UNLIKELY_DURATION, _UNLIKELY_PIECE = -3.0, -6.0
_MOST_PIECES_A_FRAME = 4
# A clip ends a little after its speech. A word that begins there is a guess at how the sentence would go on.
_LAST_FRAMES, _LATE_WORD = 3, -4.0


class Lane(Enum):
    FREE = auto()
    IN_PHRASE = auto()
    PAST_PHRASE = auto()


@dataclass(frozen=True)
class Beam:
    # For each lane: how many paths are kept, and how many nats behind its best one may fall.
    most: Mapping[Lane, int]
    behind: Mapping[Lane, float]
    # How many of the likeliest next pieces are tried.
    branches: int


CAREFUL = Beam(dict(zip(Lane, (5, 4, 2), strict=True)), dict(zip(Lane, (5.0, 13.0, 9.0), strict=True)), 3)
# For one wording alone, which is to be scored however badly it fits.
FORCED = Beam(dict(zip(Lane, (1, 3, 1), strict=True)), dict(zip(Lane, (1.0, 25.0, 25.0), strict=True)), 2)
QUICK = Beam(dict(zip(Lane, (1, 0, 0), strict=True)), dict.fromkeys(Lane, 1.0), 1)


class Words(NamedTuple):
    """Paths that agree in this differ only in timing, case and punctuation, and are added up."""

    spelt: str
    lane: Lane
    progress: Progress | None = None


class Path(NamedTuple):
    score: float
    tokens: Tokens = ()
    frames: tuple[int, ...] = ()
    phrase_bonus: float = 0.0


Paths = dict[Words, Path]


class Search:
    def __init__(self, speller: Speller, graph: ArmedGraph, favoured: Favoured, beam: Beam) -> None:
        self._speller, self._graph, self._favoured, self._beam = speller, graph, favoured, beam
        self._bonuses = LETTER_BONUS * speller.letters

    def run(self, lattice: Lattice) -> tuple[list[Path], list[Path]]:
        """The free paths and those with a phrase, each with the best first. Their scores are their fits."""
        waiting: dict[int, Paths] = defaultdict(dict, {0: {Words("", Lane.FREE): Path(0.0)}})
        for frame in range(lattice.length):
            for _ in range(_MOST_PIECES_A_FRAME):
                if not (kept := self._pruned(waiting.pop(frame, {}), waiting)):
                    break
                of_tokens, of_durations = lattice.odds(frame, [path.tokens for _, path in kept])
                if frame >= lattice.length - _LAST_FRAMES:
                    of_tokens[:, :-1] += _LATE_WORD * self._speller.opens_a_word
                for (words, path), odds, durations in zip(kept, of_tokens, of_durations.tolist(), strict=True):
                    blank = words, path._replace(score=path.score + float(odds[-1]))
                    longer = list(self._longer(words, path, odds[:-1], frame))
                    pauses = [blank] if odds[-1] > _UNLIKELY_PIECE or words.progress or not longer else []
                    for on, cost in enumerate(durations):
                        if cost > _UNLIKELY_DURATION:
                            for each in pauses:
                                _add(waiting[min(frame + max(on, 1), lattice.length)], *each, cost)
                            for each in longer:
                                _add(waiting[min(frame + on, lattice.length)], *each, cost)
            # As in the model's own decoder, a path that has had its fill of one frame moves on to the next.
            for words, path in self._pruned(waiting.pop(frame, {}), waiting):
                _add(waiting[frame + 1], words, path, 0.0)
        return self._finished(waiting[lattice.length])

    def _pruned(self, paths: Paths, later: Mapping[int, Paths]) -> list[tuple[Words, Path]]:
        # The best path may skip this frame, so those that are further on set the pace too.
        everything = [one for each in (paths, *later.values()) for one in each.items()] if paths else []
        best_free = max((path.score for words, path in everything if words.lane is Lane.FREE), default=-math.inf)
        best = max((path.score for _, path in everything), default=0.0)
        room, kept = dict(self._beam.most), []
        for words, path in sorted(paths.items(), key=lambda one: -one[1].score):
            pace = best_free if words.lane is Lane.FREE else best
            if room[words.lane] and path.score >= pace - self._beam.behind[words.lane]:
                room[words.lane] -= 1
                kept.append((words, path))
        return kept

    def _longer(self, words: Words, path: Path, odds: Floats, frame: int) -> Iterator[tuple[Words, Path]]:
        for token, lane, progress in self._next_tokens(words, odds):
            piece, spelt = self._speller.spellings[token], words.spelt
            bonus = _PHRASE_BONUS * float(self._speller.letters[token]) if lane is Lane.IN_PHRASE else 0.0
            score = path.score + float(odds[token] + self._bonuses[token]) + bonus + self._favoured.gain(spelt, piece)
            spelt = spelt.rstrip() if piece[0] == " " else spelt
            yield (
                Words((spelt + piece).lstrip(), lane, progress),
                Path(score, (*path.tokens, token), (*path.frames, frame), path.phrase_bonus + bonus),
            )

    def _next_tokens(self, words: Words, odds: Floats) -> Iterator[tuple[int, Lane, Progress | None]]:
        spellings, is_at_break = self._speller.spellings, words.spelt[-1:] in ("", " ")
        if words.progress:
            yield from self._in_phrase(words.progress, odds, opens=False)
            step = words.progress.at_break()
            if step and step.ends_in_talk:
                for token in self._likeliest(odds, Lane.PAST_PHRASE):
                    if (is_at_break or spellings[token][0] == " ") and spellings[token] != " ":
                        yield token, Lane.PAST_PHRASE, None
            return
        yield from ((token, words.lane, None) for token in self._likeliest(odds, words.lane))
        if words.lane is Lane.FREE and self._beam.most[Lane.IN_PHRASE]:
            start = self._graph.in_talk if words.spelt else self._graph.opening
            yield from self._in_phrase(Progress(start), odds, opens=not is_at_break, is_first=True)

    def _likeliest(self, odds: Floats, lane: Lane) -> list[int]:
        likely = np.flatnonzero(odds > _UNLIKELY_PIECE)
        return list(likely[np.argsort(-odds[likely])[: self._beam.branches - (lane is Lane.PAST_PHRASE)]].tolist())

    def _in_phrase(
        self, progress: Progress, odds: Floats, opens: bool, is_first: bool = False
    ) -> Iterator[tuple[int, Lane, Progress]]:
        """`opens` says that the piece must begin a word."""
        moves, found = self._speller.moves(progress), 0
        allowed = odds[moves.tokens]
        likely = np.flatnonzero(allowed > -self._beam.behind[Lane.IN_PHRASE] * (0.6 if is_first else 1))
        for at in likely[np.argsort(-allowed[likely])].tolist():
            token, after = int(moves.tokens[at]), moves.after[at]
            if (opens and self._speller.spellings[token][0] != " ") or (is_first and after == progress):
                continue
            yield token, Lane.IN_PHRASE, after
            if (found := found + 1) == self._beam.branches:
                return

    def _finished(self, paths: Paths) -> tuple[list[Path], list[Path]]:
        lanes: dict[Lane, Paths] = {lane: {} for lane in Lane}
        for words, path in paths.items():
            step = words.progress.at_break() if words.progress else None
            if words.progress is None or (step and step.is_end):
                ended = Words(words.spelt.rstrip(), words.lane)
                _add(lanes[words.lane], ended, path, self._favoured.gain(words.spelt, " ") - path.phrase_bonus)
        free, armed = lanes[Lane.FREE].values(), [*lanes[Lane.IN_PHRASE].values(), *lanes[Lane.PAST_PHRASE].values()]
        return sorted(free, reverse=True), sorted(armed, key=lambda path: -path.score - path.phrase_bonus)


def _add(paths: Paths, words: Words, path: Path, more: float) -> None:
    score = path.score + more
    if other := paths.get(words):
        path = path if score > other.score else other
        score = max(score, other.score) + math.log1p(math.exp(-abs(score - other.score)))
    paths[words] = Path(score, path.tokens, path.frames, path.phrase_bonus)
