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
ACT_FROM = {"low": 1.5, "normal": 0.0, "high": -1.0}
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
    # How many words the reading has before and after it, and how many of its two ends fall at a break.
    words_before: int
    words_after: int
    breaks: int
    # How alike it is to the phrase's names and numbers.
    value_likeness: float
    # In nats: how much less likely the phrase is than the reading, and how unsure the reading was, a word.
    cost: float = 0.0
    reading_doubt: float = 0.0
    # How alike Vosk's choice is, when it has only the reading and the phrases to choose from.
    duel_likeness: float = 1.0

    @property
    def mean_likeness(self) -> float:
        return self.likeness if self.setup == "whisper" else (self.likeness + self.guess_likeness) / 2

    @property
    def model(self) -> str:
        return f"{self.setup} answer" if self.whole else self.setup


def features(evidence: Evidence) -> dict[str, float]:
    length = math.log(min(evidence.sounds, 36) / 14)
    clear = (min(max(evidence.clarity, 5), 35) - 20) / 10
    cost = min(max(evidence.cost, -4), 30) / 10
    unlike, guess_unlike = 5 * (1 - evidence.likeness), 5 * (1 - evidence.guess_likeness)
    disagreed = not evidence.agreed
    return {
        "bias": 1.0,
        "length": length,
        "very long": evidence.sounds >= 26,
        "woken": evidence.woken,
        "guess unlike": guess_unlike * disagreed,
        "guessed": evidence.guessed,
        "guessed in story": evidence.guessed_in_story,
        "unlike": unlike,
        "agreed": evidence.agreed,
        "value unlike": 2 * (1 - evidence.value_likeness),
        "rival": evidence.rival,
        "denied": evidence.denied,
        "cost": cost,
        "reading doubt": min(evidence.reading_doubt, 2),
        "duel unlike": min(5 * (1 - evidence.duel_likeness), 2),
        "duel lost": evidence.duel_likeness < 0.97,
        "alone": evidence.words_before + evidence.words_after == 0,
        "breaks": evidence.breaks - 1,
        # One or two words run into it: as like as not a "should" or a "do" that was garbled.
        "short lead": 0 < evidence.words_before <= 2 and not evidence.woken,
        # In a quiet room the reading deserves trust; in a noisy one, less.
        "disagreed, clear": max(clear, 0) * disagreed * (not evidence.woken),
        "disagreed, woken": evidence.woken * disagreed,
        "guessed, length": evidence.guessed * length,
    }


def score(evidence: Evidence) -> float:
    weights = WEIGHTS[evidence.model]
    return sum(weights.get(name, 0) * value for name, value in features(evidence).items())


def decide(log_odds: float, sensitivity: str) -> Decision:
    short_by = ACT_FROM[sensitivity] - log_odds
    return Decision.ACT if short_by <= 0 else Decision.ASK if short_by <= _ASK_WITHIN else Decision.IGNORE
