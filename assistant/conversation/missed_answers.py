"""During set-up, a question is put again if what followed it was no answer, and the table has then gone quiet."""

import math

from state_machine.messages import Prompt

SECONDS_TO_ASK_AGAIN = 5.0
# A table that is talking something over is not nagged.
_MOST_TIMES, _LONGEST_ANSWER = 2, 6


class MissedAnswers:
    def __init__(self) -> None:
        self._prompt: Prompt | None = None
        self._times = 0
        self._quiet_since: float | None = None

    def note(self, prompt: Prompt, words: int, now: float) -> None:
        """A line of so many words has been let pass, while this question stood."""
        if prompt != self._prompt:
            self._prompt, self._times = prompt, 0
        self._quiet_since = now if words <= _LONGEST_ANSWER and self._times < _MOST_TIMES else None

    def forget(self) -> None:
        self._quiet_since = None

    def disturb(self, now: float) -> None:
        self._quiet_since = None if self._quiet_since is None else now

    def seconds_to_ask(self, now: float) -> float:
        return math.inf if self._quiet_since is None else round(self._quiet_since + SECONDS_TO_ASK_AGAIN - now, 6)

    def count(self) -> None:
        """The question has been put again."""
        self._times, self._quiet_since = self._times + 1, None
