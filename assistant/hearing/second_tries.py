"""A player who gets no tone says the phrase again. Two near things in a row add up to a phrase."""

from dataclasses import replace

from assistant.hearing.candidates import meaning
from assistant.hearing.evidence import ACT_FROM, Decision, decide, score
from assistant.hearing.verdicts import Verdict

# In log odds: how far short a first try may fall, and what it then adds to the second.
_NEAR, _BONUS = 3.0, 2.0
_WITHIN_SECONDS = 12.0


class SecondTries:
    def __init__(self) -> None:
        self._near: list[tuple[Verdict, float]] = []

    def helped(self, verdicts: list[Verdict], start: float, now: float, sensitivity: str) -> list[Verdict]:
        """`start` is when this stretch began. A second look at the same stretch is no second try."""
        self._near = [(one, at) for one, at in self._near if now - at < _WITHIN_SECONDS]
        before = [meaning(one.match) for one, at in self._near if at < start]
        best = max(verdicts, key=lambda one: score(one.evidence), default=None)
        if best is None or best.decision is Decision.ACT or score(best.evidence) < ACT_FROM[sensitivity] - _NEAR:
            return verdicts
        self._near.append((best, now))
        if meaning(best.match) not in before:
            return verdicts
        again = replace(best, decision=decide(score(best.evidence) + _BONUS, sensitivity))
        return [again if one is best else one for one in verdicts]

    def forget(self) -> None:
        self._near = []
