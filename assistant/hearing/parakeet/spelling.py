"""Which of Parakeet's pieces may come next, if they are to spell a path through the word graph."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.word_graph import Step

# A digit takes about as long to say as this many letters.
_LETTERS_OF_A_DIGIT = 4


class Progress(NamedTuple):
    step: Step
    # What has been spelt of the next word.
    letters: str = ""

    def at_break(self) -> Step | None:
        """The step, if the word were to end here."""
        return self.step.written.get(self.letters) if self.letters else self.step


class Moves(NamedTuple):
    tokens: NDArray[np.intp]
    after: list[Progress]


class Speller:
    def __init__(self, pieces: list[str]) -> None:
        # Case and punctuation are free, and a mark ends a word as a space does.
        self.spellings = [re.sub("[^a-z0-9']+", " ", piece.lower()) for piece in pieces]
        self.letters = np.array([letters_in(spelling) for spelling in self.spellings], np.float32)
        self.opens_a_word = np.array([one[:1] == " " and one != " " for one in self.spellings], np.float32)
        self._kinds = np.unique(self.spellings, return_inverse=True)[1]
        self._trie: dict[str, Any] = {}
        for token, spelling in enumerate(self.spellings):
            branch = self._trie
            for letter in spelling:
                branch = branch.setdefault(letter, {})
            branch.setdefault("", []).append(token)
        self.moves = lru_cache(maxsize=1500)(self._moves)

    def sureness(self, tokens: Sequence[int], chances: NDArray[np.float32]) -> tuple[tuple[str, float], ...]:
        """Each word, with the chance of its least sure piece against pieces with other letters."""
        alike = (chances * (self._kinds == self._kinds[list(tokens), None])).sum(axis=1)
        shares, words = alike / (chances @ (self.letters > 0) + 1e-9), [("", 1.0)]
        for spelling, share in zip((self.spellings[token] for token in tokens), shares.tolist(), strict=True):
            words += [("", 1.0)] * spelling.startswith(" ")
            if spelling.strip():
                words[-1] = words[-1][0] + spelling.strip(), min(words[-1][1], share)
        return tuple(one for one in words if one[0])

    def _moves(self, progress: Progress) -> Moves:
        tokens, after, stack = [], [], [(self._trie, progress)]
        while stack:
            branch, here = stack.pop()
            for token in branch.get("", ()):
                tokens.append(token)
                after.append(here)
            if " " in branch and (step := here.at_break()):
                stack.append((branch[" "], Progress(step)))
            for letter in here.step.next_letters.get(here.letters, ()):
                if letter in branch:
                    stack.append((branch[letter], Progress(here.step, here.letters + letter)))
        return Moves(np.array(tokens, np.intp), after)


class Favoured:
    """Words that earn a bonus. It is lent as they are spelt, and taken back if the word turns out to be another."""

    def __init__(self, nats_a_letter: dict[str, float]) -> None:
        self._whole = {form: nats * len(word) for word, nats in nats_a_letter.items() for form in (word, f"{word}'s")}
        rising = sorted(nats_a_letter.items(), key=lambda one: one[1])
        self._begun = {word[:end]: nats * end for word, nats in rising for end in range(2, len(word) + 1)} | self._whole

    def gain(self, spelt: str, piece: str) -> float:
        """What a text earns by growing by this piece."""
        last = spelt.rpartition(" ")[2]
        *ended, begun = (last + piece).split(" ")
        return sum(self._whole.get(word, 0) for word in ended) + self._begun.get(begun, 0) - self._begun.get(last, 0)


def letters_in(spelling: str) -> int:
    return sum(_LETTERS_OF_A_DIGIT if letter.isdigit() else letter.isalpha() for letter in spelling)
