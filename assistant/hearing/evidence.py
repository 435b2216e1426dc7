"""What is known about a proposed phrase, and how that adds up to acting, asking or keeping still."""

import json
import math
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

# A logistic model for each set of engines, fitted by `python -m benchmarks.hearing fit` on the tuning voices.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
# The score, in log odds, from which it acts. It asks about those that fall just short.
ACT_FROM = {"low": 2.0, "normal": 0.5, "high": -1.0}
_ASK_WITHIN = 0.7


class Decision(Enum):
    ACT = auto()
    ASK = auto()
    IGNORE = auto()


@dataclass(frozen=True)
class Evidence:
    # Which engines are at work: "both", "vosk" or "whisper".
    setup: str
    # The phrase: its length, and whether it has the wake word or is a bare answer.
    sounds: int
    woken: bool
    whole: bool
    clarity: float
    # The grammar's guess: how alike it is, whether it is this very command, and if so as part of a question.
    guess_likeness: float
    guessed: bool
    guessed_in_story: bool
    # The free reading, likewise. A rival is another command; a denial has a "not" or an "if" inside.
    likeness: float
    agreed: bool
    rival: bool
    denied: bool
    # In nats: how much less likely the phrase is than the reading, and how unlikely its least likely word.
    cost: float = 0.0
    hinted_cost: float = 0.0
    worst_word: float = 0.0

    @property
    def mean_likeness(self) -> float:
        return self.likeness if self.setup == "whisper" else (self.likeness + self.guess_likeness) / 2

    @property
    def model(self) -> str:
        return f"{self.setup} answer" if self.whole else self.setup


def features(evidence: Evidence) -> dict[str, float]:
    length = math.log(min(evidence.sounds, 36) / 14)
    clear = (min(max(evidence.clarity, 5), 35) - 20) / 10
    cost, hinted = (min(max(one, -4), 30) / 10 for one in (evidence.cost, evidence.hinted_cost))
    unlike, guess_unlike = 5 * (1 - evidence.likeness), 5 * (1 - evidence.guess_likeness)
    return {
        "bias": 1.0,
        "length": length,
        "woken": evidence.woken,
        "clear": clear,
        "guess unlike": guess_unlike,
        "guessed": evidence.guessed,
        "guessed in story": evidence.guessed_in_story,
        "unlike": unlike,
        "agreed": evidence.agreed,
        "rival": evidence.rival,
        "denied": evidence.denied,
        "cost": cost,
        "hinted cost": hinted,
        "worst word": min(evidence.worst_word, 15) / 5,
        # In a quiet room the reading deserves trust; in a noisy one, less.
        "disagreed, clear": clear * (not evidence.agreed),
        "guessed, woken": evidence.guessed * evidence.woken,
        "guessed, length": evidence.guessed * length,
    }


def score(evidence: Evidence) -> float:
    weights = WEIGHTS[evidence.model]
    return sum(weights.get(name, 0) * value for name, value in features(evidence).items())


def decide(log_odds: float, sensitivity: str) -> Decision:
    short_by = ACT_FROM[sensitivity] - log_odds
    return Decision.ACT if short_by <= 0 else Decision.ASK if short_by <= _ASK_WITHIN else Decision.IGNORE
