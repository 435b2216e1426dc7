"""Who still needs to be told what to say. It starts afresh in each run, since people forget between evenings."""

import math
from collections import Counter

from state_machine.messages import Facts

TIMES_TO_LEARN = 2
SECONDS_TO_STALL = 25.0


class Coaching:
    def __init__(self) -> None:
        # By the hint, which several steps may share, and by the player whom it is for.
        self._done = Counter[tuple[str, str]]()
        # When the table last made a sound, while a step stands whose hint was held back.
        self._quiet_since: float | None = None

    def is_learnt(self, hint: str, facts: Facts) -> bool:
        return self._done[_key(hint, facts)] >= TIMES_TO_LEARN

    def count(self, hint: str, facts: Facts) -> None:
        self._done[_key(hint, facts)] += 1

    def relapse(self, hint: str, facts: Facts) -> None:
        """They have forgotten, and learn it over again."""
        self._done[_key(hint, facts)], self._quiet_since = 0, None

    @property
    def is_holding_back(self) -> bool:
        return self._quiet_since is not None

    def watch(self, since: float | None) -> None:
        self._quiet_since = since

    def disturb(self, now: float) -> None:
        self._quiet_since = now if self.is_holding_back else None

    def seconds_to_stall(self, now: float) -> float:
        return math.inf if self._quiet_since is None else round(self._quiet_since + SECONDS_TO_STALL - now, 6)


def pupil(facts: Facts) -> str:
    """The player whom a prompt or an event is for. Nothing, if it is for the table."""
    return str(facts.get("coached") or facts.get("player") or facts.get("opposition") or "")


def _key(hint: str, facts: Facts) -> tuple[str, str]:
    return hint, pupil(facts)
